"""Undos, disputes and verdicts. They belong to the campaign, so no undo strikes them."""

from typing import Literal, Self

from ledger.core.event import Event, PostingEvent
from ledger.core.table import T


class EntriesStruck(PostingEvent):
    """An undo: the table is again as it stood after entry `to`. The postings reverse the rest."""

    TOPIC = "EntriesStruck"
    ALSO_CALLED = ("undo",)
    STRIKABLE = False
    to: int
    reason: str | None = None
    seen: bool = False  # a reveal or a roll was among the struck entries

    def apply(self, table: T) -> T:
        """Change nothing, as the campaign puts the whole earlier table back instead."""
        return table

    def seen_by(self, viewer: str) -> Self:
        """Keep the postings sealed, as an Actor may have changed hands between the tables."""
        return Event.seen_by(self, viewer)


class DisputeRaised(Event):
    """Someone objects to an entry, a Round or a Hand. The dispute has this entry's number."""

    TOPIC = "DisputeRaised"
    STRIKABLE = False
    about: str  # an entry number, or the address of a Round or a Hand
    text: str


class DisputeSettled(Event):
    TOPIC = "DisputeSettled"
    STRIKABLE = False
    dispute: int
    verdict: Literal["upheld", "rejected"]
    text: str


UNSTRIKABLE = (EntriesStruck.TOPIC, DisputeRaised.TOPIC, DisputeSettled.TOPIC)
