"""Exporting a campaign, and importing an archive."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from commands import terminal
from commands.after_change import after_commit, back_up_after_change
from commands.cli import options
from commands.current_campaign import (
    check_can_make_current,
    chosen_campaign,
    make_current,
    open_ledger,
)
from commands.files import output
from commands.files.folders import Changes, write_folder
from commands.files.input import opened
from commands.files.manifest import Contents
from ledger.archive.reader import ArchiveReader
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.errors import MalformedError
from ledger.text import join_words
from projections.audit.importing import Imported, describe_import, restore
from projections.exports.formats import NAMES, Format, format_for
from projections.narration.lines import Json, Line, Page
from projections.view import View


def _inside_json(data: Json, chunks: Iterable[str]) -> Iterator[str]:
    """Yield the JSON answer with the text as its `content`, never holding all of the text."""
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
    session: options.Session = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file or folder, in place of standard output."
        ),
    ] = None,
    campaign: options.Campaign = None,
    viewer: Annotated[str | None, options.VIEWER] = None,
    as_json: options.AsJson = False,
) -> None:
    """Write a chronicle, vault, handouts, archive or table.

    An archive (.jsonl) and the notation (.ledger) are backups: they hold every secret unless
    --as says otherwise, and with --session they run from the beginning to that session's end.
    Markdown (.md), .html and .csv hold what is public unless --as says otherwise.

    Two formats are folders. A vault is linked pages for Obsidian, public unless --as says
    otherwise; exporting again updates it, and keeps your own notes and edits. Handouts are one
    page for each player, with that player's secrets.

    Example: ledger export --session 2 -o session-2.html
    """
    file = None if file is None or output.is_standard_output(file) else file
    chosen = format_for(format_name, file)
    if chosen.is_folder and not file:
        raise MalformedError(
            f"This format is a folder of files. Name one: ledger export --format {chosen.name} "
            f"-o {chosen.name}"
        )
    with open_ledger() as ledger, terminal.progress("Exporting") as progress:
        viewer = chosen.viewer if viewer is None else viewer
        view = View(ledger, chosen_campaign(ledger, campaign), viewer)
        view.extent(session)  # refuses an unknown one, before anything is written
        title = view.listing.title
        data: Json = {
            "campaign": title,
            "format": chosen.name,
            "viewer": view.viewer,
            "session": session,
        }
        if file is None:
            chunks = chosen.chunks(view, session, progress)
            if chosen.name == "archive" and not as_json and not sys.stdout.isatty():
                chunks = map(output.ascii_json, chunks)
            output.write_standard_output(_inside_json(data, chunks) if as_json else chunks)
            return
        data["file"] = file
        lines = [_written_line(chosen, view, session, file)]
        if chosen.is_folder:
            files = chosen.files(view, session, progress)
            contents = Contents(str(view.id), chosen.name, view.viewer, session)
            data["pages"] = asdict(changes := write_folder(file, files, contents))
            lines += _folder_lines(chosen, view, changes)
        else:
            chunks = chosen.chunks(view, session, progress)
            output.write_file(file, chunks, private=view.viewer != PUBLIC)
    with after_commit():
        terminal.show_page(Page(data, lines), as_json=as_json)


def _written_line(chosen: Format, view: View, session: int | None, path: str) -> Line:
    title = view.listing.title
    what = title if session is None else f"{title}, session {session},"
    whose = f"for the viewer {view.viewer}"
    if view.viewer == ALL:
        whose = "one for each player" if chosen.name == "handouts" else "with every secret"
    return Line(f"Wrote {what} to {path} ({chosen.name}, {whose}).", "good")


def _folder_lines(chosen: Format, view: View, changes: Changes) -> Iterator[Line]:
    counts = (f"{len(paths):,} {fate}" for fate, paths in asdict(changes).items() if paths)
    yield Line(f"Pages: {join_words(counts)}.")
    if changes.kept:
        kept = "You wrote or edited these, so they are not updated. Rename one to get a new page:"
        yield Line(kept, "notice")
        yield from (Line(path, lead="  ") for path in changes.kept)
    if chosen.name == "handouts" and view.viewer not in (PUBLIC, GM):
        warning = (
            "A handout holds its player's secrets, and can hold their face-down cards. "
            "Send each to its player alone, without reading it."
        )
        yield Line(warning, "notice")


def import_archive(
    file: options.File,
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
    """Restore a campaign from an archive.

    The entries, their times and the receipt stay the same. Of a longer copy of a campaign
    that is here, only the new entries are added. A cut, altered, redacted or diverged archive is
    refused whole.

    Example: ledger import salt-road.jsonl
    """
    with opened(file) as source:
        archive = ArchiveReader(source.stream, source.name)
        with open_ledger() as ledger:
            check_can_make_current()
            with terminal.progress("Importing") as progress:
                imported = restore(ledger, archive, name, source.size, progress)
            with after_commit():
                make_current(imported.listing.id)
                page = _import_page(View(ledger, imported.listing), imported, archive.chain.entry)
                terminal.show_page(page, as_json=as_json)
            back_up_after_change(ledger, imported.listing.id, at_once=True)


def _import_page(view: View, imported: Imported, in_archive: int) -> Page:
    entries, receipt = view.latest_entry(), view.receipt()
    data = {
        "campaign": imported.listing.title,
        "id": str(imported.listing.id),
        "outcome": imported.outcome,
        "added": entries - imported.entries_before,
        "entry": entries,
        "receipt": receipt,
    }
    lines = [Line(describe_import(imported, entries, in_archive), "good")]
    lines.append(Line("It is now the current campaign."))
    return Page(data, lines)
