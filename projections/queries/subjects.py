"""Finding the Actor, group or thing that a name means, and its sheets, now or in the past."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from msgspec import to_builtins

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.event import Event, actors_named
from ledger.core.events.actors import ActorRenamed, ActorsAdded, ActorsRetired, GroupFormed
from ledger.core.table import AnyTable, Group
from ledger.core.values import Ref, Value
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import check_storable
from ledger.notation.names import could_mean, match_name
from ledger.similarity import folded
from ledger.text import key_of, series_of
from projections.log.index_terms import id_tag, is_routine, name_tag, names_in
from projections.narration.lines import Json, Line, in_series
from projections.queries.status import actor_data
from projections.view import View
from projections.visibility import LogEntry, LogFilter, TableView


class FormerName(Value):
    """An Actor, with the last entry in which it went by some name."""

    actor: Ref
    entry: int


class NamedSubject(Value):
    """The Actor, group or thing that a name turned out to mean."""

    name: str
    kind: Literal["actor", "group", "thing"]
    actors: tuple[Ref, ...] = ()
    namesakes: tuple[FormerName, ...] = ()  # other Actors that have had the name


class Sheet(Value):
    """An Actor as it is, or as it last was."""

    actor: Actor
    table_view: TableView
    retired: int | None = None  # the entry

    def data(self) -> Json:
        data: Json = to_builtins(actor_data(self.table_view, self.actor))
        return data | {"retired": self.retired} if self.retired else data

    def remarks(self) -> list[Line]:
        text = f"Retired in entry {self.retired}. This is the last sheet."
        return [Line(text, "notice")] if self.retired else []


def refs_in(event: Event) -> set[Ref]:
    """Return each Actor under every name that the event gives it."""
    refs = actors_named([event])
    if isinstance(event, ActorRenamed) and (renaming := event.renaming.value):
        refs.add(Ref(renaming.actor.id, renaming.name))
    return refs


def _group_in(event: Event) -> tuple[str, tuple[Ref, ...]] | None:
    if isinstance(event, ActorsAdded) and (arrival := event.arrival.value) and arrival.group:
        return arrival.group, arrival.actors
    if isinstance(event, GroupFormed) and (group := event.group.value):
        return group.name, group.members
    return None


def _names_on(table: AnyTable) -> list[str]:
    actors = table.actors.values()
    names = [*table.names_of_things(), *(each.name for each in table.descriptions)]
    names += [counter.name for actor in actors for counter in actor.counters]
    return [*names, *(group.name for group in table.groups.values()), *(a.name for a in actors)]


def _candidates(text: str, names: list[str]) -> list[str]:
    """Return the names that the text could be short for, ignoring accents if it must."""
    if meant := could_mean(text, names):
        return meant
    plain = {name: folded(name) for name in names}
    wanted = folded(text)
    meant = [wanted] if wanted in plain.values() else could_mean(wanted, list(plain.values()))
    return [name for name in names if plain[name] in meant]


class Subjects:
    """Looks up names in all that the viewer has been told, up to one entry."""

    def __init__(self, view: View, at: int | None = None) -> None:
        self.view, self.table_view = view, view.status_view(at)

    def entries(self, tags: Iterable[str]) -> Iterator[LogEntry]:
        return self.view.log(LogFilter(subjects=sorted(tags), upto=self.table_view.entry))

    def holding(self, text: str, types: tuple[str, ...] = ()) -> Iterator[LogEntry]:
        words = folded(text).split()
        wanted = LogFilter(types=types, words=words, upto=self.table_view.entry)
        return self.view.log(wanted) if words else iter(())

    def meaning(self, text: str) -> NamedSubject | None:
        """Return what a name means. A whole name beats a short one, and the present the past."""
        limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
        if not key_of(check_storable(text)):
            raise MalformedError("A name is missing. Write: ledger about NAME")
        if whole := self._called(text):
            return whole
        actors = [actor.name for actor in self.table_view.table.actors.values()]
        if len(meant := could_mean(text, actors)) != 1:
            meant = _candidates(text, self.present_names()) or self._past_names(text)
        if len(meant) > 1:
            meant = [match_name(text, meant, "a name", exact=False)]
        return self._called(meant[0]) if meant else None

    def linked(self, anchor: str) -> NamedSubject:
        """Return the subject that a page's `Link` leads to, if the viewer knows of it."""
        kind, _, key = check_storable(anchor).partition(":")
        if kind == "name":
            return self.meaning(key) or NamedSubject(key, "thing")
        if kind not in ("actor", "group") or not (actor := self._with_id(key)):
            raise RefusedError("The codex has no such page. What it told of may have been undone.")
        if kind == "group" and (group := self._series(series_of(actor.name))):
            return group
        return NamedSubject(actor.name, "actor", (actor,))

    def _with_id(self, actor_id: str) -> Ref | None:
        if present := self.table_view.table.actors.get(actor_id):
            return Ref(present.id, present.name)
        events = (event for each in self.entries([id_tag(actor_id)]) for event in each.entry.events)
        named = [ref for event in events for ref in actors_named([event]) if ref.id == actor_id]
        return named[-1] if named else None

    def _series(self, name: str) -> NamedSubject | None:
        """Return the Actors who are numbered after a name, whether or not they are a group."""
        actors = [actor.ref for actor in self.table_view.table.actors.values()]
        retirements = self.holding(name, (ActorsRetired.TOPIC,))
        actors += [ref for each in retirements for ref in actors_named(each.entry.events)]
        members = {ref.id: ref for ref in in_series(actors) if series_of(ref.name) == name}
        return NamedSubject(name, "group", tuple(members.values())) if members else None

    def present_names(self) -> list[str]:
        return list(dict.fromkeys(_names_on(self.table_view.table)))

    def _past_names(self, text: str) -> list[str]:
        events = [e for logged in self.holding(text) for e in logged.entry.events]
        names = dict.fromkeys(n for e in events if not is_routine(e) for n in names_in(e))
        return _candidates(text, list(names))

    def _called(self, name: str) -> NamedSubject | None:
        key, table = key_of(name), self.table_view.table
        bearers: dict[str, FormerName] = {}
        members: list[Ref] = []
        spelled = [each for each in self.present_names() if key_of(each) == key]
        for logged in self.entries([name_tag(name)]):
            for event in logged.entry.events:
                spelled += [each for each in names_in(event) if key_of(each) == key]
                for ref in refs_in(event):
                    if key_of(ref.name) == key:
                        bearers[ref.id] = FormerName(ref, logged.entry.number)
                if (group := _group_in(event)) and key_of(group[0]) == key:
                    members += group[1]
        past = sorted(bearers.values(), key=lambda each: each.entry)
        if actor := table.named(name):
            others = tuple(each for each in past if each.actor.id != actor.id)
            return NamedSubject(actor.name, "actor", (actor.ref,), others)
        if present := table.groups.get(key):
            members += [table.actors[member].ref for member in present.members]
        elif past:
            return NamedSubject(past[-1].actor.name, "actor", (past[-1].actor,), tuple(past[:-1]))
        if members:
            each_once = tuple({member.id: member for member in members}.values())
            return NamedSubject(spelled[0], "group", each_once, tuple(past))
        return NamedSubject(spelled[0], "thing") if spelled else None

    def sheets(self, actors: tuple[Ref, ...]) -> list[Sheet]:
        """Return the sheets of those whom the viewer knows, or knew when they retired."""
        table = self.table_view.table
        found = {actor.id: Sheet(actor, self.table_view) for actor in table.present(actors)}
        gone = {actor.id for actor in actors} - found.keys()
        for logged in self.entries(map(id_tag, gone)) if gone else ():
            retirements = (e for e in logged.entry.events if isinstance(e, ActorsRetired))
            if retired := [ref for ref in actors_named(retirements) if ref.id in gone]:
                before = self.view.table_view(logged.entry.number - 1)
                for actor in before.table.present(retired):
                    found[actor.id] = Sheet(actor, before, logged.entry.number)
        return [found[actor.id] for actor in actors if actor.id in found]


