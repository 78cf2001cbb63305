"""The parts of an Actor that every game shares, and its pools of points."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Self

from msgspec.structs import replace
from typing_extensions import TypeVar

from ledger.core.accounts import Account, Accounts, find_account
from ledger.core.active_card import ActiveCard
from ledger.core.conditions import Adjustment, Condition
from ledger.core.postings import ON_CARDS, ON_PLAYS, Place, Posting, Transfer
from ledger.core.secrets import ALL, EVERYONE, GM, GM_ONLY, PUBLIC, Audience, gm_and, may_see
from ledger.core.subjects import Descriptions
from ledger.core.values import Item, Points, Ref, Value, grouped, points_of
from ledger.text import key_of


class Stat(Value):
    """The stored part of a pool. Bid points lie on cards, and the rest are available."""

    maximum: int
    spent: int = 0
    damage: int = 0
    unseen: int = 0  # spent from a face-down card, so others still count them as available

    @property
    def current(self) -> int:
        return self.maximum - self.damage


class Pool(Value):
    """How many of a Stat's points are in each place."""

    maximum: int
    available: int
    bid: int
    spent: int
    damage: int

    def after(self, transfer: Transfer) -> "Pool":
        return Pool(
            self.maximum - transfer.change_to("outside"),
            self.available + transfer.change_to("available"),
            self.bid + transfer.change_to(*ON_PLAYS, *ON_CARDS),
            self.spent + transfer.change_to("spent", "unseen"),
            self.damage + transfer.change_to("damage"),
        )


EMPTY_POOL = Pool(0, 0, 0, 0, 0)


class PointsAt(Value):
    """Points of one Stat that lie in one place."""

    stat: str
    points: int
    place: Place
    card: str | None = None
    entry: int | None = None


def place_of(card: ActiveCard) -> Place:
    """Return the place of the points that lie on this Active Card."""
    return "face-up-card" if card.face == "up" else "face-down-card"


class Arrival(Value):
    """New Actors, and the sheet that each of them starts with. A game adds fields of its own."""

    actors: tuple[Ref, ...]
    player: str | None = None
    group: str | None = None
    stats: tuple[Points, ...] = ()

    def actor(self, ref: Ref) -> "Actor":
        """Return one of the new Actors, before its pools are opened."""
        raise NotImplementedError


