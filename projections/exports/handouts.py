"""One web page for each player: their sheets, the recap and their chronicle."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ledger.core.secrets import ALL, RESERVED_NAMES
from ledger.errors import RefusedError, Suggestion
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.teller import chronicle_of
from projections.exports.file_names import File, Stems, Views
from projections.exports.recap.session import recap_of
from projections.narration.document import Block, Title
from projections.narration.narrative import Heading
from projections.narration.render.html import html_file
from projections.progress import Progress
from projections.queries.status import sheet_card


def handout_files(
    views: Views, viewer: str, session: int | None, progress: Progress
) -> Iterator[File]:
    """Yield every player's page for the viewer `all`, and for any other only their own."""
    view = views(viewer)
    readers = view.players() if view.viewer == ALL else (view.viewer,)
    if not readers:
        raise RefusedError(
            "Nobody plays an Actor yet, so there is no handout.",
            Suggestion("Add one with: {}", "actor NAME player PLAYER"),
        )
    stems = Stems()
    for place, reader in enumerate(readers):
        own = views(reader)
        with own.reading():
            span = Span(own, session)
            front = tuple(_sheets_and_recap(span))
        share = partial(_report_share, progress, place, len(readers))
        chronicle = chronicle_of(span, share, illustrated=True)
        story = Heading("part", "The whole story", "story", detail=chronicle.subtitle)
        handout = replace(chronicle, blocks=(*front, story, *chronicle.blocks))
        yield f"{stems.new(reader)}.html", html_file(handout)


def _report_share(progress: Progress, place: int, readers: int, done: int, total: int) -> None:
    progress(place * total + done, readers * total)


def _sheets_and_recap(span: Span) -> Iterator[Block]:
    view = span.view
    table_view, is_player = view.table_view(span.last), view.viewer not in RESERVED_NAMES
    party = [actor for actor in table_view.table.actors.values() if actor.player]
    actors = [actor for actor in party if actor.player == view.viewer] if is_player else party
    if actors:
        title = "Your sheets" if len(actors) > 1 else "Your sheet"
        yield Heading("part", title if is_player else "The party's sheets", "sheets")
    yield from (sheet_card(table_view, actor) for actor in actors)
    if table_view.table.session:
        recap = recap_of(view, span.session)
        yield Heading("part", "The recap", "recap", detail=recap.heading)
        for block in recap.parts:
            yield replace(block, level=3) if isinstance(block, Heading | Title) else block
