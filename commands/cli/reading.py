"""The commands that read a campaign: its table, its log, and what can be looked up in it."""

from typing import Annotated

import typer
from msgspec.structs import replace

from commands import terminal
from commands.cli import options
from commands.current_campaign import chosen_campaign, open_ledger, open_view
from ledger.notation.lexer import line_from_arguments
from projections.disputes.what_if import odds_page
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import BLANK, Line, Page
from projections.queries import search as searching
from projections.queries.about import subject_data, subject_lines, subject_report
from projections.queries.log import entry_data, log_lines
from projections.queries.pool_history import pool_history
from projections.queries.pools import legend
from projections.queries.prepared import prepared_notes, prepared_page
from projections.queries.sessions import sessions_of, sessions_page
from projections.queries.stats import stats_data, stats_lines
from projections.queries.status import sheet_lines, status_data, status_lines
from projections.queries.subjects import Sheet, Sheets, sheets_called
from projections.requests import Requests
from projections.view import View
from projections.visibility import LogFilter

Struck = Annotated[bool, typer.Option("--struck", help="Undone entries too.")]


def status(
    at: options.At = None,
    everyone: Annotated[bool, typer.Option("--all", help="Every Actor in full.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show the table: pools, Active Cards and the Round.

    Example: ledger status --as public
    """
    with open_ledger() as ledger:
        view = View(ledger, chosen_campaign(ledger, campaign), viewer)
        table_view = view.status_view(at)
        reminder = Requests(ledger, view).reminder() if at is None else []
    if as_json:
        terminal.show_json(status_data(table_view))
    else:
        terminal.show([*status_lines(table_view, everyone=everyone), *reminder])


def sheet(
    actor: Annotated[str, typer.Argument(metavar="ACTOR")],
    at: options.At = None,
    history: Annotated[
        bool, typer.Option("--history", help="Account for every point gained or lost.")
    ] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show one Actor's sheet.

    A group's name shows each of its members. An Actor that has retired shows its last sheet.

    Example: ledger sheet Mira --history
    """
    with open_view(campaign, viewer) as view:
        found = sheets_called(view, actor, at)
        pages = [_sheet_page(view, each, history=history) for each in found.sheets]
        key = legend(view.presenter.PLACES)
        page = _group_page(found, pages, key) if found.group else pages[0]
    terminal.show_page(page, as_json=as_json)


def _sheet_page(view: View, sheet: Sheet, *, history: bool) -> Page:
    table_view, actor = sheet.table_view, sheet.actor
    data, lines = sheet.data(), [*sheet.remarks(), *sheet_lines(table_view, actor)]
    if history:
        with terminal.progress("Reading") as progress:
            past = pool_history(view, actor, table_view.table.entry, progress)
        data["history"] = past.data
        lines += [BLANK, Line("History", "heading"), *past.lines]
    return Page(data, lines)


def _group_page(found: Sheets, sheets: list[Page], key: Line) -> Page:
    """Join the sheets one under another, with the key to their bars just once."""
    lines: list[Line] = []
    for each in sheets:
        lines += [line for line in each.lines if line not in (BLANK, key)] + [BLANK]
    has_bars = any(key in each.lines for each in sheets)
    data = found.data([each.data for each in sheets])
    return Page(data, [*lines, key] if has_bars else lines[:-1])


def cards(
    at: options.At = None,
    definitions: Annotated[
        bool, typer.Option("--all", help="The cards that can be played, and the house rules.")
    ] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show the Active Cards.

    Example: ledger cards --all
    """
    with open_view(campaign, viewer) as view:
        page = view.presenter.cards(view.table_view(at).table, definitions=definitions)
    terminal.show_page(page, as_json=as_json)


def odds(
    words: Annotated[
        list[str], typer.Argument(metavar="LINE...", help="The line that would make the roll.")
    ],
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show the exact chances of a 2d6 roll, before it.

    It takes a check, oppose, attack, cast or recover line, and records nothing.

    Example: ledger odds attack Sasha sword vs Guard1 agility
    """
    with open_view(campaign, viewer) as view:
        is_whole = len(words) == 1 and not view.table_view().table.named(words[0])
        line = words[0] if is_whole else line_from_arguments(words)
        terminal.show_page(odds_page(view, line), as_json=as_json)


def log(
    session: options.Session = None,
    actor: Annotated[
        str | None, typer.Option(metavar="NAME", help="Entries that concern one Actor.")
    ] = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="Entries with such an event, as in damage."),
    ] = None,
    last: Annotated[
        int | None, typer.Option("--last", "-n", metavar="N", min=0, help="The last N that match.")
    ] = None,
    struck: Struck = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show the session log.

    Each entry has its number, and in a Hand or a combat the address of its Round.

    Example: ledger log --actor Mira --last 10
    """
    with open_view(campaign, viewer) as view:
        wanted = LogFilter(session, actor, types or (), last, struck)
        if as_json:
            terminal.show_json_list(map(entry_data, view.log(wanted)))
        else:
            entries = view.log(replace(wanted, keep=lambda logged: not logged.is_passed_over))
            terminal.show(log_lines(entries, addresses=view.has_rounds()))


def recap(
    session: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="This session, if not the latest.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Leave nothing out to save room.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "public",
    as_json: options.AsJson = False,
) -> None:
    """Tell a session in about a page, for the players.

    It is for sending to the players, so it holds no secret unless --as names a viewer.

    Example: ledger recap --session 2 --as Ana
    """
    with open_view(campaign, viewer) as view:
        told = recap_of(view, session, whole=full)
    terminal.show_page(recap_page(told), as_json=as_json)
    if told.left_out and not as_json:
        terminal.remark("With --full, nothing is left out.")


def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", show_default=False)],
    session: options.Session = None,
    struck: Struck = False,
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


def prepared(
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """List the GM's secret notes that are not yet shown.

    `show note ENTRY` opens one to the players.

    Example: ledger prepared
    """
    with open_view(campaign, viewer) as view:
        page = prepared_page(prepared_notes(view))
    terminal.show_page(page, as_json=as_json)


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
