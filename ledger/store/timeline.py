"""Which entries stand, and where sessions and Rounds begin and end, from the events alone.

Rules, readers and the audit all ask here. The session log only keeps the answers as an index.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from ledger.core.events.corrections import UNSTRIKABLE, DisputeRaised, DisputeSettled, EntriesStruck
from ledger.core.events.sessions import RoundBegan, SessionEnded, SessionStarted
from ledger.core.table import AnyTable
from ledger.limits import ENTRY_NUMBER
from ledger.store.database import Database
from ledger.store.schema import ROUND_ADDRESS, SESSION_NUMBER, UNDO_TARGET, events, topic_is


def _as_jsonb(number: int) -> sa.ColumnElement[object]:
    return sa.func.to_jsonb(sa.cast(number, sa.BigInteger))


class Extent(NamedTuple):
    """A session's entries."""

    first: int
    end: int  # the one that ended it, or the latest while it is open
    last: int  # the last of those that follow it before the next session


class Undos:
    """An undo strikes each entry after its target that can be struck, and that still stood."""

    def __init__(self, targets: dict[int, int]) -> None:
        self.targets = targets  # by the undo's own entry, in order
        self._entries = list(targets)
        self._lowest_from = list(accumulate(reversed(targets.values()), min))[::-1]

    def striking(self, entry: int) -> int | None:
        """The undo that struck an entry, given that the entry can be struck."""
        place = bisect_right(self._entries, entry)
        if place == len(self._entries) or self._lowest_from[place] >= entry:
            return None
        while self.targets[self._entries[place]] >= entry:
            place += 1
        return self._entries[place]


class Timeline:
    def __init__(self, db: Database, campaign: UUID) -> None:
        self._db = db
        self._entries = sa.select(events.c.entry).where(events.c.campaign_id == campaign)

    def undos(self, after: int = 0, last: int = ENTRY_NUMBER, *, below: int | None = None) -> Undos:
        """With `below`, only the first that goes back to before that entry."""
        query = self._entries.add_columns(UNDO_TARGET).order_by(events.c.entry)
        query = query.where(
            topic_is(EntriesStruck.TOPIC), events.c.entry > after, events.c.entry <= last
        )
        if below is not None:
            query = query.where(_as_jsonb(below) > UNDO_TARGET).limit(1)
        return Undos({entry: to for entry, to in self._db.query(query) if type(to) is int})

    def is_struck(self, entry: int, *, before: int = ENTRY_NUMBER) -> bool:
        undo = self.undos(entry, before - 1, below=entry).striking(entry)
        return undo is not None and self._first_topic(entry) not in UNSTRIKABLE

    def standing_after(self, entry: int) -> int:
        """The latest entry that stood, just after the given one."""
        disputes = (DisputeRaised.TOPIC, DisputeSettled.TOPIC)
        query = self._entries.add_columns(events.c.topic, UNDO_TARGET)
        query = query.where(events.c.entry <= entry, events.c.topic.not_in(disputes))
        query = query.order_by(events.c.entry.desc(), events.c.version.desc()).limit(1)
        for number, topic, to in self._db.query(query):
            return int(to if topic == EntriesStruck.TOPIC else number)
        return 0

    def round_began(self, address: str, *, before: int = ENTRY_NUMBER) -> int | None:
        """An undo frees an address, so it means the Round that stands."""
        return self._standing(topic_is(RoundBegan.TOPIC) & (address == ROUND_ADDRESS), before)

    def session(self, number: int, latest: int) -> Extent | None:
        """An entry that ends one session and begins the next belongs to both."""
        if (first := self._session_event(SessionStarted.TOPIC, number, latest)) is None:
            return None
        end = self._session_event(SessionEnded.TOPIC, number, latest) or latest
        following = self._session_event(SessionStarted.TOPIC, number + 1, latest)
        return Extent(first, end, latest if following is None else max(end, following - 1))

    def _session_event(self, topic: str, session: int, latest: int) -> int | None:
        numbered = _as_jsonb(min(session, ENTRY_NUMBER)) == SESSION_NUMBER
        return self._standing(topic_is(topic) & numbered, latest + 1)

    def _standing(self, condition: sa.ColumnElement[bool], before: int) -> int | None:
        """Of entries that begin or end the same thing, only the latest can stand."""
        query = (
            self._entries.where(condition, events.c.entry < before)
            .order_by(events.c.entry.desc())
            .limit(1)
        )
        entry = self._db.scalar(query)
        return None if entry is None or self.is_struck(entry, before=before) else int(entry)

    def _first_topic(self, entry: int) -> str | None:
        query = self._entries.with_only_columns(events.c.topic).where(
            events.c.entry.between(entry, entry)
        )
        return self._db.scalar(query.order_by(events.c.entry, events.c.version).limit(1))


class StoredPast(Timeline):
    """All that a rule may ask about earlier entries."""

    def __init__(
        self, db: Database, campaign: UUID, table_after: Callable[[int], AnyTable]
    ) -> None:
        super().__init__(db, campaign)
        self._table_after = table_after

    def table_after(self, entry: int) -> AnyTable:
        return self._table_after(entry)
