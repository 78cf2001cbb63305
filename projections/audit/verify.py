"""The audit of a stored campaign: its chain, its decisions, its snapshots and projections."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from ledger.campaign import Campaign
from ledger.core.table import AnyTable
from ledger.errors import DamagedError, MalformedError
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.chain import BrokenChainError, ChainChecker, EventRow
from ledger.store.history import History, StoredPast
from ledger.text import counted
from projections.audit.copies import CopyChecker, faults_in_labels
from projections.audit.decisions import fault_in
from projections.audit.findings import Audit, Finding, Receipt, ReceiptChecker
from projections.progress import Progress, no_progress


def verify(
    ledger: Ledger,
    listing: Listing,
    receipts: Iterable[Receipt] = (),
    progress: Progress = no_progress,
) -> Audit:
    """Audit a campaign in one pass over its events, as they stand at one moment."""
    with ledger.db.reading():
        if fault := _fault_in_numbering(ledger.history, listing.id):
            return Audit(listing.title, 0, 0, "", [fault], [])
        auditor = _Auditor(ledger.history, listing, receipts)
        findings = auditor.find_faults(progress)
        checked = [] if findings else auditor.describe_checks()
    campaign = auditor.campaign
    return Audit(
        listing.title,
        campaign.entry,
        campaign.version,
        campaign.receipt,
        findings,
        checked,
        campaign.entry,
        tuple(auditor.receipts.matched),
    )


def _fault_in_numbering(history: History, campaign: UUID) -> Finding | None:
    if stray := history.recorder.stray(campaign):
        return Finding(f"it has an event numbered {stray.version}, outside the chain", stray.entry)
    if not history.recorder.head_at(campaign, 1):
        return Finding("it is missing: the campaign has no beginning", 1)
    return None


class _Auditor:
    """Replays a campaign, and checks each entry's hashes, decision, receipts and copies."""

    def __init__(self, history: History, listing: Listing, receipts: Iterable[Receipt]) -> None:
        self._history, self._listing = history, listing
        self._copies = CopyChecker(history, listing.id)
        self._broken_link: Finding | None = None
        self.receipts = ReceiptChecker(receipts)
        self.campaign = Campaign(listing.id)  # as far as it has been found valid

    def find_faults(self, progress: Progress) -> list[Finding]:
        if bad_entry := self._first_bad_entry(progress):
            return [*self.receipts.findings, bad_entry]
        self.receipts.finish(self.campaign.entry)
        return [
            *self.receipts.findings,
            *self._copies.finish(self.campaign),
            *faults_in_labels(self._history.db, self._listing, self.campaign),
        ]

    def describe_checks(self) -> list[str]:
        decided = counted(self.campaign.entry, "entry was", "entries were")
        snapshots = counted(len(self._history.snapshot_versions(self.campaign.id)), "snapshot")
        checked = [
            "Every hash in the chain holds.",
            f"{decided} decided again from the recorded line, with the same result.",
            f"The projections and {snapshots} agree with a full replay.",
        ]
        if (projected := self._copies.projected) != self.campaign.entry:
            checked.append(f"The projections hold {projected} entries; a reader adds the rest.")
        return checked

    def _chained_rows(self) -> Iterator[EventRow]:
        """Yield the rows up to any break in the chain, so that those are still decided again."""
        try:
            yield from ChainChecker().checked(self._history.rows(self._listing.id))
        except BrokenChainError as error:
            self._broken_link = Finding(error.fault, error.entry)

    def _breaks_at(self, entry: int) -> bool:
        return self._broken_link is not None and self._broken_link.entry == entry

    def _first_bad_entry(self, progress: Progress) -> Finding | None:
        history, fault = self._history, None

        def table_after(entry: int) -> AnyTable:
            if step.entry.is_strikable:
                return history.at(self._listing.id, entry).table
            return step.after.table  # the replay has just given the one that an undo went back to

        past = StoredPast(history, self._listing.id, table_after)
        total = history.head(self._listing.id).version
        try:
            for step in history.steps(self.campaign, self._chained_rows()):
                if self._breaks_at(step.entry.number) or (fault := fault_in(step, past)):
                    break
                self.campaign = step.after
                self.receipts.check(step.entry.number, step.entry.hash)
                self._copies.check(step)
                progress(step.after.version, total)
        except (DamagedError, MalformedError):
            fault = "its events cannot be read, or do not fit the table before them"
        if fault and not self._breaks_at(self.campaign.entry + 1):
            return Finding(fault, self.campaign.entry + 1)
        return self._broken_link
