"""Prose as lines for a terminal or a chat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.text import TAB
from projections.narration.document import Bullets, Paragraph, Prose, Title
from projections.narration.lines import BLANK, Line, Style, indented, quoted
from projections.narration.narrative import Aside, Heading, Phrase, text_of

_DEEPEST = 24  # columns of a note's own indent


def terminal_lines(blocks: Sequence[Prose]) -> Iterator[Line]:
    """Yield the blocks' lines, with a blank one first, before a heading and after a list."""
    for before, block in pairwise((None, *blocks)):
        if before is None or isinstance(before, Bullets) or isinstance(block, Heading | Title):
            yield BLANK
        match block:
            case Heading():
                yield Line(block.text, "heading")
            case Title():
                yield Line(_one_line(block.phrase), "heading")
            case Paragraph():
                yield Line(_one_line(block.phrase), lead="  ")
            case Bullets():
                yield from (Line(_one_line(item), lead="  - ") for item in block.items)
            case Aside():
                yield from _aside(block)


def _one_line(phrase: Phrase) -> str:
    return " ".join(text_of(phrase).split())


def _aside(aside: Aside) -> list[Line]:
    """Quote a note. Its later paragraphs hang in, so that none can pass for the ledger's words."""
    label = f"{_one_line(aside.label)}: " if aside.needs_label else ""
    style: Style = "notice" if aside.kind == "secret" else "plain"
    lines = []
    for paragraph in (label + quoted(aside.text)).expandtabs(TAB).splitlines():
        words = paragraph.lstrip(" ")
        # The typed indent is a lead, so that a long line wraps to the right of it.
        lines.append(Line(words, style, paragraph.removesuffix(words)[:_DEEPEST]))
    return indented(lines, "    ", first="  ")
