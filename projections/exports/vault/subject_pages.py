"""The page of an Actor, an item or a topic."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt
from ledger.core.events.sessions import NoteAdded
from projections.exports.chronicle.markdown_text import plain
from projections.exports.sheets import role_of, sheet_facts
from projections.exports.vault.contents import ACTORS, ITEMS, Contents
from projections.exports.vault.links import VaultPage
from projections.exports.vault.markup import Prose, bullets, front_matter, section
from projections.narration.narrative import Aside, Sentence
from projections.narration.words import some_of
from projections.queries.about import SubjectReport
from projections.queries.subjects import Sheet, refs_in
from projections.visibility import LogEntry

_KINDS = {ACTORS: "actor", ITEMS: "item"}


class SubjectPage:
    def __init__(self, contents: Contents, page: VaultPage, report: SubjectReport) -> None:
        self._contents, self._page, self._dossier = contents, page, report
        self._prose = Prose(contents.links, page, contents.last_entry)
        self._narrator = contents.view.read_side.narrator

    def blocks(self) -> Iterator[str]:
        report = self._dossier
        yield self._front_matter()
        yield f"# {plain(self._page.title)}"
        if report.other_names:
            yield f"Once called {plain(', '.join(report.other_names))}."
        for each in report.descriptions:
            label = "The GM's secret" if each.secret else ""
            yield self._prose.quotation(each.text, label, private=each.secret)
        for sheet in report.sheets:
            yield from section("Last sheet" if sheet.retired else "Sheet", *self._sheet(sheet))
        if not report.actors:
            yield from section("Now", self._whereabouts())
        yield from section("Notes", *self._notes())
        yield from section("Story", *self._story())

    def _front_matter(self) -> str:
        report, kind = self._dossier, _KINDS.get(self._page.folder, "topic")
        sheet = report.sheets[0] if report.sheets else None
        names = (self._page.title, *report.other_names)
        holders = (each.holder for each in report.presences if each.kind == "item")
        pages = self._contents.actors
        return front_matter(
            self._page,
            type=kind,
            name=self._page.title,
            aliases=tuple(name for name in names if name != self._page.stem),
            player=sheet.actor.player if sheet else None,
            retired=bool(sheet.retired) if sheet else None,
            held_by=tuple(pages[each.id] for each in holders if each and each.id in pages),
            **self._contents.properties(kind),
        )

    def _sheet(self, sheet: Sheet) -> Iterator[str]:
        actor = sheet.actor
        yield plain(role_of(actor)) + (" Retired." if sheet.retired else "")
        if pools := actor.pools():
            rows = [
                ["", *map(plain, pools)],
                ["---"] * (len(pools) + 1),
                ["Available", *(f"{pool.available}/{pool.maximum}" for pool in pools.values())],
            ]
            if any(pool.damage for pool in pools.values()):
                rows.append(["Damage", *(str(pool.damage) for pool in pools.values())])
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
        yield bullets(
            (f"**{plain(label)}:** " if label else "") + self._prose.phrase((text,))
            for label, text in sheet_facts(sheet.table_view, actor)
        )

    def _whereabouts(self) -> str:
        places = []
        for each in self._dossier.presences:
            self._contents.mean([each.holder] if each.holder else [])
            text = f"{each.holder.name}: {each.text}" if each.holder else each.text
            places.append(self._prose.phrase((text,)))
        if not places and self._page.folder == ITEMS:
            return "No one is known to have it."
        return bullets(places)

    def _by_session(
        self, entries: Sequence[LogEntry]
    ) -> Iterator[tuple[str, list[tuple[int, Event]]]]:
        for number, during in groupby(entries, lambda logged: logged.session):
            page = self._contents.sessions.get(number or 0)
            heading = f"### {self._prose.link(page) if page else 'Outside a session'}"
            yield (
                heading,
                [(each.entry.number, event) for each in during for event in each.entry.events],
            )

    def _notes(self) -> Iterator[str]:
        for heading, events in self._by_session(self._dossier.notes):
            yield heading
            for entry, event in events:
                if isinstance(event, NoteAdded) and (note := event.note.value):
                    label = f"For {note.to} only" if note.to else "Secret" if note.secret else ""
                    prose = Prose(self._contents.links, self._page, entry)
                    yield prose.quotation(note.text, label, private=bool(label))

    def _story(self) -> Iterator[str]:
        for heading, events in self._by_session(self._dossier.story):
            if told := list(filter(None, (self._told(event) for _, event in events))):
                yield from (heading, bullets(told))

    def _told(self, event: Event) -> str:
        self._contents.mean(refs_in(event))
        phrases = [
            each.phrase if isinstance(each, Sentence) else each.label
            for each in self._narrator.narrative(event)
            if isinstance(each, Sentence | Aside)
        ]
        if isinstance(event, DamageDealt) and (harm := event.harm.value) and harm.by:
            phrases.append((f"The blow is {some_of(harm.by)}'s.",))  # its Action is not told here
        return self._prose.phrase(tuple(part for each in phrases for part in (" ", *each))[1:])
