"""Items and gear, one at a time or by the quantity (E3)."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ledger import limits
from ledger.core.accounts import Account, find_account
from ledger.core.actor import Actor, by_audience_and, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.items import (
    EverythingGiven,
    ItemBroken,
    ItemChange,
    ItemGain,
    ItemGained,
    ItemLost,
    ItemQuantity,
    ItemRenaming,
    ItemRepaired,
    QuantityGained,
    QuantityLost,
    RoomMade,
)
from ledger.core.journal import Journal
from ledger.core.rules.revisions import Revision, revised_bonuses
from ledger.core.rules.stashes import check_stash_stays_open
from ledger.core.secrets import GM, Sealed
from ledger.core.values import Bonus, Item, Ref
from ledger.errors import (
    AmbiguousError,
    LimitError,
    RefusedError,
    Suggestion,
    TypingHint,
    rule_refusal,
)
from ledger.text import key_of

_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"))  # endings


def _sealed_changes(
    actors: tuple[Actor, ...], name: str, reason: str | None = None
) -> Iterator[Sealed[ItemChange]]:
    """Yield one sealed ItemChange for each batch of Actors who hold the item alike."""

    def as_held(actor: Actor) -> tuple[str, bool]:
        item = held_item(actor, name)
        return item.name, item.secret

    for (spelling, secret), holders in by_audience_and(actors, as_held):
        change = ItemChange(refs(holders), spelling, reason=reason)
        yield Sealed(change, holders[0].sheet_audience(secret=secret))


def _post_loss(journal: Journal[Actor], actor: Actor, item: str) -> None:
    """Post the removal of an item's Active Card and of its quantity."""
    if card := actor.active_card(item, is_item=True):
        journal.remove_card(actor, card, actor.ITEM_RULE)
    if account := find_account(actor.accounts, "item", item):
        journal.close_account(actor, account, "E3")


def _emit_loss(draft: Draft, fate: Sealed[ItemChange]) -> None:
    """Emit the loss of a whole item."""
    journal = Journal[Actor]()
    for actor in draft.table.present(fate.open().actors):
        _post_loss(journal, actor, fate.open().item)
    draft.emit(ItemLost(fate, postings=journal.postings()))


def _change_quantity(
    draft: Draft,
    holdings: list[tuple[Actor, Item]],
    change: int,
    other: Ref | None = None,
    reason: str | None = None,
) -> None:
    """Emit each Actor's gain or loss of that many of the item that is paired with it."""
    for actor, item in holdings:
        total = _number_held(actor.seen_by(draft.author), item) + change
        limits.enforce(total, limits.COUNT, "of one item")
    items = {actor.id: item for actor, item in holdings}
    for item, actors in by_audience_and((actor for actor, _ in holdings), lambda a: items[a.id]):
        journal = Journal[Actor]()
        totals = tuple(_post_quantity(journal, actor, item, change) for actor in actors)
        lot = ItemQuantity(refs(actors), item, abs(change), totals, other, reason)
        event = QuantityGained if change > 0 else QuantityLost
        sealed = Sealed(lot, actors[0].sheet_audience(secret=item.secret))
        draft.emit(event(sealed, postings=journal.postings()))


def _number_held(actor: Actor, item: Item) -> int:
    return actor.quantity(item.name) if actor.item(item.name) else 0


def _post_quantity(journal: Journal[Actor], actor: Actor, item: Item, change: int) -> int:
    """Post the change, and return how many that makes."""
    has = _number_held(actor, item)
    if (total := has + change) < 0:
        cause = f"{actor.name} has {has:,} of {item.name}, not {-change:,}"
        raise rule_refusal("E3", cause, f"Make it {has:,} or less.")
    if total:
        old = find_account(actor.accounts, "item", item.name)
        journal.restate(actor, old, Account("item", item.name, total, secret=item.secret), "E3")
    else:
        _post_loss(journal, actor, item.name)
    return total


