"""Text that stays text in HTML. Whatever is not the renderer's own markup passes through here."""

from functools import lru_cache
from html import escape

from ledger.text import escape_controls
from projections.narration.direction import isolate, isolate_within


def _one_line(text: str) -> str:
    return text if text.isprintable() else escape_controls(" ".join(text.split()))


@lru_cache(maxsize=8192)  # the same names and sentences come round again and again
def escaped(text: str) -> str:
    """Escape the ledger's words, with any names in them, for an element or an attribute."""
    return escape(isolate_within(_one_line(text)))


def own_words(text: str) -> str:
    """Escape a user's whole text, which may run from right to left, for a line of the ledger's."""
    return escape(isolate(_one_line(text)))


def as_typed(text: str) -> str:
    """Escape a user's text for an element that takes its direction from it."""
    return escape(_one_line(text))
