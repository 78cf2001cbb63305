"""One connection to Postgres: transactions, batched writes, and errors fit to show."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import msgspec
import psycopg
import sqlalchemy as sa

from ledger.errors import DamagedError, LedgerError, NoDatabaseError, RefusedError
from ledger.postgres.dial import Connection

Row = Mapping[str, object]  # by the names of a table's columns
R = TypeVar("R")

CHANNEL = "ledger_entries"  # NOTIFY's payload is the campaign's id


_LOST = "The connection to the database was lost. Try again."


class ConnectionLostError(NoDatabaseError):
    in_commit = False


class BulkWrite:
    """A statement that takes any number of a table's rows, as one JSON parameter."""

    def __init__(
        self, name: str, table: sa.Table, build: Callable[[sa.TableValuedAlias], sa.UpdateBase]
    ) -> None:
        self.name = name
        given = sa.cast(sa.bindparam(name, type_=sa.Text), sa.JSON)
        rows = sa.func.json_populate_recordset(sa.literal_column(f"NULL::{table.name}"), given)
        self.statement = build(rows.table_valued(*table.columns.keys()))

    @staticmethod
    def inserting(table: sa.Table) -> "BulkWrite":
        return BulkWrite(
            f"new_{table.name}",
            table,
            lambda rows: table.insert().from_select(table.c.keys(), rows),
        )


@cache
def _together(writes: tuple[BulkWrite, ...]) -> sa.Executable:
    return sa.select().add_cte(*(write.statement.cte(write.name) for write in writes))


def _on_core(connection: Connection) -> sa.Connection:
    """SQLAlchemy's face of a connection. `Database` itself begins and ends the transactions."""
    engine = sa.create_engine(
        "postgresql+psycopg://",
        creator=lambda: connection,
        poolclass=sa.NullPool,
        pool_reset_on_return=None,
        isolation_level="AUTOCOMMIT",
        use_native_hstore=False,
    )
    try:
        return engine.connect()
    except sa.exc.DBAPIError as error:
        raise ConnectionLostError(_LOST) from error.orig


class Database:
    """Not for sharing between threads."""

    def __init__(self, connection: Connection, reconnect: Callable[[], Connection]) -> None:
        self.connection = connection
        self._reconnect = reconnect
        self._core = _on_core(connection)
        self._in_transaction = False
        self._staged: dict[BulkWrite, list[Row]] = {}

    def close(self) -> None:
        self.connection.close()

    def query(
        self, statement: sa.Executable, values: Row | None = None, *, prepare: bool = True
    ) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        """Run a Core statement. One whose best plan depends on its values is not to `prepare`."""

        def run() -> Sequence[sa.Row[*tuple[Any, ...]]]:
            threshold = self.connection.prepare_threshold
            self.connection.prepare_threshold = threshold if prepare else None
            try:
                result = self._core.execute(statement, values)
                return result.all() if result.returns_rows else []
            except sa.exc.DBAPIError as error:
                raise error.orig or error from None
            finally:
                self.connection.prepare_threshold = threshold

        return self._attempt(run)

    def scalar(self, statement: sa.Select[R], values: Row | None = None) -> R | None:
        rows = self.query(statement, values)
        return rows[0][0] if rows else None

    def execute(
        self, sql: str, values: Sequence[object] | None = None, *, prepare: bool | None = None
    ) -> psycopg.Cursor[tuple[Any, ...]]:
        """Run plain SQL, as the event recorder and the lock do."""
        return self._attempt(lambda: self.connection.execute(sql.encode(), values, prepare=prepare))

    def _attempt(self, run: Callable[[], R]) -> R:
        self.flush()
        for last_try in (self._in_transaction, True):
            if self.connection.closed and not self._in_transaction:
                self.connection = self._reconnect()
                self._core = _on_core(self.connection)
            try:
                return run()
            except psycopg.Error as error:
                # Outside a transaction nothing is lost by trying a fresh connection.
                if last_try or not self.connection.closed:
                    raise self.explain(error) from error
        raise AssertionError("the last try returns or raises")

    def stage(self, write: BulkWrite, rows: Iterable[Row]) -> None:
        """Hold rows back, to send them with all other staged writes in one statement.

        Staged writes cannot see each other, and no two may touch the same row.
        """
        if rows := list(rows):
            self._staged.setdefault(write, []).extend(rows)

    def flush(self) -> None:
        if staged := self._staged:
            self._staged = {}
            values = {w.name: msgspec.json.encode(rows).decode() for w, rows in staged.items()}
            self.query(_together(tuple(staged)), values)

    @contextmanager
    def writing(self, campaign: UUID, *, commit: bool = True) -> Iterator[None]:
        """A transaction that holds the campaign's lock. Other campaigns never wait for it."""
        lock = int.from_bytes(campaign.bytes[:8], signed=True)
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({lock})"
        with self._transaction(begin, "COMMIT" if commit else "ROLLBACK"):
            yield
        # NOTIFY takes a lock on the whole server, which must not be held across the fsync.
        # If it fails the entry still stands, and listeners find it when they next poll.
        if commit:
            with suppress(psycopg.Error):
                self.connection.execute(f"NOTIFY {CHANNEL}, '{campaign}'".encode())

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Queries inside all see the database at one moment."""
        if self._in_transaction:
            yield
            return
        with self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "COMMIT"):
            yield

    @contextmanager
    def _transaction(self, begin: str, end: str) -> Iterator[None]:
        try:
            self.execute(begin, prepare=False)
            self._in_transaction = True
            yield
            self.flush()
            try:
                self.execute(end, prepare=False)
            except ConnectionLostError as lost:
                lost.in_commit = True
                raise
        except BaseException:
            self._abandon()
            raise
        finally:
            self._in_transaction = False

    def _abandon(self) -> None:
        self._staged = {}
        with suppress(psycopg.Error):
            self.connection.rollback()
        if self.connection.info.transaction_status != psycopg.pq.TransactionStatus.IDLE:
            self.connection.close()

    def explain(self, error: psycopg.Error) -> LedgerError:
        """Only the primary message is shown: a detail could quote a sealed row."""
        cause = error.diag.message_primary or "no answer"
        if self.connection.closed:
            return ConnectionLostError(_LOST)
        if isinstance(error, psycopg.errors.LockNotAvailable):
            return RefusedError(
                "Another command is holding this campaign, so nothing was recorded. Try again."
            )
        if isinstance(error, psycopg.errors.UniqueViolation):
            if error.diag.table_name == "campaigns":
                return RefusedError("A campaign with that name has just been made. Pick another.")
            return DamagedError(
                f"The table {error.diag.table_name} is ahead of the events, so nothing was "
                "recorded. Run `ledger verify`."
            )
        return NoDatabaseError(f"The database failed, and nothing was recorded: {cause}.")
