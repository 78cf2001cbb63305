"""Feeding events to the projections: as they are written, late, or from the beginning.

The library's own runner follows one global sequence on a thread of its own. Here each campaign
has its sequence, and the projections commit with the entry.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from eventsourcing.persistence import Tracking

from ledger.campaign import Step
from ledger.core.entry import Entry
from ledger.errors import DamagedError
from ledger.store.database import Database
from ledger.store.history import History
from projections.accounts import AccountsView
from projections.active_cards import ActiveCardsView
from projections.pools import PoolsView
from projections.progress import Progress, no_progress
from projections.session_log import SessionLog, SessionLogView
from projections.tracking import PostingsProjection, stored_positions

_VIEWS = (PoolsView, ActiveCardsView, AccountsView, SessionLogView)
_BATCH = 500  # entries to a statement


class Runner:
    """Feeds entries to one campaign's projections, from a version that all of them have reached."""

    def __init__(self, db: Database, campaign: UUID, version: int) -> None:
        self._campaign, self._version = campaign, version
        self._projections = (
            PostingsProjection(PoolsView(db, campaign, version)),
            PostingsProjection(ActiveCardsView(db, campaign, version)),
            PostingsProjection(AccountsView(db, campaign, version)),
            SessionLog(SessionLogView(db, campaign, version)),
        )

    def process(self, entry: Entry) -> None:
        try:
            for event in entry.in_campaign(self._campaign, self._version):
                tracking = Tracking(str(self._campaign), event.originator_version)
                for projection in self._projections:
                    projection.process_event(event, tracking)
        except (LookupError, ValueError) as error:
            raise DamagedError(
                f"Entry {entry.number} does not fit the projections. Run `ledger rebuild`."
            ) from error
        self._version += len(entry.events)

    def save(self) -> None:
        for projection in self._projections:
            projection.view.save()


def positions(db: Database, campaign: UUID) -> set[int]:
    """Return the projections' versions. They move together, so there should be just one."""
    stored = stored_positions(db, campaign)
    return {stored.get(view.NAME, 0) for view in _VIEWS}


def _are_at(db: Database, campaign: UUID, version: int) -> bool:
    found = positions(db, campaign)
    if max(found) > version:
        raise DamagedError(
            "The projections know of entries that the event store has lost. Run `ledger verify`."
        )
    return found == {version}


class Follower:
    """Projects new entries in their own transaction, and any earlier ones that were missed."""

    def __init__(self, history: History) -> None:
        self._history = history
        # By the hash of the entry that it has reached, so that the next line need read nothing.
        self._ready: dict[str, Runner] = {}

    def __call__(self, steps: Sequence[Step]) -> None:
        db, start = self._history.db, steps[0].before
        runner, self._ready = self._ready.get(start.hash), {}
        if runner is None:
            if start.version and not _are_at(db, start.id, start.version):
                _catch_up_or_rebuild(self._history, start.id)
                return
            runner = Runner(db, start.id, start.version)
        for step in steps:
            runner.process(step.entry)
        runner.save()
        self._ready = {steps[-1].entry.hash: runner}


def entries_projected(history: History, campaign: UUID) -> int | None:
    """Return how many entries are projected, or None if the positions and the log disagree."""
    if (found := positions(history.db, campaign)) == {0}:
        return 0
    entry = SessionLogView.last_entry(history.db, campaign)
    head = history.recorder.head_after(campaign, entry)
    return entry if head and head.entry == entry and found == {head.version} else None


def clear(db: Database, campaign: UUID) -> None:
    for view in _VIEWS:
        view.clear(db, campaign)


def catch_up(
    history: History,
    campaign: UUID,
    progress: Progress = no_progress,
    each_step: Callable[[Step], None] | None = None,
) -> None:
    """Project the entries that the projections lack. The caller holds the campaign's lock."""
    db, total = history.db, history.head(campaign).version
    if not (entries := entries_projected(history, campaign)):
        clear(db, campaign)
    start = history.at(campaign, entries or 0)
    runner = Runner(db, campaign, start.version)
    for step in history.steps(start):
        runner.process(step.entry)
        if each_step:
            each_step(step)
        if step.entry.number % _BATCH == 0 or step.after.version == total:
            runner.save()
            db.flush()
            progress(step.after.version, total)


def rebuild(history: History, campaign: UUID, progress: Progress = no_progress) -> None:
    """Make the projections and the snapshots again. The caller holds the campaign's lock."""
    history.discard_snapshots(campaign)
    clear(history.db, campaign)
    catch_up(history, campaign, progress, history.keep_snapshot)


def _catch_up_or_rebuild(history: History, campaign: UUID) -> None:
    """Catch up, and after an upgrade renew the snapshots too, or every load would replay."""
    if not entries_projected(history, campaign) and history.has_outdated_snapshots(campaign):
        rebuild(history, campaign)
    else:
        catch_up(history, campaign)


@contextmanager
def caught_up(history: History, campaign: UUID) -> Iterator[int]:
    """Open a transaction in which the projections are up to date, and give the last entry."""
    with history.db.reading():
        head = history.head(campaign)
        if _are_at(history.db, campaign, head.version):
            yield head.entry
            return
    with history.db.writing(campaign):
        _catch_up_or_rebuild(history, campaign)
        yield history.head(campaign).entry
