"""Who and what gets a page, and the entries about each, from one reading of the campaign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ledger.core.accounts import CAMPAIGN
from ledger.core.event import Event, actors_named
from ledger.core.events.actors import ActorRenamed, ActorsRetired
from ledger.core.events.deaths import ActorsReturned
from ledger.core.events.descriptions import Described
from ledger.core.events.sessions import NoteAdded
from ledger.core.subjects import Subject
from ledger.core.values import Ref
from ledger.text import key_of
from projections.exports.chronicle.inheritance import with_inheritance_told
from projections.exports.chronicle.span import Span
from projections.exports.vault.links import Links, VaultPage
from projections.exports.vault.page import Property
from projections.log.index_terms import (
    id_tag,
    is_routine,
    items_moved,
    name_tag,
    names_in,
    texts_of,
)
from projections.narration.narrative import Sentence
from projections.queries.subjects import NamedSubject, Sheet, Subjects, refs_in
from projections.visibility import LogEntry, LogFilter, SeenStep

SESSIONS, ACTORS, ITEMS, TOPICS = "Sessions", "Actors", "Items", "Topics"


class PageIndex(Subjects):
    """The subjects of a span's entries. It is complete once `following` has been read to its end.

    The session log's index would give each guard the entries of every other of the same name.
    """

    def __init__(self, span: Span) -> None:
        super().__init__(span.view, span.last)
        self._span = span
        latest = self.table_view.table.session
        self.sessions = [span.session] if span.session else range(1, latest + 1)
        self.actors: dict[str, Ref] = {}  # by id, under their latest names
        self.items: dict[str, str] = {}  # by key, as are the topics
        self.topics: dict[str, str] = {}  # whatever else was described, or has notes
        self.first_seen: dict[str, int] = {}  # an entry for each id and key
        self.names: dict[tuple[str, str], int] = {}  # each id and name it has had, with the entry
        self.appearing: defaultdict[int, dict[Ref, None]] = defaultdict(dict)  # by session
        # By entry: what was taken from the dead, and the events that this leaves to tell.
        self.inheritances: dict[int, tuple[list[Sentence], Sequence[Event]]] = {}
        self._retired: dict[str, Sheet] = {}  # by id
        self._tagged: defaultdict[str, list[LogEntry]] = defaultdict(list)

    def following(self, steps: Iterable[SeenStep]) -> Iterator[SeenStep]:
        """Index the span's steps, and pass each on."""
        for step in steps:
            if self._span.is_played(step):
                self._follow(step)
            yield step
        self._add_last_table()
        self._read_renamings()

    def _follow(self, step: SeenStep) -> None:
        number = step.entry.number
        if (told := with_inheritance_told(step.entry.events, step.before))[0]:
            self.inheritances[number] = told
        tags: set[str] = set()
        for event in step.entry.events:
            refs = sorted(refs_in(event) - {CAMPAIGN}, key=_in_order)
            for ref in refs:
                self.actors[ref.id] = ref
                self.first_seen.setdefault(ref.id, number)
                if step.session:
                    self.appearing[step.session][ref] = None
            moved = [name for _, name in items_moved(event)]
            for name in moved or texts_of([event], frozenset({"item"})):
                self._add_thing(self.items, name, number)
            if (subject := _subject_of(event)) and not subject.actors:
                self._add_thing(self.topics, subject.name, number)
            if isinstance(event, ActorsRetired):
                for actor in step.before.table.present(actors_named([event])):
                    self._retired[actor.id] = Sheet(actor, step.before, number)
            if isinstance(event, ActorsReturned):
                for ref in refs:
                    self._retired.pop(ref.id, None)
            if not is_routine(event):
                things = set(names_in(event)) - {ref.name for ref in refs}
                tags.update(map(name_tag, things), (id_tag(ref.id) for ref in refs))
        logged = LogEntry(step.entry, step.system, step.session, step.address, viewer=step.viewer)
        for tag in tags:
            self._tagged[tag].append(logged)

    def _add_thing(self, things: dict[str, str], name: str, entry: int) -> None:
        things.setdefault(key_of(name), name)
        self.first_seen.setdefault(key_of(name), entry)

    def _add_last_table(self) -> None:
        """Add what is on the sheets, which can become known without an event that names it."""
        for actor in self.table_view.table.actors.values():
            if self._span.session is None or actor.player or actor.id in self.actors:
                self.actors[actor.id] = actor.ref
                self.first_seen.setdefault(actor.id, self.table_view.entry)
                for item in actor.items:
                    self._add_thing(self.items, item.name, self.table_view.entry)
        self.actors |= {each: sheet.actor.ref for each, sheet in self._retired.items()}
        for key in (*self.items, *(key_of(actor.name) for actor in self.actors.values())):
            self.topics.pop(key, None)

    def _read_renamings(self) -> None:
        """Read them from the campaign's beginning, as a later note may use an earlier name."""
        for logged in self.view.log(LogFilter(types=[ActorRenamed.TOPIC], upto=self._span.last)):
            for event in logged.entry.events:
                if isinstance(event, ActorRenamed) and (renaming := event.renaming.value):
                    was, entry = renaming.actor, logged.entry.number
                    self.names.setdefault((was.id, was.name), self.first_seen.get(was.id, entry))
                    self.names[was.id, renaming.name] = entry

    def entries(self, tags: Iterable[str]) -> Iterator[LogEntry]:
        found = {each.entry.number: each for tag in tags for each in self._tagged.get(tag, ())}
        return (found[number] for number in sorted(found))

    def holding(self, text: str, types: tuple[str, ...] = ()) -> Iterator[LogEntry]:
        """Find nothing, as Obsidian lists a name's unlinked mentions itself."""
        return iter(())

    def sheets(self, actors: tuple[Ref, ...]) -> list[Sheet]:
        sheets = [Sheet(actor, self.table_view) for actor in self.table_view.table.present(actors)]
        return sheets + [self._retired[each.id] for each in actors if each.id in self._retired]