def _check_just_one(actor: Actor, name: str) -> None:
    item = held_item(actor, name)
    if (has := actor.quantity(item.name)) > 1:
        raise AmbiguousError(
            f"{actor.name} has {has:,} of {item.name}, and this could mean one or all (E3).",
            TypingHint(f"Write x1 or x{has} after the item."),
            rule="E3",
        )


def _check_room(draft: Draft, actor: Actor, name: str) -> None:
    is_full = len(actor.items) >= limits.ITEMS_ON_AN_ACTOR
    if is_full and not (draft.is_audit or find_item(actor, name)):
        raise LimitError(
            f"The limit is {limits.ITEMS_ON_AN_ACTOR:,} different items on an Actor, and "
            f"{actor.name} has no room for {name}.",
            Suggestion("{} some, or {} them to another.", "lose", "give"),
        )


def _check_can_be_secret(actor: Actor, item: Item) -> None:
    card = actor.active_card(item.name, is_item=True)
    if item.secret and card and card.face == "up" and not actor.concealed:
        cause = f"{actor.name}'s {item.name} is Active and face up, so all would see the change"
        way_out = TypingHint(
            "Drop it first, or end its secrecy with `open`.",
            on_page="Drop it first, or switch Secret off.",
        )
        raise rule_refusal("E10", cause, way_out)


def _are_alike(one: Item, other: Item) -> bool:
    traits = [(set(each.bonuses), each.armor, each.secret, each.broken) for each in (one, other)]
    return traits[0] == traits[1]


def _as_stacked(actor: Actor, item: Item, way_out: str) -> Item:
    """Return the item as the Actor will hold it. Only like items stack."""
    held = find_item(actor, item.name) or item
    if not _are_alike(held, item):
        cause = f"{actor.name} already holds another kind of {held.name}"
        raise rule_refusal("E3", cause, f"Only like items stack. {way_out}")
    return held


def _differ_in_number(one: str, other: str) -> bool:
    """Return whether one name is the plural of the other."""
    singular, plural = sorted((one, other), key=len)
    return plural.endswith("s") and any(
        singular.endswith(ending) and plural == singular.removesuffix(ending) + plural_ending
        for ending, plural_ending in _PLURALS
    )


def find_other_number(actor: Actor, name: str) -> Item | None:
    """Return the Actor's `arrows` for `arrow`, or the reverse, unless it has this very name."""
    if find_item(actor, name):
        return None
    key = key_of(name)
    return next((item for item in actor.items if _differ_in_number(key, key_of(item.name))), None)


def find_item(actor: Actor, name: str) -> Item | None:
    if item := actor.item(name):  # as the sheet spells it, which is much sooner found
        return item
    key = key_of(name)
    return next((item for item in actor.items if key_of(item.name) == key), None)


def held_item(actor: Actor, name: str, rule: str | None = None) -> Item:
    """Return the Actor's item of this name, or refuse the line."""
    if (item := find_item(actor, name)) is None:
        cause = f"{actor.name} does not hold {name}"
        raise rule_refusal(
            rule or actor.ITEM_RULE, cause, Suggestion("Add it with {}, or leave it out.", "item")
        )
    return item


