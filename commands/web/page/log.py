"""The log as a page shows it: sentences, without the events, which may name thousands."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from msgspec.structs import replace

from commands.web.page.context import PageContext
from commands.web.page.results import shortened_lines
from ledger.core.event import Event, Withheld
from ledger.core.events.corrections import DisputeRaised, EntriesStruck, TablePutBack
from ledger.core.events.sessions import RoundBegan
from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from projections.disputes.amended import amended_version, before_and_after, premises_of
from projections.disputes.references import has_result, in_words
from projections.disputes.replay import as_amended
from projections.disputes.what_if import can_be_corrected
from projections.messages import is_addressed
from projections.narration.lines import Line
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_PART = 30  # entries


class EarlierMatter(Value):
    """What an entry disputes or amends. `text` names it in words, and `at` for a replay."""

    at: str
    text: str
    amended: list[str] = []


class LogItem(TypedDict):
    """One entry. `aloud` may be read out where `lines` may not."""

    entry: int
    time: str
    session: int | None
    address: str | None
    author: str | None
    struck_by: int | None
    is_undo: bool
    is_on_the_table: bool
    has_result: bool
    can_be_corrected: bool
    is_addressed: bool
    lines: list[Line]
    amended_by: tuple[int, ...]
    amended: list[str]
    concerns: list[EarlierMatter]
    aloud: NotRequired[list[Line]]


class Log(Value):
    """The entries from the `first` on. If it `replaces`, the page drops those that it holds.

    So it does if this `follows` another receipt than the last `receipt` that it was sent.
    """

    entries: list[LogItem]
    first: int
    replaces: bool = False
    follows: str | None = None
    receipt: str | None = None


def log_tail(page: PageContext) -> Log:
    """Return the entries that the page lacks, or a fresh tail after a correction or a gap."""
    view, after, latest = page.view, page.after, page.table_view.entry
    receipt = page.table_view.receipt
    if after > 0 and 0 <= latest - after <= _PART:
        news = _between(view, after, latest)
        if not any(map(_changes_the_past, news)):
            follows = view.receipt(after) if news else receipt
            return replace(_part(view, news, after + 1), follows=follows, receipt=receipt)
    return replace(entries_before(view, latest + 1), replaces=True, receipt=receipt)


def _changes_the_past(logged: LogEntry) -> bool:
    events = logged.entry.events
    return any(isinstance(event, TablePutBack) or event.amended_entries() for event in events)


def entries_before(view: View, before: int) -> Log:
    after = max(0, before - 1 - _PART)
    return _part(view, _between(view, after, before - 1), after + 1)


def _between(view: View, after: int, upto: int) -> list[LogEntry]:
    return list(view.log(LogFilter(struck=True, after=after, upto=upto))) if upto > after else []


def _part(view: View, found: list[LogEntry], first: int) -> Log:
    entries = [log_item(view, logged) for logged in found if not logged.is_passed_over]
    for entry in entries:
        if entry["has_result"]:
            entry["lines"] = shortened_lines(entry["lines"], "The replay")
    return Log(entries, first)


def log_item(view: View, logged: LogEntry, only: Sequence[Event] = ()) -> LogItem:
    """Return an entry as a page shows it: all of it, or `only` some of its events."""
    entry = logged.entry
    drawn: tuple[type[Event], ...] = (Withheld, RoundBegan, *view.presenter.ON_THE_TABLE)
    data: LogItem = {
        "entry": entry.number,
        "time": entry.time,
        "session": logged.session,
        "address": logged.address,
        "author": entry.author.value,
        "struck_by": logged.struck_by,
        "is_undo": any(isinstance(event, EntriesStruck) for event in entry.events),
        "is_on_the_table": all(isinstance(event, drawn) for event in entry.events),
        "has_result": has_result(logged),
        "can_be_corrected": view.viewer == GM and can_be_corrected(logged),
        "is_addressed": is_addressed(view, logged),
        "lines": list(view.read_side.narrator.page_lines(only or entry.events, view.sympathies)),
        "amended_by": logged.amended_by,
        "amended": as_amended(view, logged).sentences,
        "concerns": list(_earlier_matters(view, logged)),
    }
    if any(isinstance(event, view.presenter.FACE_DOWN) for event in entry.events):
        # A phone that is read aloud must not tell the room its own face-down cards.
        data["aloud"] = replace(logged, entry=entry.seen_by(PUBLIC)).brief_story()
    return data


def _earlier_matters(view: View, logged: LogEntry) -> Iterator[EarlierMatter]:
    if isinstance(raised := logged.entry.events[0], DisputeRaised):
        yield EarlierMatter(raised.about, in_words(view, raised.about))
    for number in logged.entry.amended_entries():
        version, told = amended_version(view, view.logged(number)), []
        if version and version.recorded_in == logged.entry.number:  # and no later one replaces it
            told = [*premises_of(view, version), *before_and_after(view, version)[1]]
        yield EarlierMatter(str(number), in_words(view, str(number)), told)
