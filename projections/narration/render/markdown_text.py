"""Text that stays text in CommonMark, on GitHub and in Obsidian."""

import re
from functools import lru_cache

from ledger.text import escape_controls
from projections.narration import direction

_MARKUP = re.compile(
    r"""
      [\\`*_\[\]<>|~$#^{}]              # emphasis, links, HTML, cells, math, tags, block ids
    | &(?=[\w#])                        # entities
    | =(?==) | (?<==)= | %(?=%) | (?<=%)%  # highlights and comments
    | :(?=\S) | (?<=/)/ | @             # addresses
    | (?<=\S)\.(?=[^\W\d]) | (?<=www)\.
    | ^[-+](?!\w) | ^= | ^\d+(?=[.)](?:\ |$)).  # lists, rules and underlined headings
    """,
    re.VERBOSE | re.IGNORECASE,
)
# GitHub looks for e-mail addresses and emoji names after it has undone the backslashes.
_FOUND_LATE = re.compile(r"(?<=\S\\@)(?=\S)|(?<=\\:)(?=(?:[\w+-]|\\_)+\\?:)")
_WORD_JOINER = "&#8288;"
# As entities, since GitHub warns of a file that holds the characters themselves.
_ISOLATES = {
    ord(mark): f"&#{ord(mark)};"
    for mark in (direction.LEFT_TO_RIGHT, direction.RIGHT_TO_LEFT, direction.END)
}


def _escaped(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def plain(text: str) -> str:
    """Escape text as one line, safe at the start of a block, in a heading and in a table's cell."""
    line = _MARKUP.sub(_escaped, escape_controls(" ".join(text.split())))
    return _FOUND_LATE.sub(_WORD_JOINER, line) if "\\" in line else line


def own_words(text: str) -> str:
    """Escape a user's whole text, which may run from right to left."""
    return own_direction(plain(text))


def own_direction(escaped: str) -> str:
    """Let a line of a user's, once escaped, run the way that its first letter does."""
    return direction.isolate(escaped).translate(_ISOLATES)


@lru_cache(maxsize=8192)  # the same cells and sentences come round again and again
def ledger_words(text: str) -> str:
    """Escape a piece of the ledger's own words. Right-to-left names keep their places."""
    return direction.isolate_within(within(text)).translate(_ISOLATES)


def within(text: str) -> str:
    """Escape a piece of a line, and keep the spaces at its ends."""
    before = " " if text.startswith(" ") else ""
    after = " " if text.endswith(" ") and text.strip() else ""
    return before + plain(text) + after


def block_quote(lines: list[str]) -> str:
    """Return finished lines as a quotation."""
    return "\n".join(f"> {line}" if line else ">" for line in lines)
