"""What each release recorded and answered. The README in its folder describes the files."""

import json
import lzma
import os
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import psycopg

from commands.main import run
from ledger import Ledger
from projections import CampaignView, keep_current
from tests.support.compatible import check_same
from tests.support.withdrawal import SEES_ALL, entries_shown, less_withdrawn, tables_less_withdrawn

SOAK = os.environ.get("LEDGER_TEST_SOAK") == "1"
FIXTURES = Path(__file__).parent.parent / "fixtures"


class Release:
    """One release's folder of fixtures."""

    def __init__(self, name):
        self.folder = FIXTURES / name
        listed = json.loads((self.folder / "campaigns.json").read_bytes())
        self.campaigns = {name: Pinned(self, name, **facts) for name, facts in listed.items()}

    def unpacked(self, name):
        return lzma.decompress((self.folder / f"{name}.xz").read_bytes())

    def records(self, name):
        return [json.loads(line) for line in self.unpacked(f"{name}.jsonl").splitlines()]

    @contextmanager
    def restored(self, databases, *, upgrade=True):
        """Yield the URL of a new database that holds the dump."""
        with databases.fresh("TEMPLATE template0") as url:
            with psycopg.connect(url) as connection:
                connection.execute(self.unpacked("dump.sql"))
            if upgrade:
                with patch.dict(os.environ, LEDGER_DATABASE_URL=url):
                    assert run(["db", "upgrade"]) == 0
            yield url


@dataclass
class Pinned:
    """One campaign. What is cached is shared between tests, so copy it before changing it."""

    release: Release
    name: str
    title: str
    id: str
    system: str
    entries: int
    receipts: list  # of the first, the middle and the last entry
    tokens: dict  # a live one for each seat
    revoked: list

    @property
    def archive(self):
        return self.release.unpacked(f"{self.name}.jsonl")

    @property
    def notation(self):
        """The text of `export --format ledger`. Release 1's was not pinned."""
        return self.release.unpacked(f"{self.name}.ledger").decode()

    @cached_property
    def tables(self):
        """`tables[viewer][entry]` is the JSON of `status --at ENTRY --as VIEWER`."""
        tables = {}
        for row in self.release.records(f"{self.name}.tables"):
            seen = tables.setdefault(row["viewer"], {})
            table = next(reversed(seen.values()), None)
            for path, value in row["changes"]:
                table = _with(table, path, value)
            seen[row["entry"]] = table
        shown = entries_shown(self.release.records(self.name)[1:-1])
        return {
            viewer: seen if viewer in SEES_ALL else tables_less_withdrawn(seen, shown)
            for viewer, seen in tables.items()
        }

    @cached_property
    def answers(self):
        """Each has its `command`, `viewer`, exit `status` and JSON `answer`."""
        answers = self.release.records(f"{self.name}.answers")
        return [x | {"answer": less_withdrawn(x["answer"], x["viewer"])} for x in answers]

    def answer(self, command, viewer):
        return next(
            x["answer"] for x in self.answers if (x["command"], x["viewer"]) == (command, viewer)
        )

    @cached_property
    def _state(self):
        return json.loads(self.release.unpacked(f"{self.name}.state.json"))

    @property
    def keys(self):
        """Each has its `author`, `key`, `line` and `entry`."""
        return self._state["keys"]

    @property
    def rows(self):
        """Those of `actor_pools` and `active_cards`, in order of Actor and place."""
        return self._state["rows"]

    @property
    def sequel(self):
        """How the release played on: each `line`, and the `table` after it for `all`."""
        return self._state["sequel"]


def _with(whole, path, value):
    if not path:
        return value
    changed = whole.copy()
    changed[path[0]] = _with(whole[path[0]], path[1:], value)
    return changed


RELEASE_1 = Release("release-1")
RELEASE_2 = Release("release-2")


def in_turn(options, number):
    return options if SOAK else [options[number % len(options)]]


def check_verifies(cli, pinned, entries):
    receipts = [f"--receipt={receipt}" for receipt in pinned.receipts]
    audit = cli("verify --json --campaign", pinned.title, *receipts).json
    assert (audit["ok"], audit["entries"], audit["decided_again"]) == (True, entries, entries)
    assert audit["receipts_matched"] == [1, pinned.entries // 2, pinned.entries]


def check_plays_on(cli, url, pinned):
    """The sequel has an undo back into the old entries, and goes on from there."""
    with keep_current(Ledger(url)) as book:
        for step in pinned.sequel:
            book.record(pinned.title, step["line"])
            if step["table"] is not None:
                table = CampaignView(book, pinned.title, "all").status()
                check_same(table, step["table"], f"{pinned.name}: after {step['line']}")
    check_verifies(cli, pinned, pinned.entries + len(pinned.sequel))
