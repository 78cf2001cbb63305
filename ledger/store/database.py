"""Running statements on the Engine: transactions, batched writes, and errors fit to show."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from threading import Timer
from typing import Any
from uuid import UUID

import msgspec
import psycopg
import sqlalchemy as sa

from ledger.errors import DamagedError, LedgerError, NoDatabaseError, RefusedError
from ledger.postgres.connection import Connection, driver_of

Row = Mapping[str, object]  # by the names of a table's columns
Rows = Sequence[sa.Row[*tuple[Any, ...]]]

CHANNEL = "ledger_entries"  # NOTIFY's payload is the campaign's id
_QUIET_WAIT_SECONDS = 2.0  # for a campaign's lock, before `on_long_wait` is called
_LOST = "The connection to the database was lost. Try again."

_LOCK_KEY = sa.bindparam("key", type_=sa.BigInteger)
_TRY_LOCK = sa.select(sa.func.pg_try_advisory_xact_lock(_LOCK_KEY))
_LOCK = sa.select(sa.func.pg_advisory_xact_lock(_LOCK_KEY))
_NOTIFY = sa.select(sa.func.pg_notify(sa.bindparam("channel"), sa.bindparam("payload")))
_PING = sa.select(1)
_STALLED_WRITERS = sa.text("""
    SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND datname = current_database()
    AND state = 'idle in transaction' AND state_change < now() - :seconds * interval '1 second'
