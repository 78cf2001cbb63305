"""Users' Markdown, written out as HTML or as safe Markdown.

Paragraphs, lists, rules, emphasis and `[[links]]` work. All else stays text, so nothing that a
user writes is run or fetched.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from ledger.text import TAB, escape_controls, lines_of
from projections.narration.render.markdown_text import within

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# Given what stands between a link's brackets, it returns the link to write, or None for text.
Linker = Callable[[str], str | None]

_DEEPEST = 40  # each list in a list takes two levels
_LINK = re.compile(r"(!?)\[\[((?:(?!\[\[|\]\])[^\n]){1,300})\]\]")


def _read_link(state: StateInline, silent: bool) -> bool:
    """Read a wikilink, which Markdown itself lacks. An embed is text."""
    if (found := _LINK.match(state.src, state.pos, state.posMax)) is None:
        return False
    if not silent and found[1]:
        state.pending += found[0]
    elif not silent:
        state.push("wikilink", "", 0).content = found[2]
    state.pos = found.end()
    return True


@cache
def _parser(*block_rules: str) -> MarkdownIt:
    from markdown_it import MarkdownIt  # slow to import, and only exports need it

    # With no `newline` rule, line breaks and the indents after them stay in the text.
    parser = MarkdownIt("zero", {"maxNesting": _DEEPEST})
    parser.enable(["escape", "emphasis", "strikethrough", *block_rules])
    parser.inline.ruler.after("text", "wikilink", _read_link)
    return parser


def _blocks(text: str) -> list[Token]:
    source = "\n".join(lines_of(text))
    blocks = _parser("list", "hr").parse(source)
    if any(block.level >= _DEEPEST - 1 for block in blocks):  # the parser drops what is deeper
        return _parser().parse(source)
    return blocks


@lru_cache(maxsize=1024)  # parsing is slow, and reasons and titles recur
def _one_line(text: str) -> Sequence[Token]:
    (line,) = _parser().parseInline(escape_controls(" ".join(text.split())))
    return line.children or ()


def html_block(text: str) -> str:
    """Return the text as a block quotation, with its paragraphs and lists."""
    quoted = "".join(map(_html_of, _blocks(text)))
    return f'<blockquote class="typed" dir="auto">{quoted}</blockquote>'


def html_line(text: str) -> str:
    """Return the text as part of a line."""
    return "".join(map(_html_of, _one_line(text)))


def _html_of(token: Token) -> str:
    if token.type == "inline":
        return "".join(map(_html_of, token.children or ()))
    if token.type == "text":
        return escape(token.content).replace("\n", "<br>")
    if token.type == "hardbreak":
        return "<br>"
    if token.type == "wikilink":
        name, _, label = token.content.partition("|")
        return f'<span class="mention">{escape(label.strip() or name)}</span>'
    if token.hidden:  # a paragraph in a list that has no blank lines
        return ""
    if token.type == "list_item_open" and token.info:  # a browser would number it afresh
        return f'<li value="{escape(token.info)}">'
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"


def markdown_lines(text: str, link: Linker, finish: Callable[[str], str] = str) -> list[str]:
    """Return the text as lines of Markdown. `finish` is given the words of each line."""
    lines: list[str] = []
    indents: list[str] = []  # one for each list item that is open
    markers: list[str] = []  # of the innermost items, until their first line is written
    is_tight = True

    def write(words: str) -> None:
        lines.append("".join([*indents[: len(indents) - len(markers)], *markers, words]))
        markers.clear()

    for block in _blocks(text):
        if block.type == "list_item_open":
            markers.append(f"{block.info}{block.markup} ")
            indents.append(" " * len(markers[-1]))
        elif block.type == "list_item_close":
            if markers:  # an empty item, whose dash must not underline a heading
                lines.append("")
                write("")
            indents.pop()
        elif block.type in ("paragraph_open", "hr"):
            if lines and not (block.hidden and is_tight):
                lines.append("")
            is_tight = block.hidden
            if block.type == "hr":
                write("___")
        elif block.type == "inline":
            *broken, last = map(finish, joined(_pieces(block.children or (), link)).split("\n"))
            for words in broken:
                write(f"{words}  ")  # two spaces keep the writer's line break
            write(last)
    return lines


def markdown_line(text: str, link: Linker) -> str:
    """Return the text as part of a line of Markdown."""
    return joined(_pieces(_one_line(text), link))


def joined(pieces: Iterable[str]) -> str:
    """Join finished pieces of a line. A `!` before a link would embed it, and a `(` redirect it."""
    line: list[str] = []
    for piece in filter(None, pieces):
        if line and piece.startswith("[[") and line[-1].endswith("!"):
            line[-1] = f"{line[-1][:-1]}&#33;"
        after_link = line and line[-1].endswith("]]") and piece.startswith(("(", ":"))
        line.append(f"\\{piece}" if after_link else piece)
    return "".join(line)


def _pieces(tokens: Iterable[Token], link: Linker) -> Iterator[str]:
    struck = 0  # how deep. Only the outermost is written, as four tildes would open a code block
    for token in tokens:
        if token.type == "text":
            first, *later = token.content.split("\n")
            yield "\n".join([_with_tabs(first), *map(_with_indent, later)])
        elif token.type == "hardbreak":
            yield "\n"
        elif token.type == "wikilink":
            yield link(token.content) or within(f"[[{token.content}]]")
        elif token.tag == "s":
            struck += token.nesting
            if struck == (1 if token.nesting > 0 else 0):
                yield token.markup
        else:
            yield token.markup


def _with_tabs(words: str) -> str:
    return "\t".join(map(within, words.split("\t")))


def _with_indent(line: str) -> str:
    """Escape a line and keep its indent, which Markdown would drop or take for code."""
    words = line.lstrip(" \t")
    return "&nbsp;" * len(line.removesuffix(words).expandtabs(TAB)) + _with_tabs(words)
