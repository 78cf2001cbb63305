"""What a page needs beyond the status: the latest results, and what an Actor may do."""

from msgspec import to_builtins

from commands.web.access import SeatContext
from ledger.core.secrets import GM
from ledger.errors import ForbiddenError
from ledger.notation.lexer import check_storable
from projections.games import read_side_of
from projections.reports.status import status_data
from projections.seen import LogFilter, Logged
from projections.text.fields import event_data
from projections.text.lines import Json, Line
from projections.view import View

_LOOK_BACK = 500  # entries
_MOST_TRIED = 3  # the latest results may be secret


def table_data(context: SeatContext) -> Json:
    view = context.view
    with view.reading():
        moment, results = view.moment(), _latest_results(view)
    provisional = view.presenter.provisional(moment.table, view.viewer)
    return status_data(moment) | {
        "last_standing": moment.table.entry,
        "provisional": [_sentence(line) for line in (provisional.lines if provisional else ())],
        "results": results,
    }


def choices_data(context: SeatContext, name: str) -> Json:
    view = context.view
    moment = view.moment()
    actor = moment.actor(check_storable(name))
    if view.viewer not in (GM, actor.player):
        raise ForbiddenError(f"{actor.name} is not yours. Ask about your own Actors.")
    heading = {"actor": actor.name, "entry": moment.entry, "turn": moment.turn}
    return heading | view.presenter.choices(actor, moment.table)


def _sentence(line: Line) -> Json:
    return {"text": line.text, "style": line.style}


def _latest_results(view: View) -> Json | None:
    topics = [kind.TOPIC for kind in view.presenter.DECISIVE]
    wanted = LogFilter(types=topics, last=_MOST_TRIED, after=view.latest_entry() - _LOOK_BACK)
    for logged in reversed(list(view.log(wanted))):
        if happenings := _happenings(logged):
            heading = {"entry": logged.entry.number, "address": logged.address}
            return heading | {"happenings": happenings}
    return None


def _happenings(logged: Logged) -> list[Json]:
    """Each event that is worth telling. Damage has no Phase of its own, and follows its blow."""
    read_side = read_side_of(logged.system)
    happenings, phase = [], None
    for event in logged.entry.events:
        sums = read_side.sums_of(event)
        phase = sums[0].phase if sums else event_data(event).get("phase", phase)
        told = read_side.narrator.short(event)
        lines = [_sentence(line) for line in told if line.style not in ("quiet", "heading")]
        if lines:
            happenings.append({"phase": phase, "lines": lines, "sums": to_builtins(sums)})
    return happenings
