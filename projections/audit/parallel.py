"""Auditing a long campaign on several processors.

It is cut at snapshots. Each stretch starts from one on trust, and the stretch before it compares
that same snapshot with its own replay. So if no stretch finds a fault, the whole is sound.
"""

import multiprocessing
import os
import signal
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise
from typing import Protocol
from uuid import UUID

from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.service import Ledger
from ledger.store.catalog import Listing
from ledger.store.history import History
from projections import runner
from projections.audit.findings import Audit, Receipt
from projections.audit.stretch import Stretch
from projections.audit.verify import verify
from projections.progress import Progress

MOST_PROCESSES = 4  # each has a connection, and the memory of a whole command
SHORTEST_STRETCH = 10_000  # events, which take about ten times as long as starting a process

OpenLedger = Callable[[], Ledger]  # a new process is sent it, so it cannot be a closure


class _Pipe(Protocol):
    """Windows has a class of its own for this."""

    def send(self, answer: object, /) -> None: ...


def verify_in_parallel(
    ledger: Ledger,
    open_again: OpenLedger,
    listing: Listing,
    receipts: Sequence[Receipt],
    progress: Progress,
) -> Audit:
    """The same answer as `verify`. Call it from the main thread."""
    # An altered snapshot can mislead the stretch that starts from it, or crash it in any way.
    # So whatever goes wrong, it is left to one pass over the whole to say what.
    with suppress(Exception), ExitStack() as stack:
        if cuts := _cuts(ledger.history, listing.id):
            answers = [
                stack.enter_context(_in_a_process(open_again, listing.id, receipts, after, last))
                for after, last in pairwise([0, *cuts])
            ]
            start = ledger.history.snapshot_at(listing.id, cuts[-1])
            if (audit := verify(ledger, listing, receipts, progress, start)).ok:
                earlier = [entry for answer in answers for entry in answer()]
                return replace(audit, receipts_matched=(*earlier, *audit.receipts_matched))
    return verify(ledger, listing, receipts, progress)


def _cuts(history: History, campaign: UUID) -> list[int]:
    """The versions of the snapshots that divide it most evenly. A short campaign has none."""
    with history.db.reading():
        head = history.head(campaign)
        parts = min(os.cpu_count() or 1, MOST_PROCESSES, head.version // SHORTEST_STRETCH)
        # The pools are compared where the projections stand, which must be in the last stretch.
        if parts < 2 or runner.entries_projected(history, campaign) != head.entry:
            return []
        versions = [v for v in history.snapshot_versions(campaign) if 0 < v < head.version]
    places = {bisect_left(versions, head.version * part // parts) for part in range(1, parts)}
    return [versions[place] for place in sorted(places) if place < len(versions)]


@contextmanager
def _in_a_process(*arguments: object) -> Iterator[Callable[[], list[int]]]:
    """Gives a function that waits for the answer. It raises EOFError if the process gave none."""
    spawning = multiprocessing.get_context("spawn")  # a fork would share our connection
    receiver, sender = spawning.Pipe(duplex=False)
    process = spawning.Process(target=_answer_if_sound, args=(sender, *arguments), daemon=True)
    with receiver:
        # It inherits this, so Ctrl-C reaches it only through us, and prints no traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with sender:
                process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        try:
            yield receiver.recv
        finally:
            process.terminate()
            process.join()


def _answer_if_sound(
    sender: _Pipe,
    open_again: OpenLedger,
    campaign: UUID,
    receipts: Sequence[Receipt],
    after: int,
    last: int,
) -> None:
    """It sends the entries of the receipts that it matched."""
    with suppress(Exception), open_again() as ledger, ledger.db.reading():
        start = ledger.history.snapshot_at(campaign, after) if after else Campaign(campaign)
        stretch = Stretch(ledger.history, receipts, start, last)
        if not stretch.findings():
            sender.send(stretch.receipts.matched)
