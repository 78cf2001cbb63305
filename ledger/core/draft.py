"""Intents, and the draft of an entry in which one is decided."""

import sys
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Protocol

from msgspec.structs import replace

from ledger.core.event import Event, actors_shown
from ledger.core.secrets import GM
from ledger.core.table import AnyTable, T
from ledger.core.values import Ref, Value
from ledger.errors import ExpectationError, Remark

LATEST_RULES = sys.maxsize  # no lower than any game's version


class Past(Protocol):
    """The few things that corrections need to know about earlier entries."""

    def standing_after(self, entry: int) -> int:
        """Return the latest entry that stood just after the given one."""

    def is_struck(self, entry: int, *, before: int) -> bool: ...

    def round_began(self, address: str, *, before: int) -> int | None:
        """Return the standing entry that began the Round, if there is one."""

    def retirements(self, *, before: int) -> list[tuple[int, Ref]]:
        """Return each Actor whom a standing entry retired, after that entry, the latest last."""

    def table_after(self, entry: int) -> AnyTable: ...

    def events_of(self, entry: int) -> tuple[Event, ...]: ...


@dataclass(repr=False, eq=False)  # printing one would give its secrets away
class Draft(Generic[T]):
    """Collects one entry's events, and keeps the table as each of them leaves it."""

    table: T
    _: KW_ONLY
    entry: int
    past: Past
    throw_die: Callable[[int], int]  # given its number of sides
    rules: int  # a rule that has changed keeps its old way for a lower version
    author: str = GM
    open_disputes: tuple[int, ...] = ()
    redoable: tuple[tuple[int, int], ...] = ()  # as in `Campaign`
    is_audit: bool = False  # the line was recorded, perhaps before a limit was set

    def __post_init__(self) -> None:
        self.table = replace(self.table, rules=self.rules)
        self.events: list[Event] = []
        # What chance settled. It ends the recorded line, so that an audit can decide again.
        self.line_ending: list[str] = []
        self.remarks: list[Remark] = []

    def remark(self, text: Remark) -> None:
        """Add a remark for whoever sent the line. It is not stored."""
        self.remarks.append(text)

    def emit(self, event: Event[T]) -> None:
        """Add an event and apply it. One that would name a concealed Actor is concealed."""
        self.table = event.apply(self.table)
        if any(actor.concealed for actor in self.table.present(actors_shown(event))):
            event = replace(event, concealed=True)
        self.events.append(event)


class Intent(Value, Generic[T]):
    """What a line asks for."""

    def decide(self, draft: Draft[T]) -> None:
        """Emit the events that follow, or raise a refusal."""
        raise NotImplementedError


class Expect(Intent):
    """An `expect` line, which records nothing and fails unless the table agrees."""

    what: str
    expected: object
    found: object
    private_to: str | None = None  # the id of the Actor whose face-down card could change `found`

    def decide(self, draft: Draft) -> None:
        if self.expected != self.found:
            raise ExpectationError(
                f"Expected {self.what} to be {self.expected}, but the table says: {self.found}."
            )
