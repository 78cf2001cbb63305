"""Timing things, and the figures that come of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from time import perf_counter
from typing import Any

Sample = Callable[[], float]  # does the thing once, and says how many seconds it took


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def in_turns(repeats: int, *samplers: Sample) -> list[list[float]]:
    """Return each sampler's times. They take turns, so a busy moment falls on all alike."""
    times: list[list[float]] = [[] for _ in samplers]
    turns = list(zip(samplers, times, strict=True))
    for _ in range(repeats):
        for sample, taken in turns:
            taken.append(sample())
        turns.reverse()
    return times


def medians(repeats: int, *samplers: Sample) -> list[float]:
    return [median(times) for times in in_turns(repeats, *samplers)]


def percentile_95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


@dataclass(frozen=True)
class Figure:
    """One row of the table: our time and a baseline's, in seconds."""

    measure: str
    ours: float
    against: str
    baseline: float
    at_most: float | None = None  # the target for ours / baseline, if there is one

    @property
    def ratio(self) -> float:
        return self.ours / self.baseline

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.ratio > self.at_most

    def cells(self) -> list[str]:
        ours, baseline = _duration(self.ours), _duration(self.baseline)
        target = "" if self.at_most is None else f"{self.at_most:.3g}"
        if self.missed:
            target += " **missed**"
        return [self.measure, ours, self.against, baseline, f"{self.ratio:.2f}", target]


def markdown(figures: Iterable[Figure]) -> str:
    heading = ["Measure", "Ledger", "Against", "Baseline", "Ratio", "At most"]
    rule = ["---", "---:", "---", "---:", "---:", "---:"]
    rows = [heading, rule, *(figure.cells() for figure in figures)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
