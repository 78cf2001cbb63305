"""Adding entries to one campaign, inside a transaction that holds its lock."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Protocol

from ledger.campaign import Campaign, Decision
from ledger.core.table import AnyTable
from ledger.notation.lexer import Word
from ledger.store.chain import seal
from ledger.store.database import Database
from ledger.store.entries import Entry, Record, Step
from ledger.store.history import History
from ledger.store.past import StoredPast

_BATCH = 500  # entries to a statement


class Follower(Protocol):
    def __call__(self, db: Database, steps: Sequence[Step], /) -> None:
        """Stage the writes that bring a projection past these entries."""


def throw_die() -> int:
    return secrets.randbelow(6) + 1  # C9


class Writer:
    def __init__(self, history: History, followers: Sequence[Follower], campaign: Campaign) -> None:
        self._history = history
        self._followers = followers
        self._past = StoredPast(history.db, campaign.id, self.flush)
        self._records: list[Record] = []
        self._flushed = 0
        self.campaign = campaign
        self.steps: list[Step] = []

    def write(self, words: list[Word], *, author: str, from_file: bool) -> bool:
        """Decide a line and add its entry. False if it was one that records nothing."""
        decision = self.campaign.decide(
            words, past=self._past, throw_die=throw_die, author=author, from_file=from_file
        )
        if decision.events:
            self.add(decision)
        return bool(decision.events)

    def add(self, decision: Decision) -> None:
        before, events = self.campaign, decision.events
        time = datetime.now(UTC).isoformat(timespec="microseconds")
        rows = seal(before, decision, time)
        number, last_hash = before.entry + 1, rows[-1].hash
        self.campaign = before.apply(number, events, last_hash, self._table_after)
        line, author = decision.line, decision.author
        entry = Entry(number, time, events, line, author, decision.rules, last_hash)
        self.steps.append(Step(entry, before, self.campaign))
        for row, event in zip(rows, events, strict=True):
            self._records.append(Record(before.id, row.originator_version, row, event))
        if len(self.steps) - self._flushed >= _BATCH:
            self.flush()

    def _table_after(self, entry: int) -> AnyTable:
        self.flush()
        return self._history.at(self.campaign.id, entry).table

    def stage(self) -> None:
        if steps := self.steps[self._flushed :]:
            records, self._records, self._flushed = self._records, [], len(self.steps)
            self._history.append(records)
            self._history.keep_snapshots(steps)
            for follow in self._followers:
                follow(self._history.db, steps)

    def flush(self) -> None:
        self.stage()
        self._history.db.flush()
