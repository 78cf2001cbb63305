"""What people read in the middle of a game: alike Actors in one line, and nothing said twice."""

import re

import pytest

from commands.terminal import render
from projections.disputes.replay import worked_lines
from projections.disputes.what_if import what_if_page
from projections.games import read_side_of
from projections.narration.lines import Line, few_names, names
from projections.narration.narrative import Sentence
from projections.queries.entry_report import report_lines, step_data
from projections.queries.stats import stats_data
from projections.queries.status import closing_lines, status_lines
from projections.visibility import ViewerFilter
from tests.support.game import text_of
from tests.support.memory import Memory

GATE = """
    actor Kestrel player Ana STR 4 AGI 7 FIT 4 INT 3
    actor Odo player Ben STR 7 AGI 3 FIT 6 INT 2
    actor Wick player Cy STR 1 AGI 5 FIT 3 INT 5
    actor Mira player Di STR 3 AGI 5 FIT 3 INT 3
    actor Watch x12 STR 3 AGI 2 FIT 3 INT 3
    hand Kestrel Odo Wick Mira Watch
"""
PLAYS = """
    play Kestrel shoot AGI 5 at Watch1
    play Odo strike STR 6 at Watch7
    play Wick sneak AGI 4 at Watch
    play Mira grapple STR 3 at Watch2
"""
WATCHING = f"{GATE}{PLAYS}play Watch observe INT 3\nreveal"
NO_DICE = read_side_of("no-dice")


def last_step(game, viewer="gm"):
    return next(ViewerFilter("", viewer).steps(game.steps[-1:]))


def told(game, viewer="gm"):
    return [line.text for line in last_step(game, viewer).brief_story()]


def after(game, line):
    """The closing lines, less `Next`."""
    step = last_step(game.run(line))
    return [each.text for each in closing_lines(step.after, step.before)[:-1]]


def printed(game, line, viewer="gm"):
    view = game.view(viewer)
    lines = report_lines(view, view.result(game.record(line)))
    return [row for each in lines for row in render(each, 80)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("W1 W2", "W1 and W2"),
        ("W1 W2 W3 W7", "W1-3 and W7"),
        ("Mira W8 W9 W10 W11 X12 X13 X14", "Mira, W8-11 and X12-14"),
        ("W3 W2 W1", "W3, W2 and W1"),
        ("W01 W02 W03", "W01, W02 and W03"),
        ("R2D1 R2D2 R2D3", "R2D1-3"),
    ],
)
def test_three_or_more_in_a_row_are_a_range(typed, shown):
    assert names(typed.split()) == shown


def test_whoever_does_not_fit_is_counted():
    assert few_names([*"ABCDEFGH", "W1", "W2", "W3"]) == "A, B, C, D, E, F, G and 4 more"


@pytest.mark.parametrize(
    ("play", "needed"),
    [
        (
            "observe INT 3",
            ["Watch1-12 each keep watch, at Strength 3.", "10 of them notice (4 - 14 = -10)"],
        ),
        (
            "strike STR 3 at Odo",
            ["Watch1-12 together strike Odo (14 - 3 = 11).", "Odo takes 11"],
        ),
        ("strike STR 3 at Wick", ["Wick is out.", "as they are out (D4)."]),
    ],
)
def test_a_round_with_twelve_guards_fits_in_30_lines(new_game, play, needed):
    game = new_game(f"{GATE}{PLAYS}play Watch {play}")
    revealed, resolved = printed(game, "reveal"), printed(game, "resolve")
    assert len(revealed + resolved) <= 30, "\n".join(revealed + resolved)
    assert f"        Watch1-12: {play} (Phase 3)." in revealed
    text = " ".join(" ".join(resolved).split())
    for part in [*needed, "Watch1 takes 3 body damage (FIT 3).", "Available: Kestrel AGI 2/7;"]:
        assert part in text


def test_the_json_still_names_everyone_and_tells_every_event():
    text = Memory(lines=WATCHING).run("resolve").log(last=1)[0]["text"]
    assert "Phase 3, Watch12 keeps watch, at Strength 3." in text
    assert not any("Watch1-" in line for line in text)


def test_the_json_has_the_brief_text_too_for_the_pages():
    (entry,) = Memory(lines=f"{WATCHING}\nresolve").log("public", last=1)
    assert "Phase 3, Watch1-12 each keep watch, at Strength 3." in entry["brief"]


