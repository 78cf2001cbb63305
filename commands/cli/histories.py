"""Exporting a campaign, and importing an archive."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from commands.cli import options
from commands.support import output, terminal
from commands.support.archives import opened
from commands.support.wiring import make_current, open_ledger, viewing
from ledger.archive.importer import Imported
from ledger.archive.reader import ArchiveReader
from ledger.core.secrets import ALL, PUBLIC
from ledger.text import counted
from projections.exports.formats import NAMES, format_for
from projections.text.lines import Json, Line, Page
from projections.view import View


def _inside_json(data: Json, chunks: Iterable[str]) -> Iterator[str]:
    """The text as one more member of the answer, without ever holding all of it."""
    yield json.dumps(data)[:-1] + ', "content": "'
    yield from (json.dumps(chunk)[1:-1] for chunk in chunks)
    yield '"}\n'


def export(
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="|".join(NAMES),
            help="If not that of FILE's extension.",
            autocompletion=lambda: NAMES,
        ),
    ] = None,
    session: Annotated[int | None, typer.Option(metavar="N", min=1, help="One session.")] = None,
    file: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="A file, in place of standard output."),
    ] = None,
    campaign: options.Campaign = None,
    viewer: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="VIEWER",
            help="Write what gm, public, all or a player sees.",
            autocompletion=options.viewers,
        ),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """An archive (.jsonl) and the notation (.ledger) are backups: they hold every secret unless
    --as says otherwise, and with --session they run from the beginning to that session's end.
    Markdown (.md), .html and .csv hold what is public unless --as says otherwise.

    Example: ledger export --session 2 -o session-2.html
    """
    file = None if file is None or output.is_standard_output(file) else file
    chosen = format_for(format_name, file)
    with (
        viewing(campaign, chosen.viewer if viewer is None else viewer) as view,
        terminal.progress("Exporting") as progress,
    ):
        view.extent(session)  # refuses an unknown one
        title, chunks = view.listing.title, chosen.chunks(view, session, progress)
        data = {"campaign": title, "format": chosen.name, "viewer": view.viewer, "session": session}
        if file is None:
            output.write_standard_output(_inside_json(data, chunks) if as_json else chunks)
            return
        output.write_file(file, chunks, private=view.viewer != PUBLIC)
    what = title if session is None else f"{title}, session {session},"
    whose = "with every secret" if view.viewer == ALL else f"for the viewer {view.viewer}"
    told = Line(f"Wrote {what} to {file} ({chosen.name}, {whose}).", "good")
    terminal.show_page(Page(data | {"file": file}, [told]), as_json=as_json)


def _told(imported: Imported, entries: int, in_archive: int) -> str:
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


def import_archive(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A path, or - for standard input.")],
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NAME",
            help="Another name. If the campaign is already here, this makes a separate copy.",
        ),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """The entries, their times and the receipt stay the same. Of a longer copy of a campaign
    that is here, only the new entries are added. A cut, altered, redacted or diverged archive is
    refused whole.

    Example: ledger import salt-road.jsonl
    """
    from projections.imports.restore import restore

    with opened(file) as source:
        archive = ArchiveReader(source.stream, source.name)
        with open_ledger() as ledger, terminal.progress("Importing") as progress:
            imported = restore(ledger, archive, name, source.size, progress)
            view = View(ledger, imported.listing)
            entries, receipt = view.latest_entry(), view.receipt()
    make_current(imported.listing.id)
    data = {
        "campaign": imported.listing.title,
        "id": str(imported.listing.id),
        "outcome": imported.outcome,
        "added": entries - imported.entries_before,
        "entry": entries,
        "receipt": receipt,
    }
    lines = [Line(_told(imported, entries, archive.chain.entry), "good")]
    lines.append(Line("It is now the current campaign."))
    terminal.show_page(Page(data, lines), as_json=as_json)
