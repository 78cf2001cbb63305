"""Writing a whole vault, and its index and sessions' pages."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import date

from ledger.text import key_of
from projections.exports.chronicle.boards import marks_after_name
from projections.exports.chronicle.span import Span
from projections.exports.file_names import File, Views
from projections.exports.recap.session import Recap, recap_from
from projections.exports.vault.links import VaultPage
from projections.exports.vault.page import PageWriter
from projections.exports.vault.page_index import ITEMS, TOPICS, Contents, PageIndex
from projections.exports.vault.subject_pages import SubjectPage
from projections.narration.document import Paragraph, Title, bullets, secrecy_notice
from projections.narration.narrative import Heading, Phrase, Quoted
from projections.narration.words import describe_clock
from projections.progress import Progress
from projections.queries.about import build_subject_report
from projections.queries.sessions import Session, session_from
from projections.visibility import SeenStep


def vault_files(
    views: Views, viewer: str, session: int | None, progress: Progress
) -> Iterator[File]:
    """Yield every page, from one replay of the campaign."""
    view = views(viewer)
    with view.reading():
        span = Span(view, session)
        index = PageIndex(span)
        recaps = dict(_recaps(span, index.following(span.steps(progress)), index.sessions))
        contents = Contents(index)
        yield _index_page(contents, recaps, span.receipt)
        for each, recap in recaps.items():
            yield _session_page(contents, each, recap)
        for page, meaning in contents.subjects():
            yield SubjectPage(contents, page, build_subject_report(index, meaning)).file()


def _recaps(
    span: Span, steps: Iterable[SeenStep], sessions: Iterable[int]
) -> Iterator[tuple[Session, Recap]]:
    """Sum up each session as the replay leaves it. One entry can belong to two."""
    view = span.view
    ahead = deque((number, view.extent(number)) for number in sessions)
    own: list[SeenStep] = []
    for step in steps:
        while ahead and step.entry.number >= ahead[0][1].first:
            number, (first, end, last) = ahead[0]
            own.append(step)
            if step.entry.number < last:
                break
            opening, closing = own[0], own[end - first]
            played = (each for each in own if each.session == number and span.stands(each.entry))
            session = session_from(view, opening.entry, closing.entry, opening.after.table, played)
            yield session, recap_from(span, number, own, whole=True)
            ahead.popleft()
            own = []


def _session_page(contents: Contents, session: Session, recap: Recap) -> File:
    number, appearing = session.number, contents.index.appearing[session.number]
    page = PageWriter(contents.links, contents.sessions[number], session.last_entry)
    contents.prefer(appearing)
    page.add_properties(
        type="session",
        session=number,
        title=session.title,
        date=date.fromisoformat(session.date),
        players=session.players,
        receipt=session.receipt,
        **contents.properties("session"),
    )
    page.add(Heading("part", recap.heading, level=1, title=session.title or ""))
    page.add(Paragraph((recap.byline,)), *map(page.with_links, recap.parts))
    if cast := dict.fromkeys(contents.actors[actor.id] for actor in appearing):
        page.add_section("Actors", [page.links_to(cast, ", ")])
    around = (contents.sessions.get(number - 1), contents.home, contents.sessions.get(number + 1))
    page.add_footer(page.links_to(filter(None, around), " · "))
    return page.file()


def _index_page(contents: Contents, sessions: Iterable[Session], receipt: str) -> File:
    view, table = contents.index.view, contents.index.table_view.table
    page = PageWriter(contents.links, contents.home, contents.index.table_view.entry)

    def listed(session: Session) -> Phrase:
        title = (", ", Quoted(session.title)) if session.title else ()
        return page.link(contents.sessions[session.number]), *title, f", {session.date}"

    def add_by_name(title: str, pages: Iterable[VaultPage]) -> None:
        # A stem tells apart two of one name.
        ordered = sorted(pages, key=lambda each: key_of(each.stem))
        page.add_section(title, bullets((page.link(each, each.stem),) for each in ordered))

    page.add_properties(type="index", receipt=receipt, **contents.properties("index"))
    page.add(Title((view.listing.title,), level=1))
    page.add(Paragraph((f"Viewer: {view.viewer}. {secrecy_notice(view.viewer)}",)))
    page.add_section("Sessions", bullets(map(listed, sessions)))
    party = {
        actor.id: (page.link(contents.actors[actor.id]), ", ", ", ".join(marks_after_name(actor)))
        for actor in table.actors.values()
        if (actor.is_with_party or actor.stash) and actor.id in contents.actors
    }
    page.add_section("The party", bullets(party.values()))
    others = contents.actors.keys() - party.keys()
    add_by_name("Other Actors", (contents.actors[each] for each in others & table.actors.keys()))
    add_by_name("Off the table", (contents.actors[each] for each in others - table.actors.keys()))
    for folder in (ITEMS, TOPICS):
        add_by_name(folder, (each for each in contents.things.values() if each.folder == folder))
    page.add_section("Clocks", bullets(page.linked((describe_clock(c),)) for c in table.clocks))
    return page.file()