class AddItem(Intent):
    actors: tuple[Actor, ...]
    name: str
    bonuses: tuple[Bonus, ...] = ()
    armor: int | None = None
    quantity: int | None = None
    revision: Revision = Revision()

    def decide(self, draft: Draft) -> None:
        for actor in self.actors:
            _check_room(draft, actor, self.name)
            if actor.stash:
                item = self._revised(draft, find_item(actor, self.name))
                check_stash_stays_open(actor, item.name, secret=item.secret)
        if self.quantity is None:
            self._put_on_sheets(draft)
        else:
            holdings = [(actor, self._stack_for(draft, actor)) for actor in self.actors]
            _change_quantity(draft, holdings, self.quantity)

    @property
    def _is_bare(self) -> bool:
        return not self.bonuses and not self.armor and self.revision.secret is None

    def _revised(self, draft: Draft, held: Item | None) -> Item:
        """Return the item as the line leaves it, under the spelling that the sheet has."""
        name = held.name if held else self.name
        old = held if held and not self.revision.afresh else Item(name)
        bonuses = revised_bonuses(draft, old.bonuses, self.bonuses)
        was_secret = held is not None and held.secret and draft.rules >= 3
        cards = (bonus.name for bonus in bonuses)
        secret = self.revision.is_secret(draft, name, was=was_secret, cards=cards)
        armor = old.armor if self.armor is None else self.armor
        return Item(name, bonuses, armor, secret, old.broken)

    def _stack_for(self, draft: Draft, actor: Actor) -> Item:
        """Return the stack that the new ones join. A bare name means more of an unbroken kind."""
        held, other = find_item(actor, self.name), find_other_number(actor, self.name)
        if held and not held.broken and self._is_bare:
            return held
        if other and not other.broken and draft.rules >= 3 and self._revised(draft, other) == other:
            return other
        new = replace(self._revised(draft, held), broken=False)
        return _as_stacked(actor, new, "Add this one under another name.")

    def _put_on_sheets(self, draft: Draft) -> None:
        held = {actor.id: find_item(actor, self.name) for actor in self.actors}
        items = {each: self._revised(draft, item) for each, item in held.items()}
        if not self.revision.afresh:
            self._check_is_no_second_one(changes_nothing=held == items)
        if draft.rules >= 3:
            for actor in self.actors:
                _check_can_be_secret(actor, items[actor.id])
        for item, holders in by_audience_and(self.actors, lambda actor: items[actor.id]):
            audience = holders[0].sheet_audience(secret=item.secret)
            draft.emit(ItemGained(Sealed(ItemGain(refs(holders), item), audience)))

    def _check_is_no_second_one(self, *, changes_nothing: bool) -> None:
        """Refuse a line that can only have been meant to add one more."""
        holder = next((actor for actor in self.actors if find_item(actor, self.name)), None)
        if holder and (changes_nothing or (self._is_bare and self.armor is None)):
            cause = f"{holder.name} already has {held_item(holder, self.name).name}"
            raise rule_refusal(
                "E3",
                cause,
                TypingHint(
                    "For one more, write x1 after its name.",
                    on_page="For one more, fill in “How many to add”.",
                ),
            )


def _stack_joined(draft: Draft, receiver: Actor, item: Item) -> Item:
    """Return the receiver's like stack under the item's plural or singular, or else the item."""
    other = find_other_number(receiver, item.name) if draft.rules >= 3 else None
    return other if other and _are_alike(other, item) else item


def _as_received(draft: Draft, receiver: Actor, item: Item) -> Item:
    """Return a gift as the receiver will hold it. Only what the author sees can refuse it (E16)."""
    seen = receiver.seen_by(draft.author)
    check_stash_stays_open(receiver, item.name, secret=item.secret)
    _check_room(draft, seen, item.name)
    way_out = "Give it to someone else, or have the GM add it under another name."
    stack = _as_stacked(seen, _stack_joined(draft, seen, item), way_out)
    if seen.item(stack.name):
        return stack
    if _needs_room(draft, receiver, item):
        return item
    stack = _stack_joined(draft, receiver, item)
    for name in names_beside(item.name):
        if (held := find_item(receiver, stack.name)) is None:
            break
        stack = replace(stack, secret=stack.secret or held.secret)
        if _are_alike(held, stack):
            return held
        stack = replace(stack, name=name)
    return stack


def _needs_room(draft: Draft, receiver: Actor, gift: Item) -> bool:
    """Return whether a gift must show on an open sheet, whatever is secret there."""
    is_new = receiver.seen_by(draft.author).item(gift.name) is None
    return is_new and draft.author != GM and receiver.player is not None and not gift.secret


