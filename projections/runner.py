"""Keeping the projections level with the events: as they are written, late, or from nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from uuid import UUID

from ledger.campaign import Campaign
from ledger.errors import DamagedError
from ledger.store.database import Database
from ledger.store.entries import Step
from ledger.store.history import History
from projections import session_log as log
from projections.stored import table
from projections.stored.rows import RowTable

Progress = Callable[[int, int], None]  # done, out of
POSITIONS = RowTable("projection_positions", {"projection": "text"}, {"version": "bigint"})
PROJECTIONS = ("table", "log")
_BATCH = 500


def no_progress(done: int, total: int) -> None:
    """For callers with nobody to tell."""


def follow(db: Database, steps: Sequence[Step]) -> None:
    """Project new entries in their own transaction.

    A projection that was already behind keeps its old position, so the next reader mends it.
    """
    before, after = steps[0].before, steps[-1].after
    log.follow(db, steps)
    table.follow(db, before, after)
    if before.version == 0:
        _set_positions(db, after)
    else:
        db.stage(
            "UPDATE projection_positions SET version = %s WHERE campaign_id = %s AND version = %s",
            *(after.version, after.id, before.version),
        )


def _set_positions(db: Database, campaign: Campaign) -> None:
    POSITIONS.change(db, campaign.id, {}, {(name,): (campaign.version,) for name in PROJECTIONS})


def positions(db: Database, campaign: UUID) -> dict[str, int]:
    sql = "SELECT projection, version FROM projection_positions WHERE campaign_id = %s"
    found = dict(db.rows(sql, campaign))
    return {name: found.get(name, 0) for name in PROJECTIONS}


def _behind(history: History, campaign: UUID) -> dict[str, int]:
    head, at = history.head(campaign)[0], positions(history.db, campaign)
    if max(at.values()) > head:
        raise DamagedError(
            "The projections know of entries that the event store has lost. Run `ledger verify`."
        )
    return {name: version for name, version in at.items() if version < head}


@contextmanager
def caught_up(history: History, campaign: UUID) -> Iterator[None]:
    """A transaction in which the projections are level with the events."""
    with history.db.reading():
        if not _behind(history, campaign):
            yield
            return
    with history.db.writing(campaign):
        catch_up(history, campaign)
        yield


def catch_up(history: History, campaign_id: UUID, progress: Progress = no_progress) -> None:
    """The caller holds the campaign's lock."""
    db, behind = history.db, _behind(history, campaign_id)
    if "log" in behind:
        sql = "SELECT entry FROM events WHERE campaign_id = %s AND version = %s"
        (entry,) = db.row(sql, campaign_id, behind["log"] + 1) or (1,)
        sql = "DELETE FROM session_log WHERE campaign_id = %s AND entry >= %s"
        db.execute(sql, (campaign_id, entry))
        _replay(history, history.at(campaign_id, entry - 1), progress, snapshots=False)
    if behind:
        campaign = history.current(campaign_id)
        table.rewrite(db, campaign)
        _set_positions(db, campaign)
        db.flush()


def _replay(history: History, start: Campaign, progress: Progress, *, snapshots: bool) -> Campaign:
    total, campaign, steps = history.head(start.id)[0], start, history.steps(start)
    while batch := list(islice(steps, _BATCH)):
        log.follow(history.db, batch)
        if snapshots:
            history.keep_snapshots(batch)
        history.db.flush()
        campaign = batch[-1].after
        progress(campaign.version, total)
    return campaign


def rebuild_locked(history: History, campaign_id: UUID, progress: Progress) -> Campaign:
    """Snapshots and projections from the events alone. The caller holds the campaign's lock."""
    db = history.db
    db.execute("DELETE FROM snapshots WHERE campaign_id = %s", (campaign_id,))
    log.LOG.clear(db, campaign_id)
    campaign = _replay(history, Campaign(campaign_id), progress, snapshots=True)
    table.rewrite(db, campaign)
    _set_positions(db, campaign)
    return campaign


def rebuild(history: History, campaign_id: UUID, progress: Progress = no_progress) -> Campaign:
    """One transaction, so an interruption leaves the old projections in place."""
    with history.db.writing(campaign_id):
        campaign = rebuild_locked(history, campaign_id, progress)
    history.remember(campaign)
    return campaign
