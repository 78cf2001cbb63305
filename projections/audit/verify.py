"""The audit of a stored campaign: its chain, its decisions, its snapshots and projections."""

from collections.abc import Iterable

from ledger.campaign import Campaign
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.history import History
from ledger.text import counted
from projections.audit.copies import faults_in_labels
from projections.audit.findings import Audit, Finding, Receipt
from projections.audit.stretch import Stretch
from projections.progress import Progress, no_progress


def _fault_in_numbering(history: History, listing: Listing) -> Finding | None:
    if stray := history.recorder.stray(listing.id):
        return Finding(f"it has an event numbered {stray.version}, outside the chain", stray.entry)
    if not history.recorder.head_at(listing.id, 1):
        return Finding("it is missing: the campaign has no beginning", 1)
    return None


def _checked(history: History, stretch: Stretch) -> list[str]:
    decided = counted(stretch.campaign.entry, "entry was", "entries were")
    snapshots = counted(len(history.snapshot_versions(stretch.campaign.id)), "snapshot")
    checked = [
        "Every hash in the chain holds.",
        f"{decided} decided again from the recorded line, with the same result.",
        f"The projections and {snapshots} agree with a full replay.",
    ]
    if (projected := stretch.copies.projected) != stretch.campaign.entry:
        checked.append(f"The projections hold {projected} entries; a reader adds the rest.")
    return checked


def verify(
    ledger: Ledger,
    listing: Listing,
    receipts: Iterable[Receipt] = (),
    progress: Progress = no_progress,
    start: Campaign | None = None,
) -> Audit:
    """With `start`, the caller answers for the history up to there."""
    history = ledger.history
    with ledger.db.reading():
        if fault := _fault_in_numbering(history, listing):
            return Audit(listing.title, 0, 0, "", [fault], [])
        stretch = Stretch(history, receipts, start or Campaign(listing.id))
        findings = stretch.findings(progress)
        campaign = stretch.campaign
        if not stretch.bad_entry:
            findings += faults_in_labels(ledger.db, listing, campaign)
        checked = [] if findings else _checked(history, stretch)
    return Audit(
        listing.title,
        campaign.entry,
        campaign.version,
        campaign.receipt,
        findings,
        checked,
        campaign.entry,
        tuple(stretch.receipts.matched),
    )
