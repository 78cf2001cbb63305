"""`roster` and `run`, on a file and on one that is ten times as long."""

from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import median

from benchmarks.campaigns import TITLE, Site, open_ledger
from benchmarks.figures import Figure
from benchmarks.plan import Plan
from ledger.campaign import Campaign


def _recorded(site: Site, command: str, lines: Iterable[str]) -> float:
    """Time recording the lines in a new campaign, with the whole report printed."""
    file = site.home / "benchmark.txt"
    file.write_text("\n".join(lines), encoding="utf-8")
    with open_ledger(url := site.database("files")) as ledger:
        ledger.create(TITLE)
    took = site.time_command(url, command, file)
    site.drop("files")
    file.unlink()
    return took


def _rows(count: int) -> Iterator[str]:
    yield "Name,STR,AGI,FIT,QUI,INT,Items"
    for n in range(count):
        yield f"Villager {n},{1 + n % 5},{1 + n % 4},3,2,{1 + n % 3},spear strike +2"


def roster(site: Site, plan: Plan) -> Iterator[Figure]:
    short = median(_recorded(site, "roster", _rows(plan.rows)) for _ in range(plan.passes))
    long = _recorded(site, "roster", _rows(10 * plan.rows))
    yield Figure(f"`ledger roster`, {10 * plan.rows:,} rows", long, f"{plan.rows:,}", short, 12)


def _played(site: Site, plan: Plan) -> list[str]:
    """Return the first lines of the ten-year campaign, after the one that began it."""
    with open_ledger(site.kept(plan.decade)) as ledger:
        steps = ledger.history.steps(Campaign(ledger.catalog.find(TITLE).id))
        return [step.entry.line.open() for step in islice(steps, 1, 1 + 10 * plan.lines)]


def run(site: Site, plan: Plan) -> Iterator[Figure]:
    lines = _played(site, plan)
    short, long = (_recorded(site, "run", each) for each in (lines[: plan.lines], lines))
    yield Figure(f"`ledger run`, {len(lines):,} lines", long, f"{plan.lines:,}", short, 12)
