"""Postings: how an event says which points it moved, and which cards and accounts it changed.

Rules work them out. The aggregate and the projections only add them up. They are stored inside
events, so their fields are part of the format.
"""

from typing import Literal

from msgspec.structs import replace

from ledger.core.accounts import AccountChange
from ledger.core.active_card import ActiveCard
from ledger.core.secrets import ALL, GM
from ledger.core.values import Ref, Value

# Where a point can be. One that is `outside` is on no sheet.
Place = Literal[
    "outside",
    "available",
    "unseen",
    "face-down-play",
    "face-down-card",
    "spent",
    "face-up-play",
    "face-up-card",
    "damage",
]
ON_PLAYS: tuple[Place, ...] = ("face-down-play", "face-up-play")
ON_CARDS: tuple[Place, ...] = ("face-down-card", "face-up-card")
FACE_UP: tuple[Place, ...] = ("face-up-play", "face-up-card")
# Only an Actor's owner can tell these from available points.
_SECRET_PLACES: tuple[Place, ...] = ("unseen", "face-down-play", "face-down-card")


class Transfer(Value, rename={"source": "from"}):
    """Points of one Stat go from one place to another. A Stat's first transfer opens its pool."""

    stat: str
    points: int
    source: Place
    to: Place
    rule: str
    card: str | None = None  # the play or the Active Card that the points leave or go onto
    entry: int | None = None  # the entry in which that play was made

    def change_to(self, *places: Place) -> int:
        """Return how many more points those places hold afterwards."""
        return self.points * ((self.to in places) - (self.source in places))


class CardChange(Value):
    """An Active Card being added, changed or removed."""

    change: Literal["added", "changed", "removed"]
    card: ActiveCard  # as it now lies, or as it last lay
    rule: str

    def applied_to(self, cards: tuple[ActiveCard, ...]) -> tuple[ActiveCard, ...]:
        if self.change == "added":
            return (*cards, self.card)
        at = [card.key for card in cards].index(self.card.key)
        kept = (self.card,) if self.change == "changed" else ()
        return (*cards[:at], *kept, *cards[at + 1 :])


class Posting(Value):
    """All that one event does to one Actor's pools, Active Cards and accounts."""

    actor: Ref
    # As they were at the time. They settle how much of the posting each viewer is shown.
    owner: str
    known: bool
    transfers: tuple[Transfer, ...] = ()
    cards: tuple[CardChange, ...] = ()
    closed: tuple[str, ...] = ()  # Stats that the transfers emptied, and that leave the sheet
    accounts: tuple[AccountChange, ...] = ()

    def seen_by(self, viewer: str) -> "Posting | None":
        """Return as much as the viewer could tell by watching the table, if anything."""
        if viewer in (ALL, self.owner):
            return self
        if not self.known:
            return None
        accounts = tuple(
            each
            for each in self.accounts
            if viewer == GM or (not each.secret and (self.owner != GM or each.kind == "clock"))
        )
        cards = _apparent_changes(self.cards)
        seen = replace(self, cards=cards, transfers=(), closed=(), accounts=accounts)
        if self.owner != GM:  # a player's pools lie open
            seen = replace(seen, transfers=_apparent_transfers(self.transfers), closed=self.closed)
        return seen if seen.transfers or seen.cards or seen.closed or accounts else None


def _apparent_transfers(transfers: tuple[Transfer, ...]) -> tuple[Transfer, ...]:
    """Return the transfers as others see them, merged so as not to betray a face-down card."""
    totals: dict[Transfer, int] = {}
    for each in transfers:
        source = "available" if each.source in _SECRET_PLACES else each.source
        to = "available" if each.to in _SECRET_PLACES else each.to
        if source != to:
            kind = Transfer(each.stat, 0, source, to, each.rule)
            if {source, to} & {*ON_PLAYS, *ON_CARDS}:
                kind = replace(kind, card=each.card, entry=each.entry)
            totals[kind] = totals.get(kind, 0) + each.points
    return tuple(replace(kind, points=points) for kind, points in totals.items())


def _apparent_changes(changes: tuple[CardChange, ...]) -> tuple[CardChange, ...]:
    return tuple(
        replace(each, card=card)
        for each in changes
        if (card := each.card.as_others_see_it()) and not (card.masked and each.change == "changed")
    )
