"""Hearing of new entries from any process, through LISTEN."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import psycopg

from ledger.errors import LedgerError
from ledger.store.connect import connector
from ledger.store.database import CHANNEL

_RETRY_SECONDS = 1.0


class Listener(Thread):
    """Calls `heard` on this thread with a campaign's id, or with None if any may have changed."""

    def __init__(self, heard: Callable[[str | None], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self._heard = heard
        self._stopped = Event()

    def run(self) -> None:
        while not self._stopped.is_set():
            with suppress(LedgerError, psycopg.Error, OSError):  # the database may be restarting
                self._listen()
            self._stopped.wait(_RETRY_SECONDS)

    def _listen(self) -> None:
        with connector()() as connection:
            connection.execute(f"LISTEN {CHANNEL}".encode())
            self._tell(None)
            while not self._stopped.is_set():
                for notice in connection.notifies(timeout=_RETRY_SECONDS):
                    self._tell(notice.payload)

    def _tell(self, campaign: str | None) -> None:
        with suppress(RuntimeError):  # the event loop has closed
            self._heard(campaign)

    def stop(self) -> None:
        self._stopped.set()
