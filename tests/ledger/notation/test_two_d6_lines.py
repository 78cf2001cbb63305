"""2d6 lines as people type them: each is read as meant, or refused."""

import pytest

from ledger import LedgerError
from ledger.games import game_of
from tests.support.game import EXAMPLES
from tests.support.memory import Memory
from tests.support.rosters import roster_lines

CAST = """
actor Max player Ana agility +2 boxing +1 stealth +3 "sleight of hand" +4 rope +1 hp 10
actor Keeler player Bo "hard" +2 "secret" +1 difficulty +1 hp 8
actor Vet animal +1 handling +1 "animal handling" +3
item Max rope
item Max cloak
"""


@pytest.fixture
def game():
    return Memory("2d6", CAST)


def remarks(decision):
    return " ".join(str(remark.value) for remark in decision.remarks)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("check Max agility boxing roll 7", "check Max agility,boxing roll 7"),
        ("check Max agi box, stealth hard roll 7", "check Max agility,boxing,stealth hard roll 7"),
        ("check Max sleight of hand agility roll 7", 'check Max "sleight of hand",agility roll 7'),
        ("check Max stealth difficulty -2 roll 7", "check Max stealth -2 roll 7"),
        ("check Max difficulty hard stealth roll 7", "check Max stealth hard roll 7"),
        ("check Max stealth with cloak rope roll 7", "check Max stealth with cloak,rope roll 7"),
        ("check Max boxing roll 4 5", "check Max boxing roll 4+5"),
        ("check Max boxing roll \uff14 \uff15", "check Max boxing roll 4+5"),
        ("check Max boxing roll 1 2", "check Max boxing roll 1+2"),
        ("check Max boxing roll 2 + 2", "check Max boxing roll 2+2"),
        ("check Max boxing roll 2, 2", "check Max boxing roll 2+2"),
        ("check Max boxing hard roll 2 2", "check Max boxing hard roll 2+2"),
        ("check Max for illegal boxing roll 7", 'check Max boxing for "illegal" roll 7'),
        ("check Max stealth for past a door roll 7", 'check Max stealth for "past a door" roll 7'),
        ("oppose Max vs Vet roll 7 6 hard", "oppose Max vs Vet hard roll 7 6"),
    ],
)
def test_a_loose_check_is_echoed_in_its_one_form(game, typed, recorded):
    decision = game.decide(typed)
    assert decision.line.value == recorded
    assert f"Read as: {recorded}" in remarks(decision)
    assert game.decide(recorded, from_file=True).events == decision.events


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("damage Max 4", "damage Max hp 4"),
        ("damage Max 4 hp for fall", 'damage Max hp 4 "fall"'),
        ("heal Max 4 hit points", "heal Max hp 4"),
        ("actor Z x2, player Cy, aim +2,run -1 , hp 9", "actor Z x2 player Cy aim +2 run -1 hp 9"),
        ("check Max boxing situation +1 roll 7", "check Max boxing situation +1 roll 7"),
        ("check Max +1 boxing roll 7", "check Max boxing situation +1 roll 7"),
        ("check Max boxing situation 2 roll 7", "check Max boxing +2 roll 7"),
        ('actor Z "health" +1 aim +11', 'actor Z "health" +1 aim +11'),
        ("check Max with cloak rope roll 7", "check Max rope with cloak roll 7"),
        ("check Keeler difficulty -2 roll 7", "check Keeler difficulty -2 roll 7"),
        ('check Keeler "hard" roll 7', 'check Keeler "hard" roll 7'),
        ("check Max agility,boxing hard roll 4+5", "check Max agility,boxing hard roll 4+5"),
    ],
)
def test_a_plain_line_needs_no_remark(game, typed, recorded):
    decision = game.decide(typed)
    assert (decision.line.value, remarks(decision)) == (recorded, "")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("check Max boxing roll 2 2", r"`roll 2\+2` for the dice, or `\+2 roll 2`"),
        ("check Max boxing roll 6 1", r"`roll 6\+1` for the dice, or `\+1 roll 6`"),
        ("check Max boxing 9", "write `roll 9`"),
        ("check Max difficulty 2", r"-2` for harder"),
        ("check Max difficulty +2", r"-2` for harder"),
        ("check Max boxing roll 9 2", r"-2` for harder"),
        ("check Keeler hard roll 7", '-2 for the situation, or "hard"'),
        ("check Max boxing +1 roll 7", r"situation \+1"),
        ("check Max roll 4 +2", r"`roll 4\+2` for the dice"),
        ("actor Zephyr agility 11", "`character`"),
        ("actor Ogre health 10", "`hp N`"),
        ("actor Ogre armor 2", "stops no damage"),
        ("actor Ogre x 3", "write xN"),
        ("set Max agilty +1", "Did you mean agility?"),
        ("check Max difficulty 10", "against 8"),
        ("check Max stealth for a way in hard", "Put the purpose in quotes"),
        ("check Max stealth for a way in secret", "Put the purpose in quotes"),
        ("check Max boxing boxing", "named twice"),
        ("check Vet animal handling", '"animal handling" for the one, or `animal,handling`'),
        ("oppose Max vs Vet roll 4 5 2", "another die or a situation"),
        ("oppose Max vs Vet roll 4,5 7", "two dice, or both sides' totals"),
        ("set Max hp +2", "`hp 12` to change it by that much, or `hp 2`"),
        ("set Max hp -2", "`hp 8` to change it"),
        ("damage Max 1 4", "Give one number"),
        ("damage Max 1 hp 4", "Give one number"),
        ("actor Z hp 1,000", "1,000"),
    ],
)
def test_a_line_with_two_readings_is_refused(game, typed, shown):
    with pytest.raises(LedgerError, match=shown):
        game.decide(typed)


def test_set_shows_the_value_that_it_replaces(game):
    assert "agility was +2" in remarks(game.decide("set Max agility +1"))


def test_hard_is_the_modifier_for_a_player_who_has_one_of_that_name(game):
    game.record("check Keeler hard", author="Bo")
    game.run(f"expect Keeler check total {3 + 5 + 2}")


@pytest.mark.parametrize("verb", ["check", "oppose", "attack", "damage", "heal", "set", "item"])
def test_the_help_examples_suit_the_example_roster(verb):
    rules, text = game_of("2d6"), (EXAMPLES / "2d6-roster.csv").read_text(encoding="utf-8")
    game = Memory("2d6", "\n".join(line.text for line in roster_lines(text, "f", rules.roster)))
    assert game.record(rules.verbs[verb].example).events
