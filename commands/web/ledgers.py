"""Blocking work on the database, kept off the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

import psycopg
from anyio import CapacityLimiter, to_thread

from commands.support.wiring import open_ledger
from ledger.errors import NoDatabaseError
from ledger.service import Ledger

T = TypeVar("T")
_READERS = 6
_WRITERS = 10


class Ledgers:
    """Lends each piece of work a thread and a Ledger of its own.

    Readers and writers are counted apart, and a campaign has one writer at a time. So a campaign
    whose lock is held elsewhere ties up one thread, and holds up nobody else.
    """

    def __init__(self) -> None:
        self._idle: list[Ledger] = []
        self._busy: set[Ledger] = set()
        self._readers, self._writers = CapacityLimiter(_READERS), CapacityLimiter(_WRITERS)
        self._interrupted = False
        self._queues = WeakValueDictionary[UUID, asyncio.Lock]()

    async def read(self, work: Callable[[Ledger], T]) -> T:
        return await self._run(work, self._readers)

    async def write(self, campaign: UUID, work: Callable[[Ledger], T]) -> T:
        async with self._queues.setdefault(campaign, asyncio.Lock()):
            return await self._run(work, self._writers)

    async def _run(self, work: Callable[[Ledger], T], limiter: CapacityLimiter) -> T:
        return await to_thread.run_sync(self._lend, work, abandon_on_cancel=True, limiter=limiter)

    def _lend(self, work: Callable[[Ledger], T]) -> T:
        if self._interrupted:
            raise NoDatabaseError("The server is stopping, so a request was turned away.")
        try:
            ledger = self._idle.pop()  # the last one used has the freshest campaigns
        except IndexError:
            ledger = open_ledger()
        self._busy.add(ledger)
        try:
            return work(ledger)
        finally:
            self._busy.remove(ledger)
            self._idle.append(ledger)

    def interrupt(self) -> None:
        """Cancel what is waiting on the database. Its transactions record nothing."""
        self._interrupted = True
        for ledger in list(self._busy):
            with suppress(psycopg.Error):
                ledger.db.connection.cancel_safe(timeout=1)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
