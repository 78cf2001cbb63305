"""What the projections' views have in common: a position for each campaign, and rows by Actor."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from uuid import UUID

from eventsourcing.persistence import IntegrityError, Tracking, TrackingRecorder

from ledger.store.database import Database, Row
from ledger.store.statements import LazyModule, compiled_once, given_rows, inserting, sa

if TYPE_CHECKING:
    from projections import schema as tables
else:
    tables = LazyModule("projections.schema")

__all__ = ["ActorsView", "ProjectedTable", "StoredRow", "insert_rows", "stored_positions", "tables"]

V = TypeVar("V")
StoredRow = Mapping[str, Any]
Range = tuple[int, int] | tuple[str, str]  # from the first to the last, both included


@compiled_once
def insert_rows(name: str) -> sa.ClauseElement:
    return inserting(tables.metadata.tables[name])


@compiled_once
def _upsert_rows(name: str) -> sa.ClauseElement:
    new = inserting(table := tables.metadata.tables[name])
    values = {c.name: new.excluded[c.name] for c in table.c if not c.primary_key}
    return new.on_conflict_do_update(constraint=table.primary_key, set_=values)


@compiled_once
def _delete_rows(name: str) -> sa.ClauseElement:
    rows = given_rows(table := tables.metadata.tables[name])
    return table.delete().where(*(key == rows.c[key.name] for key in table.primary_key))


@compiled_once
def _move_positions() -> sa.ClauseElement:
    """Never an insert: a projection that someone has emptied must not pass for a level one."""
    rows = given_rows(table := tables.positions)
    same = (key == rows.c[key.name] for key in table.primary_key)
    return table.update().where(*same).values(version=rows.c.version)


@compiled_once
def _select_rows(name: str, *ranged: str) -> sa.ClauseElement:
    table = tables.metadata.tables[name]
    query = sa.select(*(column for column in table.c if column.name != "campaign_id"))
    within = (table.c[c].between(sa.bindparam("low"), sa.bindparam("high")) for c in ranged)
    return query.where(table.c.campaign_id == sa.bindparam("campaign"), *within)


def stored_positions(db: Database, campaign: UUID) -> dict[str, int]:
    return dict(db.query(_select_rows("projection_positions"), campaign=campaign))


class ProjectedTable(TrackingRecorder):
    """One campaign's rows of one table. Its position is the last event that they reflect.

    Each campaign has its own sequence of events, so to the library each is an application.
    """

    NAME: ClassVar[str]
    TABLE: ClassVar[str]
    LOOKUP: ClassVar[str]  # the column that rows are found by

    def __init__(self, db: Database, campaign: UUID, position: int) -> None:
        self.db, self.campaign = db, campaign
        self._position = self._saved_position = position

    def insert_tracking(self, tracking: Tracking) -> None:
        if tracking.notification_id != self._position + 1:
            raise IntegrityError(f"{self.NAME} is at {self._position}, and cannot take {tracking}")
        self._position = tracking.notification_id

    def max_tracking_id(self, application_name: str) -> int | None:
        return self._position or None

    def save(self) -> None:
        """Stage the rows with the position, so that they commit together."""
        row = {"campaign_id": self.campaign, "projection": self.NAME, "version": self._position}
        write = _move_positions() if self._saved_position else insert_rows("projection_positions")
        self.db.stage(write, [row])
        self._saved_position = self._position

    @classmethod
    def clear(cls, db: Database, campaign: UUID) -> None:
        table, positions = tables.metadata.tables[cls.TABLE], tables.positions
        db.run(table.delete().where(table.c.campaign_id == campaign))
        own = (positions.c.campaign_id == campaign, positions.c.projection == cls.NAME)
        db.run(positions.delete().where(*own))

    @classmethod
    def select(cls, db: Database, campaign: UUID, within: Range | None = None) -> list[StoredRow]:
        """Rows as they are stored, less the campaign's id."""
        query = _select_rows(cls.TABLE, cls.LOOKUP) if within else _select_rows(cls.TABLE)
        low, high = within or (None, None)
        cursor = db.run(query, campaign=campaign, low=low, high=high)
        names = [column.name for column in cursor.description or ()]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


class ActorsView(ProjectedTable, Generic[V]):
    """A value for each Actor, stored as rows that have an `actor_id` and a `place` in order."""

    LOOKUP = "actor_id"
    KEY: ClassVar[str]  # the column that tells one Actor's rows apart

    @staticmethod
    @abstractmethod
    def rows_of(value: V) -> Iterator[Row]: ...

    @staticmethod
    @abstractmethod
    def value_of(rows: list[StoredRow]) -> V: ...

    @classmethod
    def read(cls, db: Database, campaign: UUID, within: Range | None = None) -> dict[str, V]:
        rows = sorted(cls.select(db, campaign, within), key=itemgetter("actor_id", "place"))
        return {a: cls.value_of(list(own)) for a, own in groupby(rows, itemgetter("actor_id"))}

    @classmethod
    def keyed_rows(cls, actor: str, value: V) -> dict[tuple[str, object], Row]:
        rows = ({"actor_id": actor, "place": n, **row} for n, row in enumerate(cls.rows_of(value)))
        return {(actor, row[cls.KEY]): row for row in rows}

    def __init__(self, db: Database, campaign: UUID, position: int) -> None:
        super().__init__(db, campaign, position)
        self._holds_all = position == 0
        self._saved: dict[str, V] = {}
        self._changed: dict[str, V] = {}

    def get(self, actor: str) -> V:
        return self._changed[actor] if actor in self._changed else self._as_saved(actor)

    def put(self, actor: str, value: V) -> None:
        self._changed[actor] = value

    def _as_saved(self, actor: str) -> V:
        if actor not in self._saved and not self._holds_all:
            found = self.read(self.db, self.campaign, (actor, actor))
            self._saved[actor] = found.get(actor) or self.value_of([])
        return self._saved.get(actor) or self.value_of([])

    def save(self) -> None:
        own = {"campaign_id": self.campaign}
        for actor, value in self._changed.items():
            old, new = self.keyed_rows(actor, self._as_saved(actor)), self.keyed_rows(actor, value)
            self.db.stage(
                _upsert_rows(self.TABLE),
                ({**own, **r} for key, r in new.items() if old.get(key) != r),
            )
            self.db.stage(
                _delete_rows(self.TABLE), ({**own, **r} for key, r in old.items() if key not in new)
            )
            self._saved[actor] = value
            if self._holds_all and not value:  # or a long replay would keep every retired Actor
                del self._saved[actor]
        self._changed = {}
        super().save()
