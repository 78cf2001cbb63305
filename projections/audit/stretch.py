"""Auditing a stretch of a campaign's history, which may be all of it."""

from collections.abc import Iterable, Iterator

from ledger.campaign import Campaign
from ledger.errors import DamagedError, MalformedError
from ledger.store.chain import BrokenChainError, ChainChecker, EventRow
from ledger.store.history import History
from ledger.store.timeline import StoredPast
from projections.audit.copies import CopyChecker
from projections.audit.decisions import fault_in
from projections.audit.findings import Finding, Receipt, ReceiptChecker
from projections.progress import Progress, no_progress


class Stretch:
    """The events after `start`, up to the version `last` or else to the end.

    It takes `start` on trust. Use it inside `db.reading()`.
    """

    def __init__(
        self,
        history: History,
        receipts: Iterable[Receipt],
        start: Campaign,
        last: int | None = None,
    ) -> None:
        self._history, self._last = history, last
        self._chain = ChainChecker(start.version, start.entry, start.hash)
        self._broken: Finding | None = None
        own = (each for each in receipts if each.entry > start.entry or not start.entry)
        self.receipts = ReceiptChecker(own)
        self.copies = CopyChecker(history, start, last)
        self.campaign = start  # as far as it has been found sound
        self.bad_entry: Finding | None = None

    def findings(self, progress: Progress = no_progress) -> list[Finding]:
        self.bad_entry = self._first_bad_entry(progress)
        if self.bad_entry:
            return [*self.receipts.findings, self.bad_entry]
        if self._last is None:
            self.receipts.finish(self.campaign.entry)
            return [*self.receipts.findings, *self.copies.finish(self.campaign)]
        return [*self.receipts.findings, *self.copies.faults()]

    def _sound_rows(self, start: Campaign) -> Iterator[EventRow]:
        """Ends quietly at a break, so that the entries before it are still decided again."""
        try:
            yield from self._chain.checked(self._history.rows(start.id, start.version, self._last))
        except BrokenChainError as error:
            self._broken = Finding(error.fault, error.entry)

    def _first_bad_entry(self, progress: Progress) -> Finding | None:
        history, start, fault = self._history, self.campaign, None
        # An undo asks for the table that it went back to, which the replay has just given.
        past = StoredPast(history.db, start.id, lambda _: step.after.table)
        total = (self._last or history.head(start.id).version) - start.version
        try:
            for step in history.steps(start, self._sound_rows(start)):
                if self._broken and self._broken.entry == step.entry.number:
                    break
                if fault := fault_in(step, past):
                    break
                self.campaign = step.after
                self.receipts.passing(step.entry.number, step.entry.hash)
                self.copies.passing(step)
                progress(step.after.version - start.version, total)
        except (DamagedError, MalformedError):
            fault = "its events cannot be read, or do not fit the table before them"
        if fault and not (self._broken and self._broken.entry == self.campaign.entry + 1):
            return Finding(fault, self.campaign.entry + 1)
        return self._broken
