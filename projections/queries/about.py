"""The `about` command: all that one viewer knows of an Actor, a group, a thing or a place."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.accounts import Account
from ledger.core.event import Event
from ledger.core.events.descriptions import Described, DescriptionShown
from ledger.core.events.harm import DamageDealt
from ledger.core.events.items import ItemLost, QuantityLost
from ledger.core.events.sessions import ActorSpoke, NoteAdded, NoteShown, SceneSet
from ledger.core.secrets import GM_ONLY, may_see
from ledger.core.subjects import Description
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value
from ledger.notation.names import no_such_name
from ledger.similarity import folded
from ledger.text import counted, join_words, key_of
from projections.log.index_terms import id_tag, is_routine, name_tag, names_in, texts_of
from projections.narration.lines import BLANK, Json, Line, indented, names, plain, quoted
from projections.narration.words import (
    describe_clock,
    describe_condition,
    describe_counter,
    describe_item,
    secrets_last,
)
from projections.queries.log import entry_data, entry_lines
from projections.queries.status import actor_lines, sheet_lines
from projections.queries.subjects import FormerName, NamedSubject, Sheet, Subjects, refs_in
from projections.view import View
from projections.visibility import LogEntry

_PROSE = tuple(
    kind.TOPIC for kind in (NoteAdded, NoteShown, ActorSpoke, SceneSet, Described, DescriptionShown)
)


class Whereabouts(Value):
    """Where a thing is now."""

    kind: str  # item, condition, counter, clock, card (an Active one) or definition (of a card)
    holder: Ref | None
    text: str


class SubjectReport(Value):
    """All that is known of one subject. Its entries hold only the events that concern it."""

    name: str
    kind: str  # actor, group or thing
    actors: tuple[Ref, ...]  # the Actor, or the group's members
    other_names: tuple[str, ...]
    namesakes: tuple[FormerName, ...]
    descriptions: tuple[Description, ...]
    sheets: tuple[Sheet, ...]  # the state of Actors
    presences: tuple[Whereabouts, ...]  # the state of a thing
    notes: tuple[LogEntry, ...]  # filed under it
    mentions: tuple[LogEntry, ...]  # other notes, scenes and descriptions that name it
    story: tuple[LogEntry, ...]


def subject_report(view: View, name: str, at: int | None = None) -> SubjectReport:
    with view.reading():
        subjects = Subjects(view, at)
        meaning = subjects.meaning(name)
        report = build_subject_report(subjects, meaning or NamedSubject(name, "thing"))
        if meaning is None and not report.mentions:
            raise no_such_name(name, subjects.present_names(), "a name in this campaign", None)
        return report


def build_subject_report(subjects: Subjects, meaning: NamedSubject) -> SubjectReport:
    """Return the report on a subject that has already been identified."""
    table, ids = subjects.table_view.table, {actor.id for actor in meaning.actors}
    sheets = subjects.sheets(meaning.actors)
    entries = list(subjects.entries([name_tag(meaning.name), *map(id_tag, ids)]))
    name, names = meaning.name, [meaning.name]
    if meaning.kind == "actor":
        refs = [ref for each in entries for e in each.entry.events for ref in refs_in(e)]
        name = sheets[0].actor.name if sheets else name
        names = list(dict.fromkeys([name, *(ref.name for ref in refs if ref.id in ids)]))
    keys = set(map(key_of, names))
    if len(keys) > 1:  # a note may be filed under any of them
        entries = list(subjects.entries([*map(name_tag, names), *map(id_tag, ids)]))

    def concerns(event: Event) -> bool:
        refs = refs_in(event)
        if ids and (refs or not isinstance(event, NoteAdded)):
            return any(ref.id in ids for ref in refs)
        return any(key_of(each) in keys for each in names_in(event))

    # The GM has the original of a note that waited, and needs no copy.
    copies = (NoteShown,) if may_see(subjects.view.viewer, GM_ONLY) else ()
    notes = _with_events(
        entries, lambda e: isinstance(e, NoteAdded) and not isinstance(e, copies) and concerns(e)
    )
    blows = subjects.view.read_side.narrator.blows
    news = (_without_blows(blows, logged) if logged.address else logged for logged in entries)
    story = _with_events(news, lambda event: _is_story(event) and concerns(event))
    listed = {logged.entry.number for logged in (*notes, *story)}
    mentions = {x.entry.number: x for n in names for x in _mentions(subjects, n, concerns)}
    described = [each for each in table.descriptions if key_of(each.name) in keys]
    described += [each for sheet in sheets for each in sheet.actor.descriptions]
    descriptions = {(each.secret, each.text): each for each in described}
    return SubjectReport(
        name,
        meaning.kind,
        meaning.actors,
        tuple(names[1:]),
        meaning.namesakes,
        secrets_last(descriptions.values()),
        tuple(sheets),
        (*_definitions(subjects.view, table, key_of(name)), *_whereabouts(table, key_of(name))),
        notes,
        tuple(mentions[number] for number in sorted(mentions.keys() - listed)),
        story,
    )


def _is_story(event: Event) -> bool:
    return not (is_routine(event) or isinstance(event, NoteAdded | Described))


def _without_blows(kinds: tuple[type[Event], ...], logged: LogEntry) -> LogEntry:
    """Return the entry without a fight's routine blows, unless one puts someone out."""
    harms = (each.harm.value for each in logged.entry.events if isinstance(each, DamageDealt))
    if any(harm and harm.toggled for harm in harms):
        return logged
    events = tuple(event for event in logged.entry.events if not isinstance(event, kinds))
    return replace(logged, entry=replace(logged.entry, events=events))