def _in_order(actor: Ref) -> tuple[int, str]:
    """Return a sort key that puts Guard2 before Guard10."""
    return len(actor.name), actor.name


def _subject_of(event: Event) -> Subject | None:
    if isinstance(event, NoteAdded) and (note := event.note.value):
        return note.about
    if isinstance(event, Described) and (portrait := event.portrait.value):
        return portrait.subject
    return None


class Contents:
    """Every page of an index, named before any is written, so that no link leads nowhere."""

    def __init__(self, index: PageIndex) -> None:
        self.index, self.links = index, Links()
        self.home = self.links.add("", "Index")
        self.sessions = {n: self.links.add(SESSIONS, f"Session {n}") for n in index.sessions}
        self.actors: dict[str, VaultPage] = {}  # by id
        self.things: dict[str, VaultPage] = {}  # by key
        wanted = [
            *((ACTORS, each, actor.name) for each, actor in index.actors.items()),
            *((ITEMS, key, name) for key, name in index.items.items()),
            *((TOPICS, key, name) for key, name in index.topics.items()),
        ]
        # In order of arrival, so that next week's namesake takes no page's file from it.
        for folder, key, name in sorted(wanted, key=lambda each: index.first_seen[each[1]]):
            page = self.links.add(folder, name, index.names.get((key, name), index.first_seen[key]))
            (self.actors if folder == ACTORS else self.things)[key] = page
            self.links.link_mentions(page, name)
        for (each, name), since in index.names.items():
            if each in self.actors:
                self.links.add_name(self.actors[each], name, since)

    def subjects(self) -> Iterator[tuple[VaultPage, NamedSubject]]:
        """Yield the page of each Actor and each thing, with what it is about."""
        for each, page in self.actors.items():
            yield page, NamedSubject(page.title, "actor", (self.index.actors[each],))
        for page in self.things.values():
            yield page, NamedSubject(page.title, "thing")

    def prefer(self, actors: Iterable[Ref]) -> None:
        """Link these names to these Actors in what is written next, whoever else has had them."""
        for actor in sorted(actors, key=_in_order):
            if page := self.actors.get(actor.id):
                self.links.link_mentions(page, actor.name)

    def properties(self, kind: str) -> dict[str, Property | tuple[Property, ...]]:
        """Return the properties that every page has."""
        campaign, viewer = self.index.view.listing.title, self.index.view.viewer
        return {"campaign": campaign, "viewer": viewer, "tags": (f"ledger/{kind}",)}
