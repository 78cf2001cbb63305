"""What the projections' views have in common: a position for each campaign, and rows by Actor."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID

import msgspec
import sqlalchemy as sa
from eventsourcing.persistence import IntegrityError, Tracking, TrackingRecorder
from eventsourcing.projection import Projection

from ledger.core.entry import CampaignEvent
from ledger.core.event import postings_of
from ledger.core.postings import Posting
from ledger.errors import DamagedError
from ledger.store.bulk import delete_rows, insert_rows, update_rows, upsert_rows
from ledger.store.database import Database, Row
from projections.schema import positions

V = TypeVar("V")
StoredRow = Mapping[str, Any]
Range = tuple[int, int] | tuple[str, str]  # from the first to the last, both included


@cache
def _select_rows(table: sa.Table, *ranged: str) -> sa.Select[*tuple[Any, ...]]:
    query = sa.select(*(column for column in table.c if column.name != "campaign_id"))
    within = (table.c[c].between(sa.bindparam("low"), sa.bindparam("high")) for c in ranged)
    return query.where(table.c.campaign_id == sa.bindparam("campaign"), *within)


def stored_positions(db: Database, campaign: UUID) -> dict[str, int]:
    rows = db.execute(_select_rows(positions), campaign=campaign)
    return {row.projection: row.version for row in rows}


class ProjectedTable(TrackingRecorder):
    """One campaign's rows of one table. Its position is the last event that they reflect.

    Each campaign has its own sequence of events, so to the library each is an application.
    """

    NAME: ClassVar[str]
    TABLE: ClassVar[sa.Table]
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
        # Never an upsert: a position that was cleared must stay so, until the rows are rebuilt.
        write = update_rows if self._saved_position else insert_rows
        self.db.stage(write(positions), [row])
        self._saved_position = self._position

    @classmethod
    def clear(cls, db: Database, campaign: UUID) -> None:
        db.execute(cls.TABLE.delete().where(cls.TABLE.c.campaign_id == campaign))
        own = (positions.c.campaign_id == campaign, positions.c.projection == cls.NAME)
        db.execute(positions.delete().where(*own))

    @classmethod
    def select(cls, db: Database, campaign: UUID, within: Range | None = None) -> list[StoredRow]:
        """Return rows as they are stored, less the campaign's id."""
        query = _select_rows(cls.TABLE, cls.LOOKUP) if within else _select_rows(cls.TABLE)
        low, high = within or (None, None)
        rows = db.execute(query, campaign=campaign, low=low, high=high)
        names = [str(column.name) for column in query.selected_columns]  # msgspec takes no subclass
        return [dict(zip(names, row, strict=True)) for row in rows]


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

    @abstractmethod
    def post(self, posting: Posting) -> None:
        """Add what one event did to one Actor."""

    @classmethod
    def read(cls, db: Database, campaign: UUID, within: Range | None = None) -> dict[str, V]:
        rows = sorted(cls.select(db, campaign, within), key=itemgetter("actor_id", "place"))
        try:
            return {a: cls.value_of(list(own)) for a, own in groupby(rows, itemgetter("actor_id"))}
        except msgspec.ValidationError:
            raise DamagedError(
                f"The table {cls.TABLE.name} cannot be read. Run `ledger rebuild`."
            ) from None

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
                upsert_rows(self.TABLE),
                ({**own, **r} for key, r in new.items() if old.get(key) != r),
            )
            self.db.stage(
                delete_rows(self.TABLE), ({**own, **r} for key, r in old.items() if key not in new)
            )
            self._saved[actor] = value
        self._changed = {}
        super().save()


class PostingsProjection(Projection[ActorsView[Any]]):
    """Adds every event's postings to a view."""

    def process_event(self, domain_event: CampaignEvent, tracking: Tracking) -> None:
        self.view.insert_tracking(tracking)
        for posting in postings_of(domain_event.event):
            self.view.post(posting)
