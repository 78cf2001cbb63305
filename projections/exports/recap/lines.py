"""A recap for a terminal or a chat, and for a program."""

from collections.abc import Iterator

from ledger.text import TAB
from projections.exports.recap.parts import AnyPart, Bullets, Heading, Note, Recap, Words
from projections.narration.lines import BLANK, Line, Page, Style, indented, plain, quoted

_DEEPEST = 24  # columns of a note's own indent


def text_of(words: Words) -> str:
    text = "".join(each if isinstance(each, str) else quoted(each.text) for each in words)
    return " ".join(text.split())


def _indented_as_typed(text: str, style: Style) -> Line:
    """The indent is a lead, so that a long line wraps to the right of it."""
    words = text.lstrip(" ")
    return Line(words, style, text.removesuffix(words)[:_DEEPEST])


def _lines(part: AnyPart) -> Iterator[Line]:
    if isinstance(part, Heading):
        yield BLANK
        yield Line(part.text, "heading")
    elif isinstance(part, Note):
        text = f"{part.label}: {quoted(part.text)}" if part.label else quoted(part.text)
        # Later paragraphs hang in, so that none can pass for the ledger's own words.
        style: Style = "notice" if part.private else "plain"
        paragraphs = (_indented_as_typed(each, style) for each in text.expandtabs(TAB).splitlines())
        yield from indented(paragraphs, "    ", first="  ")
    elif isinstance(part, Bullets):
        yield from (Line(text_of(item), lead="  - ") for item in part.items)
    else:
        yield Line(text_of(part.words), lead="  ")


def recap_page(recap: Recap) -> Page:
    lines = [Line(recap.heading, "heading"), Line(recap.byline, "quiet")]
    if not isinstance(recap.parts[0], Heading):
        lines.append(BLANK)
    for before, part in zip((None, *recap.parts), recap.parts, strict=False):
        if isinstance(before, Bullets) and not isinstance(part, Heading):
            lines.append(BLANK)
        lines += _lines(part)
    return Page(plain(recap), lines)
