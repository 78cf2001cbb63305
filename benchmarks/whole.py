"""Work on a whole history: replay, export, import, verify, rebuild and stats."""

import json
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from eventsourcing.application import project_aggregate

from benchmarks import metered
from benchmarks.campaigns import PROGRAM, TITLE, Site, open_ledger, say
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from benchmarks.referee import HEROES
from benchmarks.stock import Fold, put_rows, stock_application
from ledger.campaign import Campaign
from ledger.home import backups_folder
from ledger.postgres.connection import dial
from ledger.store.timeline import Timeline
from projections.exports import formats

_AGAINST_FETCHING = {"verify": 6, "import": 6, "rebuild": 10}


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


class Cost(NamedTuple):
    seconds: float
    peak: float


def cost_of(environment: dict[str, str], *arguments: str | Path) -> Cost:
    command = [sys.executable, metered.__file__, PROGRAM, *arguments]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    if ran.returncode:
        raise RuntimeError(f"`ledger {arguments[0]}` failed: {ran.stderr}")
    return Cost(*map(float, ran.stdout.split()))


def _export(name: str) -> str:
    # Each player's handout is the same work again, so one is enough.
    reader = f" --as {min(HEROES.values())}" if name == "handouts" else ""
    return f"export --format {name}{reader}"


def _costs(site: Site, events: int) -> dict[str, Cost]:
    """By command. Verify and rebuild work on the imported copy, so the import is checked too."""
    open_ledger(empty := site.database("copy")).close()  # makes the tables
    original, copy = site.environment(site.kept(events)), site.environment(empty)
    costs = {}

    def run(command: str, environment: dict[str, str], *arguments: str | Path) -> None:
        site.settle()
        costs[command] = cost_of(environment, *command.split(), *arguments)
        say(f"  {command}, {events:,} events: {costs[command].seconds:.1f} s")

    with TemporaryDirectory(dir=site.home) as folder:
        for name in formats.NAMES:
            run(_export(name), original, "-o", Path(folder, name))
        run("stats", original)
        shutil.rmtree(backups_folder(site.home), ignore_errors=True)  # so each import writes one
        run("import", copy, Path(folder, "archive"))
    run("verify", copy)
    run("rebuild", copy)
    site.drop("copy")
    return costs


def fetch_and_decode(url: str) -> float:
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
    """The longer campaign is gone through once, between passes over the shorter one."""
    url, passes, fetches, longer = site.kept(plan.middling), [], [], {}
    for number in range(plan.passes):
        if number == plan.passes // 2:
            longer = _costs(site, plan.middling)
        fetches.append(fetch_and_decode(url))
        passes.append(_costs(site, plan.season))
    fetch, against = median(fetches), f"{plan.season:,}"
    for command, at_most in _AGAINST_FETCHING.items():
        measure, took = f"`ledger {command}`, {plan.middling:,} events", longer[command].seconds
        yield Figure(measure, took, "fetching and decoding them", fetch, at_most)
    for command, cost in longer.items():
        took, peak = map(median, zip(*(each[command] for each in passes), strict=True))
        measure = f"`ledger {command}`, {plan.middling:,} events"
        yield Figure(measure, cost.seconds, against, took, 11)
        yield Figure("Its peak memory", cost.peak, against, peak, 1.5, "bytes")
