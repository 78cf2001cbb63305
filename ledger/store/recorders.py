"""The SQL under the eventsourcing library.

The stock recorders lock the whole table for each write and store opaque bytes. These lock
nothing themselves, keep no global sequence, and write inside the caller's transaction.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, NoReturn, cast
from uuid import UUID

import msgspec
import sqlalchemy as sa
from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    NotSupportedError,
    StoredEvent,
)

from ledger.limits import ENTRY_NUMBER
from ledger.store.bulk import insert_rows
from ledger.store.chain import Chain, EventRow
from ledger.store.database import Database, Rows
from ledger.store.schema import events

_PAGE = 2_000
_COLUMNS = events.c.keys()
_COPY = f"COPY events ({', '.join(_COLUMNS)}) FROM STDIN"

_event = events.c
_OF_CAMPAIGN = _event.campaign_id == sa.bindparam("campaign")
_IN_RANGE = sa.and_(_event.version > sa.bindparam("after"), _event.version <= sa.bindparam("last"))
_TIME = sa.func.to_char(
    sa.func.timezone("UTC", _event.recorded_at), 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"'
)
_ROWS = sa.select(
    _event.version, _event.topic, _event.state.cast(sa.Text), _event.entry, _TIME, _event.hash
).where(_OF_CAMPAIGN)
_ROWS_IN_RANGE = _ROWS.where(_IN_RANGE).order_by(_event.version)
_FIRST_IN_RANGE = sa.select(sa.func.min(_event.version)).where(_OF_CAMPAIGN, _IN_RANGE)
_SYSTEM = sa.select(_event.state["system"].astext).where(_OF_CAMPAIGN, _event.version == 1)

# With a parameter for its limit, Postgres would plan the prepared statement again each time.
_ONE = sa.literal_column("1", sa.Integer)
_HEADS = sa.select(_event.version, _event.entry, _event.hash).where(_OF_CAMPAIGN).limit(_ONE)
_LAST_HEAD = _HEADS.order_by(_event.version.desc())
_HEAD_AT = _HEADS.where(_event.version == sa.bindparam("version"))
_HEAD_AFTER = _HEADS.where(_event.entry <= sa.bindparam("entry")).order_by(
    _event.entry.desc(), _event.version.desc()
)


class Head(NamedTuple):
    """A campaign's last event, up to some point."""

    version: int
    entry: int
    hash: str

    @property
    def receipt(self) -> str:
        return f"{self.entry}:{self.hash}"


def _columns(row: EventRow, state: object) -> tuple[object, ...]:
    place = (row.originator_id, row.originator_version, row.entry)
    return (*place, row.topic, row.time, state, row.hash)


def _event_rows(campaign: UUID, rows: Rows) -> list[EventRow]:
    return [
        EventRow(campaign, version, topic, state.encode(), entry, time, link)
        for version, topic, state, entry, time, link in rows
    ]


@cache
def _rows_of_entries() -> sa.Executable:
    """Return a query that looks up each of the `entries` in the index by entry.

    Only that index gives the inner order. With ANY or =, a campaign that is newer than the
    planner's statistics would be read whole.
    """
    numbers = sa.func.unnest(sa.bindparam("entries", type_=sa.ARRAY(sa.BigInteger)))
    wanted = numbers.table_valued("number").render_derived()
    own = _ROWS.where(_event.entry.between(wanted.c.number, wanted.c.number))
    found = own.order_by(_event.entry, _event.version).lateral()
    query = sa.select(found).select_from(wanted.join(found, sa.true()))
    return query.order_by(found.c.entry, found.c.version)


