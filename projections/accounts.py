"""Counters, clocks and quantities: the sum of the amounts in the events' postings."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import asdict

from ledger.core.accounts import Accounts
from ledger.core.postings import Posting
from ledger.store.database import Row
from projections import schema
from projections.tracking import ActorsView, StoredRow


class AccountsView(ActorsView[Accounts]):
    """Each Actor's accounts, and the clocks under the id of `CAMPAIGN`."""

    NAME, TABLE, KEY = "accounts", schema.accounts, "place"

    @staticmethod
    def rows_of(value: Accounts) -> Iterator[Row]:
        return map(asdict, value)

    @staticmethod
    def value_of(rows: list[StoredRow]) -> Accounts:
        return msgspec.convert(rows, Accounts)

    def post(self, posting: Posting) -> None:
        for change in posting.accounts:
            self.put(posting.actor.id, change.applied_to(self.get(posting.actor.id)))
