"""What follows from the one declaration of a regular verb."""

import pytest

from ledger.notation.lexer import split
from ledger.notation.reader import Reader
from ledger.notation.slots import AMENDS, REASON, SECRECY, Amount, Who
from ledger.notation.verb import Verbs
from tests.support.memory import Memory

VERBS = Verbs()
VERBS.regular("cheer", [Who(), Amount(), REASON, AMENDS], "", "", lambda *values: values)


def read(text):
    table = Memory(lines="actor Mira player Ana STR 1 \n actor Kit player Bo STR 1").table
    line = Reader(split(text), table, author="gm", usage="", keywords=(), from_file=False)
    actors, *values = VERBS["cheer"].read(line)
    return [actor.name for actor in actors], values, " ".join(line.said)


def test_the_slots_give_the_usage_the_values_and_the_canonical_line():
    assert VERBS["cheer"].usage == "cheer WHO N [for REASON] [amends ENTRY]"
    assert read("cheer mi 1,500") == (["Mira"], [1500, None, None], "cheer Mira 1500")
    assert read("cheer Kit 2 amends 1 for luck") == (
        ["Kit"],
        [2, "luck", 1],
        'cheer Kit 2 "luck" amends 1',
    )


def test_alternatives_need_a_hand_written_reader():
    with pytest.raises(TypeError, match="hand-written"):
        Verbs().regular("cheer", [Who(), SECRECY], "", "", print)
