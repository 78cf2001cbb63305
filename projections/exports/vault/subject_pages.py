"""The page of an Actor, an item or a topic."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.sessions import NoteAdded
from ledger.core.subjects import Description
from projections.exports.file_names import File
from projections.exports.vault.links import VaultPage
from projections.exports.vault.page import PageWriter
from projections.exports.vault.page_index import ACTORS, ITEMS, Contents
from projections.narration.document import Block, Paragraph, Title, bullets
from projections.narration.narrative import PLAIN_NOTE, Aside, Phrase, Sentence, run_together, spell
from projections.narration.sentences.story import note_aside
from projections.narration.together import is_other_half
from projections.queries.about import SubjectReport
from projections.queries.status import sheet_card
from projections.queries.subjects import refs_in
from projections.visibility import LogEntry

_KINDS = {ACTORS: "actor", ITEMS: "item"}


def _quotation(description: Description) -> Aside:
    if description.secret:
        return Aside("secret", ("The GM's secret",), description.text)
    return Aside("note", (PLAIN_NOTE,), description.text)


class SubjectPage:
    """Writes a subject's descriptions, present state, notes and story."""

    def __init__(self, contents: Contents, page: VaultPage, report: SubjectReport) -> None:
        self._contents, self._page, self._report = contents, page, report
        self._writer = PageWriter(contents.links, page, contents.index.table_view.entry)
        self._narrator = contents.index.view.read_side.narrator

    def file(self) -> File:
        """Return the finished page."""
        report, page = self._report, self._writer
        self._add_properties()
        page.add(Title((self._page.title,), level=1))
        if report.other_names:
            page.add(Paragraph((f"Once called {', '.join(report.other_names)}.",)))
        for each in report.descriptions:
            page.add(_quotation(each))
        for sheet in report.sheets:
            card = sheet_card(sheet.table_view, sheet.actor)
            card = replace(card, role=f"{card.role} Retired.") if sheet.retired else card
            page.add_section("Last sheet" if sheet.retired else "Sheet", [page.with_links(card)])
        if not report.actors:
            page.add_section("Now", self._whereabouts())
        self._add_notes()
        page.add_section("Story", list(self._story()))
        return page.file()

    def _add_properties(self) -> None:
        report, kind = self._report, _KINDS.get(self._page.folder, "topic")
        sheet = report.sheets[0] if report.sheets else None
        names = (self._page.title, *report.other_names)
        holders = (each.holder for each in report.presences if each.kind == "item")
        pages = self._contents.actors
        self._writer.add_properties(
            type=kind,
            name=self._page.title,
            aliases=tuple(name for name in names if name != self._page.stem),
            player=sheet.actor.player if sheet else None,
            retired=bool(sheet.retired) if sheet else None,
            held_by=tuple(pages[each.id] for each in holders if each and each.id in pages),
            **self._contents.properties(kind),
        )

    def _whereabouts(self) -> Sequence[Block]:
        places = []
        for each in self._report.presences:
            self._contents.prefer([each.holder] if each.holder else [])
            text = f"{each.holder.name}: {each.text}" if each.holder else each.text
            places.append(self._writer.linked((text,)))
        if not places and self._page.folder == ITEMS:
            return [Paragraph(("No one is known to have it.",))]
        return bullets(places)

    def _by_session(
        self, entries: Sequence[LogEntry]
    ) -> Iterator[tuple[Title, Iterator[LogEntry]]]:
        for number, during in groupby(entries, lambda logged: logged.session):
            page = self._contents.sessions.get(number or 0)
            yield Title((self._writer.link(page) if page else "Outside a session",), 3), during

    def _add_notes(self) -> None:
        if self._report.notes:
            self._writer.add(Title(("Notes",)))
        for title, during in self._by_session(self._report.notes):
            self._writer.add(title)
            for logged in during:
                for event in logged.entry.events:
                    if isinstance(event, NoteAdded) and event.note.value:
                        self._writer.add(note_aside(event, "vault"), entry=logged.entry.number)

    def _story(self) -> Iterator[Block]:
        for title, during in self._by_session(self._report.story):
            phrases = (phrase for logged in during for phrase in self._entry_told(logged.entry))
            if told := bullets(filter(None, phrases)):
                yield title
                yield from told

    def _entry_told(self, entry: Entry) -> Iterator[Phrase]:
        events = entry.events
        inheritance, rest = self._contents.index.inheritances.get(entry.number, ([], events))
        for sentence in inheritance:
            self._contents.prefer(sentence.actors)
            yield self._writer.linked(spell(sentence.words, "vault"))
        yield from (self._told(e) for e in events if e in rest and not is_other_half(e, events))

    def _told(self, event: Event) -> Phrase:
        self._contents.prefer(refs_in(event))
        phrases = [
            spell(each.words, "vault") if isinstance(each, Sentence) else each.label
            for each in self._narrator.narrative(event)
            if isinstance(each, Sentence | Aside)
        ]
        return self._writer.linked(run_together(phrases))
