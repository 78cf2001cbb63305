"""Entries of the session log, as JSON and as lines of text."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from msgspec.structs import replace

from ledger.core.secrets import GM
from ledger.text import join_words
from projections.narration.lines import Json, Line, indented
from projections.narration.render.json import event_data
from projections.visibility import LogEntry


class EntryData(TypedDict):
    """One entry of the log. `author` and `line` are null where they would give a secret away.

    `text` tells what happened, and `brief` tells it with alike Actors joined. An entry that is
    `passed_over` is sealed from this player, and no page lists it.
    """

    entry: int
    time: str
    session: int | None
    address: str | None
    author: str | None
    line: str | None
    struck_by: int | None
    amended_by: list[int]
    text: list[str]
    brief: list[str]
    passed_over: bool
    events: list[Json]


def entry_data(logged: LogEntry) -> EntryData:
    entry = logged.entry
    return {
        "entry": entry.number,
        "time": entry.time,
        "session": logged.session,
        "address": logged.address,
        "author": entry.author.value,
        "line": entry.line.value,
        "struck_by": logged.struck_by,
        "amended_by": list(logged.amended_by),
        "text": [line.text for line in logged.story()],
        "brief": [line.text for line in logged.brief_story()],
        "passed_over": logged.is_passed_over,
        "events": [event_data(event) for event in entry.events],
    }


def marks_of(logged: LogEntry) -> list[Line]:
    marks = []
    if logged.entry.author.value not in (None, GM):
        marks.append(Line(f"(sent by {logged.entry.author.value})", "quiet"))
    if logged.amended_by:
        marks.append(
            Line(f"(amended by entry {join_words(map(str, logged.amended_by))})", "notice")
        )
    if logged.struck_by:
        marks.append(Line(f"(struck by entry {logged.struck_by})", "notice"))
    return marks


def numbered(lines: Iterable[Line], number: int, address: str | None = None) -> list[Line]:
    """Put an entry's number before its lines. Any address, even an empty one, gets a column."""
    first = f"{number:>4}  " + ("" if address is None else f"{address:<8} ")
    return indented(lines, " " * len(first), first)


def entry_lines(logged: LogEntry, *, addresses: bool = True) -> list[Line]:
    if logged.is_passed_over:
        return []
    story = logged.brief_story()
    if logged.struck_by:
        story = [replace(line, style="quiet", lead="~ " + line.lead) for line in story]
    address = (logged.address or "") if addresses else None
    return numbered(story + marks_of(logged), logged.entry.number, address)


def log_lines(entries: Iterable[LogEntry], *, addresses: bool = True) -> Iterator[Line]:
    empty = True
    for logged in entries:
        for line in entry_lines(logged, addresses=addresses):
            empty = False
            yield line
    if empty:
        yield Line("No entry matches.", "quiet")
