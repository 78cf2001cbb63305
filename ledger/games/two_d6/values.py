"""Rolls, sides and results. Stored inside events, so part of the format."""

from typing import Literal

from ledger.core.dice import Throw
from ledger.core.values import Ref, Term, Value

HP = "hp"
TARGET = 8  # C2


class Roll(Value):
    natural: int
    faces: tuple[int, ...] = ()  # empty if only the total was typed
    by: Literal["table", "ledger"] = "table"  # C9

    @property
    def critical(self) -> bool:
        return self.natural in (2, 12)


class Side(Value):
    """One Actor's part in a check. Of its rolls the last counts; those before it tied."""

    actor: Ref
    terms: tuple[Term, ...]
    rolls: tuple[Roll, ...]
    total: int
    success: bool
    critical: bool

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)


class Result(Value):
    """A check's sides, and for an attack its damage."""

    sides: tuple[Side, ...]  # one for a Difficulty Check, two for an Opposition Check
    rule: str  # the rule that decided it
    purpose: str | None = None
    attack: bool = False
    blow: tuple[Term, ...] = ()  # the sum behind the damage
    damage: int = 0
    others: tuple["Result", ...] = ()  # of the same secret line, as it is stored


class Score(Value):
    name: str
    value: int
    throw: Throw | None = None  # if the ledger rolled it


class Spell(Value):
    focus: str
    locus: str
