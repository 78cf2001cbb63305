"""A campaign's history: loading it at any entry, replaying it, and adding to it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, cast
from uuid import UUID

import sqlalchemy as sa
from eventsourcing.application import Cache
from msgspec.structs import replace

from ledger.campaign import Campaign, Step
from ledger.core.entry import CampaignEvent, Entry
from ledger.core.event import Event
from ledger.core.table import AnyTable
from ledger.errors import DamagedError, RefusedError
from ledger.limits import ENTRY_NUMBER
from ledger.store.application import CampaignApplication
from ledger.store.chain import Chain, EventRow
from ledger.store.database import Database
from ledger.store.mappers import Snapshot
from ledger.store.recorders import Head
from ledger.store.replay import entries_in, replay
from ledger.store.schema import snapshots
from ledger.store.timeline import Timeline

SNAPSHOT_EVERY = 250  # events


def is_snapshot_due(step: Step) -> bool:
    """Return whether to take a snapshot.

    An undo takes one, so that loading never looks behind it.
    """
    crossed = step.before.version // SNAPSHOT_EVERY != step.after.version // SNAPSHOT_EVERY
    return crossed or step.after.last_undo == step.entry.number


class History:
    """Loads, replays and saves campaigns, secrets and all. Output goes through a `View` instead."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.application = CampaignApplication(db)
        self.recorder = self.application.recorder
        self._past: Campaign | None = None  # the latest answer of `at`

    @property
    def cache(self) -> Cache[UUID, Campaign]:
        """The repository's cache of current campaigns."""
        return cast("Cache[UUID, Campaign]", self.application.repository.cache)

    def head(self, campaign: UUID) -> Head:
        if (head := self.recorder.head(campaign)) is None:
            raise RefusedError("There is no such campaign here. `ledger list` shows them.")
        return head

    def version_after(self, campaign: UUID, entry: int) -> int:
        head = self.recorder.head_after(campaign, entry)
        return head.version if head else 0

    def is_stored(self, campaign: Campaign) -> bool:
        """Return whether the database holds this state. After a restore, it may not."""
        head = self.recorder.head_at(campaign.id, campaign.version)
        return head is not None and head.hash == campaign.hash

    def current(self, campaign_id: UUID) -> Campaign:
        """Return the campaign as it is now, from the cache where that is still right."""
        head = self.head(campaign_id)
        with suppress(KeyError):
            cached = self.cache.get(campaign_id)
            if cached.hash == head.hash:
                return cached
            # The repository brings a cached campaign forward, if it is worth keeping.
            if not (0 < head.version - cached.version < SNAPSHOT_EVERY and self.is_stored(cached)):
                self.cache.get(campaign_id, evict=True)
        campaign = self._load(campaign_id)
        if campaign.hash != head.hash and not (
            campaign.version > head.version and self.is_stored(campaign)
        ):
            raise DamagedError("The snapshots and the events disagree. Run `ledger verify`.")
        self.cache.put(campaign_id, campaign)
        return campaign

    def at(self, campaign: UUID, entry: int) -> Campaign:
        """Return the campaign as it was just after an entry."""
        version, past = self.version_after(campaign, entry), self._past
        if past is None or not self._can_replay_from(past, campaign, version):
            past = self._load(campaign, version, entry)
        elif past.version < version:
            events = self._decoded(self.rows(campaign, past.version, version))
            for step in self._replay(past, events, entry):
                past = step.after
        self._past = past
        return past

    def _can_replay_from(self, past: Campaign, campaign: UUID, version: int) -> bool:
        """Return whether to replay from `past`, which saves going back to the snapshot."""
        is_near = past.version // SNAPSHOT_EVERY == version // SNAPSHOT_EVERY
        return past.id == campaign and past.version <= version and is_near and self.is_stored(past)

    def _load(
        self, campaign_id: UUID, version: int | None = None, last: int = ENTRY_NUMBER
    ) -> Campaign:
        def project(
            cached: Campaign | None, stream: Iterable[Snapshot | CampaignEvent]
        ) -> Campaign:
            campaign, events = cached or Campaign(campaign_id), iter(stream)
            if isinstance(first := next(events, None), Snapshot):
                campaign, first = first.campaign, next(events, None)
            tail = cast("Iterable[CampaignEvent]", chain([first], events))
            for step in self._replay(campaign, tail, last) if first else ():
                campaign = step.after
            return campaign

        repository: Any = self.application.repository  # its types ask for mutable aggregates
        return cast(
            "Campaign", repository.get(campaign_id, version=version, projector_func=project)
        )

    def rows(self, campaign: UUID, after: int = 0, last: int | None = None) -> Iterator[EventRow]:
        """Yield the stored events after the version `after`, in order."""
        return self.recorder.select_events(campaign, gt=after, lte=last)

    def entries(self, campaign: UUID, numbers: Iterable[int]) -> list[Entry]:
        """Return these entries just as they are stored."""
        return list(entries_in(self._decoded(self.recorder.select_entries(campaign, numbers))))

    def steps(self, start: Campaign, rows: Iterable[EventRow] | None = None) -> Iterator[Step]:
        """Yield every entry after `start`, struck or not, with the campaign before and after it.

        Call it inside a transaction, or give it `rows` with a fixed end.
        """
        rows = self.rows(start.id, start.version) if rows is None else rows
        return self._replay(start, self._decoded(rows), ENTRY_NUMBER)

    def steps_between(self, campaign: UUID, first: int, last: int) -> Iterator[Step]:
        start = self.at(campaign, first - 1)
        rows = self.rows(campaign, start.version, self.version_after(campaign, last))
        return self._replay(start, self._decoded(rows), last)

    def _decoded(self, rows: Iterable[EventRow]) -> Iterator[CampaignEvent]:
        return map(self.application.mapper.to_domain_event, rows)

    def _replay(
        self, start: Campaign, events: Iterable[CampaignEvent], last: int
    ) -> Iterator[Step]:
        undos = Timeline(self.db, start.id).undos(start.entry, last)
        return replay(start, events, undos, lambda entry: self.at(start.id, entry).table)

    def save(self, campaign: Campaign, entry: Entry) -> Entry:
        """Add the campaign's next entry, and return it with its hash."""
        end = Chain(campaign.hash)
        self.application.save(*entry.in_campaign(campaign.id, campaign.version), chain=end)
        return replace(entry, hash=end.hash)

    def keep_snapshot(self, step: Step) -> None:
        if is_snapshot_due(step):
            self.take_snapshot(step.after)

    def take_snapshot(self, campaign: Campaign) -> None:
        self.application.snapshots.put([Snapshot.take(campaign)])

    def snapshot_versions(self, campaign: UUID) -> list[int]:
        c = snapshots.c
        query = sa.select(c.version).where(c.campaign_id == campaign, c.topic == Snapshot.TOPIC)
        return [version for (version,) in self.db.execute(query.order_by(c.version))]

    def snapshot_at(self, campaign: UUID, version: int) -> Campaign:
        for stored in self.application.snapshots.get(campaign, gt=version - 1, lte=version):
            return cast("Snapshot", stored).campaign
        raise DamagedError("A snapshot is missing. Run `ledger rebuild`.")

    def has_outdated_snapshots(self, campaign: UUID) -> bool:
        c = snapshots.c
        outdated = sa.select(c.version).where(c.campaign_id == campaign, c.topic != Snapshot.TOPIC)
        return bool(self.db.execute(outdated.limit(1)))

    def discard_snapshots(self, campaign: UUID) -> None:
        self.db.execute(snapshots.delete().where(snapshots.c.campaign_id == campaign))


class StoredPast(Timeline):
    """All that a rule may ask about earlier entries."""

    def __init__(
        self, history: History, campaign: UUID, table_after: Callable[[int], AnyTable]
    ) -> None:
        super().__init__(history.db, campaign)
        self._history, self._campaign, self._table_after = history, campaign, table_after

    def table_after(self, entry: int) -> AnyTable:
        return self._table_after(entry)

    def events_of(self, entry: int) -> tuple[Event, ...]:
        return self._history.entries(self._campaign, [entry])[0].events
