"""A recap, and the answer that shows it."""

from msgspec.structs import asdict

from ledger.core.values import Value
from projections.narration.document import Prose
from projections.narration.lines import Line, Page
from projections.narration.render.json import block_data
from projections.narration.render.terminal import terminal_lines


class Recap(Value):
    """A session in about a page. Its fields are those of its JSON."""

    campaign: str
    session: int
    title: str | None
    date: str  # YYYY-MM-DD
    viewer: str
    ended: bool
    heading: str  # `Session 2: The price of a boat`
    byline: str  # the campaign, the day, and whose view this is
    parts: tuple[Prose, ...]
    left_out: int = 0  # notes, descriptions and events for which the page had no room


def recap_page(recap: Recap) -> Page:
    """Return the recap as JSON and as lines."""
    data = asdict(recap) | {"parts": [block_data(part) for part in recap.parts]}
    head = [Line(recap.heading, "heading"), Line(recap.byline, "quiet")]
    return Page(data, [*head, *terminal_lines(recap.parts)])
