"""The Postgres that starts itself."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from ledger import Ledger, NoDatabaseError
from ledger.home import home, is_root
from ledger.postgres import binaries, server
from ledger.postgres.account import Account
from ledger.postgres.cluster import Cluster
from ledger.postgres.connection import connect_to_url
from tests.support.cli import spawn

pytestmark = pytest.mark.long


def titles():
    with Ledger() as ledger:
        return [listing.title for listing in ledger.campaigns()]


def test_the_first_command_makes_a_safe_cluster_that_stops_and_starts_again(
    private_home, databases
):
    assert "stopped" in spawn("db", "status", status=3).out
    with ThreadPoolExecutor(2) as pool:  # two first starts at once
        list(pool.map(lambda name: spawn("new", name), ["One", "Two"]))
    status = spawn("db", "status", "--json").json
    assert (status["fsync"], status["data_checksums"]) == ("on", "on")
    url = spawn("db", "url").out.strip()
    psql = [binaries.program(databases.programs, "psql"), url, "-Atc"]
    assert spawn("SHOW listen_addresses", program=psql).out == "\n"
    socket_folder = Cluster(private_home).socket_folder.stat()
    assert stat.S_IMODE(socket_folder.st_mode) == 0o700
    assert server.running_server(Cluster(private_home)).uids().real == socket_folder.st_uid != 0
    assert "has stopped" in spawn("db", "stop").out
    assert "not running" in spawn("db", "stop").out
    assert titles() == ["One", "Two"]


def test_it_survives_an_awkward_home_kill_9_a_stale_pid_and_a_lost_socket(
    private_home, monkeypatch
):
    private_home.chmod(0o711)
    awkward = private_home / ('Zo\u00eb\'s "games", $HOME & 100% ' + "long " * 20)
    monkeypatch.setenv("LEDGER_HOME", str(awkward))
    with Ledger() as ledger:
        ledger.create("Kept")
    cluster = Cluster(awkward)
    assert not cluster.socket_folder.is_relative_to(awkward)

    server.running_server(cluster).send_signal(signal.SIGKILL)
    assert titles() == ["Kept"]

    pid_file = (cluster.data / "postmaster.pid").read_text()
    server.stop(cluster)
    options = cluster.account.launch_options()
    with subprocess.Popen(["sleep", "60"], **options) as stranger:  # it has the old server's id
        (cluster.data / "postmaster.pid").write_text(
            f"{stranger.pid}\n" + pid_file.split("\n", 1)[1]
        )
        assert titles() == ["Kept"]
        assert stranger.poll() is None
        stranger.kill()

    (cluster.socket_folder / ".s.PGSQL.5432").unlink()
    assert titles() == ["Kept"]


def test_without_sockets_it_listens_on_loopback_with_a_random_password(private_home):
    cluster = Cluster(private_home, sockets=False)
    with server.connect(cluster) as connection:
        assert connection.execute("SHOW listen_addresses").fetchone() == ("127.0.0.1",)
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(cluster.url(), password="a guess")
    check_keepalives(cluster.url())


def check_keepalives(url):
    """Named as the user's own database, both ends have them, and the URL's own come first."""
    with (
        connect_to_url(f"{url}?keepalives_interval=77") as connection,
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
    ):
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 3
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 77
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 25_000
        assert connection.execute("SHOW tcp_keepalives_idle").fetchone() == ("10",)


def test_a_socket_folder_that_others_can_enter_is_not_used(private_home):
    cluster = Cluster(private_home)
    cluster.account.make_private_folder(cluster.folder)
    cluster.socket_folder.mkdir()
    cluster.socket_folder.chmod(0o777)
    with pytest.raises(NoDatabaseError, match="not safe"):
        server.connect(cluster)


@pytest.mark.parametrize(
    "setting",
    [
        "PGCHANNELBINDING=require",
        "PGSERVICE=work",
        "PGTARGETSESSIONATTRS=standby",
        "PGOPTIONS=-cdefault_transaction_read_only=on",
    ],
)
def test_settings_for_other_servers_are_passed_over_and_kept(databases, monkeypatch, setting):
    name, _, value = setting.partition("=")
    monkeypatch.setenv(name, value)
    with databases.cluster.connect() as connection:
        assert connection.execute("SHOW transaction_read_only").fetchone() == ("off",)
    assert os.environ[name] == value


def test_a_failure_gives_its_own_cause_and_not_an_old_line_of_the_log(private_home):
    server.start(cluster := Cluster(private_home))
    server.stop(cluster)
    with cluster.log.open("a") as log:
        log.write("FATAL:  an old fault\n")
    (cluster.data / "pg_hba.conf").write_text("local all all reject\n")
    with pytest.raises(NoDatabaseError, match=r"no connection: pg_hba\.conf rejects"):
        server.start(cluster)
    server.stop(cluster)
    (cluster.data / "global" / "pg_control").unlink()  # which Postgres does not call FATAL
    with pytest.raises(NoDatabaseError, match=r"did not start: .*pg_control"):
        server.start(cluster)


@pytest.mark.skipif(not is_root(), reason="only root can change a file's owner")
def test_a_home_that_root_has_copied_opens(private_home, monkeypatch):
    private_home.chmod(0o711)
    monkeypatch.setenv("LEDGER_HOME", str(first := private_home / "first"))
    with Ledger() as ledger:
        ledger.create("Kept")
    server.stop(Cluster(first))
    subprocess.run(["cp", "-R", first, copy := private_home / "copy"], check=True)
    monkeypatch.setenv("LEDGER_HOME", str(copy))
    assert titles() == ["Kept"]
    server.stop(Cluster(copy))
    os.chown(Cluster(copy).data, 0, 0)
    with pytest.raises(NoDatabaseError, match="chown -R"):
        titles()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_the_programs_may_lie_under_a_path_that_is_not_utf_8(private_home, databases, monkeypatch):
    private_home.chmod(0o711)
    root = private_home / os.fsdecode("Jos\u00e9".encode("cp1252"))
    config = [databases.programs / "pg_config"]
    folders = spawn("--bindir", "--sharedir", "--pkglibdir", program=config).out.splitlines()
    for folder in folders:
        shutil.copytree(folder, f"{root}{folder}", ignore=shutil.ignore_patterns("bitcode", "man"))
    monkeypatch.setenv("LEDGER_POSTGRES_PATH", f"{root}{folders[0]}")
    with Ledger() as ledger:
        ledger.create("Zo\u00eb")
    assert titles() == ["Zo\u00eb"]
    assert server.running_server(Cluster(private_home)).exe().startswith(str(root))


def fake_programs(folder, version):
    folder.mkdir(parents=True)
    for name in ("postgres", "initdb"):
        (folder / name).write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
        (folder / name).chmod(0o755)
    return folder


def test_a_new_cluster_takes_the_newest_programs_and_an_old_one_its_own_major(
    tmp_path, monkeypatch
):
    folders = {v: fake_programs(tmp_path / str(v), f"{v}.2") for v in (14, 17, 15)}
    monkeypatch.setenv("LEDGER_POSTGRES_PATH", os.pathsep.join(map(str, folders.values())))
    assert binaries.find(tmp_path, Account(), None) == folders[17]
    assert binaries.find(tmp_path, Account(), 15) == folders[15]


def test_missing_programs_are_fetched_once_and_a_failure_says_what_to_do(
    tmp_path, monkeypatch, capsys
):
    asked = []

    async def install(wanted, prefix, cache):
        asked.append(wanted)
        if len(asked) == 1:
            raise OSError("no route")
        fake_programs(prefix / "bin", "16.1")

    monkeypatch.setenv("LEDGER_POSTGRES_PATH", str(fake_programs(tmp_path / "old", "14.2")))
    monkeypatch.setattr(binaries, "_install", install)
    with pytest.raises(NoDatabaseError, match=r"no route.*apt install.*LEDGER_DATABASE_URL"):
        binaries.find(tmp_path, Account(), None)
    found = [binaries.find(tmp_path, Account(), 16) for _ in range(2)]
    assert found == [tmp_path / "programs/postgresql-16/bin"] * 2
    assert asked == ["postgresql >=15", "postgresql 16.*"]
    assert "Fetching PostgreSQL" in capsys.readouterr().err


def test_a_moved_home_fetches_its_programs_again_and_loses_none_if_that_fails(
    tmp_path, monkeypatch
):
    async def install(wanted, prefix, cache):
        with (fake_programs(prefix / "bin", "16.1") / "postgres").open("a") as built:
            built.write(f"exit\n\0{prefix}/share/zoneinfo\0")
        if "offline" in prefix.parts:
            raise OSError("no route")

    monkeypatch.setenv("LEDGER_POSTGRES_PATH", "")
    monkeypatch.setattr(binaries, "_install", install)
    binaries.find(first := tmp_path / "first", Account(), 16)
    with pytest.raises(NoDatabaseError, match="no route"):
        binaries.find(offline := first.rename(tmp_path / "offline"), Account(), 16)
    assert bytes(first) in (offline / "programs/postgresql-16/bin/postgres").read_bytes()
    found = binaries.find(online := offline.rename(tmp_path / "online"), Account(), 16)
    assert bytes(online) in (found / "postgres").read_bytes()
    assert os.listdir(online / "programs") == ["postgresql-16"]  # noqa: PTH208


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads Postgres; set CI=true to run it")
def test_with_no_postgres_on_the_machine_the_real_one_is_fetched(private_home, monkeypatch):
    monkeypatch.setenv("LEDGER_POSTGRES_PATH", "")
    assert "Fetching PostgreSQL" in spawn("new", "Fetched").err
    assert server.running_server(Cluster(private_home)).exe().startswith(str(private_home))


def test_the_default_home_is_one_that_postgres_can_reach(monkeypatch, tmp_path):
    monkeypatch.delenv("LEDGER_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert str(home()) == "/var/lib/campaign-ledger"
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert home().name == "campaign-ledger"
    assert sys.platform != "linux" or home().parent == tmp_path


@pytest.mark.skipif(not is_root(), reason="only root hands Postgres to another account")
def test_as_root_an_unreachable_home_is_explained_and_nothing_above_it_changes(
    private_home, monkeypatch
):
    monkeypatch.setenv("LEDGER_HOME", str(private_home / "inner"))
    with pytest.raises(NoDatabaseError, match="cannot reach"):
        Ledger()
    assert stat.S_IMODE(private_home.stat().st_mode) == 0o700
