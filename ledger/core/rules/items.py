"""Items and gear, one at a time or by the quantity (E3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import limits
from ledger.core.accounts import Account, find_account
from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.items import (
    Fate,
    Holding,
    ItemBroken,
    ItemGained,
    ItemLost,
    ItemRepaired,
    Lot,
    QuantityGained,
    QuantityLost,
)
from ledger.core.journal import Journal
from ledger.core.secrets import Sealed
from ledger.core.values import Item, Ref
from ledger.errors import AmbiguousError, LimitError, RefusedError, rule_refusal
from ledger.text import key_of


def _fates(actors: tuple[Actor, ...], name: str) -> Iterator[Sealed[Fate]]:
    for batch in by_audience(actors):
        alike: dict[tuple[str, bool], list[Actor]] = {}
        for actor in batch:
            item = held_item(actor, name)
            alike.setdefault((item.name, item.secret), []).append(actor)
        for (spelling, secret), holders in alike.items():
            yield Sealed(Fate(refs(holders), spelling), holders[0].sheet_audience(secret=secret))


def _part_with(journal: Journal[Actor], actor: Actor, item: str) -> None:
    """An item that is no longer held is no longer Active, or counted."""
    if card := actor.active_card(item, is_item=True):
        journal.remove_card(actor, card, actor.ITEM_RULE)
    if account := find_account(actor.accounts, "item", item):
        journal.close_account(actor, account, "E3")


def _lose(draft: Draft, fate: Sealed[Fate]) -> None:
    journal = Journal[Actor]()
    for actor in draft.table.present(fate.open().actors):
        _part_with(journal, actor, fate.open().item)
    draft.emit(ItemLost(fate, postings=journal.postings()))


def _change_quantity(
    draft: Draft, holdings: list[tuple[Actor, Item]], change: int, other: Ref | None = None
) -> None:
    """Each Actor gains or loses that many of the item, as its own sheet has it."""
    items = {actor.id: item for actor, item in holdings}
    for batch in by_audience(actor for actor, _ in holdings):
        alike: dict[Item, list[Actor]] = {}
        for actor in batch:
            alike.setdefault(items[actor.id], []).append(actor)
        for item, actors in alike.items():
            journal = Journal[Actor]()
            totals = tuple(_count(journal, actor, item, change) for actor in actors)
            lot = Lot(refs(actors), item, abs(change), totals, other)
            event = QuantityGained if change > 0 else QuantityLost
            sealed = Sealed(lot, actors[0].sheet_audience(secret=item.secret))
            draft.emit(event(sealed, postings=journal.postings()))


def _count(journal: Journal[Actor], actor: Actor, item: Item, change: int) -> int:
    """Post the change, and return how many that makes."""
    has = actor.quantity(item.name) if actor.item(item.name) else 0
    if (total := has + change) < 0:
        cause = f"{actor.name} has {has:,} of {item.name}, not {-change:,}"
        raise rule_refusal("E3", cause, f"Make it x{has} or less.")
    limits.enforce(total, limits.COUNT, "of one item")
    if total:
        old = find_account(actor.accounts, "item", item.name)
        journal.restate(actor, old, Account("item", item.name, total, secret=item.secret), "E3")
    else:
        _part_with(journal, actor, item.name)
    return total


def _check_just_one(actor: Actor, name: str) -> None:
    item = held_item(actor, name)
    if (has := actor.quantity(item.name)) > 1:
        raise AmbiguousError(
            f"{actor.name} has {has:,} of {item.name}, and this could mean one or all (E3). "
            f"Write x1 or x{has} after the item.",
            rule="E3",
        )


def _check_room(draft: Draft, actor: Actor, item: Item) -> None:
    is_full = len(actor.items) >= limits.ITEMS_ON_AN_ACTOR
    if is_full and not (draft.is_audit or find_item(actor, item.name)):
        raise LimitError(
            f"The limit is {limits.ITEMS_ON_AN_ACTOR:,} different items on an Actor, and "
            f"{actor.name} has no room for {item.name}. `lose` some, or `give` them to another."
        )


def _stacking(actor: Actor, item: Item) -> Item:
    """The item as the Actor will hold it. Only like items stack."""
    held = find_item(actor, item.name) or item
    traits = [(set(each.bonuses), each.armor, each.secret, each.broken) for each in (held, item)]
    if traits[0] != traits[1]:
        cause = f"{actor.name} already holds another kind of {held.name}"
        raise rule_refusal("E3", cause, "Only like items stack. Add this one under another name.")
    return held


def find_item(actor: Actor, name: str) -> Item | None:
    if item := actor.item(name):  # as the sheet spells it, which is much sooner found
        return item
    key = key_of(name)
    return next((item for item in actor.items if key_of(item.name) == key), None)


def held_item(actor: Actor, name: str, rule: str | None = None) -> Item:
    if (item := find_item(actor, name)) is None:
        cause = f"{actor.name} does not hold {name}"
        raise rule_refusal(rule or actor.ITEM_RULE, cause, "Add it with `item`, or leave it out.")
    return item


def remark_no_longer_secret(draft: Draft, name: str) -> None:
    draft.remark(f"{name} is no longer secret. If that is a slip, `undo`, and add `secret`.")


class AddItem(Intent):
    actors: tuple[Actor, ...]
    item: Item
    quantity: int | None = None

    def decide(self, draft: Draft) -> None:
        for actor in self.actors:
            _check_room(draft, actor, self.item)
        if self.quantity is None:
            self._put_on_sheets(draft)
        else:
            _change_quantity(draft, [(a, self._more_for(a)) for a in self.actors], self.quantity)

    def _more_for(self, actor: Actor) -> Item:
        """A bare name means more of what the Actor has, unless that is broken."""
        held = find_item(actor, self.item.name)
        if held and not held.broken and self.item == Item(self.item.name):
            return held
        return _stacking(actor, self.item)

    def _put_on_sheets(self, draft: Draft) -> None:
        replaced = (find_item(actor, self.item.name) for actor in self.actors)
        if not self.item.secret and any(item and item.secret for item in replaced):
            remark_no_longer_secret(draft, self.item.name)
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
    quantity: int | None = None

    def decide(self, draft: Draft) -> None:
        giver, receiver = self.giver, self.receiver
        item = held_item(giver, self.item)
        if giver.id == receiver.id:
            raise RefusedError(f"{giver.name} already holds {item.name}. Name another Actor.")
        if self.quantity is None:
            _check_just_one(giver, item.name)
        _check_room(draft, receiver, item)
        to, by = (actor.ref if actor.known else None for actor in (receiver, giver))
        if self.quantity or find_item(receiver, item.name):
            quantity, received = self.quantity or 1, _stacking(receiver, item)
            _change_quantity(draft, [(giver, item)], -quantity, to)
            _change_quantity(draft, [(receiver, received)], quantity, by)
            return
        fate = Fate((giver.ref,), item.name, to)
        _lose(draft, Sealed(fate, giver.sheet_audience(secret=item.secret)))
        holding = Holding((receiver.ref,), item, by)
        draft.emit(ItemGained(Sealed(holding, receiver.sheet_audience(secret=item.secret))))


class LoseItem(Intent):
    actors: tuple[Actor, ...]
    item: str
    quantity: int | None = None

    def decide(self, draft: Draft) -> None:
        if self.quantity:
            holdings = [(actor, held_item(actor, self.item)) for actor in self.actors]
            _change_quantity(draft, holdings, -self.quantity)
            return
        for actor in self.actors:
            _check_just_one(actor, self.item)
        for fate in _fates(self.actors, self.item):
            _lose(draft, fate)


class SetBroken(Intent):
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
