"""A relay to the user's own Postgres that goes silent, and closes nothing."""

import select
import socket
import threading
from contextlib import ExitStack, suppress

import pytest

from ledger import Ledger, NoDatabaseError
from ledger.postgres import silence
from ledger.postgres.cluster import ROLE, SOCKET_PORT
from ledger.postgres.connection import dial


class Relay:
    """From a port on loopback to the test's own Postgres."""

    def __init__(self, cluster, database, stack):
        self.silent_from = None  # the next message that holds this is the first to be swallowed
        self.delivers_it = self.for_good = self._dead = False
        self._postgres = str(cluster.socket_folder / f".s.PGSQL.{SOCKET_PORT}")
        self._stack, self._door = stack, stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = self._door.getsockname()[1]
        self.url = f"postgresql://{ROLE}@127.0.0.1:{port}/{database}?connect_timeout=2"
        stack.callback(self._door.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._stack.enter_context(self._door.accept()[0])
                if not self._dead:
                    threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        server = self._stack.enter_context(socket.socket(socket.AF_UNIX))
        server.connect(self._postgres)
        with suppress(OSError, ValueError):
            while data := (source := select.select([client, server], [], [])[0][0]).recv(1 << 16):
                if source is client and self.silent_from and self.silent_from in data:
                    self.silent_from, self._dead = None, self.for_good
                    server.sendall(data if self.delivers_it else b"")
                    return
                (server if source is client else client).sendall(data)


@pytest.fixture
def relay(databases, url, monkeypatch):
    monkeypatch.setattr(silence, "QUIET_SECONDS", 0.15)
    with dial(url) as connection, ExitStack() as stack:
        yield Relay(databases.cluster, connection.info.dbname, stack)


@pytest.mark.parametrize("delivered", [False, True])
@pytest.mark.parametrize("message", [b"BEGIN", b"COMMIT\0"])
def test_a_line_is_recorded_once_on_a_new_connection(relay, message, delivered):
    with Ledger(relay.url) as ledger:
        campaign, first = ledger.create("Far").campaign, ledger.db.connection
        relay.silent_from, relay.delivers_it = message, delivered
        assert ledger.record(campaign, "note once").entries[0] == 2
        assert first.closed
        assert ledger.record(campaign, "note next").entries[0] == 3


@pytest.mark.long
def test_a_relay_that_stays_silent_ends_in_an_error(relay):
    with Ledger(relay.url) as ledger:
        campaign = ledger.create("Far").campaign
        relay.silent_from, relay.for_good = b"BEGIN", True
        with pytest.raises(NoDatabaseError, match="timeout"):
            ledger.record(campaign, "note never")


def test_slow_work_is_waited_for(relay):
    with dial(relay.url) as connection:
        assert connection.execute("SELECT 1 FROM pg_sleep(0.8)").fetchone() == (1,)


def test_keepalives_are_set_on_the_socket_unless_the_url_has_its_own(relay):
    with (
        dial(f"{relay.url}&keepalives_interval=77") as connection,
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
    ):
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 3
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 77
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 25_000
