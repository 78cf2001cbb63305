"""Comparing the disposable copies with the events: snapshots, projections, labels and tokens."""

from collections.abc import Iterator, Mapping
from typing import TypeVar
from uuid import UUID

import msgspec

from ledger.campaign import Campaign, Step
from ledger.core.accounts import CAMPAIGN
from ledger.errors import DamagedError
from ledger.seats.register import SeatRegister, seats_opened
from ledger.store.catalog import Catalog, Listing
from ledger.store.database import Database, Row
from ledger.store.history import History
from ledger.store.timeline import Timeline
from projections import runner
from projections.accounts import AccountsView
from projections.active_cards import ActiveCardsView
from projections.audit.findings import Finding, first_difference
from projections.log.session_and_round import SessionAndRound
from projections.pools import PoolsView, balances_of
from projections.session_log import SessionLogView, row_of
from projections.tracking import ActorsView

_PAGE = 2_000
V = TypeVar("V")


def _row_fault(table: str, key: str, stored: Row | None, expected: Row | None) -> str | None:
    if stored == expected:
        return None
    where = f"the row {key} of the projection {table}"
    if stored is None or expected is None:
        return f"{where} {'is missing' if stored is None else 'should not be there'}"
    place = first_difference(stored, expected)
    return place and f"{where} differs from a full replay at `{place}`"


def _first_fault(
    view: type[ActorsView[V]], db: Database, campaign: UUID, own: Mapping[str, V]
) -> str | None:
    stored = {(row["actor_id"], row[view.KEY]): row for row in view.select(db, campaign)}
    expected: dict[tuple[str, object], Row] = {}
    for holder, value in own.items():
        expected |= view.keyed_rows(holder, value)
    for key in expected | stored:
        if fault := _row_fault(
            view.TABLE.name, f"{key[0]} {key[1]}", stored.get(key), expected.get(key)
        ):
            return fault
    return None


def faults_in_pools_and_cards(db: Database, campaign: Campaign) -> list[str]:
    """Return how the projections, which add up postings, differ from the aggregate."""
    actors = campaign.table.actors.values()
    accounts = {CAMPAIGN.id: campaign.table.clocks} | {a.id: a.accounts for a in actors}
    faults = (
        _first_fault(PoolsView, db, campaign.id, {a.id: balances_of(a) for a in actors}),
        _first_fault(ActiveCardsView, db, campaign.id, {a.id: a.active for a in actors}),
        _first_fault(AccountsView, db, campaign.id, accounts),
    )
    return [fault for fault in faults if fault]


def faults_in_labels(db: Database, listing: Listing, campaign: Campaign) -> Iterator[Finding]:
    """Yield how the list of campaigns and the tokens differ from the events."""
    if listing.system != campaign.system:
        yield Finding("the list of campaigns names another game than its own", rebuild_cures=True)
    if Catalog(db).titled(listing.title) != listing:
        yield Finding("the list of campaigns files it under another title", rebuild_cures=True)
    try:
        if seats_opened(db, campaign.id) != SeatRegister(db).seating(campaign.id).tokens:
            fault = "the tokens that open seats are not those that were issued"
            yield Finding(fault, rebuild_cures=True)
    except DamagedError:
        yield Finding("a row of the table seat_events cannot be read")


class CopyChecker:
    """Compares snapshots and projections with a replay, and keeps the first fault of each."""

    def __init__(self, history: History, campaign: UUID) -> None:
        self._history, self._db, self._campaign = history, history.db, campaign
        self._faults: dict[str, Finding] = {}
        self.projected = runner.entries_projected(history, campaign)
        self._snapshots = set(history.snapshot_versions(campaign))
        self._undos = Timeline(self._db, campaign).undos(last=self.projected or 0)
        self._log: Mapping[int, Row] = {}
        self._log_read_to = 0  # an entry

    def _found(self, copy: str, fault: str | None, entry: int | None = None) -> None:
        if fault:
            self._faults.setdefault(copy, Finding(fault, entry, rebuild_cures=True))

    def check(self, step: Step) -> None:
        number = step.entry.number
        if step.after.version in self._snapshots:
            self._snapshots.remove(step.after.version)
            self._found("snapshots", self._snapshot_fault(step.after), number)
        if number <= (self.projected or 0):
            self._found("log", self._log_fault(step), number)
        if number == self.projected:
            for fault in faults_in_pools_and_cards(self._db, step.after):
                self._found(fault, fault)

    def _log_fault(self, step: Step) -> str | None:
        entry, number = step.entry, step.entry.number
        if number > self._log_read_to:
            self._log_read_to = number + _PAGE - 1
            rows = SessionLogView.select(self._db, self._campaign, (number, self._log_read_to))
            self._log = {row["entry"]: row for row in rows}
        before, after = SessionAndRound.at(step.before.table), SessionAndRound.at(step.after.table)
        expected = {
            **row_of(number, entry.events, before, after),
            "struck_by": self._undos.striking(number) if entry.is_strikable else None,
        }
        return _row_fault(SessionLogView.TABLE.name, str(number), self._log.get(number), expected)

    def _snapshot_fault(self, campaign: Campaign) -> str | None:
        try:
            kept = self._history.snapshot_at(campaign.id, campaign.version)
        except DamagedError:
            return "its snapshot cannot be read"
        if msgspec.json.encode(kept) == msgspec.json.encode(campaign):
            return None
        place = first_difference(kept, campaign) or "the order of its parts"
        return f"its snapshot differs from a full replay at `{place}`"

    def finish(self, campaign: Campaign) -> list[Finding]:
        if max(runner.positions(self._db, campaign.id) | self._snapshots) > campaign.version:
            fault = "it is missing, though the projections have seen it: the history was cut short"
            return [Finding(fault, campaign.entry + 1)]
        if self.projected is None:
            self._found(
                "log", "the projections disagree with session_log on how far they have come"
            )
        if self.projected and SessionLogView.select(self._db, campaign.id, (-(2**63), 0)):
            self._found("log", "the projection session_log lists an entry that does not exist")
        if self._snapshots:
            self._found("snapshots", "a snapshot stands in the middle of an entry")
        return list(self._faults.values())
