"""The SQL under the eventsourcing library.

The stock recorders lock the whole table for each write and store opaque bytes. These lock
nothing themselves, keep no global sequence, and write inside the caller's transaction.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, NoReturn, cast
from uuid import UUID

import msgspec
import psycopg
from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    NotSupportedError,
    StoredEvent,
)

from ledger.limits import ENTRY_NUMBER
from ledger.store.chain import Chain, EventRow
from ledger.store.database import Database
from ledger.store.statements import compiled_once, inserting, sa, tables

_PAGE = 2_000
_COLUMNS = ("campaign_id", "version", "entry", "topic", "recorded_at", "state", "hash")
_COPY = f"COPY events ({', '.join(_COLUMNS)}) FROM STDIN"
_OF_CAMPAIGN = "FROM events WHERE campaign_id = %s"
_SELECT = f"""
    SELECT version, topic, state::text, entry,
           to_char(recorded_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"'), hash
    {_OF_CAMPAIGN}
"""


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


@compiled_once
def _insert_events() -> sa.ClauseElement:
    return inserting(tables.events)


class EventRecorder(ApplicationRecorder):
    def __init__(self, db: Database) -> None:
        self.db = db

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: object) -> None:
        """`chain` is the end of the campaign's chain, which the events are linked onto."""
        chain = cast("Chain", kwargs["chain"])
        rows = map(chain.add, cast("Sequence[EventRow]", stored_events))
        columns = (_columns(row, msgspec.Raw(row.state)) for row in rows)
        self.db.stage(
            _insert_events(), (dict(zip(_COLUMNS, each, strict=True)) for each in columns)
        )

    def copy_events(self, rows: Iterable[EventRow]) -> int:
        """Store events that are already chained, however many. Returns their number."""
        count = 0
        try:
            with self.db.connection.cursor() as cursor, cursor.copy(_COPY) as copy:
                for row in rows:
                    copy.write_row(_columns(row, row.state.decode()))
                    count += 1
        except psycopg.Error as error:
            raise self.db.explain(error) from error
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
        """Rows in order, fetched a page at a time so that no history is too long.

        A page is a range of versions. With a LIMIT instead, a planner that has no statistics,
        as during an import, sorts the whole rest of the campaign for each page.
        """
        if desc or limit is not None:
            raise NotSupportedError("events are only ever read forwards")
        campaign, after, last = originator_id, gt or 0, ENTRY_NUMBER if lte is None else lte
        between = "AND version > %s AND version <= %s"
        while after < last:
            end = min(last, after + _PAGE)
            sql = f"{_SELECT} {between} ORDER BY version"
            page = self._rows(campaign, sql, campaign, after, end)
            yield from page
            if len(page) == _PAGE or end == last:
                after = end
            else:  # the end, or else a gap, and an audit must see what lies beyond it
                sql = f"SELECT min(version) - 1 {_OF_CAMPAIGN} {between}"
                after = self.db.execute(sql, (campaign, end, last)).fetchall()[0][0] or last

    def select_entries(self, campaign: UUID, entries: Iterable[int]) -> list[EventRow]:
        # Only the index by entry gives this order. With ANY or =, a campaign that is newer than
        # the statistics would be read whole.
        sql = f"""
            SELECT found.* FROM unnest(%s::bigint[]) AS wanted, LATERAL (
                {_SELECT} AND entry BETWEEN wanted AND wanted ORDER BY entry, version
            ) AS found ORDER BY entry, version
        """
        return self._rows(campaign, sql, list({*entries}), campaign)

    def _rows(self, campaign: UUID, sql: str, *values: object) -> list[EventRow]:
        return [
            EventRow(campaign, version, topic, state.encode(), entry, time, link)
            for version, topic, state, entry, time, link in self.db.execute(sql, values).fetchall()
        ]

    def head(self, campaign: UUID) -> Head | None:
        return self._head(campaign, "ORDER BY version DESC")

    def head_after(self, campaign: UUID, entry: int) -> Head | None:
        return self._head(campaign, "AND entry <= %s ORDER BY entry DESC, version DESC", entry)

    def head_at(self, campaign: UUID, version: int) -> Head | None:
        return self._head(campaign, "AND version = %s", version)

    def stray(self, campaign: UUID) -> Head | None:
        """An event that no reading in order would come to."""
        return self._head(campaign, "AND version NOT BETWEEN 1 AND %s", ENTRY_NUMBER)

    def _head(self, campaign: UUID, which: str, *values: int) -> Head | None:
        sql = f"SELECT version, entry, hash {_OF_CAMPAIGN} {which} LIMIT 1"
        row = self.db.execute(sql, (campaign, *values)).fetchone()
        return Head(*row) if row else None

    def system(self, campaign: UUID) -> str | None:
        sql = f"SELECT state ->> 'system' {_OF_CAMPAIGN} AND version = 1"
        row = self.db.execute(sql, (campaign,)).fetchone()
        return row[0] if row else None

    def _no_global_sequence(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotSupportedError("each campaign has its own sequence, and there is no other")

    select_notifications = max_notification_id = subscribe = _no_global_sequence


@compiled_once
def _insert_state(name: str) -> sa.ClauseElement:
    table = tables.metadata.tables[name]
    state = sa.cast(sa.bindparam("text", type_=sa.Text), table.c.state.type)
    given = ("campaign_id", "version", "topic")
    return table.insert().values(state=state, **{each: sa.bindparam(each) for each in given})


@compiled_once
def _select_states(name: str, order: str) -> sa.ClauseElement:
    c = tables.metadata.tables[name].c
    return (
        sa.select(c.version, c.topic, sa.cast(c.state, sa.Text))
        .where(
            c.campaign_id == sa.bindparam("campaign"), c.topic == sa.any_(sa.bindparam("topics"))
        )
        .where(c.version > sa.bindparam("after"), c.version <= sa.bindparam("last"))
        .order_by(c.version.desc() if order == "descending" else c.version)
        .limit(sa.bindparam("limit"))
    )


class TableRecorder(AggregateRecorder):
    """For a table of versions, topics and states that are outside the chain."""

    def __init__(self, db: Database, table: str, topics: list[str]) -> None:
        self.db, self._table, self._topics = db, table, topics

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: object) -> None:
        for each in stored_events:
            place = {"campaign_id": each.originator_id, "version": each.originator_version}
            self.db.run(
                _insert_state(self._table), **place, topic=each.topic, text=each.state.decode()
            )

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        query = _select_states(self._table, "descending" if desc else "ascending")
        bounds = {"after": gt or 0, "last": ENTRY_NUMBER if lte is None else lte, "limit": limit}
        rows = self.db.query(query, campaign=originator_id, topics=self._topics, **bounds)
        return [StoredEvent(originator_id, v, topic, state.encode()) for v, topic, state in rows]
