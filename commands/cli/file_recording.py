"""The commands that record a file, all or nothing: `run` and `roster`."""

from contextlib import nullcontext
from typing import Annotated

import typer
from msgspec.structs import replace

from commands import terminal
from commands.after_change import reporting
from commands.cli import options
from commands.current_campaign import (
    check_can_make_current,
    chosen_campaign,
    make_current,
    open_ledger,
)
from commands.files.input import read_bytes, read_text
from commands.files.roster_files import read_sheet
from ledger.core.secrets import ALL, RESERVED_NAMES
from ledger.errors import MalformedError, RefusedError
from ledger.games import game_of
from ledger.notation.files import SourceLines
from ledger.roster.reader import Roster
from ledger.script import Script
from ledger.service import Ledger, Recorded
from ledger.store.catalog import Listing, checked_title
from ledger.text import counted
from projections.disputes.roster_preview import MOST_TOLD, problems_of
from projections.narration.lines import Line
from projections.queries.entry_report import file_report_data, report_lines
from projections.undoing import line_taking_back
from projections.view import View

Check = Annotated[bool, typer.Option("--check", help="Show the result, and record nothing.")]


def _record_script(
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
    """Record a script in the campaign, or in the one that it creates, and print what it did."""
    view = listing and View(ledger, listing, viewer)  # refuses an unknown viewer
    if view is None and viewer.lower() not in RESERVED_NAMES:
        raise MalformedError("A new campaign has no players yet. Use --as gm, public or all.")
    if creates := listing is None and not check:
        check_can_make_current()
    with terminal.progress("Recording") as progress:
        result = ledger.run_script(
            script,
            listing.id if listing else None,
            key=key,
            check=check,
            as_all=viewer.lower() == ALL,
            progress=progress,
        )
    listing = listing or Listing(result.campaign, script.title or "", script.system)
    with nullcontext() if check else reporting(ledger, listing, result, back_up_at_once=True):
        if creates:
            make_current(result.campaign)
        view = view or View(ledger, listing, viewer)
        if as_json:
            data = file_report_data(view, view.result(result), recorded=not check)
            terminal.show_json(data | {"withheld": result.withheld})
            return
        if not quiet:
            terminal.show(report_lines(view, view.result(result), recorded=not check))
        summary = _summary(result, view, script, check=check)
        terminal.show([Line(summary + _withheld_notice(result.withheld), "heading")])
        if not (check or result.repeated) and (line := line_taking_back(result)):
            terminal.show([Line(f"To take it all back: {line}", "quiet")])


def _summary(result: Recorded, view: View, script: Script, *, check: bool) -> str:
    count = counted(len(result.steps), "entry", "entries")
    if check:
        return f"This would record {count}. Nothing was recorded."
    ending = ", which is now the current campaign" if script.title else ""
    return f"Recorded {count} in {view.listing.title}{ending}."


def _withheld_notice(lines: int) -> str:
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
    encoding: options.Encoding = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
) -> None:
    """Record a file of lines, all or nothing.

    A file whose first line is `campaign NAME GAME` creates that campaign.

    Example: ledger run examples/duel.ledger
    """
    script = Script.of(SourceLines(*read_text(file, encoding)))
    if name is not None and script.title is None:
        raise MalformedError("--name is for a file that creates a campaign. Use --campaign.")
    if name is not None:
        script = replace(script, title=checked_title(name))
    with open_ledger() as ledger:
        listing = None if script.title else chosen_campaign(ledger, campaign)
        _record_script(
            ledger,
            script,
            listing,
            viewer=viewer,
            as_json=as_json,
            key=key,
            check=check,
            quiet=quiet,
        )


def roster(
    file: options.File,
    check: Check = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="A column to leave out.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook to read.")
    ] = None,
    encoding: options.Encoding = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
) -> None:
    """Add Actors from a workbook, a CSV or a TSV.

    FILE is an .xlsx, .ods, CSV or TSV whose header row has a column called Name. All rows are
    added, or none.

    Example: ledger roster examples/no-dice-roster.csv --check
    """
    rows = read_sheet(*read_bytes(file), encoding, sheet)
    with open_ledger() as ledger:
        listing = chosen_campaign(ledger, campaign)
        game = game_of(listing.system)
        read = Roster(rows, game.roster, ignore or ())
        for remark in read.remarks:
            terminal.remark(remark)
        try:
            if read.problems:
                raise read.problems[0]
            script = Script.of(read.lines)
            _record_script(
                ledger, script, listing, viewer=viewer, as_json=as_json, key=key, check=check
            )
        except (MalformedError, RefusedError) as first:
            if first.place is None:
                raise
            found = problems_of(read, game, View(ledger, listing).table_view())
            if len(found) < 2:
                raise
            for problem in found[:MOST_TOLD]:
                terminal.complain(str(problem))
            count = f"That is {len(found):,} problems"
            if len(found) > MOST_TOLD:
                count = f"Those are the first {MOST_TOLD} of {len(found):,} problems"
            raise type(first)(f"{count}. Nothing was recorded.") from None
