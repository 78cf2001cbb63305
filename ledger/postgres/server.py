"""Creating, starting and stopping the private cluster."""

import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from filelock import FileLock

from ledger.disk import flush_folder, rename
from ledger.errors import NoDatabaseError
from ledger.home import backups_folder, home_warning, make_home
from ledger.postgres import binaries
from ledger.postgres.cluster import DATABASE, ROLE, SOCKET_PORT, Cluster
from ledger.postgres.connection import Connection, cause_of

_PATIENCE_SECONDS = 60
_REFUSED_SECONDS = 3
_MOST_LAUNCHES = 15
_LONGEST_LOG = 5_000_000
_SETTINGS = {
    "fsync": "on",
    "synchronous_commit": "on",
    "full_page_writes": "on",
    "unix_socket_permissions": "0700",
    # A failed statement would put sealed values in the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


@contextmanager
def _cluster_lock(cluster: Cluster) -> Iterator[None]:
    """Hold the lock on starting and stopping, and explain any failure inside it."""
    try:
        with FileLock(make_home(cluster.home) / "postgres.lock"):
            yield
    except (OSError, psycopg.Error, psutil.Error) as error:
        cause, way_out = cause_of(error), "Choose"
        if isinstance(error, PermissionError):
            way_out = "If another account made or copied it, make it yours (chown -R). Or choose"
        raise NoDatabaseError(
            f"Cannot run the private Postgres in {cluster.home}: {cause}. "
            f"{way_out} another LEDGER_HOME, or set LEDGER_DATABASE_URL."
        ) from None


def running_server(cluster: Cluster) -> psutil.Process | None:
    """Return the server's process. After a crash its id may be a zombie's, or another's."""
    pid = cluster.lock_file_line(1) or ""
    with suppress(psutil.Error, OSError):
        process = psutil.Process(int(pid)) if pid.isdecimal() else None
        if not process or process.status() == psutil.STATUS_ZOMBIE:
            return None
        if "postgres" in process.name() and (
            str(cluster.data) in process.cmdline() or cluster.data.samefile(process.cwd())
        ):
            return process
    return None


def major_version(cluster: Cluster) -> int | None:
    """Return the version of Postgres that made the cluster, or None if there is no cluster."""
    if not any(cluster.data.glob("*")):
        return None
    marker = cluster.data / "PG_VERSION"
    try:
        return int(marker.read_text())
    except (FileNotFoundError, ValueError):
        raise NoDatabaseError(
            f"The private Postgres is damaged: {marker} is missing or unreadable. Rename "
            f"{cluster.folder}, keep it, and bring the campaigns back from the backups in "
            f"{backups_folder(cluster.home)}: ledger db restore"
        ) from None


def start(cluster: Cluster) -> None:
    with _cluster_lock(cluster):
        account = cluster.account
        account.let_into(cluster.home)
        account.make_private_folder(cluster.folder)
        account.check_owns(cluster.data)
        if cluster.sockets:
            _stop_if_socket_lost(cluster)
            account.make_private_folder(cluster.socket_folder)
        _create_database(_wait_until_ready(cluster))


def connect(cluster: Cluster) -> Connection:
    """Connect to the cluster, and start it first unless it is running."""
    start(cluster)
    try:
        return cluster.connect()
    except (OSError, psycopg.Error) as error:
        raise _refused_connection(cluster, cause_of(error)) from None


def _stop_if_socket_lost(cluster: Cluster) -> None:
    """Stop a server whose socket is gone, as after a cleaning of /tmp, to start it anew."""
    ready = cluster.lock_file_line(8) == "ready"
    if ready and not (cluster.socket_folder / f".s.PGSQL.{SOCKET_PORT}").exists():
        _shut_down(cluster)


def _wait_until_ready(cluster: Cluster) -> Connection:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    launched: subprocess.Popen[bytes] | None = None
    programs: Path | None = None
    launches, logged = 0, _trim_log(cluster)
    while True:
        try:
            connection = cluster.connect("postgres")
            break
        except (OSError, psycopg.Error) as error:
            cause = cause_of(error)
        # A server that is starting, stopping or recovering says so. Other refusals will not pass.
        if "FATAL" in cause and "the database system is" not in cause:
            deadline = min(deadline, time.monotonic() + _REFUSED_SECONDS)
        starting = launched is not None and launched.poll() is None
        # The backends of a killed server take a moment to leave, and block a start until then.
        if not starting and running_server(cluster) is None:
            if (launches := launches + 1) > _MOST_LAUNCHES:
                raise _failed_start(cluster, logged)
            time.sleep(0.05 * (launches - 1))
            programs = programs or _prepare(cluster)
            # A start that was killed may have launched a server, which is only now to be seen.
            if running_server(cluster) is None:
                launched = _launch(cluster, programs)
            deadline = time.monotonic() + _PATIENCE_SECONDS
        if time.monotonic() > deadline:
            raise _refused_connection(cluster, cause)
        time.sleep(0.02)
    if launched is not None:
        launched.returncode = 0  # the server outlives this process on purpose
    return connection


def _create_database(connection: Connection) -> None:
    with connection:
        # The backend of a start that was killed may still be creating it, and holds this lock.
        connection.execute("SELECT pg_advisory_lock(0)")
        sql = "SELECT FROM pg_database WHERE datname = %s"
        if connection.execute(sql, [DATABASE]).rowcount == 0:
            connection.execute(f"CREATE DATABASE {DATABASE} TEMPLATE template0 ENCODING 'UTF8'")


def _trim_log(cluster: Cluster) -> int:
    """Delete an overlong log, and return the length at which this start's lines begin."""
    length = cluster.log.stat().st_size if cluster.log.exists() else 0
    if length > _LONGEST_LOG and running_server(cluster) is None:
        cluster.log.unlink()
        return 0
    return length


def _refused_connection(cluster: Cluster, cause: str) -> NoDatabaseError:
    return NoDatabaseError(
        f"The private Postgres takes no connection: {cause.rpartition('FATAL:')[2].strip()}. "
        f"See {cluster.log}, or run `ledger db stop` and try again."
    )


def _failed_start(cluster: Cluster, logged: int) -> NoDatabaseError:
    log = cluster.log.read_bytes()[logged:] if cluster.log.exists() else b""
    lines = log.decode(errors="replace").splitlines()
    faults = [line for line in lines if "FATAL" in line or "PANIC" in line] or lines
    cause = faults[-1].split(":  ", 1)[-1] if faults else "no answer"
    return NoDatabaseError(f"The private Postgres did not start: {cause}. See {cluster.log}.")


def _prepare(cluster: Cluster) -> Path:
    if warning := home_warning(cluster.home):
        print(*warning, file=sys.stderr)
    major = major_version(cluster)
    programs = binaries.find(cluster.home, cluster.account, major)
    if major is None:
        _create(cluster, programs)
    return programs


def _create(cluster: Cluster, programs: Path) -> None:
    """Create the cluster aside and then rename it, so that an interruption leaves no half."""
    print(f"Setting up a private Postgres in {cluster.folder}.", file=sys.stderr)
    for abandoned in cluster.folder.glob("new-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # A new name each time, as the initdb of a start that was killed may still be writing.
    draft = cluster.folder / f"new-{secrets.token_hex(4)}"
    cluster.password_file.write_text(secrets.token_hex(24))
    cluster.password_file.chmod(0o600)
    cluster.account.own(cluster.password_file)
    # initdb puts its own path into SQL, in the system's encoding, which need not be UTF-8.
    # SQL_ASCII takes any bytes. The ledger's own database is UTF8 either way.
    encoding = "UTF8" if str(programs.resolve()).isascii() else "SQL_ASCII"
    command: list[str | Path] = [
        binaries.program(programs, "initdb"),
        *("--pgdata", draft, "--username", ROLE, "--pwfile", cluster.password_file),
        *(f"--encoding={encoding}", "--locale=C", "--data-checksums"),
        *("--auth-local=trust", "--auth-host=scram-sha-256"),
    ]
    if (result := cluster.account.run(command)).returncode:
        cause = " ".join(result.stderr.split())[:300]
        raise NoDatabaseError(f"The private Postgres could not be created: {cause}")
    rename(draft, cluster.data)
    flush_folder(cluster.folder)


def flush_settings(platform: str) -> dict[str, str]:
    """Return the setting that makes a commit flush the drive's cache, on macOS and Windows."""
    method = {"darwin": "fsync_writethrough", "win32": "fsync"}.get(platform)
    return {"wal_sync_method": method} if method else {}


def _listening(cluster: Cluster) -> dict[str, str]:
    if cluster.sockets:
        folder = f'"{cluster.socket_folder}"'
        return {"listen_addresses": "", "unix_socket_directories": folder, "port": str(SOCKET_PORT)}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "port": str(port)}


def _launch(cluster: Cluster, programs: Path) -> "subprocess.Popen[bytes]":
    (cluster.data / "postmaster.pid").unlink(missing_ok=True)
    if cluster.sockets:
        (cluster.socket_folder / f".s.PGSQL.{SOCKET_PORT}.lock").unlink(missing_ok=True)
    chosen = _SETTINGS | flush_settings(sys.platform) | _listening(cluster)
    settings = [f"--{name}={value}" for name, value in chosen.items()]
    options = cluster.account.launch_options()
    # Not through pg_ctl where that can be helped: it passes the path through a shell.
    command = [str(binaries.program(programs, "postgres")), "-D", str(cluster.data), *settings]
    if sys.platform == "win32":  # there, only pg_ctl can shed an administrator's rights
        pg_ctl = str(binaries.program(programs, "pg_ctl"))
        command = [pg_ctl, "start", "-D", str(cluster.data), "-o", " ".join(settings)]
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    with cluster.log.open("ab") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)


def _shut_down(cluster: Cluster) -> bool:
    if (process := running_server(cluster)) is None:
        return False
    if sys.platform == "win32":
        pg_ctl = binaries.program(Path(process.exe()).parent, "pg_ctl")
        cluster.account.run([pg_ctl, "stop", "-D", cluster.data, "-m", "fast"])
    else:
        process.send_signal(signal.SIGINT)  # Postgres's fast, clean shutdown
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while running_server(cluster) is not None:
        if time.monotonic() > deadline:
            raise NoDatabaseError(f"The private Postgres is still stopping. See {cluster.log}.")
        time.sleep(0.02)
    return True


def stop(cluster: Cluster) -> bool:
    """Stop the cluster, and return whether it was running."""
    if not cluster.home.is_dir():
        return False
    with _cluster_lock(cluster):
        stopped = _shut_down(cluster)
        with suppress(OSError):
            cluster.socket_folder.rmdir()
        return stopped
