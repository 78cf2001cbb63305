"""Lines of output, and the lists of names in them. Text is raw: whoever shows it escapes it."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from ledger.core.actor import Actor
from ledger.core.values import Ref, Value, grouped
from ledger.text import NUMBERED, join_words, series_of

Style = Literal["plain", "heading", "quiet", "good", "bad", "notice", "pools"]
Json = dict[str, Any]
Named = Ref | Actor | str
N = TypeVar("N", bound=Named)

MOST_NAMED = 8  # of any list that is cut short
_SHORTEST_RANGE = 3


class Line(Value):
    """One line for a terminal or a page."""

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
    """Return the value as JSON would give it back: dicts, lists, texts and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def indented(lines: Iterable[Line], lead: str = "  ", first: str | None = None) -> list[Line]:
    """Put `lead` before each line, or `first` before the first."""
    return [
        replace(line, lead=(lead if place or first is None else first) + line.lead)
        for place, line in enumerate(lines)
    ]


def _name(actor: Named) -> str:
    return actor if isinstance(actor, str) else actor.name


def _next_in_series(name: str) -> str | None:
    found = NUMBERED.fullmatch(name)
    return f"{found[1]}{int(found[2]) + 1}" if found else None


def ranges(actors: Iterable[Named]) -> list[tuple[str, int]]:
    """Return each name or range, such as `Watch1-12`, with how many Actors it stands for."""
    runs: list[list[str]] = []
    for name in map(_name, actors):
        if runs and name == _next_in_series(runs[-1][-1]):
            runs[-1].append(name)
        else:
            runs.append([name])
    found: list[tuple[str, int]] = []
    for run in runs:
        if len(run) < _SHORTEST_RANGE:
            found += [(name, 1) for name in run]
        else:
            found.append((f"{run[0]}-{run[-1].removeprefix(series_of(run[-1]))}", len(run)))
    return found


def names(actors: Iterable[Named]) -> str:
    """List all the Actors: `Mira, Odo and Watch1-12`."""
    return join_words(text for text, _ in ranges(actors))


def few_ranges(actors: Iterable[Named]) -> list[tuple[str, int]]:
    """Return the first few `ranges`, and then `3 more`, which stands for nobody in particular."""
    found = ranges(actors)
    if len(found) > MOST_NAMED:
        more = sum(count for _, count in found[MOST_NAMED - 1 :])
        found[MOST_NAMED - 1 :] = [(f"{more:,} more", 0)]
    return found


def few_names(actors: Iterable[Named]) -> str:
    """List the first few names and ranges, and count whoever does not fit."""
    return join_words(text for text, _ in few_ranges(actors))


def in_series(actors: Iterable[N]) -> list[N]:
    """Return the Actors with each series together and in order."""
    series = grouped(actors, lambda actor: series_of(_name(actor))).values()
    return [
        actor
        for same in series
        for actor in sorted(same, key=lambda each: (len(_name(each)), _name(each)))
    ]


def sorted_names(actors: Iterable[Named]) -> str:
    """List a few, with each series in order, so that twelve guards are always `Guard1-12`."""
    return few_names(in_series(actors))


def some_of(actors: Sequence[Named]) -> str:
    """List a few Actors one by one, so that each can be a link, and a crowd in short."""
    return join_words(map(_name, actors)) if len(actors) <= MOST_NAMED else few_names(actors)


def quoted(text: str) -> str:
    return f'"{text}"'


def because(reason: str | None) -> str:
    """Return a user's reason after a colon, or nothing if there is none."""
    return f": {quoted(reason)}" if reason else ""
