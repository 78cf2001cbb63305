"""The geometry of a page's charts, pools and dice. The templates draw it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from ledger.core.actor import Pool
from ledger.core.values import Value
from projections.exports.chronicle.blocks import Charts
from projections.queries.pools import GLYPHS, bar

# Each place has a shape as well as a colour.
PIPS = {"available": "\u25cf", "bid": "\u25c6", "spent": "\u25cb", "damage": "\u2715"}
_CORNERS = ((1, 1), (3, 3), (3, 1), (1, 3), (1, 2), (3, 2))
_LETTER_WIDTH, _TICK_GAP = 3, 3  # percent of a chart, on a phone
V = TypeVar("V")


class Box(Value):
    """In percent of its chart, so that a chart fits any screen with its text at one size."""

    place: str
    x: float
    y: float
    width: float
    height: float


class Panel(Value):
    """One Actor's chart. Each has its own, so that none is told from another by colour."""

    name: str
    headline: str
    top: int
    boxes: tuple[Box, ...]
    changes: tuple[tuple[str, str], ...]  # the same numbers in words: when, and what


def pips(pool: Pool) -> list[tuple[str, str]]:
    drawn = bar(pool)
    counts = ((place, drawn.count(glyph)) for place, glyph in GLYPHS.items())
    return [(place, PIPS[place] * count) for place, count in counts if count]


def in_words(pool: Pool) -> str:
    others = [f"{n} {place}" for place in list(PIPS)[1:] if (n := getattr(pool, place))]
    return ", ".join([f"{pool.available} of {pool.maximum} available", *others])


def spots(face: int) -> tuple[tuple[int, int], ...]:
    """On a grid of four by four."""
    return (*_CORNERS[: face - 1], (2, 2)) if face % 2 else _CORNERS[:face]


def _runs(values: Sequence[V]) -> Iterator[tuple[int, int, V]]:
    """Where each stretch of equal values starts, and how long it is."""
    start = 0
    for value, same in groupby(values):
        yield start, (length := len(list(same))), value
        start += length


def _box(place: str, columns: tuple[int, int, int], base: int, points: int, top: int) -> Box:
    start, length, count = columns
    # Edges are rounded, and neighbours just overlap, or hairlines would open between them.
    edges = (start / count, (start + length) / count, 1 - (base + points) / top, 1 - base / top)
    left, right, upper, lower = (round(100 * edge, 2) for edge in edges)
    return Box(place, left, upper, round(right - left + 0.01, 2), round(lower - upper, 2))


def pool_panels(charts: Charts) -> Iterator[Panel]:
    for series in charts.pools:
        runs = [(start, length, pool) for start, length, pool in _runs(series.values) if pool]
        if not runs:
            continue  # it came and went between two of the moments that were kept
        top, boxes = max(1, *(pool.maximum for _, _, pool in runs)), []
        for start, length, pool in runs:
            base, columns = 0, (start, length, len(charts.moments))
            for place in PIPS:
                if points := getattr(pool, place):
                    boxes.append(_box(place, columns, base, points, top))
                    base += points
        changes = tuple((charts.moments[start], in_words(pool)) for start, _, pool in runs)
        last = runs[-1][2]
        headline = f"ends on {last.available} of {last.maximum}"
        yield Panel(series.name, headline, top, tuple(boxes), changes)


def damage_panels(charts: Charts) -> Iterator[Panel]:
    """All on one scale."""
    top = max((series.values[-1] for series in charts.damage), default=1)
    for series in charts.damage:
        runs = [run for run in _runs(series.values) if run[2]]
        boxes = (
            _box("damage", (start, length, len(charts.moments)), 0, taken, top)
            for start, length, taken in runs
        )
        changes = tuple((charts.moments[start], f"{taken:,} so far") for start, _, taken in runs)
        healed = f", {series.healed:,} healed" if series.healed else ""
        yield Panel(
            series.name, f"{series.values[-1]:,} in all{healed}", top, tuple(boxes), changes
        )


def ticks(charts: Charts) -> list[tuple[float, str]]:
    """Where each session or Hand begins, with its name, or its number, as there is room."""
    starts = [
        (round(100 * start / len(charts.moments), 2), landmark)
        for start, _, landmark in _runs(charts.landmarks)
        if landmark
    ]
    ends = [x for x, _ in starts[1:]] + [100 + _TICK_GAP]
    found = []
    for (x, landmark), end in zip(starts, ends, strict=False):
        labels = (landmark, landmark.rpartition(" ")[2])
        fitting = (each for each in labels if len(each) * _LETTER_WIDTH + _TICK_GAP <= end - x)
        found.append((x, next(fitting, "")))
    return found


def places_in(panels: Sequence[Panel]) -> list[str]:
    used = {box.place for panel in panels for box in panel.boxes}
    return [place for place in PIPS if place in used]
