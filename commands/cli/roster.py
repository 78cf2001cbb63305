"""Adding Actors from a spreadsheet."""

from typing import Annotated

import typer

from commands.cli import options
from commands.cli.files import Check, record_script
from commands.support import terminal
from commands.support.text_files import Encoding, read_text
from commands.support.wiring import chosen, open_ledger
from ledger.errors import MalformedError, RefusedError
from ledger.games import game_of
from ledger.notation.roster import Roster
from ledger.script import Script
from projections.roster_trial import problems_of
from projections.view import View


def roster(
    file: options.File,
    check: Check = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="A column to leave out.")
    ] = None,
    encoding: Encoding = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
    key: options.Key = None,
) -> None:
    """It needs a header row with a column called Name. All rows are added, or none.

    Example: ledger roster examples/no-dice-roster.csv --check
    """
    text, name = read_text(file, encoding)
    with open_ledger() as ledger:
        listing = chosen(ledger, campaign)
        game = game_of(listing.system)
        sheet = Roster(text, name, game.roster, ignore or ())
        for remark in sheet.remarks:
            terminal.remark(remark)
        try:
            if sheet.problems:
                raise sheet.problems[0]
            script = Script.of(sheet.lines)
            record_script(
                ledger, script, listing, viewer=viewer, as_json=as_json, key=key, check=check
            )
        except (MalformedError, RefusedError) as first:
            if first.place is None:
                raise
            found = problems_of(sheet, game, View(ledger, listing).moment())
            if len(found) < 2:
                raise
            for problem in found:
                terminal.complain(str(problem))
            raise type(first)(f"That is {len(found):,} problems. Nothing was recorded.") from None
