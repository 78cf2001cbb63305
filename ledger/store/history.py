"""A campaign's history: loading it at any entry, replaying it, and adding to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from eventsourcing.application import AggregateNotFoundError

from ledger.campaign import Campaign
from ledger.core.table import AnyTable
from ledger.errors import DamagedError, RefusedError
from ledger.limits import ENTRY_NUMBER
from ledger.store.application import CampaignApplication
from ledger.store.chain import EventRow
from ledger.store.database import Database
from ledger.store.entries import Entry, Record, Step
from ledger.store.mappers import Snapshot

SNAPSHOT_EVERY = 250  # events
_CACHED_CAMPAIGNS = 64
_entry_of = attrgetter("row.entry")
Restore = Callable[[int], AnyTable]


class _NoSnapshotError(Exception):
    """An undo lies in the tail, so the snapshot that it wrote has been discarded."""


def _no_snapshot(entry: int) -> AnyTable:
    raise _NoSnapshotError


def _unreadable(entry: int) -> DamagedError:
    return DamagedError(f"Entry {entry} does not fit the table before it. Run `ledger verify`.")


def _folded(campaign: Campaign, records: Iterable[Record], restore: Restore) -> Campaign:
    for number, group in groupby(records, _entry_of):
        entry = list(group)
        try:
            events = [record.event for record in entry]
            campaign = campaign.apply(number, events, entry[-1].row.hash, restore)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            raise _unreadable(number) from error
    return campaign


def _project(_: Campaign | None, stream: Iterable[Any]) -> Campaign | None:
    """The library's projector function: a snapshot, if there is one, and then the tail."""
    records = iter(stream)
    if (first := next(records, None)) is None:
        return None
    if isinstance(first, Snapshot):
        return _folded(first.campaign, records, _no_snapshot)
    return _folded(Campaign(first.originator_id), chain([first], records), _no_snapshot)


def needs_snapshot(step: Step) -> bool:
    """An undo takes one, so that loading never has to look behind it."""
    crossed = step.before.version // SNAPSHOT_EVERY != step.after.version // SNAPSHOT_EVERY
    return crossed or step.after.last_undo == step.entry.number


class _UndoTargets:
    """During a replay, holds just those past tables that a later undo goes back to."""

    def __init__(self, history: "History", start: Campaign, last: int = ENTRY_NUMBER) -> None:
        self._history, self._start = history, start
        self._last_wanted = {to: entry for entry, to in history.undos(start.id, start.entry, last)}
        self._tables: dict[int, AnyTable] = {}

    def passing(self, campaign: Campaign) -> None:
        if campaign.entry in self._last_wanted:
            self._tables[campaign.entry] = campaign.table
        elif self._last_wanted.get(campaign.table.entry) == campaign.entry:
            self._tables.pop(campaign.table.entry, None)

    def table_after(self, entry: int) -> AnyTable:
        if entry <= self._start.entry:
            return self._history.at(self._start.id, entry).table
        return self._tables[entry]


