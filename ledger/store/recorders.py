"""The SQL under the eventsourcing library.

The stock recorders lock the whole table for each write and store opaque bytes. These lock
nothing themselves, keep no global sequence, and write inside the caller's transaction.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn
from uuid import UUID

import msgspec
from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    NotSupportedError,
    StoredEvent,
)

from ledger.limits import ENTRY_NUMBER
from ledger.store.chain import EventRow
from ledger.store.database import Database, as_json
from ledger.store.mappers import Snapshot

_PAGE = 2_000

_INSERT_EVENTS = """
    INSERT INTO events (campaign_id, version, entry, topic, recorded_at, state, hash)
    SELECT %s, (e->>0)::bigint, (e->>1)::bigint, e->>2, (e->>3)::timestamptz, e->4, e->>5
    FROM jsonb_array_elements(%s::jsonb) AS e
"""
_SELECT_EVENTS = """
    SELECT version, entry, topic,
           to_char(recorded_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"'),
           state::text, hash
    FROM events WHERE campaign_id = %s AND
"""


class EventRecorder(ApplicationRecorder):
    def __init__(self, db: Database) -> None:
        self.db = db

    def insert_events(self, stored_events: Sequence[Any], **kwargs: Any) -> None:
        rows: Sequence[EventRow] = stored_events
        packed = [
            (r.originator_version, r.entry, r.topic, r.time, msgspec.Raw(r.state), r.hash)
            for r in rows
        ]
        self.db.stage(_INSERT_EVENTS, rows[0].originator_id, as_json(packed))

    def select_events(
        self,
        originator_id: Any,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Any:
        """Rows in order, fetched a page at a time so that no history is too long."""
        if desc or limit is not None:
            raise NotSupportedError("events are only ever read forwards")
        return self._pages(originator_id, gt or 0, ENTRY_NUMBER if lte is None else lte)

    def _pages(self, campaign: UUID, after: int, last: int) -> Iterator[EventRow]:
        """A page is a range of versions. With a LIMIT instead, a planner that has no statistics,
        as during an import, sorts the whole rest of the campaign for each page."""
        between = "version > %s AND version <= %s"
        while after < last:
            end = min(last, after + _PAGE)
            page = self.db.rows(
                f"{_SELECT_EVENTS} {between} ORDER BY version", campaign, after, end
            )
            for row in page:
                yield EventRow(campaign, *row)
            if len(page) == _PAGE or end == last:
                after = end
            else:  # the end, or else a gap, and an audit must see what lies beyond it
                sql = f"SELECT min(version) - 1 FROM events WHERE campaign_id = %s AND {between}"
                after = self.db.rows(sql, campaign, end, last)[0][0] or last

    def select_entries(self, campaign: UUID, entries: Sequence[int]) -> list[EventRow]:
        # Only the index by entry gives this order. With ANY or =, a campaign that is newer than
        # the statistics would be read whole.
        sql = f"""
            SELECT found.* FROM unnest(%s::bigint[]) AS wanted, LATERAL (
                {_SELECT_EVENTS} entry BETWEEN wanted AND wanted ORDER BY entry, version
            ) AS found ORDER BY entry, version
        """
        return [EventRow(campaign, *row) for row in self.db.rows(sql, list({*entries}), campaign)]

    def _no_global_sequence(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotSupportedError("each campaign has its own sequence, and there is no other")

    select_notifications = max_notification_id = subscribe = _no_global_sequence


class SnapshotRecorder(AggregateRecorder):
    def __init__(self, db: Database) -> None:
        self.db = db

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        for stored in stored_events:
            self.db.stage(
                "INSERT INTO snapshots (campaign_id, version, topic, state) "
                "VALUES (%s, %s, %s, %s::json)",
                stored.originator_id,
                stored.originator_version,
                stored.topic,
                stored.state.decode(),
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
        rows = self.db.rows(
            "SELECT version, topic, state::text FROM snapshots WHERE campaign_id = %s "
            "AND topic = %s AND version > %s AND version <= %s "
            f"ORDER BY version {'DESC' if desc else 'ASC'} LIMIT %s",
            originator_id,
            Snapshot.TOPIC,
            gt or 0,
            ENTRY_NUMBER if lte is None else lte,
            limit,
        )
        return [StoredEvent(originator_id, v, topic, state.encode()) for v, topic, state in rows]
