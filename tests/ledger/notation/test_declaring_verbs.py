"""What follows from the one declaration of a regular verb."""

import pytest

from ledger.errors import ForbiddenError, MalformedError
from ledger.notation.grammar import Many, Maybe, OneOf
from ledger.notation.lexer import split
from ledger.notation.reader import Reader
from ledger.notation.slots import AMENDS, ITEM, REASON, SECRECY, Amount, OneActor, Text, Who
from ledger.notation.verb import Verbs
from tests.support.memory import Memory

TABLE = Memory(lines="actor Mira player Ana STR 1 \n actor Kit player Bo STR 1 \n item Kit lot")
CHEER = [Who(), Amount(), REASON, AMENDS]


def read(arguments, text, author="gm"):
    """Return the values after the first, and the canonical line."""
    verbs = Verbs()
    verbs.regular("cheer", arguments, "", "", lambda *values: values, for_players=True)
    line = Reader(split(text), TABLE.table, author=author, usage="", keywords=(), from_file=False)
    _, *values = verbs["cheer"].read(line)
    line.finish()
    return values, " ".join(line.said)


def test_the_slots_give_the_usage_the_values_and_the_canonical_line():
    verbs = Verbs()
    verbs.regular("cheer", CHEER, "", "", print)
    assert verbs["cheer"].usage == "cheer WHO N [for REASON] [amends ENTRY]"
    assert read(CHEER, "cheer mi 1,500") == ([1500, None, None], "cheer Mira 1500")
    assert read(CHEER, "cheer Kit 2 amends 1 for luck") == (
        [2, "luck", 1],
        'cheer Kit 2 "luck" amends 1',
    )


@pytest.mark.parametrize(
    ("part", "text", "value"),
    [
        (OneOf("add", "remove"), "Mira remove", "remove"),
        (OneOf(Amount(), "all"), "Mira 3", 3),
        (OneOf(Amount(), "all"), "Mira all", "all"),
        (OneOf(["by", Amount()], "all"), "Mira by 3", ("by", 3)),
        (OneOf([ITEM], "lot"), "Mira lot", "lot"),
        (OneOf([ITEM], "lot"), "Kit lot", ("lot",)),  # Kit has an item of that name
        (Maybe(OneOf("adv", "dis")), "Mira dis", "dis"),
        (Maybe(OneOf("adv", "dis")), "Mira", None),
        (Maybe("loudly"), "Mira loudly", True),
        (Maybe(Text()), "Mira", None),
        (Maybe(Text()), "Mira well done", "well done"),
        (SECRECY, "Mira open", False),
    ],
)
def test_alternatives_and_clauses_give_what_was_written(part, text, value):
    assert read([OneActor(), part], f"cheer {text}")[0] == [value]


def test_a_clause_takes_one_of_its_alternatives():
    with pytest.raises(MalformedError, match="both adv and dis"):
        read([Who(), Maybe(OneOf("adv", "dis"))], "cheer Mira adv dis")


def test_a_players_line_is_about_their_own_actors_and_may_name_others_later():
    arguments = [OneOf(Who(), "all"), "at", OneActor()]
    assert read(arguments, "cheer Mira at Kit", "Ana")[1] == "cheer Mira at Kit"
    for text in ("cheer Kit at Mira", "cheer Mira,Kit at Mira", "cheer all at Mira"):
        with pytest.raises(ForbiddenError):
            read(arguments, text, "Ana")


@pytest.mark.parametrize("part", [Many(Amount()), OneOf(Amount(), ITEM)])
def test_what_no_keyword_tells_apart_needs_a_hand_written_reader(part):
    with pytest.raises(TypeError, match="hand-written"):
        Verbs().regular("cheer", [Who(), part], "", "", print)
