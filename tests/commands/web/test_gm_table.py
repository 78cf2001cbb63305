"""The GM's Table: its rows of Actors, what is prepared, rulings, and the last thing recorded."""

import pytest
from playwright.sync_api import expect

from projections.narration.requests import request_in_words
from tests.commands.web.test_forms import filled
from tests.support.taps import Taps

pytestmark = pytest.mark.long


GUARDS = """
    actor Mira player Ana STR 4 AGI 5 FIT 9 WIL 2
    actor Guard x3 STR 3 AGI 2 FIT 1
    actor Wolf x2 STR 2
    hand Mira Guard
"""
STATS = "STR 12 AGI 5 FIT 9 REA 3 QUI 3 KNO 3 WIL 3 INT 3 PRE 3"
CROWD = f"""
    actor Guard x3 {STATS}
    actor Mira player Ana {STATS}
    actor Odo player Bo {STATS}
    actor "Lady Isolde Marchbanks" player Cy {STATS}
    actor Wick x3 player Di {STATS}
    hand Guard Mira Odo "Lady Isolde Marchbanks" Wick
""" + "".join(f"item Guard,Mira {name}\n" for name in ("rope", "axe", "cup", "map", "key", "oil"))
SIZES = {"phone": {"width": 390, "height": 664}, "laptop": {"width": 1280, "height": 800}}


def open_row(gm, name):
    gm.page.locator(".actor-row").filter(has=gm.page.get_by_text(name, exact=True)).click()
    return gm


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('try Mira climb for "at the gate"', 'Mira tries climb, for "at the gate"'),
        (
            'attack Wren bow,"keen eye" at Orc1 roll 12 ?',
            "Wren attacks using bow, keen eye, against Orc1, having thrown 12",
        ),
        ('gain "Old Tom","to" gold 5', "Old Tom, to gains 5 gold"),
        ("give Mira rope to Tom", "Mira gives rope to Tom"),
        ("reveal", "Reveal"),
    ],
)
def test_a_request_reads_as_words(line, words):
    assert request_in_words(line) == words


def test_why_a_request_cannot_be_done_is_said_with_no_line_or_rule(server, party):
    server.seat(party, "Ana").http.post("/api/requests", json={"line": "try Mira climb"})
    (request,) = server.seat(party, "gm").get("page")["waiting"]["requests"]
    assert request["prospect"]["problem"].startswith("Mira is in the open Hand. ")
    assert "`" not in request["prospect"]["problem"]


def test_health_is_that_of_the_damage_nearest_to_putting_an_actor_out(server, new_game):
    game = new_game(GUARDS).run("damage Mira body 3\ndamage Mira WIL 1")
    mira = server.seat(game, "gm").get("page")["table"]["actors"][0]
    assert mira["health"] == {"left": 1, "most": 2}
    seen = server.seat(game, "Ana").get("page")["table"]["actors"]
    assert [each["health"] for each in seen[1:]] == [None] * 3


def test_a_ruling_that_is_needed_has_its_action_and_its_kind(server, party):
    party.run("pass Mira\nplay Tom climb AGI 2\nplay Brute strike STR 2 at Tom\nreveal")
    answer = filled(server.seat(party, "gm"), "ruling", {"difficulty": "2"})
    assert answer["lines"] == ['ruling "Tom" "climb" difficulty 2']


def test_an_emptied_box_takes_a_stat_off_the_sheet(server, party):
    own = party.table.named("Lurker").id
    values = {"who": "Lurker", f"{own} AGI": "", f"{own} WIL": "2"}
    answer = filled(server.seat(party, "gm"), "edit", values)
    assert answer["lines"] == ['set "Lurker" WIL 2', 'set "Lurker" AGI none']
    assert answer["refusal"] is None


def test_the_attack_form_remembers_a_creatures_modifiers(server, new_game):
    script = """
        actor Wren player Ana bow +1 hp 40
        actor Orc axe +2 shield +1 hp 40
        attack Orc axe vs Wren bow roll 8 5
        attack Wren bow vs Orc shield roll 8 5
    """
    gm = server.seat(new_game(script, "2d6"), "gm")
    pairs = ({"who": "Orc", "foe": "Wren"}, {"who": "Wren", "foe": "Orc"})
    assert [filled(gm, "attack", pair)["lines"] for pair in pairs] == [
        ['attack "Orc" "axe" vs "Wren"'],
        ['attack "Wren" vs "Orc" "shield"'],
    ]


