"""One connection to Postgres: transactions, batched writes, and errors fit to show."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any
from uuid import UUID

import msgspec
import psycopg

from ledger.errors import DamagedError, LedgerError, NoDatabaseError, RefusedError
from ledger.postgres.connection import Connection
from ledger.store.statements import Statement, sa

Row = Mapping[str, object]  # by the names of a table's columns
Cursor = psycopg.Cursor[tuple[Any, ...]]

CHANNEL = "ledger_entries"  # NOTIFY's payload is the campaign's id
_QUIET_WAIT_SECONDS = 2.0  # for a campaign's lock, before `on_long_wait` is called


class ConnectionLostError(NoDatabaseError):
    in_commit = False


class Database:
    """Not for sharing between threads."""

    def __init__(self, connection: Connection, reconnect: Callable[[], Connection]) -> None:
        self.connection = connection
        self.on_long_wait: Callable[[], None] = lambda: None  # called from another thread
        self.reconnect = reconnect
        self._in_transaction = False
        self._staged: dict[Statement, list[Row]] = {}

    def close(self) -> None:
        self.connection.close()

    def query(
        self, statement: Statement | sa.ClauseElement, **values: object
    ) -> list[tuple[Any, ...]]:
        return self.run(statement, **values).fetchall()

    def run(self, statement: Statement | sa.ClauseElement, **values: object) -> Cursor:
        """One that is built for the occasion is planned for its own values, and not prepared."""
        if isinstance(statement, Statement):
            return self.execute(statement.sql, statement.values(values))
        built = Statement.of(statement)
        return self.execute(built.sql, built.values(values), prepare=False)

    def execute(
        self, sql: str, values: Sequence[object] | None = None, *, prepare: bool | None = None
    ) -> Cursor:
        """Run plain SQL, as the event recorder and the lock do."""
        self.flush()
        for last_try in (self._in_transaction, True):
            if self.connection.closed and not self._in_transaction:
                self.connection = self.reconnect()
            try:
                return self.connection.execute(sql.encode(), values, prepare=prepare)
            except psycopg.Error as error:
                # Outside a transaction nothing is lost by trying a fresh connection.
                if last_try or not self.connection.closed:
                    raise self.explain(error) from error
        raise AssertionError("the last try returns or raises")

    def stage(self, write: Statement, rows: Iterable[Row]) -> None:
        """Hold a write of `given_rows` back, to send it with the others in one statement.

        Staged writes cannot see each other, and no two may touch the same row.
        """
        if rows := list(rows):
            self._staged.setdefault(write, []).extend(rows)

    def flush(self) -> None:
        if staged := self._staged:
            self._staged, values = {}, []
            for write, rows in staged.items():
                values += write.values({"rows": msgspec.json.encode(rows).decode()})
            writes = ", ".join(f"w{n} AS ({write.sql})" for n, write in enumerate(staged))
            self.execute(f"WITH {writes} SELECT", values)

    @contextmanager
    def writing(self, campaign: UUID, *, commit: bool = True) -> Iterator[None]:
        """A transaction that holds the campaign's lock. Other campaigns never wait for it."""
        lock = int.from_bytes(campaign.bytes[:8], signed=True)
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_try_advisory_xact_lock({lock})"
        with self._transaction(begin, "COMMIT" if commit else "ROLLBACK") as begun:
            begun.nextset()
            if begun.fetchone() != (True,):
                self._wait_for(lock)
            yield
        # NOTIFY takes a lock on the whole server, which must not be held across the fsync.
        # If it fails the entry still stands, and listeners find it when they next poll.
        if commit:
            with suppress(psycopg.Error):
                self.connection.execute(f"NOTIFY {CHANNEL}, '{campaign}'".encode())

    def _wait_for(self, lock: int) -> None:
        timer = Timer(_QUIET_WAIT_SECONDS, self.on_long_wait)
        timer.daemon = True
        timer.start()
        try:
            self.execute(f"SELECT pg_advisory_xact_lock({lock})", prepare=False)
        finally:
            timer.cancel()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Queries inside all see the database at one moment."""
        if self._in_transaction:
            yield
            return
        with self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "COMMIT"):
            yield

    @contextmanager
    def _transaction(self, begin: str, end: str) -> Iterator[Cursor]:
        try:
            begun = self.execute(begin, prepare=False)
            self._in_transaction = True
            yield begun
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
