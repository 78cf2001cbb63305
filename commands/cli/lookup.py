"""Looking things up: words, subjects, sessions and statistics."""

from typing import Annotated

import typer

from commands import terminal
from commands.cli import options
from commands.current_campaign import open_view
from projections.narration.lines import Page
from projections.queries import search as searching
from projections.queries.about import subject_data, subject_lines, subject_report
from projections.queries.log import log_lines
from projections.queries.sessions import sessions_of, sessions_page
from projections.queries.stats import stats_data, stats_lines


def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", show_default=False)],
    session: options.Session = None,
    struck: Annotated[bool, typer.Option("--struck", help="Undone entries too.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Find words in notes, names and cards.

    It shows each entry whose notes, descriptions, titles, reasons and names hold all of the
    words, in any order, and whatever their letter case or accents.

    Example: ledger search "the toll" --session 1
    """
    with open_view(campaign, viewer) as view, terminal.progress("Searching") as progress:
        text = " ".join(words)
        found = searching.search(view, text, session=session, struck=struck, progress=progress)
        if as_json:
            terminal.show_json_list(map(searching.found_data, found))
        else:
            entries = (each.logged for each in found)
            terminal.show(log_lines(entries, addresses=view.has_rounds()))


def about(
    words: Annotated[list[str], typer.Argument(metavar="NAME", show_default=False)],
    at: options.At = None,
    whole: Annotated[bool, typer.Option("--all", help="The whole story, however long.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show all that is known of someone or something.

    NAME is an Actor, a group, an item, a card, a condition, a counter, a clock or a place. It
    may have been retired, renamed or lost.

    Example: ledger about Mira
    """
    with open_view(campaign, viewer) as view:
        report = subject_report(view, " ".join(words), at)
    if as_json:
        terminal.show_json(subject_data(report))
    else:
        terminal.show(subject_lines(report, whole=whole))


def sessions(
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """List the sessions, with dates and players.

    Each has its number, title, date, the players who took part, and its receipt.

    Example: ledger sessions
    """
    with open_view(campaign, viewer) as view, terminal.progress("Reading") as progress:
        page = sessions_page(sessions_of(view, progress))
    terminal.show_page(page, as_json=as_json)


def stats(
    session: options.Session = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show success rates, bids, damage and dice.

    For each Actor and each session, from what the viewer may see. Undone entries and cards
    that were never turned up do not count.

    Example: ledger stats --session 1
    """
    with open_view(campaign, viewer) as view, terminal.progress("Counting") as progress:
        data = stats_data(view, session, progress)
    terminal.show_page(Page(data, stats_lines(data)), as_json=as_json)
