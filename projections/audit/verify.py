"""The audit of a stored campaign: its chain, its decisions, its snapshots and projections."""

from collections.abc import Iterable, Iterator

from ledger.campaign import Campaign
from ledger.errors import DamagedError, MalformedError
from ledger.store.catalog import Listing
from ledger.store.chain import BrokenChainError, ChainChecker, EventRow
from ledger.store.history import History
from ledger.store.past import StoredPast
from ledger.text import counted
from projections.audit.copies import CopyChecker
from projections.audit.decisions import fault_in
from projections.audit.findings import Audit, Finding, Receipt, ReceiptChecker
from projections.runner import PROJECTIONS, Progress, no_progress


class _Verifier:
    def __init__(self, history: History, listing: Listing, receipts: Iterable[Receipt]) -> None:
        self.history, self.listing = history, listing
        self.chain = ChainChecker()
        self.receipts = ReceiptChecker(receipts)
        self.copies = CopyChecker(history, listing.id)
        self.campaign = Campaign(listing.id)
        self.decided_again = 0
        self.broken: Finding | None = None

    def _sound_rows(self) -> Iterator[EventRow]:
        """Ends quietly at a break, so that the entries before it are still decided again."""
        try:
            yield from self.chain.checked(self.history.rows(self.listing.id))
        except BrokenChainError as error:
            self.broken = Finding(error.fault, error.entry)

    def first_bad_entry(self, progress: Progress) -> Finding | None:
        past = StoredPast(self.history.db, self.listing.id)
        total, fault = self.history.head(self.listing.id)[0], None
        try:
            for step in self.history.steps(self.campaign, self._sound_rows()):
                if self.broken and self.broken.entry == step.entry.number:
                    break
                if step.entry.rules == step.after.game.rules_version:
                    if fault := fault_in(step, past):
                        break
                    self.decided_again += 1
                self.campaign = step.after
                self.receipts.passing(step.entry.number, step.entry.hash)
                self.copies.passing(step)
                progress(step.after.version, total)
        except (DamagedError, MalformedError):
            fault = "its events cannot be read, or do not fit the table before them"
        if fault and not (self.broken and self.broken.entry == self.campaign.entry + 1):
            return Finding(fault, self.campaign.entry + 1)
        return self.broken

    def checked(self) -> list[str]:
        older = self.campaign.entry - self.decided_again
        decided = counted(self.decided_again, "entry was", "entries were")
        checked = [
            "Every hash in the chain holds.",
            f"{decided} decided again from the recorded line, with the same result.",
        ]
        if older:
            count = counted(older, "entry", "entries")
            checked.append(f"{count} of another rules version: chain-checked only.")
        level = all(map(self.copies.is_level, PROJECTIONS))
        snapshots = counted(self.copies.snapshots, "snapshot")
        if level:
            return [*checked, f"The projections and {snapshots} agree with a full replay."]
        return [*checked, f"Compared {snapshots}. Projections that are behind were not compared."]


def verify(
    history: History,
    listing: Listing,
    receipts: Iterable[Receipt] = (),
    progress: Progress = no_progress,
) -> Audit:
    with history.db.reading():
        if not history.version_after(listing.id, 1):
            gone = Finding("it is missing: the campaign has no beginning", 1)
            return Audit(listing.title, 0, 0, "", [gone], [])
        verifier = _Verifier(history, listing, receipts)
        if bad := verifier.first_bad_entry(progress):
            findings = [*verifier.receipts.findings, bad]
        else:
            verifier.receipts.finish(verifier.campaign.entry)
            findings = verifier.receipts.findings + verifier.copies.finish(verifier.campaign)
    campaign = verifier.campaign
    return Audit(
        listing.title,
        campaign.entry,
        campaign.version,
        campaign.receipt,
        findings,
        [] if findings else verifier.checked(),
        verifier.decided_again,
        tuple(verifier.receipts.matched),
    )
