"""Why an entry came out as it did."""

from collections.abc import Iterable

from msgspec import to_builtins

from ledger.core.event import Event
from ledger.core.events.sessions import RoundBegan
from ledger.errors import RefusedError
from projections.disputes.objections import disputes_about
from projections.disputes.references import checked_reference, entries_of, entry_at
from projections.games import read_side_of
from projections.read_side import AnyReadSide
from projections.reports.log import entry_data, marks_of
from projections.seen import Logged
from projections.text.brief import briefly
from projections.text.lines import BLANK, Json, Line, Page, indented
from projections.text.narrator import short_voice
from projections.text.sums import sum_lines
from projections.view import View


@briefly()
def worked_lines(events: Iterable[Event], read_side: AnyReadSide) -> list[Line]:
    """Each sum in full, and whatever else happened as sentences between them."""
    lines: list[Line] = []
    for event in read_side.narrator.gather(events):
        sums = read_side.sums_of(event)
        for worked in sums:
            lines += sum_lines(worked)
        if sums:
            lines += indented(short_voice(read_side.narrator.afterword(event)))
        elif not isinstance(event, RoundBegan):
            lines += indented(read_side.narrator.short(event))
    return lines


def explained_data(logged: Logged) -> Json:
    sums_of = read_side_of(logged.system).sums_of
    sums = [worked for event in logged.entry.events for worked in sums_of(event)]
    return entry_data(logged) | {"sums": to_builtins(sums)}


def resolution_of(view: View, address: str) -> Logged:
    """The entry that resolved a Round."""
    if address.count(".") != 2:
        raise RefusedError(f"{address} is a whole Hand. Name one of its Rounds, as in {address}.1")
    for logged in entries_of(view, address):
        ended = any(
            isinstance(event, RoundBegan) and event.address != address
            for event in logged.entry.events
        )
        if ended and not logged.struck_by:
            return logged
    raise RefusedError(f"Round {address} has not been resolved. `replay {address}` shows it.")


def explain_page(view: View, typed: str) -> Page:
    reference = checked_reference(typed)
    with view.reading():
        logged = resolution_of(view, reference) if "." in reference else entry_at(view, reference)
        disputes = disputes_about(view, [str(logged.entry.number)])
    entry = logged.entry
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
