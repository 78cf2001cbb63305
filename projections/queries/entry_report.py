"""The answer to a recorded line: what happened, what it cost, and what comes next."""

from collections.abc import Iterator

from ledger.core.event import actors_named
from ledger.core.events.corrections import EntriesRestored, EntriesStruck
from ledger.core.events.items import EverythingGiven
from ledger.core.events.sessions import NoteAdded, SessionEnded
from ledger.core.secrets import GM
from ledger.errors import Remark, TypingHint
from ledger.text import counted, join_words
from projections.narration.lines import Json, Line, Page, indented
from projections.queries.log import entry_data, numbered
from projections.queries.pools import change_lines, left_lines, pool_changes
from projections.queries.status import closing_lines
from projections.view import View
from projections.visibility import LogEntry, LogFilter, SeenResult, SeenStep

_MOST_UNDONE = 10


def ends_session(step: SeenStep) -> bool:
    return isinstance(step.entry.events[0], SessionEnded)


def _undone(view: View, step: SeenStep) -> list[LogEntry]:
    """Return the latest entries that an undo struck or a redo restored, and one more if any."""
    event, number, most = step.entry.events[0], step.entry.number, _MOST_UNDONE + 1
    if isinstance(event, EntriesStruck):
        wanted = LogFilter(last=most, after=event.to, upto=number, struck_by=number)
    elif isinstance(event, EntriesRestored):
        wanted = LogFilter(
            last=most, after=event.after, upto=event.to, keep=lambda x: x.entry.is_strikable
        )
    else:
        return []
    return list(view.log(wanted))[::-1]


def _undid_or_redid(step: SeenStep) -> str:
    return "redid" if isinstance(step.entry.events[0], EntriesRestored) else "undid"


def _story_and_pools(view: View, step: SeenStep) -> tuple[list[Line], list[Line]]:
    """Return what happened and what it did to the pools, with no point told of twice."""
    events, presenter = step.entry.events, view.presenter
    others = [event for event in events if not isinstance(event, presenter.SPENDING)]
    story = view.read_side.narrator.brief_story_of(others)
    if len(others) < len(events):
        return story, left_lines(pool_changes(step))
    if any(isinstance(event, presenter.POINTS_TOLD) for event in events):
        return story, []
    return story, change_lines(pool_changes(step))


def _inactive_gear(view: View, step: SeenStep) -> Page:
    seated = actors_named(e for e in step.entry.events if isinstance(e, view.presenter.SEATING))
    return view.presenter.inactive_gear(step.after.table, seated) if seated else Page([], [])


def remarks_on(step: SeenStep) -> list[Remark]:
    """Return the rules' remarks, and tell the GM which players can read a secret on a sheet."""
    on_sheets = (e for e in step.entry.events if not isinstance(e, NoteAdded | EverythingGiven))
    audiences = [event.line_audience() for event in on_sheets]
    readers = [viewer for each in audiences if GM in each for viewer in each if viewer != GM]
    if not readers or not step.viewer == step.entry.author.value == GM:
        return list(step.remarks)
    told = f"{join_words(dict.fromkeys(readers))} can read this secret."
    on_page = f"{told} To keep something from them, write a note for the GM alone."
    typed = f"{told} For the GM alone: note TEXT secret"
    return [*step.remarks, TypingHint(typed, on_page=on_page)]


def step_lines(view: View, step: SeenStep, *, recorded: bool = True) -> list[Line]:
    lines, pools = _story_and_pools(view, step)
    undone = _undone(view, step) if recorded else []
    for logged in undone[:_MOST_UNDONE]:
        lead = f"{_undid_or_redid(step).capitalize()} {logged.entry.number}: "
        lines.append(Line(logged.summary(), lead=lead))
    if len(undone) > _MOST_UNDONE:
        lines.append(Line("...and earlier ones. `log --struck` shows them all.", "quiet"))
    lines += pools + _inactive_gear(view, step).lines
    lines += [Line(str(remark), "notice") for remark in remarks_on(step)]
    if not (ends_session(step) and recorded):
        return numbered(lines, step.entry.number)
    lines.append(Line("The receipt, for the players to keep:"))
    # Flush left, so that it fits a line and can be copied whole.
    return [*numbered(lines, step.entry.number), Line(step.after.receipt, "notice")]


def report_lines(view: View, result: SeenResult, *, recorded: bool = True) -> Iterator[Line]:
    """Tell each entry, and then what comes next."""
    before = after = None
    for step in result.steps():
        before, after = before or step.before, step.after
        yield from step_lines(view, step, recorded=recorded)
    if after:
        yield from indented(closing_lines(after, since=before), " " * 6)
    if result.expectations:
        yield Line(f"{counted(result.expectations, 'expectation')} held.", "good")


def step_data(view: View, step: SeenStep, *, recorded: bool = True) -> Json:
    data: Json = {**entry_data(step)}
    data["changes"] = [change.data() for change in pool_changes(step)]
    data["inactive_gear"] = _inactive_gear(view, step).data
    data["remarks"] = [str(remark) for remark in remarks_on(step)]
    if recorded and (undone := _undone(view, step)):
        data[_undid_or_redid(step)] = [entry_data(logged) for logged in undone[:_MOST_UNDONE]]
    if recorded and ends_session(step):
        data["receipt"] = step.after.receipt
    return data


def _ending_data(view: View, result: SeenResult, last: SeenStep | None) -> Json:
    data: Json = {"campaign": view.listing.title, "expectations": result.expectations}
    if last:
        table_view = last.after
        provisional = view.presenter.provisional(table_view.table, view.viewer)
        data |= {"turn": table_view.turn, "next": view.presenter.next_step(table_view.table)}
        data["provisional"] = provisional.data if provisional else None
    return data


def line_report_data(view: View, result: SeenResult) -> Json:
    """Return the JSON answer to one line. An `expect` has no entry."""
    step = next(result.steps(), None)
    entry = step_data(view, step) if step else {"entry": None, "events": []}
    return entry | _ending_data(view, result, step)


def file_report_data(view: View, result: SeenResult, *, recorded: bool = True) -> Json:
    """Return the JSON answer to several lines."""
    entries, step = [], None
    for step in result.steps():
        entries.append(step_data(view, step, recorded=recorded))
    return {"recorded": recorded, "entries": entries} | _ending_data(view, result, step)
