"""PgBouncer, on loopback, in front of the test's own Postgres."""

import socket
import subprocess
from contextlib import contextmanager

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from ledger.postgres.cluster import ROLE
from tests.faults.rig import wait_until
from tests.support.programs import program

pytestmark = pytest.mark.long


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def pooled(cli, url, databases, private_home, monkeypatch):
    """A context in which `cli` reaches its database through PgBouncer, with these settings."""
    pgbouncer, target = program("pgbouncer", "/usr/sbin/pgbouncer"), conninfo_to_dict(url)

    @contextmanager
    def running(*settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        lines = [
            "[databases]",
            f"games = host={target['host']} dbname={target['dbname']} user={ROLE}",
            "[pgbouncer]",
            *("listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="),
            *("auth_type = any", *settings),
        ]
        private_home.chmod(0o755)
        (ini := private_home / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        options = databases.cluster.account.launch_options()
        with subprocess.Popen([pgbouncer, "--quiet", ini], **options) as process:
            try:
                wait_until(lambda: _is_listening(port) or process.poll() is not None)
                through = f"postgresql://{ROLE}@127.0.0.1:{port}/games"
                monkeypatch.setenv("LEDGER_DATABASE_URL", through)
                yield through
            finally:
                process.kill()

    return running


@pytest.mark.parametrize("backends", [1, 2, 3])
@pytest.mark.parametrize("round_robin", [0, 1])
def test_transaction_mode_is_named_with_its_cure_before_play(cli, pooled, round_robin, backends):
    with pooled("pool_mode = transaction", f"server_round_robin = {round_robin}") as url:
        others = [psycopg.connect(url) for _ in range(backends)]
        for other in others:
            other.execute("SELECT")  # its open transaction takes a backend
        for other in others:
            other.commit()
            other.close()
        assert "transaction mode" in cli("doctor", status=3).words
        assert "pool_mode = session" in cli("new Mill", status=3).err


def test_session_mode_works(cli, pooled):
    with pooled("pool_mode = session"):
        cli("new Mill")
        cli("shell", stdin="note again\n" * 12)
        assert cli("receipt --json").json["entry"] == 13
        cli("doctor")
