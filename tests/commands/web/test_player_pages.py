"""A player's Play and Sheet on a small phone: how many taps each common act takes."""

import pytest
from playwright.sync_api import expect

from tests.support.taps import Taps, in_view

pytestmark = pytest.mark.long

SMALL_PHONE = {"width": 390, "height": 664}
STATS = "STR 6 AGI 5 FIT 4 REA 3 QUI 3 KNO 3 WIL 3 INT 3 PRE 3"
GEAR = """
    item Mira arrows x20
    item Mira rope
    item Mira torch x3
    item Mira "the Widow's silver locket" secret
    gain Mira gold 40
"""
AMBUSH = f"""
    actor Mira player Ana {STATS}
    actor "Odo Brandywine the Younger" player Bo {STATS}
    actor Wick x5 player Cy {STATS}
    actor Guard x4 STR 4 AGI 2 FIT 9
    actor "Captain Ilsabet Thornquist" {STATS}
    item Mira sword strike +2
    item Mira bow shoot +1
    {GEAR}
    activate Mira sword
    hand Mira "Odo Brandywine the Younger" Wick Guard "Captain Ilsabet Thornquist"
"""


@pytest.fixture
def phone(sit):
    def seat(game, name="Ana"):
        device = sit(game, name)
        device.page.set_viewport_size(SMALL_PHONE)
        return device

    return seat


def last_line(game, viewer="Ana"):
    return game.log(viewer)[-1]["line"]


def test_a_strike_takes_four_taps_and_the_same_again_two(phone, new_game):
    game = new_game(AMBUSH)
    ana, tap = phone(game), Taps()
    tap(ana.button("strike"), ana.button("Bid 4 STR"))
    expect(ana.button("Choose a Target")).to_be_disabled()
    tap(ana.button("Guard3", "Target"))
    ana.shows("Strike (4 STR) at Guard3 with sword: Strength 6, in Phase 4.", ".read-back")
    tap(ana.button("Play face down"))
    ana.shows("Face down", ".laid")
    assert (tap.count, last_line(game)) == (4, "play Mira strike STR 4 at Guard3 with sword")

    game.run("pass all\nreveal\nresolve\nrefund Mira STR 4")
    ana.page.reload()
    ana.shows("Round 2")
    tap = Taps()
    tap(ana.button("Same again"), ana.button("Play face down"))
    ana.shows("Face down", ".laid")
    assert (tap.count, last_line(game)) == (2, "play Mira strike STR 4 at Guard3 with sword")
    assert ana.page.evaluate("scrollY") == 0


def test_taps_show_with_no_server_and_a_sole_foe_is_chosen(phone, party):
    ana = phone(party).shows("your turn")
    ana.context.set_offline(True)
    ana.tap("strike", "Bid 3 STR", "Bid 2 AGI", "Bid 2 AGI")
    ana.shows("Strike (3 STR, 1 AGI) at Brute: Strength …", ".read-back")


def test_the_same_again_names_what_has_become_impossible(phone, party):
    ana = phone(party).tap("strike", "Bid 3 STR", "Play face down").shows("Face down")
    party.run("play Tom move AGI 1\npass Brute\nreveal\nresolve\nleave Brute")
    ana.shows("Round 2").tap("Same again").shows("At most 1 STR").shows("Brute can no longer")
    expect(ana.button("Play face down")).to_be_disabled()


def test_a_group_bids_what_all_who_stand_can_pay(server, new_game):
    game = new_game("""
        actor Guard x3 STR 4 FIT 1
        hand Guard
        damage Guard1 body 5
        spend Guard3 STR 2
    """)
    (choices,) = server.seat(game, "gm").get("page")["choices"]
    most = {offer["card"]: offer["most"] for offer in choices["cards"]}
    assert (choices["name"], most["strike"]["STR"]) == ("Guard", 2)


def test_the_gm_queues_and_aborts_for_a_player_with_no_phone(sit, party):
    party.run("end hand\nsequence Mira Brute")
    gm = sit(party, "gm")
    gm.page.get_by_label("Act for").select_option("Mira")
    gm.shows("Mira", ".controls h2").tap("move", "Bid 3 AGI").shows("in Phase 3")
    gm.tap("Queue face down").shows("You entered for them move (3 AGI)")
    gm.tap("strike", "Bid 2 STR").shows("in Phase 5").tap("Abort").shows("in Phase 2")


def test_a_sequence_calls_those_who_have_nothing_queued(phone, party):
    ana = phone(party).open("Sheet")
    party.run("end hand\nsequence Mira Brute")
    call = ana.page.get_by_role("link", name="Your turn: Mira")
    in_view(call)
    party.record("play Mira move AGI 2")
    expect(call).to_have_count(0)
    party.run("reveal\nresolve")
    in_view(call)
