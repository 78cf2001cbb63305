"""Charts of pools and damage, as SVG.

Positions are in percent of a chart, so that it fits any screen with its text at one size.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from ledger.core.values import Value
from projections.narration.document import Charts
from projections.narration.render.html_figures import PIPS, pool_in_words
from projections.narration.render.html_text import escaped

_LETTER_WIDTH, _TICK_GAP = 3, 3  # percent of a chart, on a phone
_MOST_PARTED = 24  # with more moments than this, the bars touch
_POOLS = "Each bar is all of an Actor's points, after a Round or another change."
_DAMAGE = "A running total of the damage dealt to each Actor, before any healing."
V = TypeVar("V")


class Panel(Value):
    """One Actor's chart. Each has its own, so that none is told from another by colour."""

    name: str
    headline: str
    top: int
    boxes: tuple[tuple[str, str], ...]  # the place whose points each shows, and its SVG
    changes: tuple[tuple[str, str], ...]  # the same numbers in words: when, and what


def charts(block: Charts) -> str:
    """Draw the chart of pools and the chart of damage, as far as there is anything to draw."""
    drawn = _chart(block, "Pools over time.", _POOLS, list(pool_panels(block)))
    drawn += _chart(block, "Damage over time.", _DAMAGE, list(damage_panels(block)))
    if block.folded_under:
        return f'<details class="fold"><summary>{block.folded_under}</summary>\n{drawn}</details>'
    return drawn


def _chart(block: Charts, title: str, explanation: str, panels: list[Panel]) -> str:
    if not panels:
        return ""
    lines = ['<figure class="chart">', f"<figcaption><b>{title}</b> {explanation}"]
    if any(block.landmarks):
        lines.append(f"Marks show where each {block.landmark_word} begins.")
    if block.stride > 1:
        lines.append(f"Only one change in every {block.stride} is drawn.")
    if block.partial:
        lines.append("Actors to whom little happened may be left out.")
    lines += ["</figcaption>", _key(panels), '<div class="panels">']
    axis = "\n".join(_time_axis(block))
    lines += [_panel(panel, title, axis) for panel in panels]
    lines.append('</div>\n<details class="numbers">\n<summary>The numbers</summary>\n<dl>')
    for panel in panels:
        lines.append(f"<dt>{escaped(panel.name)}</dt>")
        lines += [f"<dd><span>{escaped(when)}:</span> {what}.</dd>" for when, what in panel.changes]
    return "\n".join([*lines, "</dl>\n</details>\n</figure>\n"])


def _key(panels: list[Panel]) -> str:
    used = {place for panel in panels for place, _ in panel.boxes}
    size = 'width="14" height="14"'
    swatches = "\n".join(
        f'<span><svg {size}><rect class="{place}" {size}/></svg> {place}</span>'
        for place in PIPS
        if place in used
    )
    return f'<p class="key" aria-hidden="true">\n{swatches}\n</p>' if len(used) > 1 else ""


def _panel(panel: Panel, title: str, axis: str) -> str:
    name, boxes = escaped(panel.name), "\n".join(box for _, box in panel.boxes)
    label = f"{title} {name}: {panel.headline}. The numbers follow the charts."
    return (
        f'<div class="panel">\n<p class="name"><b>{name}</b> {panel.headline}</p>\n'
        f'<svg role="img" aria-label="{label}">\n{boxes}\n{axis}\n'
        f'<text x="-5" y="8" text-anchor="end">{panel.top}</text>\n'
        '<text x="-5" y="100%" text-anchor="end">0</text>\n</svg>\n</div>'
    )


def _time_axis(block: Charts) -> Iterator[str]:
    count, marks = len(block.moments), ticks(block)
    for gap in range(1, count) if count <= _MOST_PARTED else ():
        x = round(100 * gap / count, 2)
        yield f'<line class="gap" x1="{x}%" x2="{x}%" y2="100%"/>'
    yield '<line x2="100%" y1="100%" y2="100%"/>'
    for x, landmark in marks:
        yield f'<rect class="tick" x="{x}%" y="100%" width="1" height="14"/>'
        if landmark:
            yield f'<text x="{x}%" y="100%" dx="4" dy="14">{escaped(landmark)}</text>'
    if not marks:
        yield '<text y="100%" dy="14">Start</text>'
        yield '<text x="100%" y="100%" dy="14" text-anchor="end">End</text>'


def _runs(values: Sequence[V]) -> Iterator[tuple[int, int, V]]:
    """Yield the start, the length and the value of each run of equal values."""
    start = 0
    for value, same in groupby(values):
        yield start, (length := len(list(same))), value
        start += length


def _box(
    place: str, columns: tuple[int, int, int], base: int, points: int, top: int
) -> tuple[str, str]:
    start, length, count = columns
    # Edges are rounded, and neighbours just overlap, or hairlines would open between them.
    edges = (start / count, (start + length) / count, 1 - (base + points) / top, 1 - base / top)
    left, right, upper, lower = (round(100 * edge, 2) for edge in edges)
    size = f'width="{right - left + 0.01:.2f}%" height="{lower - upper:.2f}%"'
    return place, f'<rect class="{place}" x="{left}%" y="{upper}%" {size}/>'


def pool_panels(block: Charts) -> Iterator[Panel]:
    """Yield a panel for each Actor's pools, each on its own scale."""
    for series in block.pools:
        runs = [(start, length, pool) for start, length, pool in _runs(series.values) if pool]
        if not runs:
            continue  # it came and went between two of the moments that were kept
        top, boxes = max(1, *(pool.maximum for _, _, pool in runs)), []
        for start, length, pool in runs:
            base, columns = 0, (start, length, len(block.moments))
            for place in PIPS:
                if points := getattr(pool, place):
                    boxes.append(_box(place, columns, base, points, top))
                    base += points
        changes = tuple((block.moments[start], pool_in_words(pool)) for start, _, pool in runs)
        last = runs[-1][2]
        headline = f"ends on {last.available} of {last.maximum}"
        yield Panel(series.name, headline, top, tuple(boxes), changes)


def damage_panels(block: Charts) -> Iterator[Panel]:
    """Yield a panel for each Actor's damage, all on one scale."""
    top = max((series.values[-1] for series in block.damage), default=1)
    for series in block.damage:
        runs = [run for run in _runs(series.values) if run[2]]
        boxes = (
            _box("damage", (start, length, len(block.moments)), 0, taken, top)
            for start, length, taken in runs
        )
        changes = tuple((block.moments[start], f"{taken:,} so far") for start, _, taken in runs)
        healed = f", {series.healed:,} healed" if series.healed else ""
        yield Panel(
            series.name, f"{series.values[-1]:,} in all{healed}", top, tuple(boxes), changes
        )


def ticks(block: Charts) -> list[tuple[float, str]]:
    """Return where each session or Hand begins, with its name or its number, as there is room."""
    starts = [
        (round(100 * start / len(block.moments), 2), landmark)
        for start, _, landmark in _runs(block.landmarks)
        if landmark
    ]
    ends = [x for x, _ in starts[1:]] + [100 + _TICK_GAP]
    found = []
    for (x, landmark), end in zip(starts, ends, strict=False):
        labels = (landmark, landmark.rpartition(" ")[2])
        fitting = (each for each in labels if len(each) * _LETTER_WIDTH + _TICK_GAP <= end - x)
        found.append((x, next(fitting, "")))
    return found
