"""Importing an archive, in one transaction: its events, then snapshots and projections.

Anyone can give nonsense a sound chain, and what is stored can never be taken out again. So each
new entry is replayed and read once before the commit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from uuid import UUID, uuid4

import psycopg

from ledger.archive.importer import Events, Imported, check_importable, store_events
from ledger.archive.reader import ArchiveReader
from ledger.campaign import Campaign
from ledger.errors import DamagedError, LedgerError, NoDatabaseError
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.store.entries import Step
from ledger.text import key_of
from projections import runner
from projections import session_log as log
from projections.imports.soundness import check_step, check_table
from projections.runner import Progress, no_progress
from projections.stored import table

_BATCH = 500
_FAULTS = (LedgerError, LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
_STAGE = 1_000  # the two stages each get half of the progress bar


def restore(
    ledger: Ledger,
    archive: ArchiveReader,
    name: str | None = None,
    size: int = 0,
    progress: Progress = no_progress,
) -> Imported:
    """`size` is the archive's in bytes, if that is known."""

    def reading() -> Events:
        for event in archive.events():
            progress(min(_STAGE, archive.bytes_read * _STAGE // size) if size else 0, 2 * _STAGE)
            yield event

    check_importable(archive)
    name = None if name is None else checked_title(name)
    campaign = _destination(ledger, archive.header.campaign, name)
    with ledger.db.writing(campaign):
        imported = store_events(ledger, archive, reading(), campaign, name)
        if imported.outcome not in ("same", "older"):
            start = _projected_so_far(ledger, campaign, imported.entries_before)
            try:
                _project(ledger, imported.listing, start, progress)
            except DamagedError as error:
                raise error.at(archive.name) from None
    return imported


def _destination(ledger: Ledger, own_id: UUID, name: str | None) -> UUID:
    """Another name for a campaign that is already here asks for a separate copy."""
    here = ledger.catalog.with_id(own_id)
    return uuid4() if here and name and key_of(name) != key_of(here.title) else own_id


def _projected_so_far(ledger: Ledger, campaign: UUID, entries: int) -> Campaign:
    """Where to go on from. Projections that are out of step are made again from nothing."""
    version = ledger.history.version_after(campaign, entries)
    if version and set(runner.positions(ledger.db, campaign).values()) == {version}:
        return ledger.history.at(campaign, entries)
    ledger.db.execute("DELETE FROM snapshots WHERE campaign_id = %s", (campaign,))
    for rows in (log.LOG, *table.TABLES):
        rows.clear(ledger.db, campaign)
    return Campaign(campaign)


@contextmanager
def _blaming(first: int, last: int) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        if isinstance(error, NoDatabaseError) and not isinstance(
            error.__cause__, psycopg.DataError | psycopg.errors.ProgramLimitExceeded
        ):
            raise
        which = f"Entry {first}" if first == last else f"One of entries {first} to {last}"
        raise DamagedError(
            f"{which} is not one that the ledger could have written, though its hash holds: it "
            "cannot be read, or does not fit the table before it. Nothing was imported."
        ) from None


def _sound_steps(ledger: Ledger, start: Campaign, last: int) -> Iterator[Step]:
    steps = ledger.history.steps(start)
    for number in range(start.entry + 1, last + 1):
        try:
            with _blaming(number, number):
                check_step(step := next(steps))
        except DamagedError:
            # To find an entry's end the replay reads one event on, so the fault may lie there.
            with _blaming(number + 1, number + 1):
                ledger.history.entries(start.id, [number + 1])
            raise
        yield step


def _project(ledger: Ledger, listing: Listing, start: Campaign, progress: Progress) -> None:
    last = ledger.history.head(listing.id)[1]
    steps = _sound_steps(ledger, start, last)
    while batch := list(islice(steps, _BATCH)):
        done = batch[-1].entry.number
        with _blaming(batch[0].entry.number, done):
            ledger.history.keep_snapshots(batch)
            runner.follow(ledger.db, batch)
            ledger.db.flush()
        progress(_STAGE + (done - start.entry) * _STAGE // (last - start.entry), 2 * _STAGE)
    with _blaming(start.entry + 1, last):
        check_table(table.load(ledger.db, listing.id), listing.title)
