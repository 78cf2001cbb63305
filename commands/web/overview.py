"""The answers of /api/table and /api/choices, which are for programs. Pages use `page`."""

from commands.web.access import SeatContext
from commands.web.page.results import happenings_of, latest_with_results
from ledger.core.secrets import GM
from ledger.errors import ForbiddenError
from ledger.notation.lexer import check_storable
from projections.games import read_side_of
from projections.narration.brief import briefly
from projections.narration.lines import Json, Line
from projections.queries.status import status_data
from projections.view import View
from projections.visibility import LogEntry, TableView


def table_data(context: SeatContext) -> Json:
    view = context.view
    with view.reading():
        table_view, latest = view.table_view(), latest_with_results(view)
    provisional = view.presenter.provisional(table_view.table, view.viewer)
    return status_data(table_view) | {
        "last_standing": table_view.table.entry,
        "provisional": [_sentence(line) for line in (provisional.lines if provisional else ())],
        "results": _results(latest) if latest else None,
        "brief": _brief(view, table_view, latest),
    }


@briefly()
def _brief(view: View, table_view: TableView, latest: LogEntry | None) -> Json:
    """What the pages show, worded as on a terminal."""
    presenter, table, read_side = view.presenter, table_view.table, view.read_side
    events = read_side.narrator.gather(latest.entry.events if latest else ())
    return {
        "next": presenter.next_step(table),
        "provisional": list(map(_sentence, presenter.provisional_lines(table, view.viewer))),
        "happenings": happenings_of(events, read_side),
        "inactive_gear": list(map(_sentence, presenter.inactive_gear(table).lines)),
    }


def choices_data(context: SeatContext, name: str) -> Json:
    view = context.view
    table_view = view.table_view()
    actor = table_view.actor(check_storable(name))
    if view.viewer not in (GM, actor.player):
        raise ForbiddenError(f"{actor.name} is not yours. Ask about your own Actors.")
    heading = {"actor": actor.name, "entry": table_view.entry, "turn": table_view.turn}
    return heading | view.presenter.choices(actor, table_view.table)


def _sentence(line: Line) -> Json:
    return {"text": line.text, "style": line.style}


def _results(logged: LogEntry) -> Json:
    happenings = happenings_of(logged.entry.events, read_side_of(logged.system))
    return {"entry": logged.entry.number, "address": logged.address, "happenings": happenings}
