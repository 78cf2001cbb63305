"""Output before it meets a terminal or a page. Its text is raw: whoever shows it escapes it."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from ledger.core.actor import Actor
from ledger.core.values import Ref, Value
from ledger.text import join_words
from projections.narration.brief import ranges

Style = Literal["plain", "heading", "quiet", "good", "bad", "notice", "pools"]
Json = dict[str, Any]
Named = Ref | Actor | str


class Line(Value):
    text: str
    style: Style = "plain"
    lead: str = ""  # stands before the text; a wrapped text stays to its right
    aside: str = ""  # stands in a column of its own, after the text


class Page(Value):
    """One answer, for a program and for a person."""

    data: Any
    lines: list[Line]


BLANK = Line("")


def plain(value: object) -> Any:
    """The value as JSON would give it back: dicts, lists, texts and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def indented(lines: Iterable[Line], lead: str = "  ", first: str | None = None) -> list[Line]:
    return [
        replace(line, lead=(lead if place or first is None else first) + line.lead)
        for place, line in enumerate(lines)
    ]


def names(actors: Iterable[Named]) -> str:
    spelled = (each if isinstance(each, str) else each.name for each in actors)
    return join_words(text for text, _ in ranges(spelled))


def some_of(actors: Iterable[Named]) -> str:
    """List the Actors, but of a crowd only the first few."""
    spelled = [each if isinstance(each, str) else each.name for each in actors]
    if len(spelled) > 8:
        spelled = [*spelled[:6], f"{len(spelled) - 6:,} others"]
    return names(spelled)


def quoted(text: str) -> str:
    return f'"{text}"'


def because(reason: str | None) -> str:
    return f": {quoted(reason)}" if reason else ""
