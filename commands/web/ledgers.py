"""Blocking work on the database, kept off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread

from commands.current_campaign import set_up_ledger
from ledger.errors import NoDatabaseError
from ledger.service import Ledger
from ledger.store.connect import open_engine

T = TypeVar("T")
_READERS = 6
_WRITERS = 10


class Ledgers:
    """Lends each piece of work a thread and a Ledger of its own, all on one Engine.

    Readers and writers are counted apart, and a campaign has one writer at a time. So a campaign
    whose lock is held elsewhere ties up one thread, and holds up nobody else.
    """

    def __init__(self) -> None:
        self._engine = open_engine(pool_size=_READERS + _WRITERS)
        self._readers, self._writers = CapacityLimiter(_READERS), CapacityLimiter(_WRITERS)
        self._queues = WeakValueDictionary[UUID, asyncio.Lock]()
        self._idle: list[Ledger] = []  # kept for their caches of campaigns
        self._busy: set[Ledger] = set()
        self._closed = False

    async def read(self, work: Callable[[Ledger], T]) -> T:
        return await self._in_thread(work, self._readers)

    async def write(self, campaign: UUID, work: Callable[[Ledger], T]) -> T:
        async with self._queues.setdefault(campaign, asyncio.Lock()):
            return await self._in_thread(work, self._writers)

    async def _in_thread(self, work: Callable[[Ledger], T], limiter: CapacityLimiter) -> T:
        return await to_thread.run_sync(self._lend, work, abandon_on_cancel=True, limiter=limiter)

    def _lend(self, work: Callable[[Ledger], T]) -> T:
        if self._closed:
            raise NoDatabaseError("The server is stopping, so a request was turned away.")
        try:
            ledger = self._idle.pop()
        except IndexError:
            ledger = set_up_ledger(Ledger(engine=self._engine))
            ledger.serves_seats = True
        self._busy.add(ledger)
        try:
            return work(ledger)
        finally:
            self._busy.remove(ledger)
            self._idle.append(ledger)

    def close(self) -> None:
        """Cancel what is waiting on the database, whose transactions then record nothing."""
        self._closed = True
        for ledger in list(self._busy):
            ledger.db.cancel()
        self._engine.dispose()
