"""Checking the receipts that a player's page has kept against a campaign's history."""

from collections.abc import Iterator
from uuid import UUID

from msgspec.structs import replace

from ledger.campaign import NO_HASH
from ledger.core.values import Value
from ledger.service import Ledger
from ledger.store.chain import Chain
from projections.audit.findings import Receipt
from projections.view import View


class ReceiptCheck(Value):
    """The receipts that are `missing`, and the present one. Copies share the time they `began`."""

    missing: list[str]
    receipt: str
    campaign: UUID
    began: str


def check_receipts(
    ledger: Ledger, view: View, texts: list[str], original: UUID | None = None
) -> ReceiptCheck:
    """Check receipts of this campaign, or of the `original` that it may be a copy of."""
    kept = {text: Receipt.read(text) for text in texts}
    with view.reading() as latest:
        entries = {each.entry for each in kept.values() if 1 <= each.entry <= latest}
        if original:
            held = dict(_hashes_under(original, ledger, view.id, entries))
        else:
            held = {entry: Receipt.read(view.receipt(entry)).hash for entry in entries}
        missing = [text for text, each in kept.items() if held.get(each.entry) != each.hash]
        return ReceiptCheck(missing, view.receipt(latest), view.id, view.entries([1])[0].time)


def _hashes_under(
    original: UUID, ledger: Ledger, copy: UUID, entries: set[int]
) -> Iterator[tuple[int, str]]:
    """Yield the hashes that these entries' events had before the copy was given its own id."""
    chain, history = Chain(NO_HASH), ledger.history
    for row in history.rows(copy, 0, history.version_after(copy, max(entries, default=1))):
        chain.add(replace(row, originator_id=original))
        if row.entry in entries:
            yield row.entry, chain.hash
