"""Hearing of new entries from any process, through LISTEN."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import psycopg

from ledger.errors import NoDatabaseError
from ledger.postgres.connection import Connection
from ledger.store.database import CHANNEL

_POLL_SECONDS = 3.0  # some changes send no NOTIFY, such as those made with SQL
_RETRY_SECONDS = 1.0
_STOP_SECONDS = 0.25


class Listener(Thread):
    """Calls `changed` on this thread with a campaign's id, or with None if any may have changed.

    That includes each time that the database is found, lost or still away; `connected` says which.
    """

    def __init__(
        self, connect: Callable[[], Connection | None], changed: Callable[[str | None], object]
    ) -> None:
        super().__init__(name="listener", daemon=True)
        self.connected = False
        self._connect, self._changed = connect, changed
        self._stopping = Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            with suppress(NoDatabaseError, psycopg.Error, OSError):  # it may be restarting
                if connection := self._connect():
                    with connection:
                        self._listen(connection)
            self.connected = False
            self._tell(None)
            self._stopping.wait(_RETRY_SECONDS)

    def _listen(self, connection: Connection) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        self.connected, poll_at = True, 0.0
        while not self._stopping.is_set():
            if time.monotonic() >= poll_at:
                poll_at = time.monotonic() + _POLL_SECONDS
                self._tell(None)
            for notice in connection.notifies(timeout=_STOP_SECONDS):
                self._tell(notice.payload)

    def _tell(self, campaign: str | None) -> None:
        with suppress(RuntimeError):  # the event loop that it would wake has closed
            self._changed(campaign)

    def stop(self) -> None:
        self._stopping.set()
        self.join(2 * _STOP_SECONDS)
