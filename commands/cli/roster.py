"""Adding Actors from a spreadsheet."""

from typing import Annotated

import typer

from commands.cli import options
from commands.cli.files import Check, record_script
from commands.files.roster_files import read_sheet
from commands.files.text_files import Encoding, read_bytes
from commands.support import terminal
from commands.support.wiring import chosen, open_ledger
from ledger.errors import MalformedError, RefusedError
from ledger.games import game_of
from ledger.roster.reader import Roster
from ledger.script import Script
from projections.disputes.roster_preview import MOST_TOLD, problems_of
from projections.view import View


def roster(
    file: options.File,
    check: Check = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="A column to leave out.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook to read.")
    ] = None,
    encoding: Encoding = None,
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
        listing = chosen(ledger, campaign)
        game = game_of(listing.system)
        read = Roster(rows, game.roster, ignore or ())
        for remark in read.remarks:
            terminal.remark(remark)
        try:
            if read.problems:
                raise read.problems[0]
            script = Script.of(read.lines)
            record_script(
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
