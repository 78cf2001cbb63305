"""Reading the dice of a line (C9)."""

import re

from ledger.errors import AmbiguousError, MalformedError
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.rules.rolling import SITUATIONS
from ledger.games.two_d6.values import Roll
from ledger.notation.grammar import Actors, Many, Maybe
from ledger.notation.slots import DICE_HINT, Number
from ledger.text import excerpt

PAIRS_OF_ROLLS = Many("roll", Number("R"), Number("R"))
_ROLL = re.compile(r"(\??)([1-6])[+,]([1-6])|([2-9]|1[0-2])")
_FACE = re.compile("[1-6]")
_NAMING_THE_DICE = "name the dice; leave out `roll`, and the ledger rolls them"


def _take(line: TwoD6Reader) -> str:
    """Take the next word, with any wide digits made plain."""
    plain = line.peek()
    word = line.take("a roll")
    return plain or word.text


def _roll_of(line: TwoD6Reader, text: str) -> Roll | None:
    line.dice_typed.append(text)
    if text == "?":
        return None
    # An audit reads a player's recorded line as a file, with the dice that the ledger rolled.
    if not (line.from_file and text.startswith("?")):
        line.require_gm(_NAMING_THE_DICE)
    if not (found := _ROLL.fullmatch(text)):
        raise MalformedError(
            f"{excerpt(text)} is not a roll of two dice (C9). Write a total from 2 to 12, two "
            "faces such as 4+5, or ? for the ledger to roll.",
            rule="C9",
        )
    if found[4]:
        return Roll(int(found[4]))
    if found[1] and not line.from_file:
        raise MalformedError(
            f"Only a file may say that the ledger rolled {text[1:]} (C9). Write {text[1:]} for "
            "dice thrown at the table, or ? alone.",
            rule="C9",
        )
    faces = (int(found[2]), int(found[3]))
    return Roll(sum(faces), faces, "ledger" if found[1] else "table")


def read_roll(line: TwoD6Reader, *, has_situation: bool) -> Roll | None:
    """Read the one roll of a check. Its faces may stand apart, if the second is no situation."""
    line.dice_typed.append("roll")
    first = _take(line)
    apart = line.peek() == "+"
    typed = line.peek(1) if apart else line.peek()
    face, other = first.rstrip("+,"), typed.removeprefix("+")
    if not (_FACE.fullmatch(face) and _FACE.fullmatch(other)):
        return _roll_of(line, first)
    may_be_situation = int(other) <= max(SITUATIONS.values()) and not (apart or has_situation)
    if may_be_situation and _ROLL.fullmatch(first):
        line.require_gm(_NAMING_THE_DICE)
        raise AmbiguousError(
            f"`roll {face} {typed}` could be two dice, or a total of {face} with a situation "
            f"of +{other} (C9). Write `roll {face}+{other}` for the dice, or "
            f"`+{other} roll {face}` for the situation.",
            rule="C9",
        )
    line.skip("+")
    line.take("the second die")
    line.echo()
    return _roll_of(line, f"{face}+{other}")


def read_several(line: TwoD6Reader) -> list[Roll | None]:
    """Read the rolls of a check by several Actors. Each word is one Actor's."""
    line.dice_typed.append("roll")
    rolls = [_roll_of(line, _take(line).removesuffix(","))]
    while line.peek() == "?" or _ROLL.fullmatch(line.peek().removesuffix(",")):
        rolls.append(_roll_of(line, _take(line).removesuffix(",")))
    return rolls


def read_pair(line: TwoD6Reader) -> tuple[Roll | None, Roll | None]:
    """Read one roll for each side."""
    line.dice_typed.append("roll")
    first = _take(line).removesuffix(",")
    if "," in first:
        raise AmbiguousError(
            f"{excerpt(first)} could be one side's two dice, or both sides' totals (C9). Write "
            "dice as 4+5, and put a space between the sides: roll 4+5 7",
            rule="C9",
        )
    pair = (_roll_of(line, first), _roll_of(line, _take(line)))
    if line.peek().isdecimal():
        raise AmbiguousError(
            f"`roll` takes one roll for each side, so {excerpt(line.peek())} could be another die "
            "or a situation (C9). Write dice as `roll 4+5 3+2`, the pair after a tie as a "
            "second `roll`, and a situation with its sign, in its side.",
            rule="C9",
        )
    return pair


def _read_only_roll(line: TwoD6Reader, actors: Actors) -> Roll | None:
    line.said.pop()  # the rules write the clause into the line, as they know what was rolled
    return read_roll(line, has_situation=True)


_THROWN = Number(
    "R", reader=_read_only_roll, field="dice", label="Dice thrown", hint=DICE_HINT, least=2, most=12
)
ROLL = Maybe("roll", _THROWN)
