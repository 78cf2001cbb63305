"""Collecting one event's postings. This is book-keeping, and holds no rule of a game."""

from collections import Counter
from typing import Generic

from msgspec.structs import replace

from ledger.core.accounts import CAMPAIGN, Account, AccountChange, Accounts
from ledger.core.active_card import ActiveCard
from ledger.core.actor import A, Actor, PointsAt, place_of
from ledger.core.postings import ON_CARDS, CardChange, Place, Posting, Transfer
from ledger.core.secrets import AUDIT_ONLY, GM, Sealed
from ledger.core.table import AnyTable
from ledger.core.values import Ref, less

UNDO = "undo"  # stands for the rule in an undo's postings


class Journal(Generic[A]):
    """Collects one event's postings. Each method takes the Actor as it was before the event."""

    def __init__(self) -> None:
        self._postings: dict[Ref, Posting] = {}

    def postings(self) -> Sealed[tuple[Posting, ...]]:
        return Sealed(tuple(self._postings.values()), AUDIT_ONLY)

    def so_far(self, actor: A) -> A:
        """Return the Actor after what has been posted so far."""
        return actor.after_posting(self._posting(actor))

    def _posting(self, actor: A | None) -> Posting:
        """Return the Actor's posting so far, or with no Actor the campaign's."""
        if actor is None:
            return self._postings.get(CAMPAIGN) or Posting(CAMPAIGN, GM, known=True)
        return self._postings.get(actor.ref) or Posting(actor.ref, actor.owner, actor.known)

    def _append(self, actor: A | None, field: str, value: object) -> None:
        posting = self._posting(actor)
        longer = (*getattr(posting, field), value)
        self._postings[posting.actor] = replace(posting, **{field: longer})

    def take_over(self, posting: Posting) -> None:
        """Add another event's posting. An event has only one for each Actor."""
        if earlier := self._postings.get(posting.actor):
            fields = ("transfers", "cards", "closed", "accounts")
            posting = replace(
                posting, **{f: getattr(earlier, f) + getattr(posting, f) for f in fields}
            )
        self._postings[posting.actor] = posting

    def move(self, actor: A, portion: PointsAt, to: Place, rule: str) -> None:
        if portion.points:
            stat, points, source = portion.stat, portion.points, portion.place
            transfer = Transfer(stat, points, source, to, rule, portion.card, portion.entry)
            self._append(actor, "transfers", transfer)

    def take(self, actor: A, portion: PointsAt, to: Place, rule: str) -> None:
        """Move points, and leave the Active Card that they lay on with fewer."""
        self.move(actor, portion, to, rule)
        if portion.place in ON_CARDS and (card := self.so_far(actor).active_card(portion.card)):
            fewer = less(card.points, portion.stat, portion.points)
            self.change_card(actor, replace(card, points=fewer), rule)

    def add_points(self, actor: A, stat: str, points: int, rule: str) -> None:
        """Add points to a Stat's maximum. Adding none opens the pool, as the sheet's last."""
        self._append(actor, "transfers", Transfer(stat, points, "outside", "available", rule))

    def close_pool(self, actor: A, stat: str, rule: str) -> None:
        for portion in actor.points_by_place(stat):
            self.move(actor, portion, "outside", rule)
        self._append(actor, "closed", stat)

    def close_sheet(self, actor: A, rule: str) -> None:
        for stat in actor.stats:
            self.close_pool(actor, stat, rule)
        for card in actor.active:
            self.remove_card(actor, card, rule)
        for account in actor.accounts:
            self.close_account(actor, account, rule)

    def add(self, actor: A | None, account: Account, amount: int, rule: str) -> None:
        """Add to an Actor's account, or to one of the campaign's. The amount may be negative."""
        change = AccountChange(*account.key, amount, rule, account.maximum, account.secret)
        self._append(actor, "accounts", change)

    def close_account(self, actor: A | None, account: Account, rule: str) -> None:
        change = AccountChange(
            *account.key, -account.balance, rule, account.maximum, account.secret
        )
        self._append(actor, "accounts", replace(change, closed=True))

    def restate(self, actor: A | None, old: Account | None, new: Account | None, rule: str) -> None:
        """Replace an account. A change of secrecy reopens it, so each viewer's share adds up."""
        if old and (new is None or new.secret != old.secret):
            self.close_account(actor, old, rule)
            old = None
        if new:
            self.add(actor, new, new.balance - (old.balance if old else 0), rule)

    def add_card(self, actor: A, card: ActiveCard, rule: str) -> None:
        self._append(actor, "cards", CardChange("added", card, rule))

    def change_card(self, actor: A, card: ActiveCard, rule: str) -> None:
        self._append(actor, "cards", CardChange("changed", card, rule))

    def remove_card(self, actor: A, card: ActiveCard, rule: str) -> None:
        self._append(actor, "cards", CardChange("removed", card, rule))

    def move_off_card(self, actor: A, card: ActiveCard, to: Place, rule: str) -> None:
        for each in card.points:
            self.move(actor, PointsAt(each.stat, each.points, place_of(card), card.name), to, rule)


