"""Right-to-left words inside the ledger's English, kept in order by Unicode's isolates.

Users' own isolates have been escaped by the time these are called, so none can close ours.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

LEFT_TO_RIGHT, RIGHT_TO_LEFT, END = "\u2066", "\u2067", "\u2069"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_ANY = re.compile(_LETTER)
# Words that run on, with a number that is part of the last, as in a numbered guard's name.
_NAME = re.compile(f"{_LETTER}(?:[ '\"\u200c\u200d-]?{_LETTER}|[0-9]+(?:-[0-9]+)?)*")
_QUOTATION_OR_NAME = re.compile(f'"(.*?)"(?=$|[ .,:;)])|{_NAME.pattern}')
_MARKS = re.compile(f"[{LEFT_TO_RIGHT}{RIGHT_TO_LEFT}{END}]")


def _is_mixed(text: str) -> bool:
    return not text.isascii() and _ANY.search(text) is not None


def isolate(words: str) -> str:
    """Isolate a user's whole text, which runs the way that its first letter does."""
    if not _is_mixed(words):
        return words
    kinds = map(unicodedata.bidirectional, words)
    first = next((kind for kind in kinds if kind in ("L", "R", "AL")), "R")
    return f"{LEFT_TO_RIGHT if first == 'L' else RIGHT_TO_LEFT}{words}{END}"


def isolate_within(sentence: str) -> str:
    """Isolate each quotation and each name in one of the ledger's own sentences."""
    if not _is_mixed(sentence):
        return sentence
    return _QUOTATION_OR_NAME.sub(
        lambda found: isolate(found[0]) if found[1] is None else f'"{isolate(found[1])}"', sentence
    )


def closed_rows(rows: Iterable[str]) -> Iterator[str]:
    """Close a wrapped isolate on each row and open it again, as a terminal orders each alone."""
    still_open = ""
    for row in rows:
        words = row.lstrip(" ")
        row = row.removesuffix(words) + still_open + words
        marks = _MARKS.findall(row)
        still_open = marks[-1] if marks and marks[-1] != END else ""
        yield row + END if still_open else row


def without_isolates(text: str) -> str:
    return _MARKS.sub("", text)
