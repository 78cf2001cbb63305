"""The audit of a stored campaign: its chain, its decisions, its snapshots and projections."""

from collections.abc import Iterable, Iterator

from ledger.campaign import Campaign
from ledger.errors import DamagedError, MalformedError
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.chain import BrokenChainError, ChainChecker, EventRow
from ledger.store.history import History
from ledger.store.timeline import StoredPast
from ledger.text import counted
from projections.audit.copies import CopyChecker, faults_in_labels
from projections.audit.decisions import fault_in
from projections.audit.findings import Audit, Finding, Receipt, ReceiptChecker
from projections.progress import Progress, no_progress


class _Verifier:
    def __init__(self, history: History, listing: Listing, receipts: Iterable[Receipt]) -> None:
        self.history, self.listing = history, listing
        self.chain = ChainChecker()
        self.receipts = ReceiptChecker(receipts)
        self.copies = CopyChecker(history, listing.id)
        self.campaign = Campaign(listing.id)
        self.broken: Finding | None = None

    def _sound_rows(self) -> Iterator[EventRow]:
        """Ends quietly at a break, so that the entries before it are still decided again."""
        try:
            yield from self.chain.checked(self.history.rows(self.listing.id))
        except BrokenChainError as error:
            self.broken = Finding(error.fault, error.entry)

    def first_bad_entry(self, progress: Progress) -> Finding | None:
        # An undo asks for the table that it went back to, which the replay has just given.
        past = StoredPast(self.history.db, self.listing.id, lambda _: step.after.table)
        total, fault = self.history.head(self.listing.id).version, None
        try:
            for step in self.history.steps(self.campaign, self._sound_rows()):
                if self.broken and self.broken.entry == step.entry.number:
                    break
                if fault := fault_in(step, past):
                    break
                self.campaign = step.after
                self.receipts.passing(step.entry.number, step.entry.hash)
                self.copies.passing(step)
                progress(step.after.version, total)
        except (DamagedError, MalformedError):
            fault = "its events cannot be read, or do not fit the table before them"
        if fault and not (self.broken and self.broken.entry == self.campaign.entry + 1):
            return Finding(fault, self.campaign.entry + 1)
        return self.broken

    def findings(self, progress: Progress) -> list[Finding]:
        if bad := self.first_bad_entry(progress):
            return [*self.receipts.findings, bad]
        self.receipts.finish(self.campaign.entry)
        labels = faults_in_labels(self.history.db, self.listing, self.campaign)
        return [*self.receipts.findings, *self.copies.finish(self.campaign), *labels]

    def checked(self) -> list[str]:
        decided = counted(self.campaign.entry, "entry was", "entries were")
        snapshots = counted(self.copies.snapshots, "snapshot")
        checked = [
            "Every hash in the chain holds.",
            f"{decided} decided again from the recorded line, with the same result.",
            f"The projections and {snapshots} agree with a full replay.",
        ]
        if (projected := self.copies.projected) != self.campaign.entry:
            checked.append(f"The projections hold {projected} entries; a reader adds the rest.")
        return checked


def _fault_in_numbering(history: History, listing: Listing) -> Finding | None:
    if stray := history.recorder.stray(listing.id):
        return Finding(f"it has an event numbered {stray.version}, outside the chain", stray.entry)
    if not history.recorder.head_at(listing.id, 1):
        return Finding("it is missing: the campaign has no beginning", 1)
    return None


def verify(
    ledger: Ledger,
    listing: Listing,
    receipts: Iterable[Receipt] = (),
    progress: Progress = no_progress,
) -> Audit:
    with ledger.db.reading():
        if fault := _fault_in_numbering(ledger.history, listing):
            return Audit(listing.title, 0, 0, "", [fault], [])
        verifier = _Verifier(ledger.history, listing, receipts)
        findings = verifier.findings(progress)
    campaign = verifier.campaign
    return Audit(
        listing.title,
        campaign.entry,
        campaign.version,
        campaign.receipt,
        findings,
        [] if findings else verifier.checked(),
        campaign.entry,
        tuple(verifier.receipts.matched),
    )
