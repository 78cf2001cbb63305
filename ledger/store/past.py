"""Answers to what corrections ask about earlier entries, from the events alone."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from ledger.core.event import TOPICS
from ledger.store.database import Database


class StoredPast:
    def __init__(
        self, db: Database, campaign: UUID, before_asking: Callable[[], None] = lambda: None
    ) -> None:
        self._db = db
        self._campaign = campaign
        self._before_asking = before_asking

    def _ask(self, sql: str, *values: object) -> Any:
        self._before_asking()
        row = self._db.row(sql, self._campaign, *values)
        return row[0] if row else None

    def standing_after(self, entry: int) -> int:
        # Unnamed, the result would be called `entry`, and the rows would be sorted by it.
        standing = self._ask(
            "SELECT CASE topic WHEN 'EntriesStruck' THEN (state->>'to')::bigint ELSE entry END "
            "AS standing FROM events WHERE campaign_id = %s AND entry <= %s "
            "AND topic NOT IN ('DisputeRaised', 'DisputeSettled') "
            "ORDER BY entry DESC, version DESC LIMIT 1",
            entry,
        )
        return standing if isinstance(standing, int) else 0

    def is_struck(self, entry: int, *, before: int) -> bool:
        undo = self._ask(
            "SELECT entry FROM events WHERE campaign_id = %s AND topic = 'EntriesStruck' "
            "AND entry > %s AND entry < %s AND state->'to' < to_jsonb(%s::bigint) "
            "ORDER BY entry LIMIT 1",
            entry,
            before,
            entry,
        )
        sql = "SELECT topic FROM events WHERE campaign_id = %s AND entry = %s LIMIT 1"
        return undo is not None and TOPICS[str(self._ask(sql, entry))].STRIKABLE

    def round_began(self, address: str, *, before: int) -> int | None:
        began = self._ask(
            "SELECT entry FROM events WHERE campaign_id = %s AND topic = 'RoundBegan' "
            "AND state->>'address' = %s AND entry < %s ORDER BY entry DESC LIMIT 1",
            address,
            before,
        )
        stands = isinstance(began, int) and not self.is_struck(began, before=before)
        return began if stands else None
