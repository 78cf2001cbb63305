"""Finding the database, the user's own or the private one, and checking its schema."""

import os
import time
from collections.abc import Callable

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ledger.errors import NoDatabaseError
from ledger.store.database import Connection, Database
from ledger.text import escape_controls

URL_SETTING = "LEDGER_DATABASE_URL"
SCHEMA = "0003"  # Alembic's head, kept here so that no everyday command has to import Alembic
_RESTART_SECONDS = 5

# "Recorded" must mean on disk, whatever the server's default is.
_SESSION = """
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SET lock_timeout = '30s';
    SET jit = off
"""


def own_url(url: str | None = None) -> str | None:
    """The user's own database, if one is named. SQLAlchemy's spelling is accepted too."""
    if url := (url or os.environ.get(URL_SETTING, "")).strip():
        scheme, found, rest = url.partition("://")
        return f"{scheme.partition('+')[0]}://{rest}" if found else url
    return None


def dial(url: str) -> Connection:
    try:
        settings = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        # libpq's own message would quote the URL, password and all.
        raise NoDatabaseError(
            f"{URL_SETTING} is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST/DATABASE"
            ", with any @, / or % in the password percent-encoded."
        ) from None
    timeout = settings.get("connect_timeout") or 5
    try:
        connection = psycopg.connect(
            url, autocommit=True, connect_timeout=timeout, client_encoding="utf8"
        )
        connection.execute(_SESSION)
    except (psycopg.Error, UnicodeError) as error:
        cause = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
        if url.count("@") > 1 or "@" in str(settings.get("dbname")):
            cause = "the URL has an @ or a / in its password, which must be percent-encoded"
        elif password := settings.get("password"):
            cause = cause.replace(str(password), "***")
        cause = escape_controls(" ".join(cause.split()))
        raise NoDatabaseError(
            f"Cannot reach the database: {cause}. Start it, or correct {URL_SETTING}."
        ) from None
    return connection


def connector(url: str | None = None) -> Callable[[], Connection]:
    """A function that opens a new connection, starting the private Postgres if it has to."""
    if own := own_url(url):
        return lambda: dial(own)
    from ledger.postgres.cluster import Cluster

    return Cluster.at_home().connect


def schema_of(connection: Connection) -> str | None:
    try:
        row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except psycopg.errors.UndefinedTable:
        return None
    except psycopg.Error as error:
        cause = error.diag.message_primary or "the connection was lost"
        raise NoDatabaseError(f"Cannot read the database: {cause}.") from None
    return (row and str(row[0])) or None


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
