"""Looking back on contests that were played turn and turn about."""

import pytest

from projections.disputes.replay import explain_page, replay_page
from projections.disputes.what_if import what_if_page
from tests.support.game import text_of

HANDS = """
    actor Mira player Ana STR 9 AGI 5 FIT 3
    actor Odo player Bo STR 9 AGI 5 FIT 3
    actor Brute STR 5 AGI 1 FIT 9
    actor Rat STR 5 AGI 1 FIT 9
    hand Mira Brute
"""
COMBATS = """
    actor Mira player Ana melee +0 hp 9
    actor Odo player Bo melee +0 hp 9
    actor Orc melee +0 hp 9
    actor Rat melee +0 hp 9
    combat Mira vs Orc roll 3 9
    attack Orc melee vs Mira melee roll 8 5
    next
    next
    combat Odo vs Rat roll 9 3
    end combat
"""


@pytest.fixture
def game(new_game):
    game = new_game(HANDS).round("play Mira strike STR 3 at Brute")
    game.run('scene "Below" with Odo\nhand Odo Rat\ndamage Mira FIT 1')
    game.round("play Odo strike STR 4 at Rat")
    game.run("cut Mira").round("play Mira strike STR 2 at Brute")
    return game.run("cut Odo\nend hand")


def test_each_entry_has_the_address_of_its_own_contest(game):
    game.run("note between\ncut Mira\nundo")
    turning = ("hand", "cut", "end", "note", "undo")
    entries = [e for e in game.log(struck=True) if e["line"].startswith(turning)]
    addresses = ["1.1.1", "1.2.1", "1.1.2", "1.2.2", "1.2.2", None, "1.1.3", None]
    assert [entry["address"] for entry in entries] == addresses


def test_a_contest_is_replayed_and_explained_without_the_other(game):
    game.run('dispute 1.1.2 "too weak"\ndispute 1.2 "not this one"')
    replay = replay_page(game.view(), "1.1")
    assert [each["address"] for each in replay.data["rounds"]] == ["1.1.1", "1.1.2"]
    assert replay.data["rounds"][1]["before"].actors[0].pools["FIT"].damage == 1
    told = text_of(replay.lines)
    assert "too weak" in told
    assert not any(word in told for word in ("Odo", "Rat", "not this one"))
    assert "Mira" in text_of(explain_page(game.view(), "1.1.2").lines)


def amend(game, at, line):
    game.run(what_if_page(game.view(), at, [line]).data["amendments"][0])


def test_only_its_own_contests_end_absorbs_an_amendment(game, new_game):
    amend(game, "1.1.1", "play Mira strike STR 5 at Brute")
    amend(game, "1.2.1", "play Odo strike STR 5 at Rat")
    assert (game.pool("Mira", "STR")[2], game.pool("Odo", "STR")[2]) == (5 + 2, 0)
    fights = new_game(COMBATS, "2d6")
    amend(fights, "1.1.1", "attack Orc melee vs Mira melee roll 6 5")
    assert fights.table.named("Mira").hp == 8
