"""The short forms of No-Dice in the shell: what Tab offers, and what stays unseen."""

from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from commands.main import PROGRAM
from commands.shell.completion import LineCompleter
from commands.shell.secrecy import text_for_screen
from ledger.home import home
from tests.support.memory import Memory
from tests.support.terminal import CTRL_D, ENTER, TAB

CAST = """
    actor Odo player Bo STR 7 AGI 3 FIT 6
    actor Wick player Cy STR 2 AGI 5
    actor Mira player Ana STR 4 AGI 4
    actor Pip player Di AGI 4
    actor Guard x12 STR 3 AGI 1 FIT 4
    item Odo axe strike +2
    item Odo mail armor 1
"""
HAND = f"{CAST} hand Odo Wick Mira Pip Guard"


def offers(lines, typed):
    table_view = Memory("no-dice", lines).table_view("gm")
    state = SimpleNamespace(
        table_view=table_view, titles=[], is_screen_shared=False, bestiaries=dict
    )
    asked = CompleteEvent(completion_requested=True)
    return [c.text for c in LineCompleter(state, PROGRAM).get_completions(Document(typed), asked)]


@pytest.mark.parametrize(
    ("lines", "typed", "offered"),
    [
        (HAND, "play ", ["Odo"]),
        (HAND, "play o", ["Odo"]),
        (HAND, "play st", ["strike"]),
        (HAND, "play strike 3 1 h", ["helping"]),
        (HAND, "play strike STR 3, A", ["AGI", "at", "and"]),
        (HAND, "play strike 3 at W", ["Wick"]),
        (HAND, "activate a", ["all", "axe"]),
        (HAND, "activate Odo g", ["gear", "grapple"]),
        (HAND, "activate Odo axe,", ["mail"]),
        (HAND, "activate Odo dodge 2 h", ["hidden"]),
        (HAND, "leave Odo W", ["Wick"]),
        (f"{HAND} \n play strike 1 at Pip \n pass all \n reveal", "ruling st", ["strike"]),
        (f"{HAND} \n play strike 1 at Pip \n pass all \n reveal", "ruling strike v", ["void"]),
        (CAST, "hand a", []),
        (f"{HAND} \n end hand", "hand a", ["again"]),
        (CAST, "try Odo st", ["STR", "strike"]),
        (CAST, "try Odo STR -1 d", ["difficulty"]),
        (CAST, "try Odo STR difficulty 3 helping W", ["Wick"]),
        (CAST, "soak Odo STR, ", ["AGI", "FIT"]),
        (f"{CAST} hide Guard1-11", "hide ", ["Guard12", "Guard"]),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_tab_follows_the_short_forms(lines, typed, offered):
    assert offers(lines, typed) == offered


def test_a_players_card_is_wiped_off_though_the_line_names_nobody():
    assert (
        text_for_screen("play strike 3", Memory("no-dice", HAND).table_view("gm"))
        == "play Odo (face down)"
    )


def test_a_round_of_four_players_and_twelve_guards_takes_at_most_120_keys(new_game, shell_on):
    game = new_game(HAND)
    shell = shell_on(game, rows=80).at_prompt()
    steps = [
        (f"play st{TAB}3 at G{TAB}{ENTER}", "waiting for Wick"),
        (f"play{ENTER}shoot 2 at Guard2{ENTER}", "waiting for Mira"),
        (f"play{ENTER}strike 2 at Guard3{ENTER}", "waiting for Pip"),
        (f"play do{TAB}2{ENTER}", "waiting for Guard"),
        (f"play Guard st{TAB}2 at Odo{ENTER}", "next: reveal"),
        (f"reveal{ENTER}", "then resolve"),
        (f"resolve{ENTER}", "Round 2"),
    ]
    for keys, bar in steps:
        shell.press(keys).until(lambda bar=bar: bar in shell.bar).at_prompt()
    assert sum(len(keys) for keys, _ in steps) == 111 <= 120
    assert [entry["line"] for entry in game.log(last=7)] == [
        "play Odo strike STR 3 at Guard1",
        "play Wick shoot AGI 2 at Guard2",
        "play Mira strike STR 2 at Guard3",
        "play Pip dodge AGI 2",
        "play Guard strike STR 2 at Odo",
        "reveal",
        "resolve",
    ]
    assert shell.press(CTRL_D).ended() == 0
    kept = (home() / "shell-history").read_text().splitlines()
    assert kept == ["play", "play Guard", "reveal", "resolve"]


def test_the_hidden_prompt_gives_the_form_and_echoes_no_card(new_game, shell_on):
    game = new_game(f"{CAST} hand Guard1 Odo")
    shell = shell_on(game).at_prompt()
    shell.press("play\rgrapple\r").sees("could not be read. Nothing was recorded. The form is CARD")
    shell.enter("grapple 2 at Odo", "Next: Odo")
    assert game.log(last=1)[0]["line"] == "play Guard1 grapple STR 2 at Odo"
    assert "grapple" not in shell.written
