"""Backing up in the background, for the shell and the server."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime, timedelta
from queue import Empty, SimpleQueue
from threading import Thread
from uuid import UUID

from commands.backups.files import first_folder
from commands.backups.schedule import has_changed, is_due
from commands.backups.writing import Outcome, back_up, complaints
from ledger.core.secrets import ALL
from ledger.errors import LedgerError
from ledger.service import Ledger
from ledger.store.connect import connect_if_running, open_engine
from projections.api import keep_current
from projections.progress import Progress, no_progress
from projections.view import View

POLL = timedelta(seconds=5)
_REST = timedelta(minutes=1)  # between two tries for a campaign, unless it is known to have changed
_ENDINGS = [signal.SIGTERM]
if sys.platform != "win32":
    _ENDINGS.append(signal.SIGHUP)

ProgressBar = Callable[[str], AbstractContextManager[Progress]]


def _no_bar(_doing: str) -> AbstractContextManager[Progress]:
    return nullcontext(no_progress)


def _is_within(span: timedelta, time: datetime | None) -> bool:
    """Return whether the time is that near, on either side, as the clock may be put back."""
    return time is not None and abs(datetime.now(UTC) - time) < span


class BackgroundBackups:
    """Backs up the campaigns that it watches, whichever process records in them.

    Once started, it does so on a thread whenever one is due. It does so once more on `stop`, or
    on a signal that ends the process. `complain` is told of each new fault, on either thread.
    """

    def __init__(self, complain: Callable[[str], None], progress_bar: ProgressBar) -> None:
        self._complain, self._progress_bar = complain, progress_bar
        self._watched: set[UUID] = set()
        self._urgent: set[UUID] = set()
        self._tried_at: dict[UUID, datetime] = {}
        self._told: dict[UUID, list[str]] = {}  # the complaints about each one's last backup
        self._signals: list[signal.Signals] = []
        self._ending: int | None = None  # the signal that asked the process to end
        self._is_stopping = self._may_end = False
        # Unlike an Event, a queue is safe in a signal's handler. None only wakes the thread.
        self._changed = SimpleQueue[UUID | None]()
        self._thread = Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        # One that is ignored, as under nohup, stays so.
        self._signals = [each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL]
        for number in self._signals:
            signal.signal(number, self._on_signal)
        self._thread.start()

    def stop(self) -> None:
        self._is_stopping = True
        self._changed.put(None)
        try:
            self._thread.join()
            self.back_up_changes()
        finally:
            for number in self._signals:
                signal.signal(number, signal.SIG_DFL)
            if self._ending:
                signal.raise_signal(self._ending)

    def _on_signal(self, number: int, _frame: object) -> None:
        """Leave the last backup to the thread, as this may have interrupted any lock's holder."""
        if self._may_end:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        self._ending, self._progress_bar = number, _no_bar  # the terminal may be gone
        self._changed.put(None)

    def watch(self, campaign: UUID) -> None:
        self._watched.add(campaign)

    def after_change(self, campaign: UUID, *, at_once: bool = False) -> None:
        """Have the campaign backed up if that is due, or else `at_once`."""
        self.watch(campaign)
        if at_once:
            self._urgent.add(campaign)
        self._tried_at.pop(campaign, None)
        self._changed.put(campaign)

    def back_up_changes(self) -> None:
        """Back up every watched campaign that has changed, now and on the caller's thread."""
        self._told.clear()
        for campaign in list(self._watched):
            self._back_up(campaign, self._progress_bar)

    def _run(self) -> None:
        polled_at = datetime.now(UTC)
        while not (self._is_stopping or self._ending):
            try:
                changed = self._changed.get(timeout=POLL.total_seconds())
            except Empty:
                changed = None
            if changed and _is_within(POLL, polled_at):
                campaigns = [changed]
            else:
                campaigns, polled_at = list(self._watched), datetime.now(UTC)
            for campaign in filter(self._is_wanted, campaigns):
                self._back_up(campaign, _no_bar)
        if self._ending:
            try:
                self.back_up_changes()
            finally:
                self._may_end = True
                os.kill(os.getpid(), self._ending)

    def _is_wanted(self, campaign: UUID) -> bool:
        is_resting = _is_within(_REST, self._tried_at.get(campaign))
        return campaign in self._urgent or (not is_resting and is_due(campaign, within=POLL))

    def _back_up(self, campaign: UUID, progress_bar: ProgressBar) -> None:
        self._urgent.discard(campaign)
        self._tried_at[campaign] = datetime.now(UTC)
        try:
            outcomes = _back_up_if_changed(campaign, progress_bar)
        except (LedgerError, OSError) as error:
            outcomes = [Outcome(first_folder(), fault=str(error))]
        if outcomes:
            told, self._told[campaign] = self._told.get(campaign, []), complaints(outcomes)
            for complaint in complaints(outcomes):
                if complaint not in told:
                    self._complain(complaint)


def _back_up_if_changed(campaign: UUID, progress_bar: ProgressBar) -> list[Outcome]:
    """Back the campaign up on a connection of its own. A stopped Postgres is left stopped."""
    if (connection := connect_if_running()) is None:
        return []
    connection.close()
    with keep_current(Ledger(engine=open_engine(reconnect=False))) as ledger:
        listing = ledger.catalog.with_id(campaign)
        if listing is None or not has_changed(View(ledger, listing, ALL)):
            return []
        with progress_bar("Backing up") as progress:
            return back_up(ledger, campaign, progress)
