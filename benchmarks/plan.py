"""How much the benchmark does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    # The campaigns' sizes, in events.
    short: int = 1_000
    year: int = 10_000
    decade: int = 100_000
    century: int = 1_000_000  # only to show that everyday commands stay flat
    repeats: int = 200  # of what takes milliseconds
    lookups: int = 40  # of each search, `about` and recap
    launches: int = 40  # of a one-shot command
    passes: int = 3  # of what takes seconds
    streams: int = 12
    # Each of these is set against ten times as many.
    rows: int = 300  # of a roster
    lines: int = 1_000  # of a file to run


QUICK = Plan(year=2_000, decade=20_000, century=50_000, repeats=100, launches=16, lines=500)
