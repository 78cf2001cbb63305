"""The corrected story of a campaign or one session, as one viewer may see it."""

from collections.abc import Iterator

from projections.exports.chronicle.span import Span
from projections.exports.chronicle.teller import Teller
from projections.narration.document import Document
from projections.narration.render.html import html_file
from projections.narration.render.markdown import markdown_file
from projections.progress import Progress
from projections.view import View


def chronicle_of(span: Span, progress: Progress, *, illustrated: bool) -> Document:
    """Tell the span's story. Only an illustrated one has charts, and a board for every Round."""
    view, chronicler = span.view, span.view.read_side.new_chronicler()
    teller = Teller(span, chronicler, illustrated=illustrated)
    for step in span.steps(progress):
        if span.stands(step.entry):
            teller.follow(step)
    extent = "The chronicle" if span.session is None else f"Session {span.session}"
    subtitle = f"{extent} of a {chronicler.GAME} campaign"
    blocks = teller.finish()
    return Document(view.listing.title, subtitle, span.session, view.viewer, span.receipt, blocks)


def markdown_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Write the chronicle as Markdown."""
    return markdown_file(chronicle_of(Span(view, session), progress, illustrated=False))


def html_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Write the chronicle as one web page."""
    return html_file(chronicle_of(Span(view, session), progress, illustrated=True))