def _make_room(draft: Draft, receiver: Actor, gift: Item) -> None:
    """Rename any secret item of the gift's name. There is an event even if there is none."""
    journal, renamings = Journal[Actor](), []
    if held := find_item(receiver, gift.name):
        name = next(each for each in names_beside(held.name) if not find_item(receiver, each))
        renamings.append(ItemRenaming(receiver.ref, held.name, name))
        if account := find_account(receiver.accounts, "item", held.name):
            journal.close_account(receiver, account, "E16")
            journal.restate(receiver, None, replace(account, name=name), "E16")
        for card in receiver.active:
            if card.key == (held.name, True):
                journal.remove_card(receiver, card, "E16")
                journal.add_card(receiver, replace(card, name=name), "E16")
            elif card.item == held.name:
                journal.change_card(receiver, replace(card, item=name), "E16")
    sealed = Sealed(tuple(renamings), receiver.sheet_audience(secret=True))
    draft.emit(RoomMade(sealed, postings=journal.postings()))


def names_beside(name: str) -> Iterator[str]:
    """Yield `sword (2)`, `sword (3)` and so on, each within the length of a name."""
    for number in count(2):
        ending = f" ({number})"
        yield name[: limits.NAME_CHARACTERS - len(ending)] + ending


class GiveItem(Intent):
    giver: Actor
    item: str
    receiver: Actor
    quantity: int | None = None
    reason: str | None = None

    def decide(self, draft: Draft) -> None:
        giver, receiver = self.giver, self.receiver
        item = held_item(giver, self.item)
        if giver.id == receiver.id:
            raise RefusedError(f"{giver.name} already holds {item.name}. Name another Actor.")
        if self.quantity is None:
            _check_just_one(giver, item.name)
        received = _as_received(draft, receiver, item)
        to, by = (actor.ref if actor.known else None for actor in (receiver, giver))
        if self.quantity or receiver.item(received.name):
            quantity = self.quantity or 1
            _change_quantity(draft, [(giver, item)], -quantity, to, self.reason)
            if _needs_room(draft, receiver, received):
                _make_room(draft, receiver, received)
                receiver = draft.table.actors[receiver.id]
            _change_quantity(draft, [(receiver, received)], quantity, by)
            return
        fate = ItemChange((giver.ref,), item.name, to, self.reason)
        _emit_loss(draft, Sealed(fate, giver.sheet_audience(secret=item.secret)))
        holding = ItemGain((receiver.ref,), item, by)
        draft.emit(ItemGained(Sealed(holding, receiver.sheet_audience(secret=item.secret))))


class GiveEverything(Intent):
    """Hands over every item, or is refused whole."""

    giver: Actor
    receiver: Actor
    reason: str | None

    def decide(self, draft: Draft) -> None:
        if not self.giver.items:
            way_out = Suggestion("For a counter, use {}.", "pay")
            raise rule_refusal("E3", f"{self.giver.name} holds no item", way_out)
        draft.emit(EverythingGiven(Sealed(self.giver.ref, self.giver.sheet_audience(secret=True))))
        reason = self.reason  # it is told once, with an open item if there is one
        for item, quantity in sorted(self.giver.inventory(), key=lambda each: each[0].secret):
            giver, receiver = draft.table.present(refs([self.giver, self.receiver]))
            GiveItem(giver, item.name, receiver, quantity, reason).decide(draft)
            reason = None


class LoseItem(Intent):
    actors: tuple[Actor, ...]
    item: str
    quantity: int | None = None
    reason: str | None = None

    def decide(self, draft: Draft) -> None:
        if self.quantity:
            holdings = [(actor, held_item(actor, self.item)) for actor in self.actors]
            _change_quantity(draft, holdings, -self.quantity, reason=self.reason)
            return
        for actor in self.actors:
            _check_just_one(actor, self.item)
        for fate in _sealed_changes(self.actors, self.item, self.reason):
            _emit_loss(draft, fate)


class SetBroken(Intent):
    actors: tuple[Actor, ...]
    item: str
    broken: bool

    def decide(self, draft: Draft) -> None:
        actors = tuple(a for a in self.actors if held_item(a, self.item).broken != self.broken)
        if not actors:
            state = "already broken" if self.broken else "not broken"
            raise RefusedError(f"{self.actors[0].name}'s {self.item} is {state}. Nothing to do.")
        for fate in _sealed_changes(actors, self.item):
            draft.emit(ItemBroken(fate) if self.broken else ItemRepaired(fate))