def test_alike_foes_share_a_row_and_what_is_prepared_is_brought_on(sit, new_game):
    game = new_game(GUARDS).run('damage Guard1 body 6\nnote "Smoke curls up." secret')
    gm = sit(game, "gm")
    expect(gm.page.locator(".actor-row")).to_have_count(2)
    expect(gm.page.get_by_role("img", name="Guard1: out")).to_be_visible()
    open_row(open_row(gm, "Guard"), "Guard2").tap("Damage: Guard2").shows("Who: Guard2", ".preset")
    expect(gm.page.get_by_label("How much", exact=True)).to_be_focused()
    gm.page.keyboard.type("2\n")
    expect(gm.page.get_by_role("img", name="Guard2: 4 of 6").first).to_be_visible()
    gm.shows("Guard2", ".last-recorded").tap("Bring on Wolf").shows("Wolf", ".round")
    gm.page.locator(".prepared").get_by_role("button", name="Show").click()
    gm.shows("Nothing waits", ".prepared")
    assert "Smoke curls up." in game.log("Ana")[-1]["text"][0]
    assert [actor.name for actor in game.table.seated()][-2:] == ["Wolf1", "Wolf2"]


def test_a_group_larger_than_the_page_holds_is_counted_whole(sit, new_game):
    gm = sit(new_game("actor Rat x30 STR 1"), "gm").shows("Rat group of 30", ".prepared")
    gm.tap("Bring on Rat").shows("Rat group of 30", ".actor-row")


def test_what_was_typed_outlasts_a_reload_and_a_player_is_told_what_it_recorded(sit, party):
    gm = sit(party, "gm").type("Any line", "note half").tap("Story", "Note")
    gm.fill({"Note": "It rains"}).page.reload()
    expect(gm.page.get_by_label("Any line")).to_have_value("note half")
    gm.tap("For everyone").shows("It rains", ".last-recorded")
    expect(gm.page.locator(".desk")).to_have_count(0)
    gm.page.reload()
    gm.tap("Story", "Note")
    expect(gm.page.get_by_label("Note", exact=True).last).to_have_value("")
    sit(party, "Ana").tap("Pass").shows("Recorded: Mira passes", ".just-recorded")


def test_an_undo_that_needs_a_reason_stays_with_its_entry(sit, party):
    party.run("play Mira dodge AGI 1\npass all\nreveal")
    gm = sit(party, "gm").tap("Undo").type("Reason for the undo", "too soon")
    entry = party.run("note meanwhile").campaign.entry
    gm.shows("Something else has been recorded").page.keyboard.press("Enter")
    gm.tap("Cancel", "Undo").shows("Redo", ".last-recorded")
    gm.tap("Undo").type("Reason for the undo", "too soon").tap("Undo").shows("too soon", ".log")
    assert party.campaign.entry == entry + 2


def test_ending_a_session_asks_first(sit, new_game):
    game = new_game("session One")
    gm = sit(game, "gm")
    gm.page.once("dialog", lambda dialog: dialog.dismiss())
    gm.tap("End the session").type("Any line", "note still").tap("Send").shows("still", ".log")
    assert game.table.in_session


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_a_round_takes_six_taps_or_four_and_ten_with_a_player_who_has_no_phone(
    sit, server, new_game, device
):
    game = new_game(CROWD)
    gm = sit(game, "Ana" if device == "phone" else "gm", server.seat(game, "gm").token)
    gm.page.set_viewport_size(SIZES[device])

    def strike(tap, target):
        tap(*map(gm.button, ("strike", "Bid 3 STR")), gm.button(target, "Target"))
        tap(gm.button("Play face down"))

    def finish(tap, next_round):
        gm.shows("face down", ".last-recorded")
        game.run("pass all")
        tap(gm.button("Reveal"), gm.button("Resolve"))
        gm.shows(f"Round {next_round}", ".step-bar")
        expect(gm.page.locator(".results .sum").first).to_be_in_viewport()
        return tap.count

    strike(tap := Taps(), "Mira")
    assert (tap.count, finish(tap, 2)) == (4, 6)
    assert gm.page.evaluate("document.documentElement.scrollHeight") <= 2 * SIZES[device]["height"]

    (tap := Taps())(gm.button("Same again"), gm.button("Play face down"))
    assert finish(tap, 3) == 4

    open_row(open_row(gm, "Mira").tap("Stand in for Ana"), "Mira").page.evaluate("scrollTo(0, 0)")
    strike(tap := Taps(), "Odo")
    gm.shows("Mira your turn", ".controls h2")
    strike(tap, "Guard2")
    gm.shows("Mira plays", ".last-recorded")
    assert finish(tap, 4) == 10