def test_an_area_card_is_one_line_for_the_targets_that_fare_alike():
    game = Memory(
        lines="""
        card blast relevant WIL opposing AGI area damage body
        actor Mira player Ana WIL 6
        actor Rat x5 AGI 1 FIT 1
        set Rat3 FIT 9
        hand Mira Rat
        """
    ).round("play Mira blast WIL 4 at Rat")
    assert told(game)[:4] == [
        "Phase 4, Mira uses blast on Rat1-5, and succeeds (4 - 1 = 3).",
        "Rat1, Rat2, Rat4 and Rat5 each take 3 body damage (only FIT 1 and AGI 1).",
        "Rat1, Rat2, Rat4 and Rat5 are out.",
        "Rat3 takes 3 body damage (FIT 3).",
    ]
    # The players cannot see where the points went, so nothing tells the Rats apart.
    assert told(game, "Ana")[1] == "Rat1-5 each take 3 body damage."


def test_a_ruling_shows_only_what_it_changed():
    game = Memory(lines=WATCHING)
    assert after(game, "ruling Odo strike damage 8") == [
        "That changes these provisional results:",
        "Phase 6, Odo strikes Watch7 (6 - 2 = 4). Damage 8.",
        "Watch7 is out.",
    ]
    assert after(game, "ruling Odo strike void")[1:] == [
        "Phase 6: Odo's blow comes to nothing, as it is ruled void (R2).",
        "Watch7 is no longer out.",
    ]
    assert after(game, "ruling Watch3 observe modifier +1")[1:] == [
        "Phase 3, Watch3 keeps watch, at Strength 4.",
        "Phase 4, Wick tries to sneak past Watch1-12, but fails, and 11 of them notice "
        "(4 - 15 = -11).",
    ]
    assert after(game, "ruling Kestrel shoot difficulty 2") == [
        "The provisional results are as they were."
    ]
    assert after(game, "note The torch gutters.") == after(game, "clock Alarm 4") == []
    assert "Kestrel shoots Watch1" in text_of(status_lines(game.table_view("gm")))


@pytest.mark.parametrize(
    ("play", "deed"),
    [
        ("observe INT 4", "Wick keeps watch, at Strength 4."),
        ("dodge AGI 4", "Wick dodges, at Strength 4."),
        ("dodge AGI 4 at Odo", "Wick pulls Odo clear, at Strength 4."),
        ("glare INT 4 at Watch", "Wick uses glare on Watch1-12, at Strength 4."),
    ],
)
def test_an_unopposed_action_reads_as_what_it_does(play, deed):
    game = Memory(lines=f"card glare relevant INT hinders strike{GATE}pass Kestrel,Odo")
    game.round(f"play Wick {play}")
    assert told(game)[0] == f"Phase 4, {deed}"
    assert told(game)[1].startswith("Spent:")
    events = last_step(game).entry.events
    first = next(x for x in NO_DICE.new_chronicler().tell(events) if isinstance(x, Sentence))
    assert first.phrase[0].startswith(deed[:11])
    assert "Strength" not in first.phrase[0]
    assert "the card has no Opposing Stat" in text_of(worked_lines(events, NO_DICE))


def test_status_cards_and_a_replay_show_alike_actors_once():
    game = Memory(lines=f"{GATE}item Watch mail armor 1\nactivate Watch mail{PLAYS}")
    game.round("play Watch observe INT 3")
    sums = text_of(worked_lines(last_step(game).entry.events, NO_DICE))
    assert sums.count("observe\n") == 1
    assert "each of Watch1-12: observe" in sums
    status = [line.text for line in status_lines(game.table_view("gm"))]
    assert [text for text in status if text.startswith("Watch")] == [
        "Watch1 (GM)",
        "Watch2-6 and Watch8-12 (GM)",
        "Watch7 (GM)",
    ]
    assert status[-1] == "Next: Kestrel to play or pass, then Odo, Wick, Mira and Watch1-12."
    cards = NO_DICE.presenter.cards(game.table_view("gm").table, definitions=False)
    assert (text_of(cards.lines), len(cards.data)) == ("Watch1-12: mail (armor 1)", 12)


def test_a_what_if_shows_alike_actions_that_it_leaves_alone_once(new_game):
    game = new_game(f"{WATCHING}\nresolve")
    shown = text_of(what_if_page(game.view(), "last", ["ruling Watch12 observe void"]).lines)
    assert re.findall(r"^(.*): observe$", shown, re.MULTILINE) == ["each of Watch1-11", "Watch12"]


