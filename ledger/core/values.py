"""Small values that events and state are made of.

These are stored inside events, so a field here is part of the stored format.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, TypeVar, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

_Thing = TypeVar("_Thing")
_Key = TypeVar("_Key")

Basis = Literal["game", "house", "ruling"]  # whose choice a term's rule is


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, gc=False):
    """The base of immutable values. None is in a cycle, so the garbage collector skips them."""


class Ref(Value):
    """An Actor: the id that it keeps, and the name that it had at the time."""

    id: str
    name: str


def ids_of(actors: tuple[Ref, ...]) -> tuple[str, ...]:
    return tuple(actor.id for actor in actors)


class Points(Value):
    stat: str
    points: int


class Bonus(Value):
    """A named number: an item's bonus to a card, or a modifier on a sheet."""

    name: str
    value: int


class Item(Value):
    name: str
    bonuses: tuple[Bonus, ...] = ()
    armor: int = 0
    secret: bool = False
    broken: bool = False

    def bonus_to(self, card: str) -> int:
        return 0 if self.broken else sum(b.value for b in self.bonuses if b.name == card)

    def not_naming(self, cards: Collection[str]) -> "Item":
        """Return the item without its bonuses to these cards."""
        return replace(self, bonuses=tuple(b for b in self.bonuses if b.name not in cards))


def points_of(stat: str, points: tuple[Points, ...]) -> int:
    return sum(each.points for each in points if each.stat == stat)


def less(points: tuple[Points, ...], stat: str, taken: int) -> tuple[Points, ...]:
    """Return the points with some of one Stat taken away."""
    return tuple(Points(stat, p.points - taken) if p.stat == stat else p for p in points)


class Shift(Value):
    """Points of one Actor's Stat that changed place, as an event tells it to the table."""

    actor: Ref
    stat: str
    points: int


class Taken(Value):
    """Points taken from somewhere other than the available ones, as their owner is told."""

    actor: Ref
    stat: str
    points: int
    place: Literal["unseen", "spent", "play", "active"]
    card: str | None = None
    entry: int | None = None


class Term(Value):
    """One number in a sum, with where it came from and the rule that put it there."""

    kind: str
    value: int
    rule: str
    basis: Basis = "game"
    actor: Ref | None = None
    name: str | None = None


def collected(pairs: Iterable[tuple[_Key, _Thing]]) -> dict[_Key, list[_Thing]]:
    """Return the things that are paired with each key. Both stay in the order that they came in."""
    groups: dict[_Key, list[_Thing]] = {}
    for key, thing in pairs:
        groups.setdefault(key, []).append(thing)
    return groups


def grouped(things: Iterable[_Thing], key: Callable[[_Thing], _Key]) -> dict[_Key, list[_Thing]]:
    """Return the things by their keys."""
    return collected((key(thing), thing) for thing in things)
