"""A hundred area cards give thousands of results, which no page could show or anyone read."""

from collections.abc import Callable
from typing import TypeVar

from projections.narration.lines import Line

V = TypeVar("V")
_FIRST, _LAST = 90, 30  # the last tell who is out, and what still needs a ruling


def shortened(told: list[V], where: str, as_one: Callable[[Line], V]) -> list[V]:
    """The middle of a long list gives way to a line that says `where` all of it is."""
    if (left_out := len(told) - _FIRST - _LAST) < 2:
        return told
    gap = Line(f"...and {left_out:,} more here. {where} has them all.", "notice")
    return [*told[:_FIRST], as_one(gap), *told[-_LAST:]]


def shortened_lines(lines: list[Line], where: str) -> list[Line]:
    return shortened(lines, where, lambda gap: gap)
