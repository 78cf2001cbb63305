"""Who and what gets a page, and the entries about each, from one reading of the campaign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ledger.core.accounts import CAMPAIGN
from ledger.core.event import Event, actors_named
from ledger.core.events.actors import ActorRenamed, ActorsRetired
from ledger.core.events.descriptions import Described
from ledger.core.events.items import ItemGained, QuantityGained, QuantityLost
from ledger.core.events.sessions import NoteAdded
from ledger.core.subjects import Subject
from ledger.core.values import Ref
from ledger.text import key_of
from projections.exports.chronicle.span import Span
from projections.log.index_terms import id_tag, is_routine, name_tag, names_in, texts_of
from projections.progress import Progress
from projections.queries.subjects import Sheet, Subjects, refs_in
from projections.visibility import LogEntry, LogFilter, SeenStep

_PROGRESS_EVERY = 200  # entries


class PageIndex(Subjects):
    """It keeps only the numbers of entries, and a dossier reads its own again. The session log's
    index would give each guard the entries of every other who ever had the same name."""

    def __init__(self, span: Span, progress: Progress) -> None:
        super().__init__(span.view, span.last)
        self.actors: dict[str, Ref] = {}  # by id, under their latest names
        self.items: dict[str, str] = {}  # by key, as are the topics
        self.topics: dict[str, str] = {}  # whatever else was described, or has notes
        self.first_seen: dict[str, int] = {}  # an entry for each id and key
        self.names: dict[tuple[str, str], int] = {}  # each id and name it has had, with the entry
        self.appearing: defaultdict[int, dict[Ref, None]] = defaultdict(dict)  # by session
        self._retired: dict[str, tuple[Ref, int]] = {}  # by id, with the entry
        self._tagged: defaultdict[str, list[int]] = defaultdict(list)
        self._occasions: dict[int, tuple[int | None, str | None]] = {}  # of the tagged entries
        self._moment_at = lru_cache(1)(span.view.table_view)  # a band retires together
        total = span.last - span.first + 1
        for done, step in enumerate(span.view.steps(span.first, span.last), 1):
            if step.entry.is_strikable and span.stands(step.entry):
                self._follow(step)
            if done % _PROGRESS_EVERY == 0 or done == total:
                progress(done, total)
        self._finish(whole=span.session is None)
        self._read_renamings(span.last)

    def _follow(self, step: SeenStep) -> None:
        number = step.entry.number
        tags: set[str] = set()
        for event in step.entry.events:
            refs = sorted(refs_in(event) - {CAMPAIGN}, key=in_order)
            for ref in refs:
                self.actors[ref.id] = ref
                self.first_seen.setdefault(ref.id, number)
                if step.session:
                    self.appearing[step.session][ref] = None
            for name in _items_in(event):
                self._count(self.items, name, number)
            if (subject := _subject_of(event)) and not subject.actors:
                self._count(self.topics, subject.name, number)
            if isinstance(event, ActorsRetired):
                for actor in step.before.table.present(actors_named([event])):
                    self._retired[actor.id] = actor.ref, number
            if not is_routine(event):
                things = set(names_in(event)) - {ref.name for ref in refs}
                tags.update(map(name_tag, things), (id_tag(ref.id) for ref in refs))
        for tag in tags:
            self._tagged[tag].append(number)
            self._occasions[number] = step.session, step.address

    def _count(self, things: dict[str, str], name: str, entry: int) -> None:
        things.setdefault(key_of(name), name)
        self.first_seen.setdefault(key_of(name), entry)

    def _finish(self, *, whole: bool) -> None:
        """A sheet can become known without an event that names all that is on it."""
        for actor in self.table_view.table.actors.values():
            if whole or actor.player or actor.id in self.actors:
                self.actors[actor.id] = actor.ref
                self.first_seen.setdefault(actor.id, self.table_view.entry)
                for item in actor.items:
                    self._count(self.items, item.name, self.table_view.entry)
        self.actors |= {each: actor for each, (actor, _) in self._retired.items()}
        for key in (*self.items, *(key_of(actor.name) for actor in self.actors.values())):
            self.topics.pop(key, None)

    def _read_renamings(self, last: int) -> None:
        """Read them from the campaign's beginning, as a later note may use an earlier name."""
        for logged in self.view.log(LogFilter(types=[ActorRenamed.TOPIC], upto=last)):
            for event in logged.entry.events:
                if isinstance(event, ActorRenamed) and (renaming := event.renaming.value):
                    was, entry = renaming.actor, logged.entry.number
                    self.names.setdefault((was.id, was.name), self.first_seen.get(was.id, entry))
                    self.names[was.id, renaming.name] = entry

    def entries(self, tags: Iterable[str]) -> Iterator[LogEntry]:
        view, numbers = self.view, {n for tag in tags for n in self._tagged.get(tag, ())}
        for entry in view.entries(numbers):
            session, address = self._occasions[entry.number]
            yield LogEntry(entry, view.listing.system, session, address, viewer=view.viewer)

    def holding(self, text: str, types: tuple[str, ...] = ()) -> Iterator[LogEntry]:
        """Obsidian finds a name's unlinked mentions itself."""
        return iter(())

    def sheets(self, actors: tuple[Ref, ...]) -> list[Sheet]:
        sheets = [Sheet(actor, self.table_view) for actor in self.table_view.table.present(actors)]
        for actor, entry in filter(None, (self._retired.get(each.id) for each in actors)):
            before = self._moment_at(entry - 1)
            sheets.append(Sheet(before.table.actors[actor.id], before, entry))
        return sheets


def in_order(actor: Ref) -> tuple[int, str]:
    """Guard2 before Guard10."""
    return len(actor.name), actor.name


def _items_in(event: Event) -> list[str]:
    if isinstance(event, ItemGained) and (holding := event.holding.value):
        return [holding.item.name]
    if isinstance(event, QuantityGained | QuantityLost) and (lot := event.lot.value):
        return [lot.item.name]
    return texts_of([event], frozenset({"item"}))


def _subject_of(event: Event) -> Subject | None:
    if isinstance(event, NoteAdded) and (note := event.note.value):
        return note.about
    if isinstance(event, Described) and (portrait := event.portrait.value):
        return portrait.subject
    return None
