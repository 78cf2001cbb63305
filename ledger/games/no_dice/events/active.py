"""Active Cards being put down, turned up and dropped."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Item, Ref, Value
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import ActiveCard, Face


class Showing(Value):
    """What can be seen of an Active Card without its numbers."""

    actors: tuple[Ref, ...]
    name: str
    is_item: bool = False
    face: Face = "up"


class Placed(Value):
    actor: Ref
    card: ActiveCard
    item: Item | None = None  # a copy, as a face-up item shows its numbers
    from_play: int | None = None  # the entry of the play whose points move onto the card


class CardActivated(Event):
    """One type for items and Action cards, so that a hidden one could be either."""

    TOPIC = "CardActivated"
    showing: Sealed[Showing]
    placed: Sealed[tuple[Placed, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        changed = []
        for each in self.placed.open():
            actor, source = table.actors[each.actor.id], (each.card.name, each.from_play)
            laid = (
                replace(x, points=()) if (x.play.card, x.play.entry) == source else x
                for x in actor.laid
            )
            changed.append(replace(actor, laid=tuple(laid), active=(*actor.active, each.card)))
        return table.with_actors(*changed)


class CardTurnedUp(Event):
    TOPIC = "CardTurnedUp"
    placed: Placed

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        actor, card = table.actors[self.placed.actor.id], self.placed.card
        old = actor.active_card(card.name, is_item=card.is_item)
        active = tuple(card if other is old else other for other in actor.active)
        return replace(table.with_actors(replace(actor, active=active)), last_shown=table.entry)


class CardDropped(Event):
    TOPIC = "CardDropped"
    showing: Sealed[Showing]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        showing = self.showing.open()
        for actor in table.present(showing.actors):
            card = actor.active_card(showing.name, is_item=showing.is_item)
            table = table.dropping(actor, [card] if card else [])
        return table


class CardLapsed(CardDropped):
    """In a Sequence, its owner's next Action has resolved (S5)."""

    TOPIC = "CardLapsed"
