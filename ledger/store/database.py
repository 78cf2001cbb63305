"""One connection to Postgres: transactions, batched writes, and errors fit to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from uuid import UUID

import msgspec
import psycopg

from ledger.errors import DamagedError, LedgerError, NoDatabaseError, RefusedError

if TYPE_CHECKING:
    from sqlalchemy import ClauseElement

Connection = psycopg.Connection[tuple[Any, ...]]
CHANNEL = "ledger_entries"  # NOTIFY's payload is the campaign's id


class ConnectionLostError(NoDatabaseError):
    in_commit = False


class Database:
    """Not for sharing between threads."""

    def __init__(self, connection: Connection, reconnect: Callable[[], Connection]) -> None:
        self.connection = connection
        self._reconnect = reconnect
        self._in_transaction = False
        self._staged: list[str] = []
        self._staged_values: list[Any] = []

    def close(self) -> None:
        self.connection.close()

    def execute(
        self, sql: str, values: Any = None, *, prepare: bool | None = None
    ) -> psycopg.Cursor[tuple[Any, ...]]:
        self.flush()
        for last_try in (self._in_transaction, True):
            if self.connection.closed and not self._in_transaction:
                self.connection = self._reconnect()
            try:
                return self.connection.execute(sql.encode(), values, prepare=prepare)
            except psycopg.Error as error:
                # Outside a transaction nothing is lost by trying a fresh connection.
                if last_try or not self.connection.closed:
                    raise self.explain(error) from error
        raise AssertionError("the last try returns or raises")

    def rows(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        return self.execute(sql, values).fetchall()

    def row(self, sql: str, *values: Any) -> tuple[Any, ...] | None:
        return self.execute(sql, values).fetchone()

    def query(self, statement: "ClauseElement") -> list[tuple[Any, ...]]:
        """Run a SQLAlchemy Core statement. Everyday commands avoid this, and its import."""
        from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

        compiled = statement.compile(
            dialect=PGDialect_psycopg(paramstyle="pyformat"),  # type: ignore[no-untyped-call]
            compile_kwargs={"render_postcompile": True},
        )
        return self.execute(str(compiled), compiled.params, prepare=False).fetchall()

    def stage(self, sql: str, *values: Any) -> None:
        """Hold a write back, to send it with the others in one statement.

        Staged writes cannot see each other, and no two may touch the same row.
        """
        self._staged.append(sql)
        self._staged_values += values

    def flush(self) -> None:
        if self._staged:
            writes = ", ".join(f"w{n} AS ({sql})" for n, sql in enumerate(self._staged))
            values, self._staged, self._staged_values = self._staged_values, [], []
            self.execute(f"WITH {writes} SELECT", values)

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
        self._staged, self._staged_values = [], []
        with suppress(psycopg.Error):
            self.connection.rollback()
        if self.connection.info.transaction_status != psycopg.pq.TransactionStatus.IDLE:
            self.connection.close()

    def explain(self, error: psycopg.Error) -> LedgerError:
        """Only the primary message is shown: a detail could quote a sealed row."""
        cause = error.diag.message_primary or "no answer"
        if self.connection.closed:
            return ConnectionLostError("The connection to the database was lost. Try again.")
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


def as_json(value: Any) -> str:
    """Many rows travel as one parameter, and SQL unpacks them."""
    return msgspec.json.encode(value).decode()
