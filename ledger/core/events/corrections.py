"""Undos, disputes and verdicts. They belong to the campaign, so no undo strikes them."""

from typing import Literal

from ledger.core.event import Event


class EntriesStruck(Event):
    """The table is again as it stood just after entry `to`."""

    TOPIC = "EntriesStruck"
    STRIKABLE = False
    to: int
    reason: str | None = None
    seen: bool = False  # a reveal or a roll was among the struck entries


class DisputeRaised(Event):
    """A dispute is known by the number of the entry that raised it."""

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
