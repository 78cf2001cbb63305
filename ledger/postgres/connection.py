"""Opening one connection to a URL, with errors that never quote its password."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any, TypeAlias, cast

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from ledger.errors import NoDatabaseError
from ledger.text import escape_controls

Connection: TypeAlias = psycopg.Connection[TupleRow]
URL_SETTING = "LEDGER_DATABASE_URL"

# "Recorded" must mean on disk, whatever the server's default is.
_SESSION = """
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SET lock_timeout = '30s';
    SET jit = off
"""
# So that the server frees the lock of a laptop that has left the network.
_KEEPALIVES = """
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""
_UNLESS_IN_THE_URL: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,  # keepalives are not sent while data waits to be acknowledged
}
_ALWAYS: dict[str, Any] = {"autocommit": True, "client_encoding": "utf8"}
_ENVIRONMENT = Lock()
_CHECKED_URLS: set[str] = set()  # each is checked once, as that can take a second connection


def connect_to_url(url: str) -> Connection:
    """Connect to the user's own database, with keepalives, as it may be far away."""
    try:
        settings: dict[str, Any] = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        raise _unreadable(url, error) from None
    connect = partial(psycopg.connect, **(_UNLESS_IN_THE_URL | settings | _ALWAYS))
    try:
        connection = connect()
        _check_pooler(url, connection, connect)
        connection.execute(f"{_SESSION}; {_KEEPALIVES}")
    except (psycopg.Error, UnicodeError) as error:
        cause = cause_of(error)
        if url.count("@") > 1 or "@" in str(settings.get("dbname")):
            cause = "the URL has an @ or a / in its password, which must be percent-encoded"
        elif password := settings.get("password"):
            cause = cause.replace(str(password), "***")
        cause = escape_controls(" ".join(cause.split()))
        raise NoDatabaseError(
            f"Cannot reach the database: {cause}. Start it, or correct {URL_SETTING}."
        ) from None
    return connection


def _check_pooler(url: str, connection: Connection, connect: Callable[[], Connection]) -> None:
    """Refuse a connection pooler in transaction mode.

    The ledger needs a server connection to itself, for its settings, its prepared statements and
    LISTEN. Such a pooler lends one for a transaction at a time.
    """
    if url not in _CHECKED_URLS and _shares_backends(connection, connect):
        connection.close()
        raise NoDatabaseError(
            f"{URL_SETTING} leads to a connection pooler in transaction mode, through which lines "
            "would fail at random. Use the database's direct URL, or a pooler in session mode "
            "(in PgBouncer, pool_mode = session)."
        )
    _CHECKED_URLS.add(url)


def _shares_backends(connection: Connection, connect: Callable[[], Connection]) -> bool:
    """Return whether the connection changes its server process, or shares it with another."""
    first = _backend_of(connection)
    if first == connection.info.backend_pid:  # a pooler gives libpq an id of its own
        return False
    # A pooler lends either the process that has waited longest, or the one last used.
    if _backend_of(connection) != first:
        return True
    with connect() as another:
        return _backend_of(another) == first or _backend_of(connection) != first


def _backend_of(connection: Connection) -> int:
    ((pid,),) = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)


def _unreadable(url: str, error: Exception) -> NoDatabaseError:
    """Return the error for a bad URL. libpq's own could quote it, password and all."""
    unknown = re.search(r'invalid URI query parameter: "(\w+)"', str(error))
    if unknown and not re.search("@|password=", url.partition("?")[2]):
        return NoDatabaseError(
            f"PostgreSQL does not know the parameter `{unknown[1]}` in {URL_SETTING}. Take it out."
        )
    return NoDatabaseError(
        f"{URL_SETTING} is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST/DATABASE"
        ", with any @, / or % in the password percent-encoded."
    )


def driver_of(connection: sa.Connection) -> Connection:
    """Return psycopg's connection under one of SQLAlchemy's."""
    return cast(Connection, connection.connection.driver_connection)


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].removeprefix("connection failed: ")


def connect_to_private(url: str) -> Connection:
    """Connect to the private Postgres, or raise psycopg's error."""
    with _without_users_settings():
        connection = psycopg.connect(url, connect_timeout=5, **_ALWAYS)
    connection.execute(_SESSION)
    return connection


def users_settings() -> list[str]:
    """Return the names of the PG* variables, which are meant for other servers."""
    return [name for name in os.environ if name.startswith("PG")]


@contextmanager
def _without_users_settings() -> Iterator[None]:
    """Hide the PG* variables from libpq, as no argument can turn PGSERVICE off."""
    with _ENVIRONMENT:
        if hidden := {name: os.environ.pop(name) for name in users_settings()}:
            try:
                yield
            finally:
                os.environ.update(hidden)
            return
    yield  # with nothing to hide, threads need not take turns
