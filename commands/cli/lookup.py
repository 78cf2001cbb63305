"""Searching the log, and its statistics."""

from typing import Annotated

import typer

from commands.cli import options
from commands.support import terminal
from commands.support.wiring import viewing
from projections.reports import search as searching
from projections.reports.log import entry_data, log_lines
from projections.reports.stats import stats_data
from projections.reports.stats_lines import stats_lines
from projections.text.lines import Page

Session = Annotated[int | None, typer.Option(metavar="N", min=1, help="One session.")]


def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", show_default=False)],
    session: Session = None,
    struck: Annotated[bool, typer.Option("--struck", help="Undone entries too.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """It shows each entry whose notes, titles, reasons, names, items or cards hold the text,
    whatever its letter case or accents.

    Example: ledger search "the toll" --session 1
    """
    with viewing(campaign, viewer) as view, terminal.progress("Searching") as progress:
        text = " ".join(words)
        found = searching.search(view, text, session=session, struck=struck, progress=progress)
        if as_json:
            terminal.show_json_list(entry_data(x.logged) | {"matches": x.matches} for x in found)
        else:
            entries = (each.logged for each in found)
            terminal.show(log_lines(entries, addresses=view.presenter.HAS_ROUNDS))


def stats(
    session: Session = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """For each Actor and each session, from what the viewer may see. Undone entries and cards
    that were never turned up do not count.

    Example: ledger stats --session 1
    """
    with viewing(campaign, viewer) as view, terminal.progress("Counting") as progress:
        data = stats_data(view, session, progress)
    terminal.show_page(Page(data, stats_lines(data)), as_json=as_json)
