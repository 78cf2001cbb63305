"""Work on a whole history: replay, rebuild, export, import and verify."""

import json
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from eventsourcing.application import project_aggregate

from benchmarks import metered
from benchmarks.campaigns import PROGRAM, TITLE, Site, open_ledger, say
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from benchmarks.stock import Fold, put_rows, stock_application
from ledger.campaign import Campaign
from ledger.postgres.dial import dial
from ledger.store.timeline import Timeline

_COMMANDS = ("export", "import", "verify", "rebuild")


def _plain_projector(fold: Any, events: Iterable[Any]) -> Any:
    for event in events:
        fold = event.mutate(fold)
    return fold


def replay(site: Site, plan: Plan) -> Iterator[Figure]:
    stock = stock_application(site.database("stock"))
    with stock, open_ledger(site.kept(plan.middling)) as ledger:
        history, campaign = ledger.history, ledger.catalog.find(TITLE).id
        expected = history.current(campaign)
        put_rows(stock, history.rows(campaign))
        targets = set(Timeline(ledger.db, campaign).undos().targets.values())

        def ours() -> None:
            (last,) = deque(history.steps(Campaign(campaign)), maxlen=1)
            assert last.after == expected

        def theirs(projector: Any) -> None:
            fold: Any = stock.repository.get(
                campaign,
                projector_func=lambda _, events: projector(
                    Fold(Campaign(campaign), targets), events
                ),
            )
            assert fold.campaign == expected

        site.settle()
        took, default, plain = medians(
            plan.passes,
            partial(seconds, ours),
            partial(seconds, theirs, project_aggregate),
            partial(seconds, theirs, _plain_projector),
        )
    site.drop("stock")
    measure = f"Full replay of {plan.middling:,} events"
    yield Figure(measure, took, "the stock repository", default, 1 / 1.5)
    yield Figure(measure, took, "the same, given a faster projector", plain)


class _Cost(NamedTuple):
    seconds: float
    peak: float


def _cost(environment: dict[str, str], *arguments: str | Path) -> _Cost:
    command = [sys.executable, metered.__file__, PROGRAM, *arguments]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    if ran.returncode:
        raise RuntimeError(f"`ledger {arguments[0]}` failed: {ran.stderr}")
    return _Cost(*map(float, ran.stdout.split()))


def _costs(site: Site, events: int) -> dict[str, _Cost]:
    """Verify and rebuild work on the imported copy, so the import is checked as well."""
    archive = site.home / "benchmark.archive"
    archive.unlink(missing_ok=True)
    open_ledger(empty := site.database("copy")).close()  # makes the tables
    original, copy = site.environment(site.kept(events)), site.environment(empty)
    costs = {}
    for name, environment, *arguments in (
        ("export", original, "-o", archive),
        ("import", copy, archive),
        ("verify", copy),
        ("rebuild", copy),
    ):
        site.settle()
        costs[name] = _cost(environment, name, *arguments)
        say(f"  {name} of {events:,} events: {costs[name].seconds:.1f} s")
    archive.unlink()
    site.drop("copy")
    return costs


def _fetch_and_decode(url: str) -> float:
    def fetch() -> None:
        sql = (
            "SELECT version, entry, topic, recorded_at, hash, state::text FROM events "
            "WHERE campaign_id = %s AND version > %s ORDER BY version LIMIT 2000"
        )
        version = 0
        while page := connection.execute(sql, [campaign, version]).fetchall():
            for row in page:
                json.loads(row[-1])
            version = page[-1][0]

    with dial(url) as connection:
        ((campaign,),) = connection.execute("SELECT campaign_id FROM campaigns")
        return seconds(fetch)


def commands(site: Site, plan: Plan) -> Iterator[Figure]:
    url, passes, fetches, long = site.kept(plan.middling), [], [], {}
    for number in range(plan.passes):
        if number == plan.passes // 2:
            long = _costs(site, plan.long)
        passes.append(_costs(site, plan.middling))
        fetches.append(_fetch_and_decode(url))
    took = {name: median(each[name].seconds for each in passes) for name in _COMMANDS}
    for name, at_most in (("rebuild", 10), ("import", 20)):
        measure = f"`ledger {name}`, {plan.middling:,} events"
        yield Figure(measure, took[name], "fetching and decoding them", median(fetches), at_most)
    for name in _COMMANDS:
        measure, against = f"`ledger {name}`, {plan.long:,} events", f"{plan.middling:,}"
        peak = median(each[name].peak for each in passes)
        yield Figure(measure, long[name].seconds, against, took[name], 12)
        yield Figure("Its peak memory", long[name].peak, against, peak, 1.5, "bytes")
