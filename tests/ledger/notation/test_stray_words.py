"""A word that is added to a line that moves something is refused, or means something."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import asdict

from ledger import LedgerError
from ledger.core.event import postings_of
from ledger.games import game_of
from ledger.notation.lexer import split
from tests.support.memory import Memory

SHARED = """
    gain Oda,Pim gold 900
    item Oda arrows x20
    item Oda rope
    clock Ritual 900
    tick Ritual 400
"""
TABLES = {
    "no-dice": f"""
        actor Oda player Ana STR 40 AGI 5 FIT 40
        actor Pim STR 3 AGI 3 FIT 3
        actor Tov STR 3
        {SHARED}
        spend Oda STR 20
        hand Oda Pim
        play Oda strike STR 2 at Pim
        pass Pim
        reveal
    """,
    "2d6": f"actor Oda player Ana melee +1 hp 40\nactor Pim hp 9\nactor Tov hp 9\n{SHARED}",
}
IN_BOTH = (
    *("gain Oda gold 10", "gain Oda,Pim 10 gold", "pay Oda gold 10", "pay Oda 10 gold to Pim"),
    *("counter Oda gold 10 max 20", "tick Ritual", "tick Ritual -2", "clock Ritual 500"),
    *("item Oda arrows x3", "item Oda 3 arrows", "lose Oda arrows x3", "lose Oda rope"),
    *("give Oda rope to Pim", "give Oda 3 arrows to Pim", "break Oda rope", "rest Tov"),
    *("pay Oda gold 10 to Pim amends 5", 'pay Oda gold 10 to Pim "the toll"'),
)
LINES = {
    "no-dice": (
        *IN_BOTH,
        *("damage Oda FIT 2", "damage Oda body 2 amends 5", 'heal Oda 2 FIT "a salve"'),
        *("spend Oda STR 2", "refund Oda STR 2", "set Oda STR 30", "raise Oda STR 2 until scene"),
        *("ruling Oda strike modifier +2", "ruling Oda strike damage 2", "ruling Oda strike void"),
    ),
    "2d6": (
        *IN_BOTH,
        *("damage Oda 2", "damage Oda hp 2 amends 5", "heal Oda 2 hp", "lower Oda melee 1"),
    ),
}
CASES = [(system, line) for system, lines in LINES.items() for line in lines]
PLAIN_WORDS = ("Pim", "Tov", "gold", "silver", "arrows", "reset", "the", "and", "for", "of", "each")
NUMBERS = ("1", "500", "+2", "-2", "x2", "1,000", "#1", "2.5")
# These spell the same line another way: `by 2`, `4 segments`, `2 hp`, `2 points`.
UNITS = {"raise": "by", "lower": "by", "clock": "segments", "damage": "hp points point"}
UNITS["heal"] = UNITS["damage"]


@cache
def table(system):
    return Memory(system, TABLES[system])


def reasons_in(value):
    if isinstance(value, Struct):
        fields = asdict(value)
        return {fields.pop("reason", None), *reasons_in(tuple(fields.values()))} - {None}
    return set().union(*map(reasons_in, value)) if isinstance(value, tuple) else set()


def effects_of(decision):
    return [(postings_of(event), event.amended_entries()) for event in decision.events]


def check_stray_word(system, line, word, place):
    """Return whether the line was accepted with the word in it."""
    game = table(system)
    words = [f'"{each.text}"' if each.quoted else each.text for each in split(line)]
    typed = " ".join([*words[:place], word, *words[place:]])
    meant = game.decide(line)
    try:
        decided = game.decide(typed)
    except LedgerError:
        return False
    if word == "for" or word in UNITS.get(words[0], "").split():
        assert effects_of(decided) == effects_of(meant), typed
        return True
    assert reasons_in(decided.events) == reasons_in(meant.events), typed
    assert decided.line.value != meant.line.value, typed
    assert re.sub("^[x+]*0*|,", "", word.lower()) in decided.line.value.lower(), typed
    return True


@pytest.mark.parametrize(("system", "line"), CASES)
def test_no_known_word_is_dropped_or_becomes_a_reason(system, line):
    typed = [word.text for word in split(line) if not word.quoted]
    places = range(1, len(split(line)) + 1)
    words = {*typed, *PLAIN_WORDS, *NUMBERS, *game_of(system).keywords}
    accepted = [check_stray_word(system, line, word, at) for word in words for at in places]
    assert not all(accepted)


@settings(max_examples=400, deadline=None)
@given(
    st.sampled_from(CASES),
    st.text("abcdefghijklmnopqrstuvwxyzé0123456789+-", min_size=1, max_size=7),
    st.integers(1, 8),
)
def test_nor_is_any_other_word(case, word, place):
    check_stray_word(*case, word, place)
