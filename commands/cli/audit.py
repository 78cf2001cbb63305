"""Receipts, verifying and rebuilding."""

from typing import Annotated

import typer

from commands.cli import options
from commands.support import terminal
from commands.support.wiring import viewing
from ledger.text import counted
from projections import runner
from projections.audit import verify as audit
from projections.audit.findings import Receipt
from projections.text.lines import Line, Page


def receipt(
    at: options.At = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """It is ENTRY:HASH, the same for every viewer, and gives away no secret.

    Example: ledger receipt
    """
    with viewing(campaign, viewer) as view:
        _, entry, last_hash = view.history.head(view.id)
        if at is not None:
            view.check_entry(at)
            entry, last_hash = at, view.entries([at])[0].hash
    if as_json:
        terminal.show_json({"receipt": f"{entry}:{last_hash}", "entry": entry, "hash": last_hash})
    else:
        print(f"{entry}:{last_hash}")


def verify(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="An archive, or - for standard input."),
    ] = None,
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="R", help="A receipt that the history must contain."),
    ] = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """It checks the hash chain, decides every entry again from its line, and compares the
    snapshots and projections with a full replay. A fault is named by its place, never by its
    values, so the answer is the same for every viewer. With a FILE it checks that archive's
    chain instead, redacted or not, and needs no database.

    Example: ledger verify
    """
    wanted = [Receipt.read(text) for text in receipts or ()]
    with terminal.progress("Verifying") as progress:
        if file is None:
            with viewing(campaign) as view:
                page = audit.verify(view.history, view.listing, wanted, progress).page()
        else:
            page = _verify_file(file, wanted, progress)
    terminal.show_page(page, as_json=as_json)
    if not page.data["ok"]:
        raise typer.Exit(1)


def _verify_file(file: str, receipts: list[Receipt], progress: runner.Progress) -> Page:
    from commands.support.archives import opened
    from projections.audit.archive import verify_archive

    with opened(file) as source:
        return verify_archive(source.stream, source.name, receipts, source.size, progress)


def rebuild(campaign: options.Campaign = None, as_json: options.AsJson = False) -> None:
    """Snapshots are made again too. If it is interrupted, the old ones stay in place.

    Example: ledger rebuild
    """
    with viewing(campaign) as view, terminal.progress("Rebuilding") as progress:
        rebuilt = runner.rebuild(view.history, view.id, progress)
    data = {"campaign": view.listing.title, "entries": rebuilt.entry, "events": rebuilt.version}
    text = f"Rebuilt {view.listing.title} from {counted(rebuilt.version, 'event')}."
    terminal.show_page(Page(data, [Line(text, "good")]), as_json=as_json)
