"""Every Actor's Active Cards: the changes in the events' postings, one after another."""

from collections.abc import Iterator

import msgspec

from ledger.core.active_card import ActiveCard
from ledger.core.postings import Posting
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

    def post(self, posting: Posting) -> None:
        for change in posting.cards:
            self.put(posting.actor.id, change.applied_to(self.get(posting.actor.id)))
