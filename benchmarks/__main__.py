"""`make bench`: every measure against its baseline, as a Markdown table."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from benchmarks import amending, everyday, files, lookups, streams, whole
from benchmarks.campaigns import Site, say
from benchmarks.figures import Figure, markdown
from benchmarks.plan import QUICK, Plan
from ledger.postgres import server

MEASURES: dict[str, Callable[[Site, Plan], Iterator[Figure]]] = {
    "growth": everyday.growth,
    "lookups": lookups.growth,
    "amend": amending.old_rounds,
    "play": everyday.one_play,
    "split": everyday.split_party,
    "one-shot": everyday.one_shot,
    "backup": whole.backup,
    "replay": whole.replay,
    "streams": streams.fan_out,
    "pages": streams.new_pages,
    "whole": whole.commands,
    "roster": files.roster,
    "run": files.run,
}


def measure(site: Site, plan: Plan, names: Iterable[str]) -> Iterator[Figure]:
    for package in ("ledger", "projections", "commands"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    for name in names:
        say(f"Measuring {name}.")
        for figure in MEASURES[name](site, plan):
            say(f"  {', '.join(filter(None, figure.cells()))}")
            yield figure


def machine(site: Site) -> str:
    """Describe the machine and its Postgres."""
    settings = ("server_version", "fsync", "synchronous_commit", "shared_buffers")
    sql = "SELECT name || ' ' || current_setting(name) FROM unnest(%s::text[]) AS name"
    postgres = ", ".join(each for (each,) in site.admin.execute(sql, [list(settings)]))
    return (
        f"{os.cpu_count()} CPUs ({platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}. Postgres: {postgres}."
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--quick", action="store_true", help="use short campaigns")
    parser.add_argument("--home", type=Path, help="keep the campaigns here, for the next run")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = options.home or stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-"))
        site = Site(Path(home).resolve())
        stack.callback(server.stop, site.cluster)
        stack.enter_context(closing(site.admin))
        figures = list(measure(site, QUICK if options.quick else Plan(), options.only))
        print(f"{machine(site)}\n\n{markdown(figures)}")
    return any(figure.missed for figure in figures)


if __name__ == "__main__":
    sys.exit(main())
