"""Items gained, lost, broken and repaired."""

from typing import ClassVar

from msgspec.structs import replace

from ledger.core.actor import A
from ledger.core.event import Event, PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Item, Ref, Value


def _holding(actor: A, item: Item) -> A:
    if actor.item(item.name) is None:
        return replace(actor, items=(*actor.items, item))
    return replace(actor, items=tuple(item if i.name == item.name else i for i in actor.items))


class Holding(Value):
    actors: tuple[Ref, ...]
    item: Item
    giver: Ref | None = None


class ItemGained(Event):
    TOPIC = "ItemGained"
    holding: Sealed[Holding]

    def apply(self, table: T) -> T:
        holding = self.holding.open()
        return table.changing(holding.actors, lambda actor: _holding(actor, holding.item))


class Fate(Value):
    actors: tuple[Ref, ...]
    item: str
    receiver: Ref | None = None


class ItemLost(PostingEvent):
    TOPIC = "ItemLost"
    fate: Sealed[Fate]

    def apply(self, table: T) -> T:
        fate = self.fate.open()
        return self.post(table).changing(
            fate.actors,
            lambda a: replace(a, items=tuple(i for i in a.items if i.name != fate.item)),
        )


class ItemConditionChanged(Event):
    BROKEN: ClassVar[bool]
    fate: Sealed[Fate]

    def apply(self, table: T) -> T:
        fate = self.fate.open()
        return table.changing(
            fate.actors, lambda a: _holding(a, replace(a.item(fate.item), broken=self.BROKEN))
        )


class ItemBroken(ItemConditionChanged):
    TOPIC = "ItemBroken"
    BROKEN = True


class ItemRepaired(ItemConditionChanged):
    TOPIC = "ItemRepaired"
    BROKEN = False