def reversal(now: AnyTable, then: AnyTable) -> Sealed[tuple[Posting, ...]]:
    """Return the net postings that turn a table back into an earlier one."""
    journal = Journal[Actor]()
    for actor in now.actors.values():
        if actor.id not in then.actors:
            journal.close_sheet(actor, UNDO)
    for earlier in then.actors.values():
        actor = now.actors.get(earlier.id) or Actor.arriving(earlier.ref, earlier.player)
        if actor != earlier:
            _reverse_points(journal, actor, earlier)
            _reverse_cards(journal, actor, earlier)
            _reverse_accounts(journal, actor, actor.accounts, earlier.accounts)
    _reverse_accounts(journal, None, now.clocks, then.clocks)
    return journal.postings()


def _reverse_points(journal: Journal[Actor], actor: Actor, earlier: Actor) -> None:
    for stat in actor.stats:
        if stat not in earlier.stats:
            journal.close_pool(actor, stat, UNDO)
    for stat, was in earlier.stats.items():
        lost = was.maximum - actor.pool(stat).maximum
        if lost > 0 or stat not in actor.stats:
            journal.add_points(actor, stat, lost, UNDO)
        held, wanted = _beyond_available(actor, stat), _beyond_available(earlier, stat)
        for portion, points in (held - wanted).items():
            journal.move(actor, replace(portion, points=points), "available", UNDO)
        for portion, points in (wanted - held).items():
            journal.move(
                actor, replace(portion, points=points, place="available"), portion.place, UNDO
            )
        if lost < 0:
            journal.move(actor, PointsAt(stat, -lost, "available"), "outside", UNDO)
    if list(journal.so_far(actor).stats) != list(earlier.stats):  # a Stat had been taken off
        for stat in earlier.stats:
            journal.add_points(actor, stat, 0, UNDO)


def _beyond_available(actor: Actor, stat: str) -> Counter[PointsAt]:
    """Count a Stat's points in each place other than `available`."""
    points_by_place = (
        portion for portion in actor.points_by_place(stat) if portion.place != "available"
    )
    return Counter({replace(portion, points=0): portion.points for portion in points_by_place})


def _reverse_cards(journal: Journal[Actor], actor: Actor, earlier: Actor) -> None:
    """Lay the earlier cards again from the first that differs, to keep their order."""
    same = 0
    while same < len(actor.active) and actor.active[: same + 1] == earlier.active[: same + 1]:
        same += 1
    for card in actor.active[same:]:
        journal.remove_card(actor, card, UNDO)
    for card in earlier.active[same:]:
        journal.add_card(actor, card, UNDO)


def _reverse_accounts(
    journal: Journal[Actor], actor: Actor | None, now: Accounts, then: Accounts
) -> None:
    """Restore the earlier accounts, reopening from the first that differs to keep the order."""
    same = 0
    while same < min(len(now), len(then)) and now[same].key == then[same].key:
        if now[same] != then[same]:
            journal.add(actor, then[same], then[same].balance - now[same].balance, UNDO)
        same += 1
    for account in now[same:]:
        journal.close_account(actor, account, UNDO)
    for account in then[same:]:
        journal.add(actor, account, account.balance, UNDO)