class Sheets(Value):
    group: str | None
    sheets: list[Sheet]

    def data(self, members: list[Json]) -> Json:
        """Return the JSON answer, given the data of each sheet."""
        return {"group": self.group, "members": members} if self.group else members[0]


def sheets_called(view: View, name: str, at: int | None = None) -> Sheets:
    table_view = view.status_view(at)
    try:
        found = table_view.actor_or_group(name)
    except RefusedError:
        if past := _from_the_past(view, name, at):
            return past
        raise
    # Once Watch1 has retired, its name is the beginning of Watch10's.
    shortened = name[-1:].isdigit() and key_of(name) != key_of(found.name)
    if shortened and (past := _from_the_past(view, name, at)):
        return past
    if isinstance(found, Group):
        return Sheets(
            found.name, [Sheet(table_view.table.actors[m], table_view) for m in found.members]
        )
    return Sheets(None, [Sheet(found, table_view)])


def _from_the_past(view: View, name: str, at: int | None) -> Sheets | None:
    with view.reading(), suppress(RefusedError, MalformedError):  # the table's refusal is clearer
        subjects = Subjects(view, at)
        if (meaning := subjects.meaning(name)) and (sheets := subjects.sheets(meaning.actors)):
            return Sheets(meaning.name if meaning.kind == "group" else None, sheets)
    return None
