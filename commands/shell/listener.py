"""Hearing that another process has recorded something."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from ledger.errors import NoDatabaseError
from ledger.postgres.cluster import Cluster
from ledger.postgres.dial import dial
from ledger.store.connect import own_url
from ledger.store.database import CHANNEL, Connection

POLL_SECONDS = 5.0  # a writer can die between its COMMIT and its NOTIFY
_GLANCE_SECONDS = 0.25
_RETRY_SECONDS = 1.0


def _dial_if_running() -> Connection | None:
    """Never starts the private Postgres: the user may have stopped it on purpose."""
    with suppress(NoDatabaseError):
        return dial(url) if (url := own_url()) else Cluster.at_home().try_connect()
    return None


class Listener(threading.Thread):
    """Calls `wake`, with whether the database is there, whenever the table may have changed."""

    def __init__(self, wake: Callable[[bool], None]) -> None:
        super().__init__(daemon=True)
        self._wake = wake
        self._leaving = threading.Event()

    def leave(self) -> None:
        self._leaving.set()
        self.join(2 * _GLANCE_SECONDS)

    def run(self) -> None:
        while not self._leaving.is_set():
            if connection := _dial_if_running():
                with suppress(psycopg.Error, OSError), connection:
                    self._listen(connection)
                self._wake(False)
            self._leaving.wait(_RETRY_SECONDS)

    def _listen(self, connection: Connection) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        due = 0.0
        while not self._leaving.is_set():
            heard = due and list(connection.notifies(timeout=_GLANCE_SECONDS, stop_after=1))
            if heard or time.monotonic() >= due:
                due = time.monotonic() + POLL_SECONDS
                self._wake(True)
