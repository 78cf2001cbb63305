"""Work on a whole history: replay, backup, export, import, verify, rebuild and stats."""

import json
import shutil
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from eventsourcing.application import project_aggregate

from benchmarks.campaigns import TITLE, Site, open_ledger, say
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from benchmarks.referee import HEROES
from benchmarks.stock import Fold, put_rows, stock_application
from ledger.campaign import Campaign
from ledger.home import backups_folder
from ledger.postgres.connection import connect_to_url
from ledger.store.timeline import Timeline
from projections.exports import formats

_AGAINST_FETCHING = {"export --format html": 6, "export --format vault": 10}
_FETCHING = "fetching and decoding them"


def replay(site: Site, plan: Plan) -> Iterator[Figure]:
    stock = stock_application(site.database("stock"))
    with stock, open_ledger(site.kept(plan.decade)) as ledger:
        history, campaign = ledger.history, ledger.catalog.find(TITLE).id
        expected = history.current(campaign)
        put_rows(stock, history.rows(campaign))
        targets = set(Timeline(ledger.db, campaign).undos().targets.values())

        def ours() -> None:
            (last,) = deque(history.steps(Campaign(campaign)), maxlen=1)
            assert last.after == expected

        def theirs() -> None:
            start: Any = Fold(Campaign(campaign), targets)
            fold: Any = stock.repository.get(
                campaign, projector_func=lambda _, events: project_aggregate(start, events)
            )
            assert fold.campaign == expected

        site.settle()
        took, baseline = medians(plan.passes, partial(seconds, ours), partial(seconds, theirs))
    site.drop("stock")
    measure = f"Full replay of {plan.decade:,} events"
    yield Figure(measure, took, "the stock repository", baseline, 0.6)


def backup(site: Site, plan: Plan) -> Iterator[Figure]:
    url, folder = site.kept(plan.decade), backups_folder(site.home)

    def back_up() -> float:
        shutil.rmtree(folder, ignore_errors=True)  # or the last one would only be checked
        return site.time_command(url, "db", "backup")

    ours, baseline = medians(plan.passes, back_up, partial(fetch_and_decode, url))
    yield Figure(f"`ledger db backup`, {plan.decade:,} events", ours, _FETCHING, baseline, 3)


def _export(name: str) -> str:
    # Each player's handout is the same work again, so one is enough.
    reader = f" --as {min(HEROES.values())}" if name == "handouts" else ""
    return f"export --format {name}{reader}"


def _times(site: Site, events: int) -> dict[str, float]:
    """Time each command. Verify and rebuild work on the imported copy, which checks the import."""
    original, copy = site.kept(events), site.database("copy")
    open_ledger(copy).close()  # makes the tables
    times = {}

    def run(command: str, url: str, *arguments: str | Path) -> None:
        times[command] = site.time_command(url, *command.split(), *arguments)
        say(f"  {command}, {events:,} events: {times[command]:.1f} s")

    with TemporaryDirectory(dir=site.home) as folder:
        for name in formats.NAMES:
            run(_export(name), original, "-o", Path(folder, name))
        run("stats", original)
        shutil.rmtree(backups_folder(site.home), ignore_errors=True)  # so each import writes one
        run("import", copy, Path(folder, "archive"))
    run("verify", copy)
    run("rebuild", copy)
    site.drop("copy")
    return times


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

    with connect_to_url(url) as connection:
        ((campaign,),) = connection.execute("SELECT campaign_id FROM campaigns")
        return seconds(fetch)


def commands(site: Site, plan: Plan) -> Iterator[Figure]:
    """Time the whole-history commands on ten years of play, between two passes over one year."""
    fetch = partial(fetch_and_decode, site.kept(plan.decade))
    fetches, first = [fetch()], _times(site, plan.year)
    fetches, decade = [*fetches, fetch()], _times(site, plan.decade)
    fetches, second = [*fetches, fetch()], _times(site, plan.year)
    for command, took in decade.items():
        measure = f"`ledger {command}`, {plan.decade:,} events"
        yield Figure(measure, took, f"{plan.year:,}", mean((first[command], second[command])), 12)
        if at_most := _AGAINST_FETCHING.get(command):
            yield Figure(measure, took, _FETCHING, median(fetches), at_most)
