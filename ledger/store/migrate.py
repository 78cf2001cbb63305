"""Bringing a database's schema up to this program's, with Alembic."""

from collections.abc import Callable
from pathlib import Path

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from ledger.errors import NoDatabaseError
from ledger.home import backups_folder, home
from ledger.postgres.connection import Connection, cause_of, driver_of
from ledger.store.version import FIRST_TABLES, stored_version

_LOCK = (0x4C454447, 1)  # the two-key kind, which no campaign's lock can collide with


def alembic_config() -> Config:
    # Found from this file, because an editable install holds a stale copy of the migrations.
    package = Path(__file__).resolve().parent.parent
    folder = package / "migrations"
    if not folder.is_dir():
        folder = package.parent / "alembic"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def migration_engine(connect: Callable[[], Connection]) -> sa.Engine:
    """Return an Engine that does not check the schema, and keeps no connection."""
    return sa.create_engine(
        "postgresql+psycopg://",
        creator=connect,
        poolclass=sa.NullPool,
        isolation_level="READ COMMITTED",
    )


def upgrade(connect: Callable[[], Connection], *, only_if_empty: bool = False) -> str | None:
    """Migrate in one transaction, and return the schema version that was found."""
    config = alembic_config()
    scripts = ScriptDirectory.from_config(config)
    try:
        with migration_engine(connect).begin() as connection:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(*_LOCK)))
            found = stored_version(driver_of(connection))
            tables = sa.inspect(connection).get_table_names()
            if found != scripts.get_current_head():
                _check_known(found, tables, scripts)
                _check_usable(connection, found, asked=not (only_if_empty and tables))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except (sa.exc.DBAPIError, psycopg.Error) as error:
        cause = cause_of(getattr(error, "orig", error))
        raise NoDatabaseError(f"The database could not be migrated: {cause}.") from None
    return found


def _check_known(found: str | None, tables: list[str], scripts: ScriptDirectory) -> None:
    """Refuse a database that a newer program has migrated."""
    known = [script.revision for script in scripts.walk_revisions()]  # the newest first
    if found is not None and found not in known:
        cause = f"The database's schema ({found}) is newer than this program's ({known[0]})."
    elif found is None and set(FIRST_TABLES) <= set(tables):
        cause = (
            "The database has a ledger's tables, but no schema version that this program can "
            "find, as when a newer campaign-ledger has used it."
        )
    else:
        return
    raise NoDatabaseError(
        f"{cause} Nothing was changed. Install the newer campaign-ledger, or restore the backups "
        f"into another database or home: ledger db restore {backups_folder(home())}"
    )


def _check_usable(connection: sa.Connection, found: str | None, *, asked: bool) -> None:
    if connection.scalar(sa.text("SHOW server_encoding")) != "UTF8":
        raise NoDatabaseError(
            "The database is not UTF8. Create one with: "
            "createdb -T template0 -E UTF8 --locale=C -O USER NAME"
        )
    if not asked:
        state = f"has the older schema {found}" if found else "holds tables of something else"
        raise NoDatabaseError(
            f"The database {state}, so it was left alone. Back it up, then run: ledger db upgrade"
        )
