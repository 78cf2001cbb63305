"""What release 1 recorded and answered. tests/fixtures/release-1/README.md describes the files."""

import json
import lzma
import os
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psycopg

from tests.support.cli import spawn

FOLDER = Path(__file__).parent.parent / "fixtures" / "release-1"


def unpacked(name):
    return lzma.decompress((FOLDER / f"{name}.xz").read_bytes())


def records(name):
    return [json.loads(line) for line in unpacked(f"{name}.jsonl").splitlines()]


@dataclass
class Pinned:
    """One campaign. What is cached is shared between tests, so copy it before changing it."""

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
        return unpacked(f"{self.name}.jsonl")

    @cached_property
    def tables(self):
        """`tables[viewer][entry]` is the JSON of `status --at ENTRY --as VIEWER`."""
        tables = {}
        for row in records(f"{self.name}.tables"):
            seen = tables.setdefault(row["viewer"], {})
            table = seen.get(row["entry"] - 1)
            for path, value in row["changes"]:
                table = _with(table, path, value)
            seen[row["entry"]] = table
        return tables

    @cached_property
    def answers(self):
        """Each has its `command`, `viewer`, exit `status` and JSON `answer`."""
        return records(f"{self.name}.answers")

    def answer(self, command, viewer):
        return next(
            x["answer"] for x in self.answers if (x["command"], x["viewer"]) == (command, viewer)
        )

    @cached_property
    def _state(self):
        return json.loads(unpacked(f"{self.name}.state.json"))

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
        """How release 1 played on: each `line`, and the `table` after it for `all`."""
        return self._state["sequel"]


def _with(whole, path, value):
    if not path:
        return value
    changed = whole.copy()
    changed[path[0]] = _with(whole[path[0]], path[1:], value)
    return changed


CAMPAIGNS = {
    name: Pinned(name, **facts)
    for name, facts in json.loads((FOLDER / "campaigns.json").read_bytes()).items()
}


@contextmanager
def restored(databases, *, upgrade=True):
    """The URL of a new database that holds the dump. Without `upgrade`, it is at schema 0003."""
    with databases.fresh("TEMPLATE template0") as url:
        with psycopg.connect(url) as connection:
            connection.execute(unpacked("dump.sql"))
        if upgrade:
            spawn("db", "upgrade", env=os.environ | {"LEDGER_DATABASE_URL": url})
        yield url
