"""A relay between the program and the test's own Postgres, which strikes at a chosen moment."""

import re
import select
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote

from ledger.postgres.cluster import DATABASE, ROLE, SOCKET_PORT

MIDWAY = "in mid-transaction"
BEFORE_COMMIT = "just before COMMIT"
DURING_COMMIT = "during COMMIT"
AFTER_COMMIT = "after COMMIT, before its answer"
LATE_COMMIT = "with COMMIT still on its way"
MOMENTS = (MIDWAY, BEFORE_COMMIT, DURING_COMMIT, AFTER_COMMIT, LATE_COMMIT)

_SOCKET = f".s.PGSQL.{SOCKET_PORT}"
_LOCKING = b"advisory_xact_lock"
_COMMIT = re.compile(rb"COMMIT\b")


@dataclass
class Trap:
    """Sprung once, in the next transaction that takes a campaign's lock."""

    table_view: str
    strike: Callable[[], None] = lambda: None
    message: int = 0  # for MIDWAY: how many messages go by first
    delay: float = 0.0  # how long Postgres may work on the last one
    cuts: bool = True
    sprung: str | None = None  # the moment at which it really struck
    over: threading.Event = field(default_factory=threading.Event)


class Proxy:
    def __init__(self, cluster, folder):
        folder.mkdir(mode=0o700)
        self.url = f"postgresql://{ROLE}@/{DATABASE}?host={quote(str(folder))}&port={SOCKET_PORT}"
        self.trap = None
        self.refusing = False
        self.rewrite = lambda message: message
        self.longest = 0  # the messages in the latest transaction that reached its COMMIT
        self._postgres = str(cluster.socket_folder / _SOCKET)
        self._door = socket.create_server(str(folder / _SOCKET), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._door.shutdown(socket.SHUT_RDWR)
        self._door.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._door.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client, socket.socket(socket.AF_UNIX) as server:
            if not self.refusing:
                server.connect(self._postgres)
                self._relay(client, server)

    def _relay(self, client, server):
        sent = None  # messages since the lock was asked for
        while True:
            source = select.select([client, server], [], [])[0][0]
            if not (data := source.recv(1 << 20)):
                return
            if source is server:
                client.sendall(data)
                continue
            data = self.rewrite(data)
            sent = 0 if _LOCKING in data else None if sent is None else sent + 1
            committing = sent is not None and bool(_COMMIT.search(data))
            trap = self.trap
            if trap and (committing or (trap.table_view == MIDWAY and sent == trap.message)):
                self.trap = None
                self._spring(trap, data, client, server, committing)
                if trap.cuts:
                    return
            else:
                server.sendall(data)
            if committing:
                self.longest, sent = sent, None

    def _spring(self, trap, data, client, server, committing):
        table_view = BEFORE_COMMIT if committing and trap.table_view == MIDWAY else trap.table_view
        held = table_view in (BEFORE_COMMIT, LATE_COMMIT)
        try:
            if not held:
                server.sendall(data)
                time.sleep(trap.delay)
            if table_view == AFTER_COMMIT:
                select.select([server], [], [])  # the answer is there, and is not passed on
            trap.strike()
            if trap.cuts:
                client.shutdown(socket.SHUT_RDWR)
            if table_view == LATE_COMMIT:
                time.sleep(0.05)  # time for the program to come back and look for its entry
            if table_view == LATE_COMMIT or (held and not trap.cuts):
                server.sendall(data)
                select.select([server], [], [])
        finally:
            trap.sprung = table_view
            trap.over.set()