""")


class ConnectionLostError(NoDatabaseError):
    in_commit = False


class Database:
    """One thread's use of an Engine. Outside `reading` and `writing`, each statement commits."""

    def __init__(self, engine: sa.Engine) -> None:
        engine.connect().close()  # so that a database that cannot be used is refused at once
        self.engine = engine
        self.on_long_wait: Callable[[], None] = lambda: None  # called from another thread
        self._connection: sa.Connection | None = None  # while one is checked out
        self._was_lost = False  # the last one that was
        self._staged: dict[sa.CTE, list[Row]] = {}
        self._answers: dict[Hashable, Rows] | None = None  # during a `reading`

    def execute(self, statement: sa.Executable, /, **values: object) -> Rows:
        """Run a statement after any staged writes, and return its rows if it has any."""
        if self._connection is None:
            with self._checked_out(statement, values) as (_, rows):
                return rows
        self.flush()
        return _fetch(self._connection, statement, values)

    def execute_once(self, query: sa.Executable, /, **values: Hashable) -> Rows:
        """Run a query, unless this `reading` has run it already: its rows cannot have changed."""
        answers, key = {} if self._answers is None else self._answers, (query, *values.items())
        if key not in answers:
            answers[key] = self.execute(query, **values)
        return answers[key]

    def stage(self, write: sa.CTE, rows: Iterable[Row]) -> None:
        """Hold rows back for one of the writes in `bulk.py`, to send them all in one statement.

        Staged writes cannot see each other, and no two may touch the same row.
        """
        if rows := list(rows):
            self._staged.setdefault(write, []).extend(rows)

    def flush(self) -> None:
        """Send the staged writes."""
        if self._staged:
            self._send_staged_with(_PING)

    def _send_staged_with(self, query: sa.Select[Any], **values: object) -> None:
        staged, self._staged = self._staged, {}
        rows = {write.name: msgspec.json.encode(own).decode() for write, own in staged.items()}
        self.execute(_with_writes(query, *staged), **rows, **values)

    @contextmanager
    def writing(self, campaign: UUID, *, commit: bool = True) -> Iterator[None]:
        """Open a transaction that holds the campaign's lock. Listeners hear of its commit."""
        key = int.from_bytes(campaign.bytes[:8], signed=True)
        begin = self._checked_out(_TRY_LOCK, {"key": key}, isolation_level="READ COMMITTED")
        with begin as (connection, ((has_lock,),)):
            if not has_lock:
                self._wait_for_lock(key)
            yield
            # Postgres delivers the notification only if the transaction commits.
            self._send_staged_with(_NOTIFY, channel=CHANNEL, payload=str(campaign))
            if commit:
                _commit(connection)

    def _wait_for_lock(self, key: int) -> None:
        timer = Timer(_QUIET_WAIT_SECONDS, self.on_long_wait)
        timer.daemon = True
        timer.start()
        try:
            self.execute(_LOCK, key=key)
        finally:
            timer.cancel()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Open a transaction whose queries all see one moment, unless one is open already."""
        if self._connection is not None:
            yield
            return
        options = {"isolation_level": "REPEATABLE READ", "postgresql_readonly": True}
        with self._checked_out(_PING, {}, **options) as (connection, _):
            self._answers = {}
            yield
            _commit(connection)  # a rollback would make psycopg drop its prepared statements

    @contextmanager
    def _checked_out(
        self, first: sa.Executable, values: Row, **options: Any
    ) -> Iterator[tuple[sa.Connection, Rows]]:
        """Hold a connection from the pool, and give it with the rows of its first statement.

        It may have died in the pool. Nothing is done yet, so that statement gets a second try.
        """
        self.flush()
        outer = self._connection, self._answers  # as when another campaign catches up in a read
        self._connection = self._answers = None

        def start() -> tuple[sa.Connection, Rows]:
            self._connection = connection = self.engine.connect()
            return connection, _fetch(connection.execution_options(**options), first, values)

        try:
            try:
                started = start()
            except ConnectionLostError:
                self._release()
                started = start()
            yield started
        finally:
            self._release()
            self._connection, self._answers = outer

    def _release(self) -> None:
        """Give the connection back to the pool, which rolls back whatever is not committed."""
        connection, self._connection, self._staged = self._connection, None, {}
        if connection is not None:
            with suppress(NoDatabaseError):  # the server rolls a lost connection back itself
                connection.rollback()
            self._was_lost = connection.invalidated
            connection.close()

    @contextmanager
    def driver_connection(self) -> Iterator[Connection]:
        """Give psycopg's own connection of the open transaction, for COPY."""
        assert self._connection is not None
        self.flush()
        driver = driver_of(self._connection)
        try:
            yield driver
        except psycopg.Error as error:
            raise explain(error, lost=driver.closed) from error

    def notify(self, payload: str) -> None:
        """Tell the listeners of a change that is committed, and so stands even if this fails."""
        with suppress(NoDatabaseError):
            self.execute(_NOTIFY, channel=CHANNEL, payload=payload)

    def is_connected(self) -> bool:
        """Return whether the last connection still answers. It never opens another."""
        if not self._was_lost:
            try:
                with self.engine.connect() as connection:
                    connection.execute(_PING)
            except NoDatabaseError:
                self._was_lost = True
        return not self._was_lost

    def cancel(self) -> None:
        """Cancel the statement that is running, if any. Another thread may call this."""
        if connection := self._connection:
            with suppress(psycopg.Error, sa.exc.InvalidRequestError):  # it has just ended
                driver_of(connection).cancel_safe(timeout=1)

    def setting(self, name: str) -> str:
        """Return one of the server's settings."""
        return str(self.execute(sa.select(sa.func.current_setting(name)))[0][0])

    def stalled_writers(self, seconds: float) -> list[int]:
        """Return the ids of the server processes that have sat idle on a lock for so long."""
        return [pid for (pid,) in self.execute(_STALLED_WRITERS, seconds=seconds)]


def _check_alive(connection: sa.Connection) -> None:
    """Raise the loss of a transaction's connection again, if a caller suppressed it."""
    if connection.invalidated:
        raise ConnectionLostError(_LOST)


def _fetch(connection: sa.Connection, statement: sa.Executable, values: Row) -> Rows:
    _check_alive(connection)
    result = connection.execute(statement, values)
    return result.all() if result.returns_rows else []


def _commit(connection: sa.Connection) -> None:
    _check_alive(connection)
    try:
        connection.commit()
    except ConnectionLostError as lost:
        lost.in_commit = True
        raise


@cache
def _with_writes(query: sa.Select[Any], *writes: sa.CTE) -> sa.Executable:
    return query.add_cte(*writes)


def explain(error: psycopg.Error, *, lost: bool) -> LedgerError:
    """Return the error to show for the driver's, less any detail: that could quote a sealed row."""
    cause = error.diag.message_primary or "no answer"
    if lost:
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
