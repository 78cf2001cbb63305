"""Counters, clocks and quantities: the sum of the amounts in the events' postings."""

from collections.abc import Iterator

import msgspec
from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec.structs import asdict

from ledger.core.accounts import Accounts
from ledger.core.entry import CampaignEvent
from ledger.core.event import postings_of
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


class AccountBalances(Projection[AccountsView]):
    def process_event(self, domain_event: CampaignEvent, tracking: Tracking) -> None:
        self.view.insert_tracking(tracking)
        for posting in postings_of(domain_event.event):
            for change in posting.accounts:
                self.view.put(posting.actor.id, change.applied_to(self.view.get(posting.actor.id)))
