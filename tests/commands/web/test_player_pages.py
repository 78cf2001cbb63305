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


def test_a_bid_at_a_sole_foe_shows_with_no_server_and_outlasts_a_reload(phone, party):
    ana = phone(party).shows("your turn")
    ana.context.set_offline(True)
    ana.tap("strike", "Bid 3 STR", "Bid 2 AGI", "Bid 2 AGI")
    ana.shows("Strike (3 STR, 1 AGI) at Brute: Strength …", ".read-back")

    ana.context.set_offline(False)
    ana.page.reload()
    ana.shows("Strike (3 STR, 1 AGI) at Brute: Strength 3, in Phase 2.", ".read-back")


def test_a_secret_item_goes_down_hidden(phone, party):
    party.record("item Mira mail armor 2 secret")
    phone(party).unfold("Make something Active").tap("mail", "Activate").shows("mail", ".in-play")
    assert last_line(party) == "activate Mira mail hidden"


def test_the_same_again_names_what_has_become_impossible(phone, party):
    ana = phone(party).tap("strike", "Bid 3 STR", "Play face down").shows("Face down")
    party.run("play Tom move AGI 1\npass Brute\nreveal\nresolve\nleave Brute")
    ana.shows("Same again At most 1 STR")
    expect(ana.button("Same again")).to_be_disabled()
    party.record("spend Mira STR 1")
    ana.shows("Same again You cannot play strike now")
    party.record("refund Mira STR 4")
    ana.shows("Same again strike").tap("Same again").shows("Brute can no longer")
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


SKIRMISH = f"""
    character Mira player Ana shape 7 agility 10 mind 7 soul 6 bow 3 magical 2 lore 1
    actor "Odo Brandywine the Younger" player Bo hp 12
    actor Wick x3 player Cy hp 9
    actor Orc x3 hp 40
    item Mira bow
    item Mira leathers armor light
    {GEAR}
    combat Mira,"Odo Brandywine the Younger",Wick vs Orc roll 11 3
"""


def test_a_2d6_attack_takes_three_taps_and_one_and_its_result_is_in_view(phone, sit, new_game):
    game = new_game(SKIRMISH + "damage Wick2 4", "2d6")
    ana, gm, tap, gms_tap = phone(game), sit(game, "gm"), Taps(), Taps()
    in_view(ana.page.get_by_role("listitem").filter(has_text="Wick2 5/9"))
    tap(ana.button("bow", "With no skill"), ana.button("Orc2", "Target"), ana.button("Attack Orc2"))
    in_view(ana.page.get_by_text("Your attack is waiting for the GM."))
    gms_tap(gm.button("Accept"))
    in_view(ana.shows("Orc2", ".latest").page.locator(".latest"))
    assert (tap.count, gms_tap.count) == (3, 1)
    assert game.log()[-1]["line"].startswith("attack Mira bow ")

    tap(ana.button("Defend"), ana.button("Use an action"))
    ana.shows("no action left", ".controls h2")
    assert last_line(game) == "act Mira defend"


def test_a_player_gives_real_dice_and_the_next_pair_after_a_tie(phone, sit, new_game):
    game = new_game(SKIRMISH, "2d6")
    ana = phone(game).tap("Orc1", "More")
    for throw, mine, theirs in (("", "7", "7"), (", throw 2", "9", "5")):
        if throw:
            ana.tap("A tie: add the next pair")
        ana.page.get_by_role("combobox", name=f"Your dice{throw}", exact=True).select_option(mine)
        ana.page.get_by_role("combobox", name=f"Their dice{throw}", exact=True).select_option(
            theirs
        )
    ana.tap("Attack Orc1")
    sit(game, "gm").tap("Accept")
    ana.shows("Orc1", ".latest")
    assert game.log()[-1]["line"].endswith("roll 7 7 roll 9 5")


def test_the_brief_result_leaves_out_an_actor_whose_name_only_holds_the_players(phone, new_game):
    game = new_game(f"""
        actor Al player Ana {STATS}
        actor Alaric player Bo {STATS}
        actor Orc {STATS}
        hand Al Alaric Orc
        play Al strike STR 5 at Orc
        play Alaric strike STR 2 at Orc
        pass Orc
        reveal
        resolve
    """)
    ana = phone(game).shows("Alaric", ".results").shows("Orc", ".latest")
    expect(ana.page.locator(".latest")).not_to_contain_text("Alaric")


def test_a_players_damage_is_in_the_brief_though_others_struck_at_once(phone, new_game):
    game = new_game(f"""
        actor Al player Ana {STATS}
        actor Friend x3 player Bo {STATS}
        actor Orc STR 12 AGI 1 FIT 9
        hand Al Friend Orc
        play Al strike STR 3 at Orc
        play Friend1 strike STR 3 at Orc
        play Friend2 strike STR 3 at Orc
        play Friend3 strike STR 3 at Orc
        play Orc strike STR 9 at Al
        reveal
        resolve
    """)
    phone(game).shows("Al takes", ".latest")


def test_paying_takes_four_taps_and_using_an_arrow_two(phone, new_game):
    game = new_game(AMBUSH)
    ana, tap = phone(game), Taps()
    tabs = ana.page.get_by_role("navigation")
    tap(tabs.get_by_role("link", name="Sheet"), ana.button("Pay: gold"), ana.button("5"))
    tap(ana.button("Pay 5 gold"))
    ana.shows("gold 35", ".belongings")
    assert (tap.count, last_line(game)) == (4, "pay Mira gold 5")

    ana.open("Play")
    tap = Taps()
    tap(tabs.get_by_role("link", name="Sheet"), ana.button("Use: arrows"))
    ana.shows("arrows \u00d719", ".belongings")
    assert (tap.count, last_line(game)) == (2, 'lose Mira arrows x1 "used"')


def test_a_bad_amount_is_explained_and_kept_and_the_last_of_an_item_asks_first(phone, party):
    party.record("gain Mira gold 4")
    ana = phone(party).open("Sheet").tap("Pay: gold")
    for amount, problem in (("2 to Tom", "whole number"), ("9", "has 4")):
        ana.type("How much", amount).tap(f"Pay {amount} gold").shows(problem, ".dealing .problem")
        expect(ana.page.get_by_label("How much")).to_have_value(amount)
    ana.tap("Use: dagger").shows("Use 1 dagger").tap("Give: dagger")
    ana.page.get_by_role("combobox", name="To").select_option("Tom")
    ana.tap("Give 1 dagger")
    expect(ana.button("Give: dagger")).to_have_count(0)
    assert last_line(party) == "give Mira dagger x1 to Tom"
