"""Counters, clocks and the quantities of items. Stored inside events, so part of the format."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.values import Ref, Value
from ledger.text import key_of

AccountKind = Literal["counter", "clock", "item"]
CAMPAIGN = Ref("campaign", "the campaign")  # stands for the Actor in the postings of clocks


class Account(Value):
    """A counter, a clock or the quantity of an item: a balance that postings add to."""

    kind: AccountKind
    name: str
    balance: int = 0
    maximum: int | None = None
    secret: bool = False

    @property
    def key(self) -> tuple[AccountKind, str]:
        """What tells this account from its holder's others."""
        return self.kind, self.name

    @property
    def is_full(self) -> bool:
        return self.balance == self.maximum

    def plus(self, amount: int) -> "Account":
        return replace(self, balance=self.balance + amount)


Accounts = tuple[Account, ...]


class AccountChange(Value):
    """An amount that is added to an account, or taken from it. The first change opens it."""

    kind: AccountKind
    name: str
    amount: int
    rule: str
    maximum: int | None = None  # this and `secret` are as the change leaves them
    secret: bool = False
    closed: bool = False  # the change empties it, and it leaves the sheet

    def applied_to(self, accounts: Accounts) -> Accounts:
        keys, key = [account.key for account in accounts], (self.kind, self.name)
        at = keys.index(key) if key in keys else len(keys)
        balance = self.amount + (accounts[at].balance if key in keys else 0)
        kept = () if self.closed else (Account(*key, balance, self.maximum, self.secret),)
        return (*accounts[:at], *kept, *accounts[at + 1 :])


def find_account(accounts: Accounts, kind: AccountKind, name: str) -> Account | None:
    key = key_of(name)
    return next((each for each in accounts if each.kind == kind and key_of(each.name) == key), None)