class EventRecorder(ApplicationRecorder):
    """Reads and writes the table of events."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: object) -> None:
        """Link the events onto `chain`, the end of the campaign's chain, and stage them."""
        chain = cast("Chain", kwargs["chain"])
        rows = map(chain.add, cast("Sequence[EventRow]", stored_events))
        columns = (_columns(row, msgspec.Raw(row.state)) for row in rows)
        self.db.stage(
            insert_rows(events), (dict(zip(_COLUMNS, each, strict=True)) for each in columns)
        )

    def copy_events(self, rows: Iterable[EventRow]) -> int:
        """Store events that are already chained, however many, and return their number."""
        count = 0
        with self.db.driver_connection() as driver, driver.cursor().copy(_COPY) as copy:
            for row in rows:
                copy.write_row(_columns(row, row.state.decode()))
                count += 1
        return count

    def select_events(  # type: ignore[override]
        self,
        originator_id: UUID,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[EventRow]:
        """Yield rows in order, fetched a page at a time so that no history is too long.

        A page is a range of versions. With a LIMIT instead, a planner that has no statistics,
        as during an import, sorts the whole rest of the campaign for each page.
        """
        if desc or limit is not None:
            raise NotSupportedError("events are only ever read forwards")
        campaign, after, last = originator_id, gt or 0, ENTRY_NUMBER if lte is None else lte
        while after < last:
            end = min(last, after + _PAGE)
            page = self.db.execute(_ROWS_IN_RANGE, campaign=campaign, after=after, last=end)
            yield from _event_rows(campaign, page)
            if len(page) == _PAGE or end == last:
                after = end
            else:  # the end, or else a gap, and an audit must see what lies beyond it
                ((beyond,),) = self.db.execute(
                    _FIRST_IN_RANGE, campaign=campaign, after=end, last=last
                )
                after = last if beyond is None else beyond - 1

    def select_entries(self, campaign: UUID, entries: Iterable[int]) -> list[EventRow]:
        rows = self.db.execute(_rows_of_entries(), campaign=campaign, entries=list({*entries}))
        return _event_rows(campaign, rows)

    def head(self, campaign: UUID) -> Head | None:
        rows = self.db.execute_once(_LAST_HEAD, campaign=campaign)
        return Head(*rows[0]) if rows else None

    def head_after(self, campaign: UUID, entry: int) -> Head | None:
        return self._head(_HEAD_AFTER, campaign, entry=max(0, min(entry, ENTRY_NUMBER)))

    def head_at(self, campaign: UUID, version: int) -> Head | None:
        is_possible = 1 <= version <= ENTRY_NUMBER  # a damaged copy may name any number
        return self._head(_HEAD_AT, campaign, version=version) if is_possible else None

    def stray(self, campaign: UUID) -> Head | None:
        """Return an event whose version is outside the range that is ever read, if there is one."""
        return self._head(_HEADS.where(~_event.version.between(1, ENTRY_NUMBER)), campaign)

    def _head(self, query: sa.Executable, campaign: UUID, **values: int) -> Head | None:
        rows = self.db.execute(query, campaign=campaign, **values)
        return Head(*rows[0]) if rows else None

    def system(self, campaign: UUID) -> str | None:
        """Return the game that the campaign's first event names."""
        rows = self.db.execute(_SYSTEM, campaign=campaign)
        return rows[0][0] if rows else None

    def _no_global_sequence(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotSupportedError("each campaign has its own sequence, and there is no other")

    select_notifications = max_notification_id = subscribe = _no_global_sequence


class TableRecorder(AggregateRecorder):
    """Reads and writes a table of versions, topics and states that are outside the chain."""

    def __init__(self, db: Database, table: sa.Table, topics: list[str]) -> None:
        self.db, self._table, self._topics = db, table, topics

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: object) -> None:
        for each in stored_events:
            state = sa.literal(each.state.decode(), sa.Text).cast(self._table.c.state.type)
            place = {"campaign_id": each.originator_id, "version": each.originator_version}
            self.db.execute(self._table.insert().values(**place, topic=each.topic, state=state))

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        c = self._table.c
        rows = self.db.execute(
            sa.select(c.version, c.topic, c.state.cast(sa.Text))
            .where(c.campaign_id == originator_id, c.topic.in_(self._topics))
            .where(c.version > (gt or 0), c.version <= (ENTRY_NUMBER if lte is None else lte))
            .order_by(c.version.desc() if desc else c.version)
            .limit(limit)
        )
        return [StoredEvent(originator_id, v, topic, state.encode()) for v, topic, state in rows]
