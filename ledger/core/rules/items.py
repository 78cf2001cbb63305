"""Items and gear."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.items import Fate, Holding, ItemBroken, ItemGained, ItemLost, ItemRepaired
from ledger.core.journal import Journal
from ledger.core.secrets import Sealed
from ledger.core.values import Item
from ledger.errors import RefusedError
from ledger.text import key_of


def _fates(actors: tuple[Actor, ...], name: str) -> Iterator[Sealed[Fate]]:
    for batch in by_audience(actors):
        alike: dict[tuple[str, bool], list[Actor]] = {}
        for actor in batch:
            item = held_item(actor, name)
            alike.setdefault((item.name, item.secret), []).append(actor)
        for (spelling, secret), holders in alike.items():
            yield Sealed(Fate(refs(holders), spelling), holders[0].sheet_audience(secret=secret))


def _lose(draft: Draft, fate: Sealed[Fate]) -> None:
    """An item that is no longer held is no longer Active."""
    journal = Journal[Actor]()
    for actor in draft.table.present(fate.open().actors):
        if card := actor.active_card(fate.open().item, is_item=True):
            journal.remove_card(actor, card, actor.ITEM_RULE)
    draft.emit(ItemLost(fate, postings=journal.postings()))


def find_item(actor: Actor, name: str) -> Item | None:
    key = key_of(name)
    return next((item for item in actor.items if key_of(item.name) == key), None)


def held_item(actor: Actor, name: str, rule: str | None = None) -> Item:
    item, rule = find_item(actor, name), rule or actor.ITEM_RULE
    if item is None:
        raise RefusedError(
            f"{actor.name} does not hold {name} ({rule}). Add it with `item`, or leave it out.",
            rule=rule,
        )
    return item


class AddItem(Intent):
    actors: tuple[Actor, ...]
    item: Item

    def decide(self, draft: Draft) -> None:
        for batch in by_audience(self.actors):
            by_spelling: dict[str, list[Actor]] = {}
            for actor in batch:
                # Repeating an item replaces it, under the spelling that the sheet already has.
                held = find_item(actor, self.item.name) or self.item
                by_spelling.setdefault(held.name, []).append(actor)
            audience = batch[0].sheet_audience(secret=self.item.secret)
            for name, holders in by_spelling.items():
                holding = Holding(refs(holders), replace(self.item, name=name))
                draft.emit(ItemGained(Sealed(holding, audience)))


class GiveItem(Intent):
    giver: Actor
    item: str
    receiver: Actor

    def decide(self, draft: Draft) -> None:
        giver, receiver = self.giver, self.receiver
        item = held_item(giver, self.item)
        if find_item(receiver, item.name):
            raise RefusedError(
                f"{receiver.name} already holds {item.name}. Add a second under another name."
            )
        fate = Fate((giver.ref,), item.name, receiver.ref if receiver.known else None)
        _lose(draft, Sealed(fate, giver.sheet_audience(secret=item.secret)))
        holding = Holding((receiver.ref,), item, giver.ref if giver.known else None)
        draft.emit(ItemGained(Sealed(holding, receiver.sheet_audience(secret=item.secret))))


class LoseItem(Intent):
    actors: tuple[Actor, ...]
    item: str

    def decide(self, draft: Draft) -> None:
        for fate in _fates(self.actors, self.item):
            _lose(draft, fate)


class SetCondition(Intent):
    actors: tuple[Actor, ...]
    item: str
    broken: bool

    def decide(self, draft: Draft) -> None:
        actors = tuple(a for a in self.actors if held_item(a, self.item).broken != self.broken)
        if not actors:
            state = "already broken" if self.broken else "not broken"
            raise RefusedError(f"{self.actors[0].name}'s {self.item} is {state}. Nothing to do.")
        for fate in _fates(actors, self.item):
            draft.emit(ItemBroken(fate) if self.broken else ItemRepaired(fate))
