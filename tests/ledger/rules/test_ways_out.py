"""Refusals about loot, clocks, notes and corrections give both the cause and the way out."""

import pytest

from ledger import LedgerError, limits
from ledger.intents import read_line
from ledger.notation.lexer import split
from tests.support.latest import audiences, told

CAMP = """
    actor Mira player Ana STR 4 AGI 3
    actor Tom player Bo STR 4
    actor Assassin STR 3
    hide Assassin
    stash Cart
    counter Mira gold 5 max 6
    counter Tom gold 0 max 2
    counter Mira dread 1 secret
    item Mira arrows x5
    item Mira charm secret
    clock Alarm 4
    tick Alarm 2
    note "Assassin waits" about Assassin secret
"""
FIGHT = "actor Wren player Ana hp 6\nactor Hob player Bo hp 6\nactor Orc hp 6"


@pytest.fixture
def camp(new_game):
    return new_game(CAMP)


# The lines, of which the last is refused; a part of its cause; and parts of its ways out.
REFUSALS = [
    ("pay Mira gold 1 to Mira", "both sides (E1)", "another Actor"),
    ("pay Tom gold all", "no gold left (E1)", "who has some"),
    ("pay Mira gold 7", "not 7 (E1)", "5 or less", "2 more with `gain`"),
    ("pay Mira gold 3 to Tom", "room for 2 gold, not 3 (E1)", "with `counter`"),
    ("pay Mira,Assassin gold 1", "Assassin has no gold (E1)", "with `gain`"),
    ("gain Mira gold 1\ngain Mira gold 1", "is full, at 6 (E1)", "with `counter`"),
    ("counter Mira gold 7", "over the maximum", "max 7"),
    ("share Mira gold 2 among Mira", "nobody to share with (E15)", "another Actor"),
    ("share Mira gold 1 among Tom,Cart", "too little", "among fewer"),
    ("clock Doom 0", "no clock called Doom", "at least 1"),
    ("clock Alarm 1", "has 2 filled", "`tick` it back"),
    ("tick Alarm 2\ntick Alarm", "is full, at 4 of 4", "with `clock`"),
    ("tick Alarm -3", "cannot go back by 3", "2 or less"),
    ("give Tom all to Mira", "holds no item (E3)", "use `pay`"),
    ("give Mira arrows to Tom", "one or all (E3)", "x1 or x5"),
    ("lose Mira arrows x6", "not 6 (E3)", "5 or less"),
    ("lose Mira,Tom arrows x1", "Tom does not hold arrows (P4)", "with `item`"),
    ("item Mira arrows", "already has arrows (E3)", "write x1"),
    ("item Mira arrows x1 armor 1", "another kind of arrows (E3)", "another name"),
    ("activate Mira charm open\nitem Mira charm armor 1", "face up", "Drop it first"),
    ("give Mira charm to Cart", "charm would be secret", "make it open"),
    ("counter Cart dread 1 secret", "dread would be secret", "make it open"),
    ("rest Cart", "is a stash", "Name a character"),
    ("show note 2", "is no secret note", "`ledger prepared`"),
    ("show note 14 to Ana", "kept from the players", "with `show`"),
    ('note "Hm" about Assassin to Ana', "kept from the players", "leave out `about`"),
    ('note "Hm" about "Assasin"', "could be about Assassin", "name in full", "add `open`"),
    ("say Assassin Boo", "Assassin is concealed", "`show` Assassin", "a `note`"),
    ('as Ana "describe Mira Tall secret"', "the GM's alone", "secret `note`"),
    ("note Oops amends 99", "no entry 99", "`ledger log`"),
    ("redo", "nothing to redo", "--struck"),
    ("undo to 0", "cannot be undone", "ledger shelve"),
    ("undo 3", "is 14, not 3", "undo to ENTRY"),
    ("roll d6\nundo", "has been seen", 'undo "why"'),
    ("dispute 9.9 Why", "Nothing was played at 9.9", "`ledger log`"),
    ("settle last upheld Yes", "No dispute is open", "`ledger disputes`"),
    ("dispute 2 A\ndispute 2 B\nsettle 3 upheld Yes", "not an open dispute", "settle 15 or 16"),
    ("hand Mira Tom\ncut Mira", "already has the table's attention", "Play on"),
]


