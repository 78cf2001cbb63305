"""Splitting a line into words, and writing words so that they split the same way again."""

import re
from collections.abc import Iterable

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError
from ledger.text import UNPRINTABLE, escape_controls, excerpt

_LEFT, _RIGHT, _LOW = "\u201c", "\u201d", "\u201e"
_CURLY = _LEFT + _RIGHT + _LOW
_QUOTES = '"' + _CURLY
_GAP = re.compile(r"[\s\ufeff\u200b]*")
_BARE = re.compile(rf"[^\s\ufeff\u200b{_QUOTES}]+")
# A quote ends with its own kind if it can, so that the other kind may stand inside it.
_QUOTED = (
    re.compile(r'"((?:[^"\\]|\\.)*+)"', re.DOTALL),
    re.compile(
        rf"[{_CURLY}]((?:[^{_CURLY}\\]|\\.|{_LEFT}[^{_CURLY}]*+{_RIGHT})*+)[{_LEFT}{_RIGHT}]",
        re.DOTALL,
    ),
    re.compile(rf"[{_QUOTES}]((?:[^{_QUOTES}\\]|\\.)*+)[{_QUOTES}]", re.DOTALL),
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "\\": "\\"} | dict.fromkeys(_QUOTES, '"')
_COMMENT = re.compile(r"#(?!\d)")  # `Grunt #1` must not lose the rest of its line
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Word(Value):
    text: str
    quoted: bool = False


class SplitLine(list[Word]):
    """A line's words. Its comment is kept too, as a # may have been meant as part of the line."""

    comment = ""
    newest = 0  # as its SourceLine has it
    rules: int | None = None  # the version that its file says to decide it by


def list_of(names: Iterable[str]) -> list[Word]:
    """Return the words of a list of these names, for a line that is written out."""
    return [word for name in names for word in (Word(","), Word(name, quoted=True))][1:]


def check_length(line: str) -> None:
    size = len(line) if line.isascii() else len(line.encode(errors="replace"))
    limits.enforce(size, limits.LINE_BYTES, "bytes (64 KiB) in a line")


def check_storable(text: str) -> str:
    if found := _UNSTORABLE.search(text):
        raise MalformedError(
            f"The text holds {escape_controls(found[0])}, which is not a character that can be "
            "stored. Remove it, or check the text's encoding."
        )
    return text


def split(line: str, *, newest: int = 0, rules: int | None = None) -> list[Word]:
    check_length(line)
    check_storable(line)
    words = SplitLine()
    words.newest, words.rules = newest, rules
    at = 0
    while True:
        gap = _GAP.match(line, at)
        start = gap.end() if gap else at
        if words and start < len(line) and ("\n" in line[at:start] or "\r" in line[at:start]):
            raise MalformedError("That is more than one line. Send one at a time.")
        if start == len(line) or _COMMENT.match(line, start):
            if "\n" in line[start:].rstrip():
                raise MalformedError("That is more than one line. Send one at a time.")
            words.comment = line[start:].rstrip()
            return words
        if words and start == at and line[at] != "," and line[at - 1] != ",":
            raise MalformedError(
                f"A quote touches the word beside it, at {excerpt(line[at - 1 :], 20)}. "
                'Put a space between them, or write \\" for a quote inside a text.'
            )
        word, at = _word_at(line, start)
        words.append(word)


def _word_at(line: str, start: int) -> tuple[Word, int]:
    if bare := _BARE.match(line, start):
        return Word(bare[0]), bare.end()
    for pattern in _QUOTED:
        if found := pattern.match(line, start):
            return Word(check_storable(_ESCAPE.sub(_unescape, found[1])), True), found.end()
    raise MalformedError(
        f'The quote before {excerpt(line[start + 1 :], 20)} is never closed. End it with ".'
    )


def _unescape(escape: re.Match[str]) -> str:
    if len(escape[1]) > 1:
        return chr(int(escape[1][1:], 16))
    if escape[1] not in _ESCAPES:
        raise MalformedError(
            f'{escape_controls(escape[0])} is not an escape. Use \\", \\n, or \\\\ for a backslash.'
        )
    return _ESCAPES[escape[1]]


def quote(text: str) -> str:
    return '"' + escape_controls(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def is_bare(text: str) -> bool:
    """Return whether the text reads back as one word without quotes."""
    return bool(_BARE.fullmatch(text)) and text[0] != "#" and not UNPRINTABLE.search(text)


def as_one_word(text: str) -> str:
    """Return the text, in quotes if it needs them."""
    return text if is_bare(text) else quote(text)


def line_from_arguments(arguments: Iterable[str]) -> str:
    """Join a command's arguments, putting back the quotes that the shell removed."""
    return " ".join(a if _stands_as_it_is(a) else quote(a) for a in arguments)


def _stands_as_it_is(argument: str) -> bool:
    """Return whether the argument needs no quotes, or has the notation's own, as '"secret"'."""
    if any(pattern.fullmatch(argument) for pattern in _QUOTED):
        return True
    return is_bare(argument.removeprefix("#")) and not _COMMENT.match(argument)
