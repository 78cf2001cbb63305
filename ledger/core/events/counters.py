"""An Actor's counters, and the campaign's clocks."""

from typing import ClassVar

from ledger.core.accounts import Account
from ledger.core.event import PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, Value


class CounterBalance(Value):
    """One Actor's counter after a change."""

    actor: Ref
    change: int
    counter: Account  # afterwards


class CounterChange(Value):
    tallies: tuple[CounterBalance, ...]
    others: tuple[Ref, ...] = ()  # who was paid, or who paid
    reason: str | None = None
    amends: int | None = None


class CounterChanged(PostingEvent):
    counting: Sealed[CounterChange]


class CounterSet(CounterChanged):
    TOPIC = "CounterSet"


class CounterRemoved(CounterChanged):
    TOPIC = "CounterRemoved"


class CounterGained(CounterChanged):
    TOPIC = "CounterGained"


class CounterPaid(CounterChanged):
    TOPIC = "CounterPaid"
    ALSO_CALLED: ClassVar[tuple[str, ...]] = ("pay",)


class CounterShared(CounterPaid):
    """What leaves the sharer's counter. Each receiver's share is in a `CounterGained`."""

    TOPIC = "CounterShared"
    ALSO_CALLED = ("share",)


class ClockSet(PostingEvent):
    TOPIC = "ClockSet"
    clock: Sealed[Account]


class ClockRemoved(PostingEvent):
    TOPIC = "ClockRemoved"
    clock: Sealed[Account]  # as it last stood


class Tick(Value):
    clock: Account  # afterwards
    change: int
    reason: str | None = None


class ClockTicked(PostingEvent):
    TOPIC = "ClockTicked"
    tick: Sealed[Tick]
