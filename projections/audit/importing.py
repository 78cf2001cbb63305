"""Importing an archive, in one transaction: its events, then snapshots and projections.

Anyone can give nonsense a sound chain, and what is stored can never be taken out again. So each
new entry is replayed and read once before the commit.
"""

from collections.abc import Iterator
from typing import Literal
from uuid import UUID, uuid4

import psycopg
from msgspec.structs import replace

from ledger.archive.reader import ArchiveReader
from ledger.campaign import NO_HASH, Step
from ledger.core.secrets import ALL
from ledger.core.values import Value
from ledger.errors import DamagedError, LedgerError, NoDatabaseError, RefusedError
from ledger.games import SYSTEMS, game_of
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.store.chain import BrokenChainError, Chain, ChainChecker, EventRow
from ledger.store.history import History
from ledger.text import counted, excerpt, key_of
from projections import runner
from projections.audit.copies import faults_in_pools_and_cards
from projections.audit.soundness import check_step, check_table
from projections.progress import Progress, no_progress

_FAULTS = (LedgerError, LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
_STAGE = 1_000  # the two stages each get half of the progress bar
_NEWER = "which this program does not know. Install a newer campaign-ledger."


class Imported(Value):
    listing: Listing
    outcome: Literal["new", "copied", "extended", "same", "older"]
    entries_before: int = 0


def restore(
    ledger: Ledger,
    archive: ArchiveReader,
    name: str | None = None,
    size: int = 0,
    progress: Progress = no_progress,
) -> Imported:
    """Import an archive. `size` is its length in bytes, if that is known."""
    _check_importable(archive)
    name = None if name is None else checked_title(name)
    campaign = _destination(ledger, archive.header.campaign, name)
    with ledger.db.writing(campaign):
        imported = _store(ledger, archive, _known_rows(archive, size, progress), campaign, name)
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


def _check_importable(archive: ArchiveReader) -> None:
    header = archive.header
    if header.viewer != ALL:
        raise RefusedError(
            f"This archive is redacted for the viewer {header.viewer}, so it can be verified but "
            "not imported. Ask for a whole one: ledger export -o NAME.jsonl"
        ).at(archive.place)
    if header.system not in SYSTEMS:
        raise RefusedError(f"This campaign plays {excerpt(header.system)}, {_NEWER}").at(
            archive.place
        )


def _destination(ledger: Ledger, own_id: UUID, name: str | None) -> UUID:
    """Return the id to import under: a new one if the campaign is here by another name."""
    here = ledger.catalog.with_id(own_id)
    return uuid4() if here and name and key_of(name) != key_of(here.title) else own_id


def _known_rows(archive: ArchiveReader, size: int, progress: Progress) -> Iterator[EventRow]:
    """Yield the rows, and refuse any event that this program does not know."""
    kinds = {kind.TOPIC: kind for kind in game_of(archive.header.system).events}
    for row, state in archive.events():
        progress(min(_STAGE, archive.bytes_read * _STAGE // size) if size else 0, 2 * _STAGE)
        kind, shape = kinds.get(row.topic), state.get("class_version", 1)
        if kind is None or type(shape) is not int or not 1 <= shape <= kind.class_version:
            what = "an event of type" if kind is None else "a later shape of"
            raise RefusedError(
                f"Entry {row.entry} holds {what} {excerpt(row.topic, 80)}, {_NEWER}"
            ).at(archive.place)
        yield row


def _store(
    ledger: Ledger,
    archive: ArchiveReader,
    rows: Iterator[EventRow],
    campaign: UUID,
    name: str | None,
) -> Imported:
    """Store the events under `campaign`: the archive's own id, or a fresh one for a copy."""
    header = archive.header
    if here := ledger.catalog.with_id(campaign):
        return _extend(ledger, archive, rows, here)
    listing = Listing(campaign, checked_title(name or header.title), header.system)
    if other := ledger.catalog.titled(listing.title):
        raise RefusedError(
            f"Another {'shelved ' if other.shelved else ''}campaign here is called {other.title}. "
            "Give this one a name of its own: ledger import FILE --name NAME"
        )
    ledger.catalog.add(listing)
    if campaign == header.campaign:
        ledger.history.recorder.copy_events(rows)
        return Imported(listing, "new")
    # Every hash covers the campaign's id, so another id needs a chain of its own.
    moved = (replace(row, originator_id=campaign) for row in rows)
    ledger.history.recorder.copy_events(map(Chain(NO_HASH).add, moved))
    return Imported(listing, "copied")


def _extend(
    ledger: Ledger, archive: ArchiveReader, rows: Iterator[EventRow], here: Listing
) -> Imported:
    """Store the rows that a campaign lacks, if the two histories agree as far as both go."""
    entries = ledger.history.head(here.id).entry
    try:
        for stored in ChainChecker().checked(ledger.history.rows(here.id)):
            if (row := next(rows, None)) is None:
                return Imported(here, "older", entries)
            if row.hash != stored.hash:
                raise RefusedError(
                    f"This archive and {here.title} have diverged: they part at entry {row.entry}. "
                    "Nothing was imported. To keep both: ledger import FILE --name NAME"
                ).at(archive.place)
    except BrokenChainError as error:
        raise DamagedError(
            f"{here.title} is damaged here. {error} Nothing was imported. To restore the archive "
            "beside it: ledger import FILE --name NAME"
        ) from None
    return Imported(
        here, "extended" if ledger.history.recorder.copy_events(rows) else "same", entries
    )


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
