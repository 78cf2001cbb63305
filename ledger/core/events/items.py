"""Items gained, lost, broken and repaired."""

from typing import ClassVar

from msgspec.structs import replace

from ledger.core.actor import A
from ledger.core.event import Event, PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Item, Ref, Value


def with_item(actor: A, item: Item) -> A:
    if actor.item(item.name) is None:
        return replace(actor, items=(*actor.items, item))
    return replace(actor, items=tuple(item if i.name == item.name else i for i in actor.items))


def without_item(actor: A, name: str) -> A:
    return replace(actor, items=tuple(item for item in actor.items if item.name != name))


class ItemGain(Value):
    actors: tuple[Ref, ...]
    item: Item
    giver: Ref | None = None


class ItemGained(Event):
    TOPIC = "ItemGained"
    holding: Sealed[ItemGain]

    def apply(self, table: T) -> T:
        holding = self.holding.open()
        return table.with_changed(holding.actors, lambda actor: with_item(actor, holding.item))


class ItemChange(Value):
    """An item that Actors lose, break or repair."""

    actors: tuple[Ref, ...]
    item: str
    receiver: Ref | None = None
    reason: str | None = None


class ItemLost(PostingEvent):
    TOPIC = "ItemLost"
    fate: Sealed[ItemChange]

    def apply(self, table: T) -> T:
        fate = self.fate.open()
        return self.post(table).with_changed(
            fate.actors, lambda actor: without_item(actor, fate.item)
        )


class EverythingGiven(Event):
    """An Actor hands over all its items. The events of each item follow."""

    TOPIC = "EverythingGiven"
    BRINGS_A_SHEET = True
    giver: Sealed[Ref]


class ItemRenaming(Value):
    actor: Ref
    item: str
    name: str


class RoomMade(PostingEvent):
    """Any secret item that has the name of a player's gift takes another name (E16)."""

    TOPIC = "RoomMade"
    DERIVED = ("renamings",)
    renamings: Sealed[tuple[ItemRenaming, ...]]  # one or none

    def apply(self, table: T) -> T:
        table = self.post(table)
        for each in self.renamings.open():
            holder = table.actors[each.actor.id]
            table = table.with_actors(holder.with_item_renamed(each.item, each.name))
        return table


class ItemQuantity(Value):
    """Some number of one item."""

    actors: tuple[Ref, ...]
    item: Item
    quantity: int  # for each of them
    totals: tuple[int, ...]  # how many each has afterwards
    other: Ref | None = None  # who gave them, or who received them
    reason: str | None = None


class QuantityGained(PostingEvent):
    TOPIC = "QuantityGained"
    lot: Sealed[ItemQuantity]

    def apply(self, table: T) -> T:
        lot = self.lot.open()
        return self.post(table).with_changed(lot.actors, lambda actor: with_item(actor, lot.item))


class QuantityLost(PostingEvent):
    TOPIC = "QuantityLost"
    lot: Sealed[ItemQuantity]

    def apply(self, table: T) -> T:
        lot = self.lot.open()
        emptied = (actor for actor, total in zip(lot.actors, lot.totals, strict=True) if not total)
        return self.post(table).with_changed(
            emptied, lambda actor: without_item(actor, lot.item.name)
        )


class ItemConditionChanged(Event):
    BROKEN: ClassVar[bool]
    fate: Sealed[ItemChange]

    def apply(self, table: T) -> T:
        fate = self.fate.open()
        return table.with_changed(
            fate.actors, lambda a: with_item(a, replace(a.item(fate.item), broken=self.BROKEN))
        )


class ItemBroken(ItemConditionChanged):
    TOPIC = "ItemBroken"
    BROKEN = True


class ItemRepaired(ItemConditionChanged):
    TOPIC = "ItemRepaired"
    BROKEN = False
