"""Every Actor's Active Cards: the changes in the events' postings, one after another."""

from collections.abc import Iterator

import msgspec
from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection

from ledger.core.active_card import ActiveCard
from ledger.core.entry import CampaignEvent
from ledger.core.event import postings_of
from ledger.store.database import Row
from projections import schema
from projections.tracking import ActorsView, StoredRow

Cards = tuple[ActiveCard, ...]


class ActiveCardsView(ActorsView[Cards]):
    NAME, TABLE, KEY = "active_cards", schema.active_cards, "place"

    @staticmethod
    def rows_of(value: Cards) -> Iterator[Row]:
        return ({"name": card.name, "card": card} for card in value)

    @staticmethod
    def value_of(rows: list[StoredRow]) -> Cards:
        return msgspec.convert([row["card"] for row in rows], Cards)


class ActiveCards(Projection[ActiveCardsView]):
    def process_event(self, domain_event: CampaignEvent, tracking: Tracking) -> None:
        self.view.insert_tracking(tracking)
        for posting in postings_of(domain_event.event):
            for change in posting.cards:
                self.view.put(posting.actor.id, change.applied_to(self.view.get(posting.actor.id)))
