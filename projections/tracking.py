"""What the projections' views have in common: a position for each campaign, and rows by Actor."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID

import sqlalchemy as sa
from eventsourcing.persistence import IntegrityError, Tracking, TrackingRecorder
from sqlalchemy.dialects.postgresql import insert

from ledger.store.database import BulkWrite, Database, Row
from projections.schema import positions

V = TypeVar("V")
StoredRow = Mapping[str, Any]


def _same_key(table: sa.Table, rows: sa.TableValuedAlias) -> Iterator[sa.ColumnElement[bool]]:
    return (column == rows.c[column.name] for column in table.primary_key)


def upserting(table: sa.Table) -> BulkWrite:
    def build(rows: sa.TableValuedAlias) -> sa.UpdateBase:
        new = insert(table).from_select(table.c.keys(), rows)
        values = {c.name: new.excluded[c.name] for c in table.c if not c.primary_key}
        return new.on_conflict_do_update(constraint=table.primary_key, set_=values)

    return BulkWrite(f"put_{table.name}", table, build)


def deleting(table: sa.Table) -> BulkWrite:
    return BulkWrite(
        f"gone_{table.name}", table, lambda rows: table.delete().where(*_same_key(table, rows))
    )


_FIRST_POSITION = BulkWrite.inserting(positions)
# Never an insert: a projection that someone has emptied must not pass for a level one.
_NEXT_POSITION = BulkWrite(
    "next_positions",
    positions,
    lambda rows: (
        positions.update().where(*_same_key(positions, rows)).values(version=rows.c.version)
    ),
)
_POSITIONS = sa.select(positions.c.projection, positions.c.version).where(
    positions.c.campaign_id == sa.bindparam("campaign")
)


def stored_positions(db: Database, campaign: UUID) -> dict[str, int]:
    return {row.projection: row.version for row in db.query(_POSITIONS, {"campaign": campaign})}


class TableView(TrackingRecorder):
    """One campaign's rows of one table. Its position is the last event that they reflect.

    Each campaign has its own sequence of events, so to the library each is an application.
    """

    NAME: ClassVar[str]
    TABLE: ClassVar[sa.Table]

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
        position = {
            "campaign_id": self.campaign,
            "projection": self.NAME,
            "version": self._position,
        }
        self.db.stage(_NEXT_POSITION if self._saved_position else _FIRST_POSITION, [position])
        self._saved_position = self._position

    @classmethod
    def clear(cls, db: Database, campaign: UUID) -> None:
        db.query(cls.TABLE.delete().where(cls.TABLE.c.campaign_id == campaign))
        own = (positions.c.campaign_id == campaign, positions.c.projection == cls.NAME)
        db.query(positions.delete().where(*own))

    @classmethod
    def select(
        cls, db: Database, campaign: UUID, *where: sa.ColumnElement[bool]
    ) -> list[StoredRow]:
        """Rows as they are stored, less the campaign's id."""
        columns = [column for column in cls.TABLE.c if column.name != "campaign_id"]
        query = sa.select(*columns).where(cls.TABLE.c.campaign_id == campaign, *where)
        names = [column.name for column in columns]
        return [dict(zip(names, row, strict=True)) for row in db.query(query)]


class ActorsView(TableView, Generic[V]):
    """A value for each Actor, stored as rows that have an `actor_id` and a `place` in order."""

    KEY: ClassVar[str]  # the column that tells one Actor's rows apart
    PUT: ClassVar[BulkWrite]
    DELETE: ClassVar[BulkWrite]

    @staticmethod
    @abstractmethod
    def rows_of(value: V) -> Iterator[Row]: ...

    @staticmethod
    @abstractmethod
    def value_of(rows: list[StoredRow]) -> V: ...

    @classmethod
    def read(cls, db: Database, campaign: UUID, *where: sa.ColumnElement[bool]) -> dict[str, V]:
        rows = sorted(cls.select(db, campaign, *where), key=itemgetter("actor_id", "place"))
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
            found = self.read(self.db, self.campaign, self.TABLE.c.actor_id == actor)
            self._saved[actor] = found.get(actor) or self.value_of([])
        return self._saved.get(actor) or self.value_of([])

    def save(self) -> None:
        own = {"campaign_id": self.campaign}
        for actor, value in self._changed.items():
            old, new = self.keyed_rows(actor, self._as_saved(actor)), self.keyed_rows(actor, value)
            self.db.stage(self.PUT, ({**own, **r} for key, r in new.items() if old.get(key) != r))
            self.db.stage(self.DELETE, ({**own, **r} for key, r in old.items() if key not in new))
            self._saved[actor] = value
            if self._holds_all and not value:  # or a long replay would keep every retired Actor
                del self._saved[actor]
        self._changed = {}
        super().save()
