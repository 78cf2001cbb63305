"""The one answer that a page is drawn from. No section may grow with the cast or the log."""

from collections.abc import Callable, Sequence

from commands.web.access import SeatContext
from commands.web.page import choices, log, replay, results, table, waiting
from commands.web.page.context import PageContext
from projections.narration.lines import Json

# Each is a field of `Page`, in static/js/core/types.js.
_SECTIONS: dict[str, Callable[[PageContext], object]] = {
    "table": table.table,
    "waiting": waiting.waiting,
    "results": results.results,
    "provisional": results.provisional,
    "roles": choices.roles,
    "choices": choices.choices,
    "log": log.tail,
    "receipt": table.latest_receipt,
    "shown": replay.shown,
}


def page_data(context: SeatContext, named: Sequence[str], after: int) -> Json:
    with context.view.reading():
        page = PageContext(context, named, after)
        return {name: section(page) for name, section in _SECTIONS.items()}
