"""Putting an archive's events into the store. The caller holds the campaign's lock."""

from collections.abc import Iterator
from typing import Literal
from uuid import UUID

from msgspec.structs import replace

from ledger.archive.reader import ArchiveReader
from ledger.campaign import NO_HASH
from ledger.core.secrets import ALL
from ledger.core.values import Value
from ledger.errors import DamagedError, RefusedError
from ledger.games import SYSTEMS, game_of
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.store.chain import BrokenChainError, Chain, ChainChecker, EventRow, State
from ledger.text import excerpt

Events = Iterator[tuple[EventRow, State]]
Outcome = Literal["new", "copied", "extended", "same", "older"]

_NEWER = "which this program does not know. Install a newer campaign-ledger."


class Imported(Value):
    listing: Listing
    outcome: Outcome
    entries_before: int = 0


def check_importable(archive: ArchiveReader) -> None:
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


def _known(archive: ArchiveReader, events: Events) -> Iterator[EventRow]:
    """Yield the rows, and refuse any event that this program does not know."""
    kinds = {kind.TOPIC: kind for kind in game_of(archive.header.system).events}
    for row, state in events:
        kind, shape = kinds.get(row.topic), state.get("class_version", 1)
        if kind is None or type(shape) is not int or not 1 <= shape <= kind.class_version:
            what = "an event of type" if kind is None else "a later shape of"
            raise RefusedError(
                f"Entry {row.entry} holds {what} {excerpt(row.topic, 80)}, {_NEWER}"
            ).at(archive.place)
        yield row


def store_events(
    ledger: Ledger, archive: ArchiveReader, events: Events, campaign: UUID, name: str | None
) -> Imported:
    """Store the events under `campaign`: the archive's own id, or a fresh one for a copy."""
    header, rows = archive.header, _known(archive, events)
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
