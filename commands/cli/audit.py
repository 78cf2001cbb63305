"""Receipts, verifying and rebuilding."""

from typing import Annotated

import typer

from commands import terminal
from commands.after_change import after_commit
from commands.cli import options
from commands.current_campaign import chosen_campaign, open_ledger, open_view
from commands.files.input import opened, read_text
from ledger.text import counted
from projections.audit.archive import verify_archive
from projections.audit.findings import Receipt
from projections.audit.rebuild import rebuild as rebuild_copies
from projections.audit.verify import verify as verify_campaign
from projections.narration.lines import Line, Page


def receipt(
    at: options.At = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Print the receipt that pins the history so far.

    It is ENTRY:HASH, the same for every viewer, and gives away no secret.

    Example: ledger receipt
    """
    with open_view(campaign, viewer) as view:
        found = Receipt.read(text := view.receipt(at))
    if as_json:
        terminal.show_json(found.data())
    else:
        print(text)


def verify(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="An archive, or - for standard input."),
    ] = None,
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="R", help="A receipt that the history must contain."),
    ] = None,
    saved: Annotated[
        str | None,
        typer.Option("--receipts", metavar="FILE", help="Those that a player's page has saved."),
    ] = None,
    encoding: options.Encoding = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Check that nothing has been altered.

    It checks the hash chain, decides every entry again from its line, and compares the
    snapshots and projections with a full replay. A fault is named by its place, never by its
    values, so the answer is the same for every viewer. With a FILE it checks that archive's
    chain instead, redacted or not, and needs no database.

    Example: ledger verify
    """
    wanted = [Receipt.read(text) for text in receipts or ()]
    if saved is not None:
        wanted += Receipt.read_all(*read_text(saved, encoding))
    with terminal.progress("Verifying") as progress:
        if file is None:
            with open_ledger() as ledger:
                listing = chosen_campaign(ledger, campaign)
                page = verify_campaign(ledger, listing, wanted, progress).page()
        else:
            with opened(file) as source:
                page = verify_archive(source.stream, source.name, wanted, source.size, progress)
    terminal.show_page(page, as_json=as_json)
    if not page.data["ok"]:
        raise typer.Exit(1)


def rebuild(campaign: options.Campaign = None, as_json: options.AsJson = False) -> None:
    """Rebuild the projections from the events.

    Snapshots are made again too. If it is interrupted, the old ones stay in place.

    Example: ledger rebuild
    """
    with open_ledger() as ledger, terminal.progress("Rebuilding") as progress:
        listing = chosen_campaign(ledger, campaign)
        rebuilt = rebuild_copies(ledger, listing, progress)
    data = {"campaign": listing.title, "entries": rebuilt.entry, "events": rebuilt.version}
    text = f"Rebuilt {listing.title} from {counted(rebuilt.version, 'event')}."
    with after_commit():
        terminal.show_page(Page(data, [Line(text, "good")]), as_json=as_json)
