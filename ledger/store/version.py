"""Where Alembic notes which schema a database has."""

import re

from ledger.postgres.connection import Connection

TABLE = "ledger_schema_version"
FIRST_TABLES = ("events", "campaigns", "idempotency_keys")  # every schema has had these

# Schemas up to 0007 were noted in Alembic's usual table, which another application may be using.
# Its revisions could be numbered as ours are, so a row is ours only beside our tables.
_SHARED = "alembic_version"


def _exists(connection: Connection, table: str) -> bool:
    return connection.execute("SELECT to_regclass(%s)", [table]).fetchone() != (None,)


def _versions_in(connection: Connection, table: str) -> list[str]:
    if not _exists(connection, table):
        return []
    return [found for (found,) in connection.execute(f"SELECT version_num FROM {table}")]


def _shared_version(connection: Connection) -> str | None:
    if not all(_exists(connection, table) for table in FIRST_TABLES):
        return None
    return max(
        filter(re.compile("000[1-7]").fullmatch, _versions_in(connection, _SHARED)), default=None
    )


def stored_version(connection: Connection) -> str | None:
    return max(_versions_in(connection, TABLE), default=None) or _shared_version(connection)


def move_to_own_table(connection: Connection) -> None:
    """Move our version out of Alembic's usual table, and leave another application's there."""
    if _versions_in(connection, TABLE) or not (found := _shared_version(connection)):
        return
    connection.execute(
        f"CREATE TABLE IF NOT EXISTS {TABLE} "
        f"(version_num varchar(32) CONSTRAINT {TABLE}_pkc PRIMARY KEY)"
    )
    connection.execute(f"INSERT INTO {TABLE} VALUES (%s)", [found])
    connection.execute(f"DELETE FROM {_SHARED} WHERE version_num = %s", [found])
    if not _versions_in(connection, _SHARED):
        connection.execute(f"DROP TABLE {_SHARED}")
