"""What to tell the GM after a line: what happened, what it cost, and what comes next."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ledger.core.events.corrections import EntriesStruck
from ledger.core.events.sessions import SessionEnded
from ledger.core.secrets import ALL
from ledger.service import Recorded
from ledger.store.entries import Step
from ledger.text import counted
from projections.log_query import logged_where
from projections.reports.log import Logged, entry_data, numbered
from projections.reports.pools import PoolChange, change_lines, pool_changes
from projections.reports.status import closing_lines
from projections.text.lines import Json, Line, indented
from projections.view import View

_MOST_UNDONE = 10


def ends_session(step: Step) -> bool:
    return isinstance(step.entry.events[0], SessionEnded)


def _changes(view: View, step: Step) -> list[PoolChange]:
    return pool_changes(step.before.table, step.after.table, view.viewer)


def _undone(view: View, step: Step) -> list[Logged]:
    """The latest of the entries that an undo struck, and one more if there were more."""
    if not isinstance(undo := step.entry.events[0], EntriesStruck):
        return []
    with view.reading():
        where = "entry > %s AND entry < %s AND struck_by = %s ORDER BY entry DESC LIMIT %s"
        number = step.entry.number
        return logged_where(view, where, undo.to, number, number, _MOST_UNDONE + 1)


def step_lines(view: View, step: Step, *, recorded: bool = True) -> list[Line]:
    lines = view.read_side.narrator.story_of(step.entry.seen_by(view.viewer).events)
    undone = _undone(view, step) if recorded else []
    for logged in undone[:_MOST_UNDONE]:
        what = logged.entry.line.value or logged.story()[0].text
        lines.append(Line(what, lead=f"Undid {logged.entry.number}: "))
    if len(undone) > _MOST_UNDONE:
        lines.append(Line("...and earlier ones. `log --struck` shows them all.", "quiet"))
    lines += change_lines(_changes(view, step))
    if ends_session(step) and recorded:
        lines.append(Line("The receipt, for the players to keep:"))
    return numbered(lines, step.entry.number) + (
        # Flush left, so that it fits a line and can be copied whole.
        [Line(step.after.receipt, "notice")] if ends_session(step) and recorded else []
    )


def without_peeking(view: View, trial: Recorded) -> Recorded:
    """A run that records nothing ends, for its viewer, before it could turn up a real card."""
    if view.viewer == ALL or not trial.steps or trial.steps[0].before.entry == 0:
        return trial
    showing = view.presenter.SHOWING
    shown = takewhile(
        lambda s: not any(isinstance(e, showing) for e in s.entry.events), trial.steps
    )
    return replace(trial, steps=tuple(shown))


def report_lines(view: View, result: Recorded, *, recorded: bool = True) -> Iterator[Line]:
    for step in result.steps:
        yield from step_lines(view, step, recorded=recorded)
    if result.steps:
        yield from indented(closing_lines(view.seen(result.steps[-1].after)), " " * 6)
    if result.expectations:
        yield Line(f"{counted(result.expectations, 'expectation')} held.", "good")


def step_data(view: View, step: Step, *, recorded: bool = True) -> Json:
    data = entry_data(Logged.of(step, view.viewer))
    data["changes"] = [change.data() for change in _changes(view, step)]
    if recorded and (undone := _undone(view, step)):
        data["undid"] = [entry_data(logged) for logged in undone[:_MOST_UNDONE]]
    if recorded and ends_session(step):
        data["receipt"] = step.after.receipt
    return data


def _closing_data(view: View, result: Recorded) -> Json:
    data: Json = {"campaign": view.listing.title, "expectations": result.expectations}
    if result.steps:
        moment = view.seen(result.steps[-1].after)
        provisional = view.presenter.provisional(moment.table, view.viewer)
        data |= {"turn": moment.turn, "next": view.presenter.next_step(moment.table)}
        data["provisional"] = provisional.data if provisional else None
    return data


def line_report_data(view: View, result: Recorded) -> Json:
    """For one line. An `expect` has no entry."""
    entry = step_data(view, result.steps[0]) if result.steps else {"entry": None, "events": []}
    return entry | _closing_data(view, result)


def file_report_data(view: View, result: Recorded, *, recorded: bool = True) -> Json:
    entries = [step_data(view, step, recorded=recorded) for step in result.steps]
    return {"recorded": recorded, "entries": entries} | _closing_data(view, result)
