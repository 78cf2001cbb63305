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
    return [remark.value for remark in game.decide(line, **options).remarks]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("note the bridge is out", 'note "the bridge is out"'),
        ("note 3 guards, at gate 2", 'note "3 guards, at gate 2"'),
        ('note he said "no", twice', r'note "he said \"no\", twice"'),
        ("scene Under the patrol", 'scene "Under the patrol"'),
        ("session The toll, part 2", 'session "The toll, part 2"'),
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
        ("damage Mira FIT 1 fell 10 feet", 'damage Mira FIT 1 "fell 10 feet"'),
        ("damage Mira FIT 1 amends 2 the fall", 'damage Mira FIT 1 "the fall" amends 2'),
        ("damage Mira FIT 1 the fall amends 2", 'damage Mira FIT 1 "the fall" amends 2'),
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
        "scene In room #4 again",
        "damage Mira FIT 1 slow poison secret",
        "damage Mira FIT 1 AGI 2",
        "damage Mira FIT 1 and AGI 2 as well",
        "damage Mira FIT 1 2 the fall",
        "damage Mira FIT 1 ammends 2 the fall",
        "undo back to 3",
        "undo too 3",
    ],
)
def test_a_text_swallows_nothing_that_may_be_notation(game, line):
    game.refuses(line, error=AmbiguousError)


def test_nothing_is_added_to_a_quoted_text(game):
    game.refuses('note "the duke lies" secert', error=MalformedError)


@pytest.mark.parametrize("word", ["2", "agi2", "secret", "amend"])
def test_a_reason_of_one_word_that_looks_like_notation_is_remarked_on(game, word):
    [remark] = remarks(game, f"damage Mira FIT 1 {word}")
    assert f'"{word}" was taken as a reason' in remark
    assert remarks(game, f'damage Mira FIT 1 "{word}"') == []


def test_a_comment_that_may_be_part_of_a_name_is_remarked_on():
    game = Memory("2d6")
    for from_file in (False, True):
        [remark] = remarks(game, "actor Grunt #1 melee +1 hp 4", from_file=from_file)
        assert '"#1 melee +1 hp 4" is a comment' in remark
    assert remarks(game, "actor Grunt hp 4 # the first") == []
    assert remarks(game, "actor Grunt hp 4 #first", from_file=True) == []


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("session end", '"end" was taken as a title'),
        ("item Mira secret", '"secret" was taken as the item\'s name'),
        ("actor x3 STR 2", '"x3" was taken as the Actor\'s name'),
    ],
)
def test_a_keyword_that_serves_as_a_name_or_a_title_is_remarked_on(line, remark):
    assert remark in remarks(Memory(lines="actor Mira"), line)[0]


def test_an_action_needs_no_quotes_and_a_purpose_cut_short_is_echoed():
    game = Memory("2d6", "actor Max stealth +1")
    assert game.decide("allow Max opens the door").line.value == 'allow Max "opens the door"'
    assert 'for "some"' in remarks(game, "check Max roll 7 for some stealth")[0]
