"""The page of a session, and the index."""

from collections.abc import Iterable, Iterator
from datetime import date

from ledger.text import key_of
from projections.exports.chronicle.document import Chronicle
from projections.exports.chronicle.markdown_text import plain
from projections.exports.recap.parts import AnyPart, Bullets, Heading, Note
from projections.exports.recap.session import recap_of
from projections.exports.vault.contents import ITEMS, TOPICS, Contents
from projections.exports.vault.links import VaultPage
from projections.exports.vault.markup import Prose, bullets, front_matter, section
from projections.exports.vault.page_index import PageIndex
from projections.narration.sheet_words import describe_clock
from projections.queries.sessions import Session


def session_blocks(contents: Contents, page_index: PageIndex, session: Session) -> Iterator[str]:
    number, recap = session.number, recap_of(contents.view, session.number, whole=True)
    own, appearing = contents.sessions[number], page_index.appearing[number]
    prose = Prose(contents.links, own, session.last_entry)
    contents.mean(appearing)
    yield front_matter(
        own,
        type="session",
        session=number,
        title=session.title,
        date=date.fromisoformat(session.date),
        players=session.players,
        receipt=session.receipt,
        **contents.properties("session"),
    )
    yield f"# {prose.title(recap.heading)}"
    yield plain(recap.byline)
    yield from (_part(part, prose) for part in recap.parts)
    cast = dict.fromkeys(contents.actors[actor.id] for actor in appearing)
    yield from section("Actors", ", ".join(map(prose.link, cast)))
    around = (contents.sessions.get(number - 1), contents.index, contents.sessions.get(number + 1))
    yield "---"
    yield " · ".join(prose.link(page) for page in around if page)


def _part(part: AnyPart, prose: Prose) -> str:
    if isinstance(part, Heading):
        return f"## {prose.title(part.text)}"
    if isinstance(part, Note):
        return prose.quotation(part.text, part.label, private=part.private)
    if isinstance(part, Bullets):
        return bullets(map(prose.phrase, part.items))
    return prose.phrase(part.words)


def index_blocks(
    contents: Contents, page_index: PageIndex, chronicle: Chronicle, sessions: list[Session]
) -> Iterator[str]:
    prose, table = (
        Prose(contents.links, contents.index, page_index.table_view.entry),
        page_index.table_view.table,
    )
    yield front_matter(
        contents.index, type="index", receipt=chronicle.span.receipt, **contents.properties("index")
    )
    yield f"# {plain(chronicle.title)}"
    yield f"Viewer: {plain(contents.view.viewer)}. {chronicle.audience}"
    yield from section("Sessions", bullets(_listed(contents, prose, each) for each in sessions))
    played = [actor for actor in table.actors.values() if actor.player]
    party = (
        f"{prose.link(contents.actors[a.id])}, played by {plain(a.player or '')}" for a in played
    )
    yield from section("The party", bullets(party))
    others = contents.actors.keys() - {actor.id for actor in played}
    gone = others - table.actors.keys()
    for title, ids in (("Other Actors", others - gone), ("Off the table", gone)):
        yield from section(title, _by_name(prose, (contents.actors[each] for each in ids)))
    for folder in (ITEMS, TOPICS):
        pages = (page for page in contents.things.values() if page.folder == folder)
        yield from section(folder, _by_name(prose, pages))
    yield from section("Clocks", bullets(prose.phrase((describe_clock(c),)) for c in table.clocks))


def _listed(contents: Contents, prose: Prose, session: Session) -> str:
    title = f": {prose.title(session.title)}" if session.title else ""
    return f"{prose.link(contents.sessions[session.number])}{title}, {session.date}"


def _by_name(prose: Prose, pages: Iterable[VaultPage]) -> str:
    """A stem tells namesakes apart."""
    return bullets(
        prose.link(page, page.stem) for page in sorted(pages, key=lambda p: key_of(p.stem))
    )
