"""The codex as a page draws it: its index, what a search finds, and the page of one subject."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from commands.web.page.log import LogItem, log_item
from ledger.core.event import Event, actors_named
from ledger.core.events.descriptions import Described
from ledger.core.events.sessions import ActorSpoke, NoteAdded, NoteShown
from ledger.core.secrets import GM
from ledger.core.values import Ref, Value, grouped
from ledger.notation.lexer import check_storable
from ledger.similarity import folded
from ledger.text import join_words
from projections.disputes.amended import is_a_result
from projections.log.index_terms import id_tag, is_routine, texts_of
from projections.narration.lines import Json
from projections.narration.narrative import Actors, PageLine, page_line
from projections.queries.about import build_subject_report
from projections.queries.codex import IndexRow, codex_index, standing_of
from projections.queries.search import search
from projections.queries.subjects import Sheet, Subjects
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_NOTES_ON_A_SHEET = 3
_Excerpt = tuple[LogEntry, list[Event]]  # an entry, and those of its events that are wanted


class SubjectDescription(Value):
    text: str
    secret: bool


class CodexRow(Value):
    anchor: str
    name: str
    remark: str
    description: SubjectDescription | None


class CodexList(Value):
    """The first rows under a heading, and how many there are in all."""

    title: str
    rows: list[CodexRow]
    count: int


class Excerpts(Value):
    """The latest entries under a heading, oldest first, and how many there are in all."""

    title: str
    entries: list[LogItem]
    count: int


class Codex(Value):
    """The subjects. With words to find, also the notes and the results that have them."""

    subjects: list[CodexList]
    found: list[Excerpts]


class SubjectPage(TypedDict):
    """All that the seat knows of a subject. `sheet` is an Actor's, as in the table's status."""

    name: str
    remark: str
    descriptions: list[SubjectDescription]
    sheet: Json | None
    members: CodexList
    state: list[PageLine]
    told: list[Excerpts]


class ActorNotes(Value):
    actor: str  # an id
    latest: list[PageLine]
    count: int


def codex(view: View, text: str, session: int | None, most: int) -> Codex:
    """Return the index, narrowed to some words and a session, with `most` under each heading."""
    view.extent(session)  # refuses an unknown one
    found = _found(view, text, session, most) if folded(text) else []
    subjects = [
        CodexList(title, list(map(_row, rows[:most])), len(rows))
        for title, rows in codex_index(view, text, session).items()
        if rows
    ]
    return Codex(subjects, found)


def _row(row: IndexRow) -> CodexRow:
    first = next((SubjectDescription(each.text, each.secret) for each in row.descriptions), None)
    return CodexRow(row.anchor, row.name, _remark(row.standing, row.other_names), first)


def _remark(standing: str, other_names: tuple[str, ...]) -> str:
    once = f"once called {join_words(other_names)}" if other_names else ""
    return ", ".join(filter(None, (standing, once)))


def _found(view: View, text: str, session: int | None, most: int) -> list[Excerpts]:
    """Return the notes that have the words, and then the results. Bids and passes are left out."""
    words = folded(text).split()
    notes: list[_Excerpt] = []
    results: list[_Excerpt] = []

    def is_wanted(event: Event) -> bool:
        is_copy = isinstance(event, NoteShown) and view.viewer == GM  # who has the original
        if is_copy or isinstance(event, Described):
            return False
        said = folded(" ".join(texts_of([event])))
        is_news = is_a_result(view, event) or not is_routine(event)
        return is_news and any(word in said for word in words)

    for hit in search(view, text, session=session):
        if events := list(filter(is_wanted, hit.logged.entry.events)):
            is_note = any(isinstance(event, NoteAdded | ActorSpoke) for event in events)
            (notes if is_note else results).append((hit.logged, events))
    return _excerpts(view, {"Notes": notes, "What happened": results}, most)


def _excerpts(view: View, lists: dict[str, list[_Excerpt]], most: int) -> list[Excerpts]:
    return [
        Excerpts(title, [log_item(view, *each) for each in found[-most:]], len(found))
        for title, found in lists.items()
        if found
    ]


def subject_page(view: View, anchor: str, most: int) -> SubjectPage:
    """Return the page that a `Link` leads to, with `most` entries under each heading."""
    subjects = Subjects(view)
    report = build_subject_report(subjects, subjects.linked(anchor))
    sheet = report.sheets[0] if report.kind == "actor" and report.sheets else None

    def told(entries: Iterable[LogEntry]) -> list[_Excerpt]:
        return [(logged, list(logged.entry.events)) for logged in entries]

    lists = {"Notes": report.notes, "Also mentioned": report.mentions, "Story": report.story}
    members = [] if sheet else list(map(_member, report.sheets))
    holders = grouped(report.presences, lambda each: each.text)
    return SubjectPage(
        name=report.name,
        remark=_remark(_standing(sheet) if sheet else "", report.other_names),
        descriptions=[SubjectDescription(each.text, each.secret) for each in report.descriptions],
        sheet=sheet.data() if sheet else None,
        members=CodexList("Members", members[:most], len(members)),
        state=[
            _held(text, [each.holder for each in same if each.holder])
            for text, same in holders.items()
        ],
        told=_excerpts(view, {title: told(entries) for title, entries in lists.items()}, most),
    )


def notes_on(view: View, actors: Sequence[str]) -> list[ActorNotes]:
    """Return the latest notes about each of these Actors that has any."""
    topics = [NoteAdded.TOPIC] if view.viewer == GM else [NoteAdded.TOPIC, NoteShown.TOPIC]
    notes: dict[str, list[Event]] = {check_storable(actor): [] for actor in actors}
    for logged in view.log(LogFilter(types=topics, subjects=list(map(id_tag, notes)))):
        for event in (each for each in logged.entry.events if each.TOPIC in topics):
            for actor in notes.keys() & {ref.id for ref in actors_named([event])}:
                notes[actor].append(event)
    tell = view.read_side.narrator.page_lines
    return [
        ActorNotes(actor, tell(events[-_NOTES_ON_A_SHEET:]), len(events))
        for actor, events in notes.items()
        if events
    ]


def _standing(sheet: Sheet) -> str:
    return standing_of(None if sheet.retired else sheet.actor)


def _member(sheet: Sheet) -> CodexRow:
    return CodexRow(f"actor:{sheet.actor.id}", sheet.actor.name, _standing(sheet), None)


def _held(text: str, holders: list[Ref]) -> PageLine:
    return page_line((Actors(holders), ": ", text) if holders else text)
