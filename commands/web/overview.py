"""What a page needs beyond the status: the latest results, and what an Actor may do."""

from collections.abc import Iterable

from msgspec import to_builtins

from commands.web.access import SeatContext
from ledger.core.event import Event
from ledger.core.secrets import GM
from ledger.errors import ForbiddenError
from ledger.notation.lexer import check_storable
from projections.games import read_side_of
from projections.read_side import AnyReadSide
from projections.reports.status import status_data
from projections.seen import LogFilter, Logged, Moment
from projections.text.brief import briefly
from projections.text.fields import event_data
from projections.text.lines import Json, Line
from projections.view import View

_LOOK_BACK = 500  # entries
_MOST_TRIED = 3  # the latest results may be secret


def table_data(context: SeatContext) -> Json:
    view = context.view
    with view.reading():
        moment, latest = view.moment(), _latest_with_results(view)
    provisional = view.presenter.provisional(moment.table, view.viewer)
    return status_data(moment) | {
        "last_standing": moment.table.entry,
        "provisional": [_sentence(line) for line in (provisional.lines if provisional else ())],
        "results": _results(latest) if latest else None,
        "brief": _brief(view, moment, latest),
    }


@briefly()
def _brief(view: View, moment: Moment, latest: Logged | None) -> Json:
    """What the pages show, worded as on a terminal."""
    presenter, table, read_side = view.presenter, moment.table, view.read_side
    events = read_side.narrator.gather(latest.entry.events if latest else ())
    return {
        "next": presenter.next_step(table),
        "provisional": list(map(_sentence, presenter.provisional_lines(table, view.viewer))),
        "happenings": _happenings(events, read_side),
        "inactive_gear": list(map(_sentence, presenter.inactive_gear(table).lines)),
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


def _latest_with_results(view: View) -> Logged | None:
    topics = [kind.TOPIC for kind in view.presenter.DECISIVE]
    wanted = LogFilter(types=topics, last=_MOST_TRIED, after=view.latest_entry() - _LOOK_BACK)
    for logged in reversed(list(view.log(wanted))):
        if _happenings(logged.entry.events, view.read_side):
            return logged
    return None


def _results(logged: Logged) -> Json:
    happenings = _happenings(logged.entry.events, read_side_of(logged.system))
    return {"entry": logged.entry.number, "address": logged.address, "happenings": happenings}


def _happenings(events: Iterable[Event], read_side: AnyReadSide) -> list[Json]:
    """Each event that is worth telling. Damage has no Phase of its own, and follows its blow."""
    happenings, phase = [], None
    for event in events:
        sums = read_side.sums_of(event)
        phase = sums[0].phase if sums else event_data(event).get("phase", phase)
        told = read_side.narrator.short(event)
        lines = [_sentence(line) for line in told if line.style not in ("quiet", "heading")]
        if lines:
            happenings.append({"phase": phase, "lines": lines, "sums": to_builtins(sums)})
    return happenings