def refusal_of(game, lines):
    *before, line = lines.split("\n")
    with pytest.raises(LedgerError) as raised:
        game.run("\n".join(before)).record(line)
    return str(raised.value)


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_has_its_cause_and_its_ways_out(camp, case):
    lines, *parts = case
    refusal = refusal_of(camp, lines)
    assert [part for part in parts if part not in refusal] == [], refusal


@pytest.mark.parametrize(
    ("limit", "most", "lines", "way_out"),
    [
        ("CLOCKS", 2, "clock Doom 4\nclock Doom 6\nclock Flood 4", ": clock NAME 0"),
        (
            "COUNTERS_ON_AN_ACTOR",
            3,
            "gain Mira gems 1\ngain Mira gems 1\ngain Mira luck 1",
            ": counter WHO NAME none",
        ),
        (
            "ITEMS_ON_AN_ACTOR",
            3,
            "item Mira rope\nitem Mira rope x1\nitem Mira lamp",
            "`lose` some, or `give`",
        ),
        (
            "DESCRIPTIONS",
            1,
            "describe Marsh Wet\ndescribe Marsh Deep\ndescribe Moor Dry",
            ": note TEXT about NAME",
        ),
        ("OPEN_CONTESTS", 1, "sequence Mira\nsequence Tom", "End one first"),
        ("ACTORS_IN_CAMPAIGN", 5, "stash Chest\nstash Purse", "Actors in a campaign"),
    ],
)
def test_a_limit_can_be_reached_and_not_passed(camp, monkeypatch, limit, most, lines, way_out):
    monkeypatch.setattr(limits, limit, most)
    refusal = refusal_of(camp, lines)
    assert f"limit is {most} " in refusal
    assert way_out in refusal


@pytest.mark.parametrize(
    ("line", "is_needed"),
    [
        ('note "Hm" about Assassin', True),
        ('note "Hm" about "Assasin"', True),
        ('note "Assassin waits"', True),
        ('note "Hm" about Mira', False),
    ],
)
def test_a_note_needs_open_if_it_would_wait_or_be_refused(camp, line, is_needed):
    note, _ = read_line(camp.campaign.game, camp.table, split(line), rules=3)
    assert note.needs_open(camp.table) == is_needed


def test_an_open_note_about_a_concealed_actor_keeps_only_its_name(camp):
    camp.run('note "Hm" about Assassin open')
    assert told(camp, "NoteAdded")[0]["note"]["about"] == {"name": "Assassin", "actors": []}
    assert audiences(camp, "NoteAdded") == [{"note": "public"}]


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("lose Mira arrows x2", "QuantityLost"),
        ("lose Mira charm", "ItemLost"),
        ("give Mira arrows x2 to Tom", "QuantityLost"),
        ("give Mira charm to Tom", "ItemLost"),
    ],
)
def test_e3_a_loss_keeps_its_reason(camp, line, topic):
    assert "'reason': 'a bet'" in str(told(camp.run(f"{line} for a bet"), topic))


def test_a_hand_that_was_set_aside_says_how_to_turn_back_to_it(camp):
    camp.run("sequence Mira\nsequence Tom")
    assert "with: cut 1.1" in camp.refuses("play Mira move AGI 1", "E11")


def test_c10_dice_for_too_few_are_refused_with_both_ways_out(new_game):
    refusal = new_game(FIGHT, "2d6").refuses("check Wren,Hob roll 7", "C10")
    assert all(part in refusal for part in ("make 2 rolls", "or of none", "one `roll` for each"))


def test_c10_a_pair_with_one_of_the_ledgers_rolls_takes_no_more_dice(new_game):
    game = new_game(FIGHT, "2d6").run("oppose Wren,Hob vs Orc roll 12 ? roll ? 2")
    assert len(told(game, "OppositionRolled")) == 2


def test_c10_a_group_with_one_member_left_still_rolls(new_game):
    game = new_game(FIGHT, "2d6").run("group Party Wren,Hob\ndamage Hob hp 6\ncheck Party secret")
    assert len(told(game, "CheckRolled")) == 1


def test_a_note_nearly_about_an_unmet_group_is_refused_unless_it_is_secret(camp):
    camp.run("actor Cultist x2 STR 1")
    assert "could be about Cultist," in camp.refuses('note "Hm" about "Cultst"')
    assert audiences(camp.run('note "Hm" about "Cultst" secret'), "NoteAdded") == [{"note": "gm"}]
