"""The answer of `about`, as JSON and as lines of text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.events.items import ItemLost, QuantityLost
from ledger.text import counted, join_words
from projections.narration.lines import BLANK, Json, Line, indented, names, plain, quoted
from projections.queries.about import SubjectReport
from projections.queries.log import entry_data, entry_lines
from projections.queries.status import actor_lines, sheet_lines
from projections.visibility import LogEntry

_LATEST = 30  # entries of a story


def subject_data(report: SubjectReport) -> Json:
    return {
        "name": report.name,
        "kind": report.kind,
        "other_names": list(report.other_names),
        "namesakes": plain(report.namesakes),
        "descriptions": [{"text": d.text, "secret": d.secret} for d in report.descriptions],
        "sheets": [sheet.data() for sheet in report.sheets],
        "presences": plain(report.presences),
        "notes": list(map(entry_data, report.notes)),
        "mentions": list(map(entry_data, report.mentions)),
        "story": list(map(entry_data, report.story)),
    }


def subject_lines(report: SubjectReport, *, whole: bool = False) -> list[Line]:
    also = f", once called {join_words(report.other_names)}" if report.other_names else ""
    members = f": {names(report.actors)}" if report.kind == "group" else ""
    lines = [Line(f"{report.name}{also}{members}", "heading")]
    for each in report.descriptions:
        lines.append(Line(quoted(each.text), lead="  Secret: " if each.secret else "  "))
    if report.namesakes:
        latest, count = report.namesakes[-1], counted(len(report.namesakes), "other Actor")
        way = f"For the latest, add: --at {latest.entry}"
        lines.append(Line(f"{count} had the name {latest.actor.name}. {way}", "notice", "  "))
    story = report.story if whole else report.story[-_LATEST:]
    left_out = counted(len(report.story) - len(story), "earlier entry", "earlier entries")
    cut = [Line(f"({left_out}: add --all.)", "quiet", "  ")] if story != report.story else []
    for heading, section in (
        ("Now", indented(_state(report))),
        ("Notes", list(_by_session(report.notes))),
        ("Also mentioned", list(_by_session(report.mentions))),
        ("Story", [*cut, *_by_session(story)]),
    ):
        if section:
            lines += [BLANK, Line(heading, "heading"), *section]
    return lines


def _state(report: SubjectReport) -> Iterator[Line]:
    if report.kind == "actor":
        for sheet in report.sheets:
            yield from sheet.remarks()
            yield from sheet_lines(sheet.table_view, replace(sheet.actor, descriptions=()))
    elif report.kind == "group":
        if present := [sheet for sheet in report.sheets if not sheet.retired]:
            yield from actor_lines(present[0].table_view, [sheet.actor for sheet in present])
        if retired := [sheet.actor for sheet in report.sheets if sheet.retired]:
            yield Line(f"Retired: {names(retired)}.")
    elif not report.presences and _was_held(report):
        yield Line("No one is known to have it.")
    for text, alike in groupby(report.presences, lambda each: each.text):
        holders = [each.holder for each in alike if each.holder]
        yield Line(f"{names(holders)}: {text}" if holders else text)


def _was_held(report: SubjectReport) -> bool:
    events = (event for logged in report.story for event in logged.entry.events)
    return any(isinstance(event, ItemLost | QuantityLost) for event in events)


def _by_session(entries: Sequence[LogEntry]) -> Iterator[Line]:
    for session, during in groupby(entries, lambda logged: logged.session):
        if lines := [line for each in during for line in entry_lines(each, addresses=False)]:
            yield Line(f"Session {session}" if session else "Outside a session", "quiet", "  ")
            yield from indented(lines)