def test_stats_credit_only_what_was_healed(new_game):
    game = new_game(f"{GATE}damage Odo,Watch1 body 2\nheal Kestrel,Odo,Watch1 body 100")

    def healed(viewer):
        return {a["name"]: a["healed"] for a in stats_data(game.view(viewer))["actors"]}

    assert healed("gm") == {"Odo": 2, "Watch1": 2}
    assert healed("Ana") == {"Odo": 2, "Watch1": 100}  # its sheet is the GM's secret


ARMED = """
    actor Mira player Ana STR 3
    actor Watch x4 STR 3
    item Mira leathers armor 1
    item Mira rope climb +2
    item Watch mail armor 2
    item Watch spear strike +1
    activate Watch4 mail
"""


def test_sitting_down_lists_the_gear_that_is_not_active(new_game):
    game = new_game(ARMED)
    text = "\n".join(printed(game, "hand Mira Watch1 Watch2 Watch3"))
    assert "Not Active: Mira's leathers; Watch1-3's mail and spear." in text
    assert "activate WHO gear" in text
    view = game.view()
    (step,) = view.result(game.record("join Watch4")).steps()
    assert step_data(view, step)["inactive_gear"] == [{"actor": "Watch4", "items": ["spear"]}]
    assert "Not Active" not in "".join(printed(game, "pass Mira"))


@pytest.mark.parametrize("flags", [(), ("--check", "--as", "all")])
def test_a_file_that_makes_its_campaign_may_end_with_cards_face_up(cli, flags):
    lines = """
        campaign Gate no-dice
        actor Mira player Ana STR 4
        actor Brute AGI 3
        hand Mira Brute
        play Mira strike STR 4 at Brute
        pass Brute
        reveal
    """
    assert "Mira strikes Brute (4 - 3 = 1)" in cli.lines(lines, *flags).words


PARTY = """
    actor Mira player Ana STR 3 FIT 3
    actor Odo player Ben STR 5 FIT 3
    actor Tam STR 2
    gain Mira silver 20
    gain Odo silver 30
    item Mira arrows x12
"""


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            "show Tam\npay Mira,Odo silver 4 to Tam",
            [
                "Mira and Odo each pay 4 silver to Tam, and now have 16 and 26.",
                "Tam has 8 silver.",
            ],
        ),
        (
            "give Mira arrows x3 to Odo",
            ["Mira gives 3 arrows to Odo, and now has 9.", "Odo has 3 arrows."],
        ),
        ("rest Mira,Odo", ["Mira and Odo rest, and are free of damage."]),
        (
            "raise Mira,Odo FIT 1",
            [
                "For each of Mira and Odo, FIT rises by 1.",
                "Mira and Odo now have a maximum of 4 FIT.",
            ],
        ),
        (
            "condition Mira,Odo soaked until scene\nscene Ashore",
            ["Mira and Odo are no longer soaked, as the scene ends.", 'Scene: "Ashore"'],
        ),
    ],
)
def test_a_line_for_a_party_is_told_as_one(lines, told):
    step = last_step(Memory(lines=f"{PARTY}session\n{lines}"))
    assert [line.text for line in step.brief_story()] == told


def test_a_screen_gets_isolates_on_each_row_and_a_pipe_gets_none():
    avi, dan, went, market = "אבי", "דן", "ذهب", "إلى السوق"
    line = Line(f'{avi}, {dan}: "{went} Orrin {market}"')
    assert list(render(line)) == [line.text]
    assert list(render(line, 24, isolates=True)) == [
        f'\u2067{avi}\u2069, \u2067{dan}\u2069: "\u2067{went} Orrin\u2069',
        f'  \u2067{market}\u2069"',
    ]


def test_the_timeline_tells_long_names_apart_by_their_numbers():
    game = Memory(lines='actor "Palace Guard" x2 AGI 3\nactor "Captain Harlow" AGI 3')
    shown = text_of(status_lines(game.run('sequence "Palace Guard" "Captain Harlow"').table_view()))
    assert re.findall(r"^(.+?) +\|$", shown, re.MULTILINE) == [
        "Palace Gu.1",
        "Palace Gu.2",
        "Captain Ha.",
    ]