class Actor(Value, kw_only=True, omit_defaults=True):
    """A character, a creature or a piece of scenery, with its sheet and Active Cards."""

    # The ids of the game's rules about sheets and about items, for what shared code cites.
    SHEET_RULE: ClassVar[str]
    ITEM_RULE: ClassVar[str]

    id: str
    name: str
    key: str
    player: str | None = None
    known: bool = False  # to the players
    concealed: bool = False  # what it does in the open does not make it known
    ally: bool = False  # the GM's, and on the players' side
    out: bool = False
    dead: bool = False  # it is then also out, whatever its pools hold
    stash: bool = False  # it is the party's purse, cart or chest, and only holds things (E14)
    stats: dict[str, Stat] = {}
    items: tuple[Item, ...] = ()
    active: tuple[ActiveCard, ...] = ()
    accounts: Accounts = ()  # its counters, and the quantities of those items that were counted
    conditions: tuple[Condition, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    descriptions: Descriptions = ()
    masked: bool = False  # this is one viewer's copy, and the sheet was left out of it

    @classmethod
    def arriving(cls, ref: Ref, player: str | None) -> Self:
        """Return a new Actor with an empty sheet."""
        known = player is not None
        return cls(id=ref.id, name=ref.name, key=key_of(ref.name), player=player, known=known)

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def owner(self) -> str:
        return PUBLIC if self.stash else self.player or GM

    def is_run_by(self, viewer: str) -> bool:
        """Return whether the viewer may act for it. Any player may for a stash."""
        return viewer in (GM, self.player) or (self.stash and viewer != PUBLIC)

    @property
    def is_with_party(self) -> bool:
        """Whether it is on the players' side: one of theirs, or an ally."""
        return self.player is not None or self.ally

    @property
    def name_audience(self) -> Audience:
        return EVERYONE if self.known else GM_ONLY

    def sheet_audience(self, *, secret: bool = False) -> Audience:
        """Return who sees its sheet: everyone for a player's Actor, unless the part is secret."""
        return gm_and(self.owner) if secret or self.owner == GM else EVERYONE

    @property
    def card_audience(self) -> Audience:
        """Who sees its face-down cards: only its owner, as the GM bids too."""
        return (self.owner,)

    @property
    def keeps_cards_face_down(self) -> bool:
        """Whether it has face-down Active Cards, or points that were spent from one."""
        face_down = any(card.face != "up" for card in self.active)
        return face_down or any(stat.unseen for stat in self.stats.values())

    def item(self, name: str | None) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    def quantity(self, item: str) -> int:
        """Return how many it has of an item that it holds."""
        counted = find_account(self.accounts, "item", item)
        return counted.balance if counted else 1

    def inventory(self) -> list[tuple[Item, int]]:
        """Return each item with its quantity."""
        counted = {key_of(each.name): each.balance for each in self.accounts if each.kind == "item"}
        return [(item, counted.get(key_of(item.name), 1)) for item in self.items]

    @property
    def counters(self) -> list[Account]:
        return [account for account in self.accounts if account.kind == "counter"]

    def counter(self, name: str) -> Account | None:
        return find_account(self.accounts, "counter", name)

    def condition(self, name: str) -> Condition | None:
        key = key_of(name)
        return next((each for each in self.conditions if key_of(each.name) == key), None)

    @property
    def lasting_conditions(self) -> tuple[Condition, ...]:
        return tuple(each for each in self.conditions if not (each.rounds or each.until))

    def unadjusted(self, name: str, value: int) -> int:
        """Return a number's value without the temporary raises and lowerings."""
        key = key_of(name)
        return value - sum(each.change for each in self.adjustments if key_of(each.name) == key)

    def condition_audience(self, *, secret: bool) -> Audience:
        """Return who sees its conditions. A stunned foe is plain to see, unlike its sheet."""
        return gm_and(self.owner) if secret else self.name_audience

    @property
    def stopped_by(self) -> Condition | None:
        """A condition that keeps it from acting (E5). One that is not secret comes first."""
        stopping = (each for each in self.conditions if each.no_action)
        return min(stopping, key=lambda each: each.secret, default=None)

    @property
    def is_openly_stopped(self) -> bool:
        return (condition := self.stopped_by) is not None and not condition.secret

    def active_card(self, name: str | None, *, is_item: bool = False) -> ActiveCard | None:
        return next((card for card in self.active if card.key == (name, is_item)), None)

    def pool(self, name: str) -> Pool:
        stat = self.stats.get(name) or Stat(0)
        bid, spent = sum(portion.points for portion in self.bids(name)), stat.spent + stat.unseen
        return Pool(stat.maximum, stat.current - bid - spent, bid, spent, stat.damage)

    def pools(self) -> dict[str, Pool]:
        return {name: self.pool(name) for name in self.stats}

    def points_by_place(self, name: str) -> list[PointsAt]:
        """Return where a Stat's points lie. Those that look available to others come first."""
        stat, bids = self.stats.get(name) or Stat(0), list(self.bids(name))
        return [
            PointsAt(name, self.pool(name).available, "available"),
            PointsAt(name, stat.unseen, "unseen"),
            *(portion for portion in bids if portion.place.startswith("face-down")),
            PointsAt(name, stat.spent, "spent"),
            *(portion for portion in bids if portion.place.startswith("face-up")),
            PointsAt(name, stat.damage, "damage"),
        ]

    def with_stat(self, name: str, stat: Stat) -> Self:
        return replace(self, stats={**self.stats, name: stat})

    def after_posting(self, posting: Posting) -> Self:
        actor = self
        for transfer in posting.transfers:
            actor = actor.after_transfer(transfer)
        if posting.closed:
            kept = {name: stat for name, stat in actor.stats.items() if name not in posting.closed}
            actor = replace(actor, stats=kept)
        for change in posting.cards:
            actor = replace(actor, active=change.applied_to(actor.active))
        for amount in posting.accounts:
            actor = replace(actor, accounts=amount.applied_to(actor.accounts))
        return actor

    def seen_by(self, viewer: str) -> Self:
        """Return the Actor less all that the viewer may not see."""
        actor = self
        if self.descriptions:
            told = (each for each in self.descriptions if may_see(viewer, each.audience))
            actor = replace(actor, descriptions=tuple(told))
        if viewer in (ALL, self.owner):
            return actor
        if self.active:
            seen = (card.as_others_see_it() for card in self.active)
            actor = replace(actor, active=tuple(card for card in seen if card))
        if viewer != GM and (self.items or self.accounts or self.conditions):
            actor = actor.without_secrets()
        if not may_see(viewer, self.sheet_audience()):
            return replace(actor, stats={}, items=(), accounts=(), adjustments=(), masked=True)
        stats = {n: replace(s, unseen=0) if s.unseen else s for n, s in self.stats.items()}
        return replace(actor, stats=stats)

    def without_secrets(self) -> Self:
        """Return the Actor without its secret items, counters and conditions."""
        items = tuple(item for item in self.items if not item.secret)
        shown = {("item", item.name) for item in items}
        shown |= {counter.key for counter in self.counters if not counter.secret}
        return replace(
            self,
            items=items,
            accounts=tuple(account for account in self.accounts if account.key in shown),
            conditions=tuple(each for each in self.conditions if not each.secret),
        )

    # What follows are the places where a game's own Actor differs.

    def secrets(self) -> list[str]:
        """Return the names of what is marked `secret` on the sheet."""
        marked: list[Item | Account | Condition] = [*self.items, *self.counters, *self.conditions]
        return [each.name for each in marked if each.secret]

    @property
    def arrived_in(self) -> int:
        """The number of the entry that added it."""
        return int(self.id.partition(".")[0])

    def with_item_renamed(self, old: str, new: str) -> Self:
        """Return the Actor with an item renamed, other than in what postings hold."""
        items = (replace(item, name=new) if item.name == old else item for item in self.items)
        return replace(self, items=tuple(items))

    def bare_sheet(self) -> Self:
        """Return the Actor without what postings hold, or what is left from its last fight."""
        return replace(self, stats={}, accounts=(), active=(), conditions=self.lasting_conditions)

    def named_numbers(self) -> list[str]:
        """Return the names of the sheet's numbers, other than pools, that `raise` changes."""
        return []

    def bids(self, stat: str) -> Iterator[PointsAt]:
        """Yield the points of a Stat that lie on its cards."""
        for card in self.active:
            if points := points_of(stat, card.points):
                yield PointsAt(stat, points, place_of(card), card.name)

    def open_targets(self) -> Iterator[Ref]:
        """Yield the Targets of its cards that all can see once it is known."""
        for card in self.active:
            if card.face != "hidden":
                yield from card.targets

    def after_transfer(self, transfer: Transfer) -> Self:
        was = self.stats.get(transfer.stat) or Stat(0)
        stat = Stat(
            was.maximum - transfer.change_to("outside"),
            was.spent + transfer.change_to("spent"),
            was.damage + transfer.change_to("damage"),
            was.unseen + transfer.change_to("unseen"),
        )
        return self.with_stat(transfer.stat, stat)

    def is_beaten(self) -> bool:
        """Return whether the damage on the sheet puts the Actor out. Only rules ask this."""
        return any(stat.maximum and not stat.current for stat in self.stats.values())


A = TypeVar("A", bound=Actor, default=Any)
K = TypeVar("K")


def refs(actors: Iterable[Actor]) -> tuple[Ref, ...]:
    return tuple(actor.ref for actor in actors)


def by_concealment(actors: Iterable[A]) -> list[list[A]]:
    """Split Actors into the open and the concealed, as the two never share an event."""
    actors = list(actors)
    batches = [[a for a in actors if a.concealed == concealed] for concealed in (False, True)]
    return [batch for batch in batches if batch]


def by_audience(actors: Iterable[A]) -> list[list[A]]:
    """Split Actors into batches that share an event, so that events give no head count."""
    batches = grouped(actors, lambda actor: (actor.owner, actor.known, actor.concealed))
    return list(batches.values())


def by_audience_and(actors: Iterable[A], key: Callable[[A], K]) -> Iterator[tuple[K, list[A]]]:
    """Split each batch of `by_audience` further by a key, and yield each part with its key."""
    for batch in by_audience(actors):
        yield from grouped(batch, key).items()
