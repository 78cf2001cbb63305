"""Blocking work on the database, kept off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

import psycopg
from anyio import CapacityLimiter, to_thread
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from commands.support.wiring import open_ledger
from ledger.errors import NoDatabaseError
from ledger.postgres.connection import Connection
from ledger.service import Ledger

T = TypeVar("T")
_READERS = 6
_WRITERS = 10
_PATIENCE_SECONDS = 8  # for a database that is restarting

logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # a request that fails says so itself


class _LedgerConnection(Connection):
    """Keeps one Ledger for life, so its cache and SQLAlchemy's setting up outlive a request."""

    ledger: Ledger

    @classmethod
    def connect(cls, *_: object, **__: object) -> Self:
        """As any command does: it starts the private Postgres, and checks the schema."""
        ledger = open_ledger()
        ledger.serves_seats = True
        connection = cast(Self, ledger.db.connection)
        connection.ledger = ledger
        return connection


class _Workers:
    """So many threads, and a pool with a connection for each."""

    def __init__(self, most: int) -> None:
        self._limiter = CapacityLimiter(most)
        self._busy: set[Ledger] = set()
        self._pool = ConnectionPool(
            connection_class=_LedgerConnection,
            min_size=1,
            max_size=most,
            timeout=_PATIENCE_SECONDS,
            # Or after a long outage, its next attempt would be minutes away.
            reconnect_timeout=_PATIENCE_SECONDS / 2,
            open=True,
        )

    async def run(self, work: Callable[[Ledger], T]) -> T:
        try:
            return await to_thread.run_sync(
                self._lend, work, abandon_on_cancel=True, limiter=self._limiter
            )
        except PoolClosed:
            raise NoDatabaseError("The server is stopping, so a request was turned away.") from None
        except PoolTimeout:
            raise NoDatabaseError("Cannot reach the database. See `ledger db status`.") from None

    def _lend(self, work: Callable[[Ledger], T]) -> T:
        with self._pool.connection() as connection:
            self._busy.add(ledger := connection.ledger)
            try:
                return work(ledger)
            finally:
                self._busy.remove(ledger)
                if connection.closed:  # the pool replaces it, and not one that the Ledger opened
                    ledger.close()

    def close(self) -> None:
        self._pool.close(timeout=0)
        for ledger in list(self._busy):
            with suppress(psycopg.Error):
                ledger.db.connection.cancel_safe(timeout=1)


class Ledgers:
    """Lends each piece of work a thread and a Ledger of its own.

    Readers and writers are counted apart, and a campaign has one writer at a time. So a campaign
    whose lock is held elsewhere ties up one thread, and holds up nobody else.
    """

    def __init__(self) -> None:
        self._readers, self._writers = _Workers(_READERS), _Workers(_WRITERS)
        self._queues = WeakValueDictionary[UUID, asyncio.Lock]()

    async def read(self, work: Callable[[Ledger], T]) -> T:
        return await self._readers.run(work)

    async def write(self, campaign: UUID, work: Callable[[Ledger], T]) -> T:
        async with self._queues.setdefault(campaign, asyncio.Lock()):
            return await self._writers.run(work)

    def close(self) -> None:
        """Cancels what is waiting on the database. Its transactions record nothing."""
        self._readers.close()
        self._writers.close()