class History:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.application = CampaignApplication(db)
        # Campaigns are immutable, so they are shared as they are, with no deep copy.
        self._cache: dict[UUID, Campaign] = {}

    def head(self, campaign: UUID) -> tuple[int, int, str]:
        """The latest event's version, entry and hash."""
        row = self.db.row(
            "SELECT version, entry, hash FROM events WHERE campaign_id = %s "
            "ORDER BY version DESC LIMIT 1",
            campaign,
        )
        if row is None:
            raise RefusedError("There is no such campaign here. `ledger list` shows them.")
        return row

    def undos(
        self, campaign: UUID, after: int = 0, last: int = ENTRY_NUMBER
    ) -> list[tuple[int, int]]:
        """Each undo's entry and target, in order."""
        return self.db.rows(
            "SELECT entry, (state->>'to')::bigint FROM events WHERE campaign_id = %s "
            "AND topic = 'EntriesStruck' AND entry > %s AND entry <= %s "
            "AND state->>'to' ~ '^[0-9]{1,18}$' ORDER BY entry",
            campaign,
            after,
            last,
        )

    def remember(self, campaign: Campaign) -> None:
        self._cache.pop(campaign.id, None)
        self._cache[campaign.id] = campaign
        if len(self._cache) > _CACHED_CAMPAIGNS:
            del self._cache[next(iter(self._cache))]

    def current(self, campaign_id: UUID) -> Campaign:
        version, _, head_hash = self.head(campaign_id)
        cached = self._cache.get(campaign_id)
        if cached and cached.hash == head_hash:
            return cached
        campaign = cached and self._caught_up(cached, version)
        campaign = campaign or self._load(campaign_id, version)
        if (campaign.version, campaign.hash) != (version, head_hash):
            raise DamagedError("The snapshots and the events disagree. Run `ledger verify`.")
        self.remember(campaign)
        return campaign

    def _caught_up(self, cached: Campaign, version: int) -> Campaign | None:
        if not 0 < version - cached.version < SNAPSHOT_EVERY:
            return None
        records = self.records(cached.id, cached.version - 1, version)
        # The database may have been restored, and have taken another course since.
        if (known := next(records, None)) is None or known.row.hash != cached.hash:
            return None
        return _folded(cached, records, lambda entry: self.at(cached.id, entry).table)

    def version_after(self, campaign: UUID, entry: int) -> int:
        row = self.db.row(
            "SELECT version FROM events WHERE campaign_id = %s AND entry <= %s "
            "ORDER BY entry DESC, version DESC LIMIT 1",
            campaign,
            entry,
        )
        return int(row[0]) if row else 0

    def at(self, campaign: UUID, entry: int) -> Campaign:
        """The campaign as it was just after an entry."""
        return self._load(campaign, self.version_after(campaign, entry))

    def _load(self, campaign_id: UUID, version: int) -> Campaign:
        try:
            campaign: Campaign = self.application.repository.get(
                campaign_id, version=version, projector_func=_project
            )
        except AggregateNotFoundError:
            return Campaign(campaign_id)
        except _NoSnapshotError:
            return self.replayed(campaign_id, version)
        return campaign

    def replayed(self, campaign_id: UUID, version: int | None = None) -> Campaign:
        """The campaign from its events alone."""
        campaign = Campaign(campaign_id)
        with self.db.reading():
            targets = _UndoTargets(self, campaign)
            for _, entry in groupby(self.records(campaign_id, 0, version), _entry_of):
                campaign = _folded(campaign, entry, targets.table_after)
                targets.passing(campaign)
        return campaign

    def rows(self, campaign: UUID, after: int = 0, last: int | None = None) -> Iterator[EventRow]:
        """Stored events, by version."""
        rows: Iterator[EventRow] = self.application.recorder.select_events(
            campaign, gt=after, lte=last
        )
        return rows

    def records(self, campaign: UUID, after: int = 0, last: int | None = None) -> Iterator[Record]:
        return self.decoded(self.rows(campaign, after, last))

    def decoded(self, rows: Iterable[EventRow]) -> Iterator[Record]:
        decode: Callable[[Any], Any] = self.application.mapper.to_domain_event
        return map(decode, rows)

    def entries(self, campaign: UUID, numbers: Sequence[int]) -> list[Entry]:
        records = self.decoded(self.application.recorder.select_entries(campaign, numbers))
        return [Entry.of(list(group)) for _, group in groupby(records, _entry_of)]

    def steps(self, start: Campaign, rows: Iterable[EventRow] | None = None) -> Iterator[Step]:
        """Every entry after `start`, struck or not, with the campaign before and after it.

        Call it inside a transaction, or give it `rows` with a fixed end.
        """
        return self._steps(start, self.rows(start.id, start.version) if rows is None else rows)

    def _steps(
        self, start: Campaign, rows: Iterable[EventRow], last: int = ENTRY_NUMBER
    ) -> Iterator[Step]:
        before, targets = start, _UndoTargets(self, start, last)
        for number, group in groupby(self.decoded(rows), _entry_of):
            entry = Entry.of(list(group))
            try:
                after = before.apply(number, entry.events, entry.hash, targets.table_after)
            except (LookupError, AttributeError, TypeError, ValueError) as error:
                raise _unreadable(number) from error
            targets.passing(after)
            yield Step(entry, before, after)
            before = after

    def steps_between(self, campaign: UUID, first: int, last: int) -> Iterator[Step]:
        start = self.at(campaign, first - 1)
        rows = self.rows(campaign, start.version, self.version_after(campaign, last))
        return self._steps(start, rows, last)

    def append(self, records: Sequence[Any]) -> None:
        self.application.events.put(records)

    def keep_snapshots(self, steps: Iterable[Step]) -> None:
        for place, step in enumerate(filter(needs_snapshot, steps)):
            if place:  # one to a statement, or a batch with many undos would set the peak of memory
                self.db.flush()
            snapshot: Any = Snapshot.take(step.after)
            self.application.snapshots.put([snapshot])