def _with_events(
    entries: Iterable[LogEntry], keep: Callable[[Event], bool]
) -> tuple[LogEntry, ...]:
    kept = ((logged, tuple(filter(keep, logged.entry.events))) for logged in entries)
    return tuple(replace(x, entry=replace(x.entry, events=events)) for x, events in kept if events)


def _mentions(
    subjects: Subjects, name: str, concerns: Callable[[Event], bool]
) -> tuple[LogEntry, ...]:
    whole = re.compile(rf"(?<![a-z0-9]){re.escape(folded(name))}(?![a-z0-9])")
    told: set[object] = set()  # a description is recorded again for each who comes to read it

    def mentions(event: Event) -> bool:
        if isinstance(event, Described):
            if concerns(event) or event.portrait.value in told:
                return False
            told.add(event.portrait.value)
        prose = texts_of([event], frozenset({"text", "title"})) if event.TOPIC in _PROSE else ()
        return any(whole.search(folded(text)) for text in prose)

    return _with_events(subjects.holding(name, _PROSE), mentions)


def _definitions(view: View, table: AnyTable, key: str) -> Iterator[Whereabouts]:
    cards = view.presenter.cards(table, definitions=True)
    for card, line in zip(cards.data, cards.lines, strict=False):
        if key_of(card["name"]) == key:
            yield Whereabouts("definition", None, f"A card: {line.text}")


def _whereabouts(table: AnyTable, key: str) -> Iterator[Whereabouts]:
    def named(accounts: Iterable[Account]) -> Iterator[Account]:
        return (each for each in accounts if key_of(each.name) == key)

    yield from (Whereabouts("clock", None, describe_clock(each)) for each in named(table.clocks))
    for actor in table.actors.values():
        for item in actor.items:
            if key_of(item.name) == key:
                yield Whereabouts("item", actor.ref, describe_item(item, actor.quantity(item.name)))
        for counter in named(actor.counters):
            yield Whereabouts("counter", actor.ref, describe_counter(counter))
        if held := actor.condition(key):
            yield Whereabouts("condition", actor.ref, describe_condition(held, table.rounds_ended))
        for card in actor.active:
            if card.name and not card.is_item and key_of(card.name) == key:
                yield Whereabouts("card", actor.ref, f"{card.name}, Active")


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
