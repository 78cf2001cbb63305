"""An Actor, as far as every game agrees on what one is."""

from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.secrets import ALL, EVERYONE, GM, GM_ONLY, Audience, gm_and, may_see
from ledger.core.values import Bonus, Item, Points, Ref, Taken, Value
from ledger.text import key_of


class Stat(Value):
    """What is stored of a pool. Bid points lie on cards, and the rest are available."""

    maximum: int
    spent: int = 0
    damage: int = 0
    unseen: int = 0  # spent from a face-down card, so others still count them as available

    @property
    def current(self) -> int:
        return self.maximum - self.damage  # P3


class Pool(Value):
    maximum: int
    available: int
    bid: int
    spent: int
    damage: int


class Arrival(Value):
    """New Actors, and the sheet that each of them starts with."""

    actors: tuple[Ref, ...]
    player: str | None = None
    group: str | None = None
    environment: bool = False
    stats: tuple[Points, ...] = ()
    modifiers: tuple[Bonus, ...] = ()


class Actor(Value, kw_only=True, omit_defaults=True):
    id: str
    name: str
    key: str
    player: str | None = None
    known: bool = False  # to the players
    out: bool = False
    stats: dict[str, Stat] = {}
    items: tuple[Item, ...] = ()
    masked: bool = False  # this is one viewer's copy, and the sheet was left out of it

    @classmethod
    def arriving(cls, ref: Ref, arrival: Arrival) -> Self:
        return cls(
            id=ref.id,
            name=ref.name,
            key=key_of(ref.name),
            player=arrival.player,
            known=arrival.player is not None,
            stats={each.stat: Stat(each.points) for each in arrival.stats},
        )

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def owner(self) -> str:
        return self.player or GM

    @property
    def name_audience(self) -> Audience:
        return EVERYONE if self.known else GM_ONLY

    def sheet_audience(self, *, secret: bool = False) -> Audience:
        return gm_and(self.owner) if secret or self.player is None else EVERYONE

    @property
    def card_audience(self) -> Audience:
        """The GM bids too, so face-down cards are their owner's alone."""
        return (self.owner,)

    def item(self, name: str | None) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    def pool(self, name: str) -> Pool:
        stat = self.stats.get(name) or Stat(0)
        bid, spent = self.bid_on(name), stat.spent + stat.unseen
        return Pool(stat.maximum, stat.current - bid - spent, bid, spent, stat.damage)

    def pools(self) -> dict[str, Pool]:
        return {name: self.pool(name) for name in self.stats}

    def with_stat(self, name: str, stat: Stat) -> Self:
        return replace(self, stats={**self.stats, name: stat})

    def seen_by(self, viewer: str) -> Self:
        if viewer in (ALL, GM, self.player):
            return self
        if may_see(viewer, self.sheet_audience()):
            return replace(self, items=tuple(item for item in self.items if not item.secret))
        return replace(self, stats={}, items=(), masked=True)

    # What follows are the places where a game's own Actor differs.

    def bid_on(self, stat: str) -> int:
        return 0

    def active_cards(self) -> tuple[Struct, ...]:
        return ()

    def is_beaten(self) -> bool:
        """Whether the damage on the sheet puts the Actor out."""
        return any(stat.maximum and not stat.current for stat in self.stats.values())

    def take(self, stat: str, points: int) -> Iterator[Taken]:
        """Where the points come from when that many leave the Stat."""
        return iter(())

    def without_item(self, name: str) -> Self:
        return replace(self, items=tuple(item for item in self.items if item.name != name))


A = TypeVar("A", bound=Actor)


def refs(actors: Iterable[Actor]) -> tuple[Ref, ...]:
    return tuple(actor.ref for actor in actors)


def by_audience(actors: Iterable[A]) -> list[list[A]]:
    """Batches that can share an event, so that the number of events gives no head count."""
    batches: dict[tuple[str | None, bool], list[A]] = {}
    for actor in actors:
        batches.setdefault((actor.player, actor.known), []).append(actor)
    return list(batches.values())
