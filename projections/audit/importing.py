"""Importing an archive, in one transaction: its events, then snapshots and projections.

Anyone can give nonsense a sound chain, and what is stored can never be taken out again. So each
new entry is replayed and read once before the commit.
"""

from uuid import UUID, uuid4

import psycopg

from ledger.archive.importer import Events, Imported, check_importable, store_events
from ledger.archive.reader import ArchiveReader
from ledger.campaign import Step
from ledger.errors import DamagedError, LedgerError, NoDatabaseError
from ledger.service import Ledger
from ledger.store.catalog import checked_title
from ledger.store.history import History
from ledger.text import counted, key_of
from projections import runner
from projections.audit.copies import faults_in_pools_and_cards
from projections.audit.soundness import check_step, check_table
from projections.progress import Progress, no_progress

_FAULTS = (LedgerError, LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
_STAGE = 1_000  # the two stages each get half of the progress bar


def restore(
    ledger: Ledger,
    archive: ArchiveReader,
    name: str | None = None,
    size: int = 0,
    progress: Progress = no_progress,
) -> Imported:
    """Import an archive. `size` is its length in bytes, if that is known."""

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
            try:
                _project(ledger, imported, progress)
            except DamagedError as error:
                raise error.at(archive.name) from None
    return imported


def describe_import(imported: Imported, entries: int, in_archive: int) -> str:
    title, added = imported.listing.title, entries - imported.entries_before
    size = counted(added, "entry", "entries")
    return {
        "new": f"Imported {title}: {size}.",
        "copied": f"Imported {title}: {size}. The campaign was already here under another name, "
        "so this is a separate copy, with receipts of its own.",
        "extended": f"Added {size} to {title}, which now has {entries:,}.",
        "same": f"{title} already has all of this archive. Nothing was added.",
        "older": f"{title} is further on here (entry {entries}) than in this archive (entry "
        f"{in_archive}). Nothing was added.",
    }[imported.outcome]


def _destination(ledger: Ledger, own_id: UUID, name: str | None) -> UUID:
    """Return the id to import under: a new one if the campaign is here by another name."""
    here = ledger.catalog.with_id(own_id)
    return uuid4() if here and name and key_of(name) != key_of(here.title) else own_id


def _project(ledger: Ledger, imported: Imported, progress: Progress) -> None:
    history, campaign, checked_to = ledger.history, imported.listing.id, imported.entries_before

    def check(step: Step) -> None:
        nonlocal checked_to
        if step.entry.number > imported.entries_before:
            check_step(step)
            history.keep_snapshot(step)
            checked_to = step.entry.number

    def second_stage(done: int, total: int) -> None:
        progress(_STAGE + done * _STAGE // total, 2 * _STAGE)

    try:
        runner.catch_up(history, campaign, second_stage, check)
        table = history.at(campaign, checked_to)
        if faults_in_pools_and_cards(ledger.db, table):
            raise DamagedError("The postings do not add up to the table.")
        check_table(table, imported.listing.title)
    except _FAULTS as error:
        unfit = psycopg.DataError | psycopg.errors.ProgramLimitExceeded
        if not isinstance(error, NoDatabaseError):
            which = _describe_bad_entry(history, imported, checked_to)
        elif isinstance(error.__cause__, unfit):
            which = f"One of entries {imported.entries_before + 1} to {checked_to + 1}"
        else:
            raise
        raise DamagedError(
            f"{which} is not one that the ledger could have written, though its hash holds: it "
            "cannot be read, or does not fit the table before it. Nothing was imported."
        ) from None


def _describe_bad_entry(history: History, imported: Imported, checked_to: int) -> str:
    """Return words for the entry or entries at which the import failed."""
    if checked_to == history.head(imported.listing.id).entry:
        return f"One of entries {imported.entries_before + 1} to {checked_to}"
    # To find an entry's end the replay reads one event on, so the fault may lie there.
    for number in (checked_to + 1, checked_to + 2):
        try:
            history.entries(imported.listing.id, [number])
        except DamagedError:
            return f"Entry {number}"
    return f"Entry {checked_to + 1}"
