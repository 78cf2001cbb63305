"""Plain SQL for a projection's table, as importing SQLAlchemy would double a command's time."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

import msgspec

from ledger.store.database import Database, as_json

Key = tuple[Any, ...]
Rows = dict[Key, tuple[Any, ...]]


def _unpacked(kinds: Collection[str]) -> str:
    def member(place: int, kind: str) -> str:
        if kind == "text[]":
            return f"ARRAY(SELECT json_array_elements_text(e->{place}))"
        return f"e->{place}" if kind == "json" else f"(e->>{place})::{kind}"

    return ", ".join(member(place, kind) for place, kind in enumerate(kinds))


class RowTable:
    """Column names with their SQL types. A test holds these equal to the schema."""

    def __init__(self, name: str, key: Mapping[str, str], values: Mapping[str, str]) -> None:
        self.name, self.key, self.values = name, key, values
        self.columns = {**key, **values}
        keys, elements = ", ".join(key), "FROM json_array_elements(%s::json) AS e"
        self._insert = (
            f"INSERT INTO {name} (campaign_id, {', '.join(self.columns)}) "
            f"SELECT %s, {_unpacked(self.columns.values())} {elements}"
        )
        updates = ", ".join(f"{column} = excluded.{column}" for column in values)
        self._upsert = f"{self._insert} ON CONFLICT (campaign_id, {keys}) DO UPDATE SET {updates}"
        self._delete = (
            f"DELETE FROM {name} WHERE campaign_id = %s "
            f"AND ({keys}) IN (SELECT {_unpacked(key.values())} {elements})"
        )

    def insert(self, db: Database, campaign: UUID, rows: Collection[tuple[Any, ...]]) -> None:
        if rows:
            db.stage(self._insert, campaign, as_json(list(rows)))

    def change(self, db: Database, campaign: UUID, old: Rows, new: Rows) -> None:
        if changed := [key + values for key, values in new.items() if old.get(key) != values]:
            db.stage(self._upsert, campaign, as_json(changed))
        if gone := [key for key in old if key not in new]:
            db.stage(self._delete, campaign, as_json(gone))

    def clear(self, db: Database, campaign: UUID) -> None:
        db.execute(f"DELETE FROM {self.name} WHERE campaign_id = %s", (campaign,))

    def read(self, db: Database, campaign: UUID, where: str = "", *values: Any) -> Rows:
        # One JSON value decodes several times faster than as many rows.
        found = db.row(
            f"SELECT json_agg(json_build_array({', '.join(self.columns)}))::text "
            f"FROM {self.name} WHERE campaign_id = %s {where}",
            campaign,
            *values,
        )
        rows = msgspec.json.decode(found[0], type=list[Key]) if found and found[0] else []
        width = len(self.key)
        return {row[:width]: row[width:] for row in rows}
