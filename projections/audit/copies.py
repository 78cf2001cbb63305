"""Comparing the disposable copies, snapshots and projections, with a full replay."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any
from uuid import UUID

import msgspec

from ledger.campaign import Campaign
from ledger.errors import DamagedError, MalformedError
from ledger.store.entries import Step
from ledger.store.history import History
from ledger.store.mappers import Snapshot
from projections import session_log as log
from projections.audit.findings import Finding, first_difference
from projections.runner import positions
from projections.stored import table
from projections.stored.rows import Rows, RowTable

_PAGE = 2_000


class _Strikes:
    """Which undo struck an entry, worked out from the undo events alone."""

    def __init__(self, undos: list[tuple[int, int]]) -> None:
        self._entries = [entry for entry, _ in undos]
        self._targets = [target for _, target in undos]
        self._lowest_from = list(accumulate(reversed(self._targets), min))[::-1]

    def of(self, entry: int) -> int | None:
        place = bisect_right(self._entries, entry)
        if place == len(self._entries) or self._lowest_from[place] >= entry:
            return None
        while self._targets[place] >= entry:
            place += 1
        return self._entries[place]


def _row_fault(rows: RowTable, key: tuple[Any, ...], stored: Any, expected: Any) -> str | None:
    where = f"the row {' '.join(map(str, key))} of the projection {rows.name}"
    if stored is None or expected is None:
        return f"{where} {'is missing' if stored is None else 'should not be there'}"
    named = [dict(zip(rows.values, values, strict=True)) for values in (stored, expected)]
    place = first_difference(named[0], named[1])
    return place and f"{where} differs from a full replay at `{place}`"


class CopyChecker:
    """Keeps the first fault of each copy."""

    def __init__(self, history: History, campaign: UUID) -> None:
        self._history, self._db, self._campaign = history, history.db, campaign
        self._faults: dict[str, Finding] = {}
        self._positions = positions(self._db, campaign)
        sql = "SELECT version FROM snapshots WHERE campaign_id = %s AND topic = %s"
        self._snapshots = {version for (version,) in self._db.rows(sql, campaign, Snapshot.TOPIC)}
        self.snapshots = len(self._snapshots)
        self._strikes = _Strikes(history.undos(campaign))
        self._log: Rows = {}
        self._head = history.head(campaign)[0]

    def _found(self, copy: str, fault: str | None, entry: int | None = None) -> None:
        if fault:
            self._faults.setdefault(copy, Finding(fault, entry, rebuild_cures=True))

    def is_level(self, projection: str) -> bool:
        """One that is behind is not compared: the next reader replaces it."""
        return self._positions[projection] >= self._head

    def passing(self, step: Step) -> None:
        number = step.entry.number
        if step.after.version in self._snapshots:
            self._snapshots.remove(step.after.version)
            self._found("snapshots", self._snapshot_fault(step.after), number)
        if self.is_level("log"):
            if number % _PAGE == 1:
                where = "AND entry BETWEEN %s AND %s"
                self._log = log.LOG.read(
                    self._db, self._campaign, where, number, number + _PAGE - 1
                )
            struck_by = self._strikes.of(number) if step.entry.events[0].STRIKABLE else None
            stored, expected = self._log.get((number,)), log.row_of(step, struck_by)[1:]
            if stored != expected:
                self._found("log", _row_fault(log.LOG, (number,), stored, expected), number)

    def _snapshot_fault(self, campaign: Campaign) -> str | None:
        snapshots = self._history.application.snapshots
        try:
            (stored,) = snapshots.get(campaign.id, gt=campaign.version - 1, lte=campaign.version)
        except (DamagedError, MalformedError):
            return "its snapshot cannot be read"
        kept = stored.campaign if isinstance(stored, Snapshot) else None
        if msgspec.json.encode(kept) == msgspec.json.encode(campaign):
            return None
        place = first_difference(kept, campaign) or "the order of its parts"
        return f"its snapshot differs from a full replay at `{place}`"

    def finish(self, campaign: Campaign) -> list[Finding]:
        sql = "SELECT 1 FROM session_log WHERE campaign_id = %s AND entry NOT BETWEEN 1 AND %s"
        extra = self._db.row(f"{sql} LIMIT 1", campaign.id, campaign.entry)
        if max([*self._positions.values(), *self._snapshots]) > campaign.version:
            fault = "it is missing, though the projections have seen it: the history was cut short"
            return [Finding(fault, campaign.entry + 1)]
        if extra is not None:
            self._found("log", "the projection session_log lists an entry that does not exist")
        if self._snapshots:
            self._found("snapshots", "a snapshot stands in the middle of an entry")
        for rows, expected in (
            table.expected_rows(campaign).items() if self.is_level("table") else ()
        ):
            stored = rows.read(self._db, campaign.id)
            for key in expected | stored:
                self._found(rows.name, _row_fault(rows, key, stored.get(key), expected.get(key)))
        return list(self._faults.values())
