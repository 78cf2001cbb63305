"""One web page for each player: their sheets, the recap and their chronicle."""

from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ledger.core.secrets import ALL, RESERVED_NAMES
from ledger.errors import RefusedError, Suggestion
from projections.exports.chronicle import html
from projections.exports.chronicle.blocks import Block
from projections.exports.chronicle.document import Chronicle
from projections.exports.file_names import Stems
from projections.exports.formats import File, Views
from projections.exports.recap.session import recap_of
from projections.exports.sheets import role_of, sheet_facts
from projections.narration.narrative import Heading
from projections.progress import Progress


def handout_files(
    views: Views, viewer: str, session: int | None, progress: Progress
) -> Iterator[File]:
    """For `all`, every player's page. Any other viewer gets only their own."""
    view = views(viewer)
    readers = view.players() if view.viewer == ALL else (view.viewer,)
    if not readers:
        raise RefusedError(
            "Nobody plays an Actor yet, so there is no handout.",
            Suggestion("Add one with: {}", "actor NAME player PLAYER"),
        )
    stems, style = Stems(), (files(__name__) / "handout.css").read_text("utf-8")
    for place, reader in enumerate(readers):
        own = views(reader)
        with own.reading():
            chronicle = Chronicle(own, session)
            front = list(_front(chronicle))
        share = partial(_share, progress, place, len(readers))
        chunks = html.page_chunks(chronicle, share, front=front, more_style=style)
        yield f"{stems.new(reader)}.html", chunks


def _share(progress: Progress, place: int, readers: int, done: int, total: int) -> None:
    progress(place * total + done, readers * total)


def _front(chronicle: Chronicle) -> Iterator[Block | Markup]:
    view = chronicle.view
    table_view, is_player = view.table_view(chronicle.span.last), view.viewer not in RESERVED_NAMES
    party = [actor for actor in table_view.table.actors.values() if actor.player]
    actors = [actor for actor in party if actor.player == view.viewer] if is_player else party
    if actors:
        title = "Your sheets" if len(actors) > 1 else "Your sheet"
        yield Heading("part", title if is_player else "The party's sheets", "sheets")
    for actor in actors:
        facts = sheet_facts(table_view, actor)
        yield _rendered("sheet.html", actor=actor, role=role_of(actor), facts=facts)
    if table_view.table.session:
        recap = recap_of(view, chronicle.session)
        yield Heading("part", "The recap", "recap", detail=recap.heading)
        yield _rendered("recap.html", recap=recap)
    yield Heading("part", "The whole story", "story", detail=chronicle.subtitle)


def _rendered(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    """The chronicle's, so that texts are escaped in the same way."""
    return html.environment().overlay(loader=PackageLoader(__name__))
