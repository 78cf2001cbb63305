"""Undos, redos, disputes and verdicts. They belong to the campaign, so no undo strikes them."""

from typing import Literal, Self

from ledger.core.event import Event, PostingEvent
from ledger.core.table import T


class TablePutBack(PostingEvent):
    """An undo or a redo: the table is again as it stood after entry `to`.

    The postings are the difference between the two tables.
    """

    STRIKABLE = False
    to: int

    def apply(self, table: T) -> T:
        """Change nothing, as the campaign puts the whole earlier table back instead."""
        return table

    def seen_by(self, viewer: str) -> Self:
        """Keep the postings sealed, as an Actor may have changed hands between the tables."""
        return Event.seen_by(self, viewer)


class EntriesStruck(TablePutBack):
    """An undo. It strikes the entries after `to` that still stood."""

    TOPIC = "EntriesStruck"
    ALSO_CALLED = ("undo",)
    reason: str | None = None
    seen: bool = False  # a reveal or a roll was among the struck entries


class EntriesRestored(TablePutBack):
    """A redo. It cancels an undo, with nothing between them but undos that were also cancelled."""

    TOPIC = "EntriesRestored"
    ALSO_CALLED = ("redo",)
    undo: int
    after: int  # the entry that the undo went back to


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


PUTTING_BACK = (EntriesStruck.TOPIC, EntriesRestored.TOPIC)
UNSTRIKABLE = (*PUTTING_BACK, DisputeRaised.TOPIC, DisputeSettled.TOPIC)
