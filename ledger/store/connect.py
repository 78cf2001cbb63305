"""Finding the database, the user's own or the private one, and checking its schema."""

import os
import re
import time
from collections.abc import Callable

import psycopg

from ledger.errors import NoDatabaseError
from ledger.postgres.cluster import Cluster
from ledger.postgres.connection import URL_SETTING, Connection, dial
from ledger.store.database import Database
from ledger.store.version import stored_version

SCHEMA = "0008"  # Alembic's head, kept here so that no everyday command has to import Alembic
_RESTART_SECONDS = 5


def own_url(url: str | None = None) -> str | None:
    """The user's own database, if one is named. It may be spelt for SQLAlchemy or Prisma."""
    if url := (url or os.environ.get(URL_SETTING, "")).strip():
        scheme, found, rest = url.partition("://")
        rest = re.sub(r"[?&]schema=public$|(?<=[?&])schema=public&", "", rest)
        return f"{scheme.partition('+')[0]}://{rest}" if found else url
    return None


def connector(url: str | None = None) -> Callable[[], Connection]:
    """A function that opens a new connection, starting the private Postgres if it has to."""
    if own := own_url(url):
        return lambda: dial(own)
    cluster = Cluster.at_home()
    return lambda: cluster.try_connect() or _start(cluster)


def _start(cluster: Cluster) -> Connection:
    from ledger.postgres import server  # only a start pays for this import

    return server.connect(cluster)


def connect_if_running() -> Connection | None:
    """Never starts the private Postgres: the user may have stopped it on purpose."""
    return dial(own) if (own := own_url()) else Cluster.at_home().try_connect()


def schema_of(connection: Connection) -> str | None:
    try:
        return stored_version(connection)
    except psycopg.Error as error:
        cause = error.diag.message_primary or "the connection was lost"
        raise NoDatabaseError(f"Cannot read the database: {cause}.") from None


def open_database(url: str | None = None) -> Database:
    connect = connector(url)

    def checked() -> Connection:
        connection = connect()
        try:
            if schema_of(connection) != SCHEMA:
                from ledger.store.migrate import upgrade

                upgrade(connect, only_if_empty=own_url(url) is not None)
        except BaseException:
            connection.close()
            raise
        return connection

    def again() -> Connection:
        """A database that was there a moment ago is probably restarting."""
        deadline = time.monotonic() + _RESTART_SECONDS
        while time.monotonic() < deadline:
            try:
                return checked()
            except NoDatabaseError:
                time.sleep(0.1)
        return checked()

    return Database(checked(), again)
