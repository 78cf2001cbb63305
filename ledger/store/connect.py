"""Making the Engine: finding the user's own database or the private one, and checking it."""

import os
import re
import time
from collections.abc import Callable
from typing import Any

import psycopg
import sqlalchemy as sa

from ledger.errors import LedgerError, NoDatabaseError
from ledger.postgres import server
from ledger.postgres.cluster import Cluster
from ledger.postgres.connection import URL_SETTING, Connection, connect_to_url
from ledger.store.database import explain
from ledger.store.version import stored_version

SCHEMA = "0012"  # Alembic's head, kept here so that no everyday command has to import Alembic
_RESTART_SECONDS = 5


def own_url(url: str | None = None) -> str | None:
    """Return libpq's URL of the user's own database, if any.

    It may be spelt for SQLAlchemy or Prisma.
    """
    if url := (url or os.environ.get(URL_SETTING, "")).strip():
        scheme, found, rest = url.partition("://")
        rest = re.sub(r"[?&]schema=public$|(?<=[?&])schema=public&", "", rest)
        return f"{scheme.partition('+')[0]}://{rest}" if found else url
    return None


def connector(url: str | None = None) -> Callable[[], Connection]:
    """Return a function that opens a connection, and starts the private Postgres if need be."""
    if own := own_url(url):
        return lambda: connect_to_url(own)
    cluster = Cluster.at_home()
    return lambda: cluster.try_connect() or server.connect(cluster)


def connect_if_running() -> Connection | None:
    """Open a connection, but never start the private Postgres: it may be stopped on purpose."""
    return connect_to_url(own) if (own := own_url()) else Cluster.at_home().try_connect()


def schema_of(connection: Connection) -> str | None:
    try:
        return stored_version(connection)
    except psycopg.Error as error:
        cause = error.diag.message_primary or "the connection was lost"
        raise NoDatabaseError(f"Cannot read the database: {cause}.") from None


def open_engine(url: str | None = None, *, pool_size: int = 1, reconnect: bool = True) -> sa.Engine:
    """Return an Engine that connects on first use, and raises the ledger's own errors.

    Without `reconnect` it opens just one connection, so it cannot undo a `ledger db stop`.
    """
    connect, is_own, has_connected = connector(url), own_url(url) is not None, False

    def create_connection() -> Connection:
        nonlocal has_connected
        if has_connected and not reconnect:
            raise NoDatabaseError("The connection to the database was lost.")
        # A database that was there a moment ago is probably restarting.
        deadline = time.monotonic() + _RESTART_SECONDS
        while has_connected and time.monotonic() < deadline:
            try:
                return _connect_and_migrate(connect, only_if_empty=is_own)
            except NoDatabaseError:
                time.sleep(0.1)
        connection = _connect_and_migrate(connect, only_if_empty=is_own)
        has_connected = True
        return connection

    engine = sa.create_engine(
        "postgresql+psycopg://",
        creator=create_connection,
        isolation_level="AUTOCOMMIT",  # a transaction asks for its own level
        pool_size=pool_size,
        max_overflow=-1,  # callers limit their threads, so none need wait here
        pool_use_lifo=True,
        use_native_hstore=False,
        hide_parameters=True,  # they hold secrets
    )
    sa.event.listen(engine, "handle_error", _translate_error)
    sa.event.listen(engine, "do_execute", _execute_unprepared)
    return engine


def _connect_and_migrate(connect: Callable[[], Connection], *, only_if_empty: bool) -> Connection:
    connection = connect()
    try:
        if schema_of(connection) != SCHEMA:
            from ledger.store.migrate import upgrade  # Alembic is slow to import, and seldom needed

            upgrade(connect, only_if_empty=only_if_empty)
    except BaseException:
        connection.close()
        raise
    return connection


def _translate_error(context: sa.engine.ExceptionContext) -> LedgerError | None:
    error = context.original_exception
    return explain(error, lost=context.is_disconnect) if isinstance(error, psycopg.Error) else None


def _execute_unprepared(cursor: Any, sql: str, values: object, context: Any) -> bool:
    """Honour the execution option `prepare=False`, for a query whose plan depends on its values."""
    if context.execution_options.get("prepare", True):
        return False
    cursor.execute(sql, values, prepare=False)
    return True
