"""How much the benchmark does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    short: int = 1_000  # events
    middling: int = 100_000
    long: int = 1_000_000
    repeats: int = 200  # of what takes milliseconds
    launches: int = 20  # of each one-shot command
    passes: int = 3  # of what takes seconds
    writers: int = 8
    streams: int = 50


QUICK = Plan(middling=5_000, long=50_000, repeats=100, launches=8)
