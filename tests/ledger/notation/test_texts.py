"""Texts without quotes, and comments that may not be meant as comments."""

import pytest

from ledger import MalformedError
from ledger.errors import AmbiguousError
from tests.support.game import DUEL
from tests.support.memory import Memory


@pytest.fixture
def game():
    return Memory(lines=DUEL + 'dispute 2 "no"')


def remarks(game, line, **options):
    return [str(remark.value) for remark in game.decide(line, **options).remarks]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("note the bridge is out", 'note "the bridge is out"'),
        ("note 3 guards, at gate 2", 'note "3 guards, at gate 2"'),
        ('note he said "no", twice', r'note "he said \"no\", twice"'),
        ("scene Under the patrol", 'scene "Under the patrol"'),
        ("session The toll, part 2", 'session "The toll, part 2"'),
        ("scene the secret", 'scene "the secret"'),
        ("scene The Secret", 'scene "The Secret"'),
        ("scene In room #4 again", 'scene "In room #4 again"'),
        ("note we are #1", 'note "we are #1"'),
        ("damage Mira FIT 1 for falling 10 feet", 'damage Mira FIT 1 "falling 10 feet"'),
        ("damage Mira FIT 1 amends 2 for the fall", 'damage Mira FIT 1 "the fall" amends 2'),
        ('damage Mira FIT 1 for "the fall" amends 2', 'damage Mira FIT 1 "the fall" amends 2'),
        ("dispute 2 the Dodge came first", 'dispute 2 "the Dodge came first"'),
        ("settle last rejected too late", 'settle last rejected "too late"'),
    ],
)
def test_a_text_that_ends_a_line_needs_no_quotes(game, typed, canonical):
    assert game.decide(typed) == game.decide(canonical)
    assert game.decide(typed).line.value == canonical


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("note it was out amends 2", 'note "it was out" amends 2'),
        ("note it was out amends 2 secret", 'note "it was out" secret amends 2'),
        ("note the secret door opens", 'note "the secret door opens"'),
        ("note he makes amends", 'note "he makes amends"'),
        ("note top secret", 'note "top" secret'),
        ("damage Mira FIT 1 for the fall amends 2", 'damage Mira FIT 1 "the fall" amends 2'),
        ("undo wrong seats", 'undo "wrong seats"'),
        ("dispute last too soon", 'dispute 6 "too soon"'),
    ],
)
def test_a_reading_that_could_surprise_is_echoed(game, typed, canonical):
    assert remarks(game, typed) == [f"Read as: {canonical}"]


def test_secret_at_the_end_of_several_words_shows_both_readings(game):
    message = game.refuses("note the door is secret", error=AmbiguousError)
    assert '"the door is" secret' in message
    assert '"the door is secret" for all' in message


@pytest.mark.parametrize(
    "line",
    [
        "note the duke lies secret amends 2",
        "note the duke lies secert",
        "note the duke lies (secret)",
        "note the duke lies hidden",
        "note secret: the duke lies",
        'note secret "the duke lies"',
        "note the duke lies secret amend 2",
        "note the duke is #1 secret",
        "note amends 2",
        "scene the vault secret",
        "note the duke is #A suspect",
        "damage Mira FIT 1 for slow poison secret",
        "damage Mira FIT 1 for the fall ammends 2",
        "actor Grunt #A STR 3",
        "session end",
        "undo back to 3",
        "undo too 3",
    ],
)
def test_a_text_swallows_nothing_that_may_be_notation(game, line):
    game.refuses(line, error=AmbiguousError)


def test_nothing_is_added_to_a_quoted_text(game):
    game.refuses('note "the duke lies" secert', error=MalformedError)


@pytest.mark.parametrize("words", ["2", "agi2", "secret", "fall", "the fall", "and AGI 2"])
def test_a_reason_stands_in_quotes_or_after_for(game, words):
    assert "left over" in game.refuses(f"damage Mira FIT 1 {words}", error=MalformedError)
    assert game.decide(f'damage Mira FIT 1 "{words}"').events[0].harm.value.reason == words


@pytest.mark.parametrize("from_file", [False, True])
def test_a_hash_before_a_digit_begins_no_comment(from_file):
    game = Memory("2d6", 'actor "Grunt #1" hp 4 # the first')
    for line in ("actor Grunt #2 melee +1", "character Grunt #2 melee 1", "retire Grunt #1"):
        assert '"Grunt #1"' in game.refuses(line, error=MalformedError, from_file=from_file)
    game = Memory()
    game.refuses("actor Grunt #1 STR 3", error=MalformedError, from_file=from_file)
    assert remarks(game, "actor Grunt STR 3 #first", from_file=from_file) == []


@pytest.mark.parametrize(
    ("line", "name"),
    [("item Mira {}", "secret"), ("actor {} STR 2", "x3"), ("condition Mira {}", "-2")],
)
def test_a_clause_serves_as_a_name_only_in_quotes(line, name):
    game = Memory(lines="actor Mira")
    assert f'"{name}"' in game.refuses(line.format(name), error=AmbiguousError)
    quoted = line.format(f'"{name}"')
    assert game.record(quoted).line.value == quoted


def test_an_action_needs_no_quotes_and_a_purpose_cut_short_is_echoed():
    game = Memory("2d6", "actor Max stealth +1")
    assert game.decide("allow Max opens the door").line.value == 'allow Max "opens the door"'
    assert 'for "some"' in remarks(game, "check Max roll 7 for some stealth")[0]
