"""Active Cards being put down, turned up and dropped."""

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard, Face
from ledger.core.event import PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.values import Item, Ref, Value
from ledger.games.no_dice.table import NoDiceTable


class CardOutline(Value):
    """What can be seen of an Active Card without its numbers."""

    actors: tuple[Ref, ...]
    name: str
    is_item: bool = False
    face: Face = "up"


class PlacedCard(Value):
    """An Active Card with its numbers, and the Actor before whom it lies."""

    actor: Ref
    card: ActiveCard
    item: Item | None = None  # a copy, as a face-up item shows its numbers
    from_play: int | None = None  # the entry of the play whose points move onto the card


class CardActivated(PostingEvent[NoDiceTable]):
    """An item or an Action card is put down. One type serves both, so a hidden one is either."""

    TOPIC = "CardActivated"
    ROUTINE = True
    showing: Sealed[CardOutline]
    placed: Sealed[tuple[PlacedCard, ...]]


class CardTurnedUp(PostingEvent[NoDiceTable]):
    TOPIC = "CardTurnedUp"
    STAYS_IN_VIEW = True
    ROUTINE = True
    placed: PlacedCard

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return replace(self.post(table), last_shown=table.entry)

    def disclose(self, table: NoDiceTable) -> NoDiceTable:
        actor, turned = table.actors[self.placed.actor.id], self.placed.card
        active = (replace(c, face="up") if c.key == turned.key else c for c in actor.active)
        return table.with_actors(replace(actor, active=tuple(active)))


class CardDropped(PostingEvent[NoDiceTable]):
    TOPIC = "CardDropped"
    ROUTINE = True
    showing: Sealed[CardOutline]


class CardLapsed(CardDropped):
    """In a Sequence, a card ends because its owner's next Action has resolved (S5)."""

    TOPIC = "CardLapsed"
