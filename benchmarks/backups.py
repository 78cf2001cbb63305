"""A whole backup, read back and checked."""

import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.campaigns import Site
from benchmarks.figures import Figure, medians
from benchmarks.plan import Plan
from benchmarks.whole import cost_of, fetch_and_decode
from ledger.home import backups_folder


def whole_backup(site: Site, plan: Plan) -> Iterator[Figure]:
    url, folder = site.kept(plan.middling), backups_folder(site.home)

    def back_up() -> float:
        shutil.rmtree(folder, ignore_errors=True)  # or the last one would only be checked
        site.settle()
        return cost_of(site.environment(url), "db", "backup").seconds

    ours, baseline = medians(plan.passes, back_up, partial(fetch_and_decode, url))
    measure = f"`ledger db backup`, {plan.middling:,} events, read back and checked"
    yield Figure(measure, ours, "fetching and decoding them", baseline, 3)
