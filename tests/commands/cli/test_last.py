"""For a player, `last` passes over what is sealed from them."""

import re

import pytest

CAMPAIGNS = {
    "check": """campaign Ford 2d6
        actor Mira player Ana melee +1
        actor Orc melee +1
        check Mira melee roll 7
        end session
        check Orc melee roll 7 secret""",
    "try": """campaign Ford no-dice
        actor Mira player Ana STR 4 AGI 1
        actor Orc STR 3 AGI 1
        try Mira STR difficulty 2
        end session
        try Orc STR difficulty 2 secret""",
}


@pytest.mark.parametrize("lines", CAMPAIGNS.values(), ids=CAMPAIGNS)
def test_explain_last_is_the_latest_result_that_the_viewer_saw(cli, lines):
    cli.lines(lines)
    assert cli("explain last --json --as Ana").json == cli("explain 4 --json --as Ana").json
    assert cli("explain last --json").json == cli("explain 6 --json").json


@pytest.mark.parametrize("kind", ["hand", "sequence"])
def test_a_round_is_still_the_last_result(cli, kind):
    plays = "play Mira move 1\nplay Orc move 1"
    cli.lines(f"{CAMPAIGNS['try']}\n{kind} Mira Orc\n{plays}\nreveal\nresolve")
    assert cli("explain last --json --as Ana").json == cli("explain 11 --json --as Ana").json


def test_log_last_shows_a_player_that_many_entries(cli):
    cli.lines(CAMPAIGNS["check"] + '\nnote "Hush." secret\nnote Dawn\nnote "Hush." secret')
    for viewer, entries in (("Ana", ["5", "6", "8"]), ("gm", ["7", "8", "9"])):
        assert re.findall(r"^ +(\d+)  ", cli("log --last 3 --as", viewer).out, re.M) == entries
