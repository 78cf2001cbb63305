"""Which session and Round an entry belongs to."""

from collections.abc import Sequence

from ledger.core.event import Event
from ledger.core.events.contests import ContestResumed, ContestSetAside
from ledger.core.events.corrections import EntriesRestored, EntriesStruck
from ledger.core.events.sessions import RoundBegan, RoundsEnded, SessionEnded, SessionStarted
from ledger.core.table import AnyTable
from ledger.core.values import Value


class SessionAndRound(Value):
    """A session and the address of a Round. Either is None if none is open."""

    session: int | None = None
    address: str | None = None

    @staticmethod
    def at(table: AnyTable) -> "SessionAndRound":
        return SessionAndRound(table.session if table.in_session else None, table.address)

    def after(self, event: Event) -> "SessionAndRound":
        if isinstance(event, SessionStarted):
            return SessionAndRound(event.session, self.address)
        if isinstance(event, SessionEnded):
            return SessionAndRound(None, self.address)
        if isinstance(event, RoundBegan):
            return SessionAndRound(self.session, event.address)
        if isinstance(event, ContestResumed):
            return SessionAndRound(self.session, event.round_address)
        if isinstance(event, RoundsEnded | ContestSetAside):
            return SessionAndRound(self.session, None)
        return self


def session_and_round_of(
    events: Sequence[Event], before: SessionAndRound, after: SessionAndRound
) -> SessionAndRound:
    """Return an entry's session and Round.

    An entry that ends one is still part of it, and one that sets a contest aside is part of the
    next. A dispute is in no Round, and a redo is in the Round of its undo.
    """
    first = events[0]
    session = after.session or (first.session if isinstance(first, SessionEnded) else None)
    if any(isinstance(event, ContestSetAside) for event in events):
        return SessionAndRound(session, after.address)
    if first.STRIKABLE:
        return SessionAndRound(session, before.address or after.address)
    if isinstance(first, EntriesRestored):
        return SessionAndRound(session, before.address)
    return SessionAndRound(session, after.address if isinstance(first, EntriesStruck) else None)
