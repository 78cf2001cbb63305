"""The `explain` command: the sums behind an entry's results."""

from collections.abc import Iterable

from msgspec import to_builtins

from ledger.core.event import Event
from ledger.core.events.sessions import RoundBegan
from projections.disputes.references import checked_reference, entry_at, results_at
from projections.disputes.verdicts import disputes_about
from projections.games import read_side_of
from projections.narration.lines import BLANK, Json, Line, Page, indented
from projections.narration.narrator import log_lines
from projections.narration.sums import sum_lines
from projections.queries.log import entry_data, marks_of
from projections.queries.read_side import AnyReadSide
from projections.view import View
from projections.visibility import LogEntry


def worked_lines(events: Iterable[Event], read_side: AnyReadSide) -> list[Line]:
    """Return each sum in full, with the other events as sentences between them."""
    lines: list[Line] = []
    for event in read_side.narrator.gather(events):
        sums = read_side.sums_of(event)
        for worked in sums:
            lines += sum_lines(worked)
        if sums:
            lines += indented(log_lines(read_side.narrator.afterword(event)))
        elif not isinstance(event, RoundBegan):
            lines += indented(read_side.narrator.lines(event))
    return lines


def explained_data(logged: LogEntry) -> Json:
    sums_of = read_side_of(logged.system).sums_of
    sums = [worked for event in logged.entry.events for worked in sums_of(event)]
    return entry_data(logged) | {"sums": to_builtins(sums)}


def explain_page(view: View, typed: str) -> Page:
    reference = checked_reference(typed)
    with view.reading():
        if "." not in reference:
            return _entry_page(view, entry_at(view, reference))
        pages = [_entry_page(view, logged) for logged in results_at(view, reference)]
    if view.presenter.ROUND_AT_ONCE:
        return pages[0]
    lines = [line for page in pages for line in (BLANK, *page.lines)]
    return Page({"address": reference, "entries": [page.data for page in pages]}, lines[1:])


def _entry_page(view: View, logged: LogEntry) -> Page:
    entry, disputes = logged.entry, disputes_about(view, [str(logged.entry.number)])
    place = f", in {logged.address}" if logged.address else ""
    typed = f": {entry.line.value}" if entry.line.value else ""
    lines = [Line(f"Entry {entry.number}{place}{typed}", "heading")]
    lines += [
        *marks_of(logged),
        BLANK,
        *(worked_lines(entry.events, view.read_side) or logged.brief_story()),
    ]
    lines += [line for dispute in disputes for line in (BLANK, *dispute.lines())]
    return Page(explained_data(logged) | {"disputes": [each.data() for each in disputes]}, lines)
