"""Which session and Round an entry belongs to."""

from collections.abc import Sequence

from ledger.core.event import Event
from ledger.core.events.corrections import EntriesStruck
from ledger.core.events.sessions import RoundBegan, RoundsEnded, SessionEnded, SessionStarted
from ledger.core.table import AnyTable
from ledger.core.values import Value


class Occasion(Value):
    """A session and the address of a Round. Either is None if none is open."""

    session: int | None = None
    address: str | None = None

    @staticmethod
    def at(table: AnyTable) -> "Occasion":
        return Occasion(table.session if table.in_session else None, table.address)

    def after(self, event: Event) -> "Occasion":
        if isinstance(event, SessionStarted):
            return Occasion(event.session, self.address)
        if isinstance(event, SessionEnded):
            return Occasion(None, self.address)
        if isinstance(event, RoundBegan):
            return Occasion(self.session, event.address)
        return Occasion(self.session, None) if isinstance(event, RoundsEnded) else self


def occasion_of(events: Sequence[Event], before: Occasion, after: Occasion) -> Occasion:
    """An entry that ends a session or a Round is still part of it. A dispute is in no Round."""
    first = events[0]
    session = after.session or (first.session if isinstance(first, SessionEnded) else None)
    if first.STRIKABLE:
        return Occasion(session, before.address or after.address)
    return Occasion(session, after.address if isinstance(first, EntriesStruck) else None)
