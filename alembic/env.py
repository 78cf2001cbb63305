"""Runs migrations for the `ledger` command, and for `alembic` in a checkout."""

import sqlalchemy as sa
from alembic import context

from ledger.errors import LedgerError
from ledger.postgres.connection import driver_of
from ledger.store import schema as write_side
from ledger.store import version
from ledger.store.connect import connector
from ledger.store.migrate import migration_engine
from projections import schema as read_side

METADATA = [write_side.metadata, read_side.metadata]


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Keep autogenerate from dropping another application's tables."""
    return kind != "table" or any(name in each.tables for each in METADATA)


def migrate(connection: sa.Connection | None) -> None:
    if connection is not None:
        version.move_to_own_table(driver_of(connection))
    context.configure(
        connection=connection,
        dialect_name="postgresql",
        version_table=version.TABLE,
        target_metadata=METADATA,
        include_name=is_ours,
    )
    with context.begin_transaction():
        context.run_migrations()


if context.is_offline_mode() or "connection" in context.config.attributes:
    migrate(context.config.attributes.get("connection"))
else:
    try:
        with migration_engine(connector()).begin() as opened:
            migrate(opened)
    except LedgerError as error:
        raise SystemExit(str(error)) from None
