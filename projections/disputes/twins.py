"""One holder's balances as they would be, had some entries been recorded otherwise.

Each later entry stands as it was played, and is applied by what it asked for and not by what it
moved: a heal of 4 that found only 1 to heal still heals 4 here.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.actor import EMPTY_POOL, Actor, Stat
from ledger.core.balances import (
    Balance,
    BalanceChange,
    BalanceKey,
    Balances,
    balances_of,
    changes_between,
    pool_balances,
    with_bids_spent,
)
from ledger.core.entry import Entry
from ledger.core.event import Event, actors_named, postings_of
from ledger.core.events.counters import ClockRemoved, CounterRemoved, CounterSet
from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.core.postings import ON_CARDS, ON_PLAYS, Posting
from ledger.core.rules.harm import HarmRules
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value, ids_of
from ledger.text import key_of
from projections.disputes.versions import Recovery, Version
from projections.renamings import renamings_in

_USED = ("spent", "unseen", *ON_PLAYS, *ON_CARDS)


class Happening(NamedTuple):
    event: Event
    recovery: Recovery | None


class Move(Value):
    """What one entry did, or would have done."""

    before: AnyTable  # the real tables
    after: AnyTable
    start: AnyTable  # the table on which the happenings begin
    happenings: list[Happening]
    end: AnyTable  # the table that has the counters, clocks and items that they leave
    asked: int | None = None  # what a gain or a tick would have added, with room for it all


def _within(stat: Stat, maximum: int) -> Stat:
    """Return the pool, cut to its maximum. Damage takes spent points if it must."""
    damage = min(max(stat.damage, 0), maximum)
    return Stat(maximum, min(max(stat.spent, 0), maximum - damage), damage)


class Twin:
    """The balances of one Actor, or of the campaign, in an amended history."""

    def __init__(self, holder: Ref, table: AnyTable, harm: HarmRules[Actor]) -> None:
        self.holder, self._harm = holder, harm
        actor: Actor | None = table.actors.get(holder.id)
        self._pools = {n: with_bids_spent(p) for n, p in actor.pools().items()} if actor else {}
        self._accounts = self._accounts_on(table)

    def balances(self) -> Balances:
        pools = (each for name, stat in self._pools.items() for each in pool_balances(name, stat))
        return {balance.key: balance for balance in pools} | self._accounts

    def follow(self, move: Move) -> str | None:
        """Apply an entry. Return what absorbed a difference in it, if anything could."""
        cause = self._follow_pools(move) if self.holder.id in move.start.actors else None
        return self._follow_accounts(move) or cause

    def _postings(self, event: Event) -> Iterator[Posting]:
        return (posting for posting in postings_of(event) if posting.actor.id == self.holder.id)

    def _follow_pools(self, move: Move) -> str | None:
        actor: Actor = move.start.actors[self.holder.id]
        played, cause = actor.pools(), None
        pools = {name: self._pools.get(name, Stat(0)) for name in played}
        for name, stat in pools.items():  # a supposed play has other points on it
            really = move.before.actors[actor.id].pool(name)
            bid = with_bids_spent(played[name]).spent - with_bids_spent(really).spent
            pools[name] = _within(replace(stat, spent=stat.spent + bid), played[name].maximum)
        for event, recovery in move.happenings:
            for transfer in (each for p in self._postings(event) for each in p.transfers):
                name, stat = transfer.stat, pools.get(transfer.stat, Stat(0))
                played[name] = played.get(name, EMPTY_POOL).after(transfer)
                # Where damage or a lower maximum takes its points from is the twin's own affair.
                spent = 0 if transfer.to in ("damage", "outside") else transfer.change_to(*_USED)
                is_passed_on = not recovery and not isinstance(event, DamageDealt | DamageHealed)
                harm = transfer.change_to("damage") if is_passed_on else 0
                harm = 0 if transfer.to == "outside" else harm
                pools[name] = Stat(played[name].maximum, stat.spent + spent, stat.damage + harm)
            if recovery and actor.id in recovery.actors:
                cause = recovery.cause
                for name, real in played.items():
                    pools[name] = recovery.absorb(name, pools[name], with_bids_spent(real))
            pools = {name: _within(stat, stat.maximum) for name, stat in pools.items()}
            if isinstance(event, DamageDealt | DamageHealed):
                pools |= self._after_harm(event, actor, pools)
        after: Actor = move.after.actors.get(actor.id, actor)
        self._pools = {n: _within(pools.get(n, Stat(0)), s.maximum) for n, s in after.stats.items()}
        return cause

    def _after_harm(
        self, event: DamageDealt | DamageHealed, actor: Actor, pools: dict[str, Stat]
    ) -> dict[str, Stat]:
        """Return the pools that the damage or the healing changes, one after another."""
        harm, is_damage, changed = event.harm.value, isinstance(event, DamageDealt), {}
        if harm and actor.id in ids_of(harm.actors):
            names, left = self._harm.stats_filled(actor, harm.to), harm.amount
            for name in filter(pools.__contains__, names if is_damage else reversed(names)):
                stat = pools[name]
                points = min(left, stat.current if is_damage else stat.damage)
                damage = stat.damage + (points if is_damage else -points)
                changed[name] = _within(replace(stat, damage=damage), stat.maximum)
                left -= points
        return changed

    def _accounts_on(self, table: AnyTable) -> Balances:
        balances = balances_of(table, self.holder.id)
        return {key: each for key, each in balances.items() if each.kind not in ("damage", "spent")}

    def move_secrets_aside(self, move: Move) -> None:
        self._accounts = renamed(self.holder, self._accounts, move)

    def _follow_accounts(self, move: Move) -> str | None:
        was = renamed(self.holder, self._accounts_on(move.before), move)
        now = self._accounts_on(move.end)
        posted: dict[BalanceKey, Event] = {
            (change.kind, key_of(change.name)): event
            for event, _ in move.happenings
            for posting in self._postings(event)
            for change in posting.accounts
        }
        cause = None
        self.move_secrets_aside(move)
        for key in (key for key in was | now if key in posted or was.get(key) != now.get(key)):
            if isinstance(posted.get(key), CounterSet | CounterRemoved | ClockRemoved):
                cause, new = "setting it", now.get(key)
            else:
                asked = move.asked if key in posted else None
                new = _passed_on(self._accounts.get(key), was.get(key), now.get(key), asked)
            self._accounts.pop(key, None)
            if new:
                self._accounts[key] = new
        return cause


def renamed(holder: Ref, balances: Balances, move: Move) -> Balances:
    """Return a copy of the balances, with the new names of the secrets that an entry moved."""
    balances = dict(balances)
    for owner, kind, old, new in renamings_in(event for event, _ in move.happenings):
        secret = balances.get((kind, key_of(old)))
        if owner.id == holder.id and secret and secret.secret:
            del balances[secret.key]
            item = secret.item and replace(secret.item, name=new)
            balances[kind, key_of(new)] = replace(secret, name=new, item=item)
    return balances


def _raised_maximum(was: Balance | None, now: Balance | None) -> bool:
    """Return whether a player's payment raised a counter's maximum to fit (E16)."""
    return bool(was and now and now.kind == "counter" and now.maximum != was.maximum)


def _passed_on(
    twin: Balance | None, was: Balance | None, now: Balance | None, asked: int | None
) -> Balance | None:
    """Return the twin's account after the change that took the real one from `was` to `now`."""
    change = asked or (now.amount if now else 0) - (was.amount if was else 0)
    if twin is None and was and change <= 0:
        return None
    amount = max((twin.amount if twin else 0) + change, 0)
    if twin and twin.maximum is not None and _raised_maximum(was, now):
        return replace(twin, amount=amount, maximum=max(twin.maximum, amount))
    is_redefined = now and (not was or replace(was, amount=now.amount) != now)
    account = (now if is_redefined else None) or twin or now or was
    if account is None:
        return None
    amount = amount if account.maximum is None else min(amount, account.maximum)
    return replace(account, amount=amount) if amount or account.kind != "item" else None


