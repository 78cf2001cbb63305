"""Reading the text of `note -` or `describe NAME -` from standard input."""

import re
import sys

from commands.files.input import read_text
from ledger import limits
from ledger.errors import MalformedError
from ledger.notation.lexer import quote

_CLAUSES = ("about", "to", "secret", "open", "amends")


def place_of_dash(words: list[str]) -> int | None:
    """Return where a `-` stands for a line's whole text. One within a text is only a dash."""
    verb, *rest = (word.lower() for word in words)
    if verb not in ("note", "describe") or "-" not in rest:
        return None
    at = rest.index("-")
    following = rest[at + 1] if rest[at + 1 :] else None
    ends_text = following is None or following in _CLAUSES
    if verb == "note":
        is_text = at == 0 or (rest[0] in _CLAUSES and ends_text)
    else:
        is_text = at > 0 and ends_text and len(rest) <= at + 2
    return at + 1 if is_text else None


def no_file_refusal() -> MalformedError:
    return MalformedError(
        "`-` stands for the text of a file, given on the command line: ledger note - < FILE. For "
        "a text that begins or ends with a dash, use quotes."
    )


def piped_text(encoding: str | None) -> str:
    """Return the text on standard input, as one quoted word of the notation."""
    if sys.stdin is None or sys.stdin.isatty():
        raise no_file_refusal()
    text = re.sub(r"\r\n?", "\n", read_text("-", encoding)[0]).removesuffix("\x1a").rstrip()
    if not text:
        raise no_file_refusal()
    limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
    return quote(text)
