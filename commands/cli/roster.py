"""Adding Actors from a spreadsheet."""

from typing import Annotated

import typer

from commands.cli import options
from commands.cli.files import Check, File, record_script
from commands.support.text_files import Encoding, read_text
from commands.support.wiring import chosen, open_ledger
from ledger.games import game_of
from ledger.notation.roster import roster_lines
from ledger.script import Script


def roster(
    file: File,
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
        lines = roster_lines(text, name, game_of(listing.system).roster, ignore or ())
        script = Script.of(lines)
        record_script(ledger, script, listing, viewer=viewer, as_json=as_json, key=key, check=check)
