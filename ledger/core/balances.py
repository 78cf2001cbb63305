"""Every number that an amendment can move, in one shape. Stored inside events."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from ledger.core.accounts import CAMPAIGN
from ledger.core.actor import Pool, Stat
from ledger.core.table import AnyTable
from ledger.core.values import Item, Ref, Value
from ledger.text import key_of

BalanceKind = Literal["damage", "spent", "counter", "clock", "item"]
BalanceKey = tuple[BalanceKind, str]


class Balance(Value):
    """A Stat's damage or spent points, a counter, a clock, or the quantity of an item."""

    kind: BalanceKind
    name: str
    amount: int
    maximum: int | None = None
    secret: bool = False
    item: Item | None = None

    @property
    def key(self) -> BalanceKey:
        return self.kind, key_of(self.name)


Balances = dict[BalanceKey, Balance]


class BalanceChange(Value):
    holder: Ref  # an Actor, or for a clock the campaign
    amount: int
    balance: Balance  # afterwards


def with_bids_spent(pool: Pool) -> Stat:
    """Return the pool with its bid points as spent, as they will be once their cards go (H11)."""
    return Stat(pool.maximum, pool.spent + pool.bid, pool.damage)


def pool_balances(name: str, stat: Stat) -> Iterator[Balance]:
    yield Balance("damage", name, stat.damage, stat.maximum)
    yield Balance("spent", name, stat.spent, stat.maximum)


def balances_of(table: AnyTable, holder: str) -> Balances:
    """Return the balances of the Actor with this id, or of the campaign."""
    return {balance.key: balance for balance in _balances(table, holder)}


def _balances(table: AnyTable, holder: str) -> Iterator[Balance]:
    if holder == CAMPAIGN.id:
        for clock in table.clocks:
            yield Balance("clock", clock.name, clock.balance, clock.maximum, clock.secret)
    elif actor := table.actors.get(holder):
        for name, pool in actor.pools().items():
            yield from pool_balances(name, with_bids_spent(pool))
        for each in actor.counters:
            yield Balance("counter", each.name, each.balance, each.maximum, each.secret)
        for item, quantity in actor.inventory():
            yield Balance("item", item.name, quantity, secret=item.secret, item=item)


def changes_between(holder: Ref, old: Balances, new: Balances) -> Iterator[BalanceChange]:
    """Yield a change for each amount that differs, and each balance that comes or goes."""
    for key, balance in (old | new).items():
        was, now = (each[key].amount if key in each else 0 for each in (old, new))
        if was != now or (key in old) != (key in new):
            yield BalanceChange(holder, now - was, replace(balance, amount=now))