class AmendedHistory:
    """A holder's twin, and the corrections by hand that its amendments take the place of.

    A plain entry's supposed lines replace all of those. A result's replace one that made the very
    same change, as any other may have been about something else in the Round.
    """

    def __init__(self, twin: Twin) -> None:
        self.twin = twin
        self._changes: dict[int, tuple[Version, list[BalanceChange]]] = {}  # by amended entry

    def follow(self, entry: Entry, real: Move, amended: tuple[Version, Move] | None) -> str | None:
        """Apply an entry. Return what absorbed a difference in it, if anything could."""
        if amended is None:
            is_replaced = any(self._replaces(entry, each, real) for each in entry.amended_entries())
            return "a correction by hand" if is_replaced else self.twin.follow(real)
        as_played, (version, move) = copy(self.twin), amended
        as_played.follow(real)
        cause = self.twin.follow(move)
        self.twin.move_secrets_aside(real)  # later entries know them by their new names
        changes = changes_between(self.twin.holder, as_played.balances(), self.twin.balances())
        self._changes[entry.number] = version, list(changes)
        return cause

    def _replaces(self, correction: Entry, entry: int, move: Move) -> bool:
        version, changes = self._changes.get(entry, (None, []))
        if version is None or correction.number > version.recorded_in:
            return False
        holder = self.twin.holder
        if version.is_plain:
            return holder.id in holders_in((*version.entry.events, *version.events))
        old, new = (balances_of(table, holder.id) for table in (move.before, move.after))
        moved = {(each.balance.key, each.amount) for each in changes_between(holder, old, new)}
        left = [each for each in changes if (each.balance.key, each.amount) not in moved]
        if not moved or len(changes) - len(left) < len(moved):
            return False
        self._changes[entry] = version, left
        return True


def holders_in(events: Sequence[Event]) -> dict[str, Ref]:
    """Return, by id, the Actors that the events name, and the campaign if they move a clock."""
    posted = (posting.actor for event in events for posting in postings_of(event))
    return {ref.id: ref for ref in (*sorted(actors_named(events), key=str), *posted)}
