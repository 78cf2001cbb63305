"""The one answer that a page is drawn from. No section may grow with the cast or the log."""

from collections.abc import Callable, Sequence

from commands.web.access import SeatContext
from commands.web.page import choices, log, receipts, replay, results, table, waiting
from commands.web.page.reading import Reading
from projections.narration.lines import Json

# Each is a field of `Page`, in static/js/core/types.js.
_SECTIONS: dict[str, Callable[[Reading], object]] = {
    "table": table.table,
    "waiting": waiting.waiting,
    "results": results.results,
    "provisional": results.provisional,
    "roles": choices.roles,
    "choices": choices.choices,
    "log": log.tail,
    "receipt": receipts.latest_receipt,
    "shown": replay.shown,
}


def page_data(context: SeatContext, named: Sequence[str], after: int) -> Json:
    with context.view.reading():
        reading = Reading(context, named, after)
        return {name: section(reading) for name, section in _SECTIONS.items()}
