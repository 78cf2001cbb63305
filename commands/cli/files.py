"""Recording a file of lines, all or nothing."""

from contextlib import nullcontext
from functools import cache
from typing import Annotated
from uuid import UUID

import typer
from msgspec.structs import replace

from commands.cli import options
from commands.files.text_files import Encoding, read_text
from commands.support import terminal
from commands.support.file_report import FileReport, Form, spool
from commands.support.recording import reporting
from commands.support.wiring import check_can_make_current, chosen, make_current, open_ledger
from ledger.core.secrets import ALL, RESERVED_NAMES
from ledger.errors import MalformedError
from ledger.notation.files import source_lines
from ledger.script import Script
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.text import counted
from projections.narration.lines import Line
from projections.view import View

Check = Annotated[bool, typer.Option("--check", help="Show the result, and record nothing.")]


def record_script(
    ledger: Ledger,
    script: Script,
    listing: Listing | None,
    *,
    viewer: str,
    as_json: bool,
    key: str | None,
    check: bool,
    quiet: bool = False,
) -> None:
    known = listing and View(ledger, listing, viewer)
    if known is None and viewer.lower() not in RESERVED_NAMES:
        raise MalformedError("A new campaign has no players yet. Use --as gm, public or all.")
    if creates := listing is None and not check:
        check_can_make_current()

    def listing_of(campaign: UUID) -> Listing:
        return listing or Listing(campaign, script.title or "", script.system)

    @cache
    def view_of(campaign: UUID) -> View:
        return known or View(ledger, listing_of(campaign), viewer)

    form: Form = "json" if as_json else "summary" if quiet else "lines"
    with spool() as held:
        report = FileReport(held, view_of, form, recorded=not check)
        with terminal.progress("Recording") as progress:
            result = ledger.run_script(
                script,
                listing.id if listing else None,
                key=key,
                check=check,
                as_all=viewer.lower() == ALL,
                progress=progress,
                watcher=report,
            )
        listing = listing_of(result.campaign)
        with nullcontext() if check else reporting(ledger, listing, result, back_up_at_once=True):
            if creates:
                make_current(result.campaign)
            view = view_of(result.campaign)
            if as_json:
                data = report.data(view, result)
                terminal.show_json_with_list(data, "entries", report.entries_told(view))
            else:
                terminal.show(report.lines(view, result.expectations))
                summary = _summary(report, view, script, check=check)
                terminal.show([Line(summary + _unchecked(result.withheld), "heading")])


def _summary(report: FileReport, view: View, script: Script, *, check: bool) -> str:
    count = counted(report.entries, "entry", "entries")
    summary = f"Recorded {count} in {view.listing.title}"
    summary += ", which is now the current campaign." if script.title else "."
    if check:
        summary = f"This would record {count}. Nothing was recorded."
    return summary


def _unchecked(lines: int) -> str:
    if not lines:
        return ""
    stop = " The check stops at a line that could show a player's face-down card."
    if lines == 1:
        return f"{stop} Add --as all to see it."
    return f"{stop} The file goes on after it, so record it in two parts, or add --as all."


def run(
    file: options.File,
    check: Check = False,
    name: Annotated[
        str | None, typer.Option(help="Another name for the campaign that the file creates.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print the summary alone.")] = False,
    encoding: Encoding = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
) -> None:
    """Record a file of lines, all or nothing.

    A file whose first line is `campaign NAME GAME` creates that campaign.

    Example: ledger run examples/duel.ledger
    """
    script = Script.of(source_lines(*read_text(file, encoding)))
    if name is not None and script.title is None:
        raise MalformedError("--name is for a file that creates a campaign. Use --campaign.")
    if name is not None:
        script = replace(script, title=checked_title(name))
    with open_ledger() as ledger:
        listing = None if script.title else chosen(ledger, campaign)
        record_script(
            ledger,
            script,
            listing,
            viewer=viewer,
            as_json=as_json,
            key=key,
            check=check,
            quiet=quiet,
        )
