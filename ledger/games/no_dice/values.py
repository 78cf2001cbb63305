"""Plays, rulings and outcomes. Stored inside events, so part of the format."""

from typing import Literal

from ledger.core.values import Points, Ref, Term, Value

RulingKind = Literal["difficulty", "modifier", "damage", "void"]


class Play(Value):
    """One card as one Actor laid it."""

    actor: Ref
    entry: int
    card: str
    phase: int  # in a Sequence, the Timeline's Phase when it is due
    bids: tuple[Points, ...] = ()  # the Relevant Stat first
    targets: tuple[Ref, ...] = ()
    item: str | None = None
    helping: Ref | None = None
    maintain: bool = False
    refreshes: str | None = None  # the Stat that a Pause names
    purpose: str | None = None  # what the Action is after


class Ruling(Value):
    actors: tuple[Ref, ...]
    card: str
    kind: RulingKind
    value: int = 0
    reason: str | None = None


class Outcome(Value):
    """An Outcome Score, and every term of its sum."""

    actors: tuple[Ref, ...]
    card: str
    targets: tuple[Ref, ...]
    phase: int | None  # None for automatic resolution
    strength: tuple[Term, ...]
    difficulty: tuple[Term, ...]
    defence: tuple[Term, ...]
    score: int
    success: bool
    damage: Term | None = None
    healing: Term | None = None
    noticed: int = 0  # how many of those who countered it (R5)
    maintained: bool = False  # a maintained card resolving again (H11)
    purpose: str | None = None  # what the Action was after (A5, H4)
    others: tuple["Outcome", ...] = ()  # of the same secret try, as it is stored

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.strength + self.difficulty + self.defence


def total(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)
