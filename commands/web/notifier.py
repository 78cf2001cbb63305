"""Sending messages to the seats whose pages are closed, apart from any entry's transaction.

An open page fetches each change at once. So a seat is told only of what its page has not fetched.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from uuid import UUID

from commands.notify import send
from commands.web.ledgers import Ledgers
from ledger.core.secrets import PUBLIC
from ledger.errors import LedgerError
from ledger.service import Ledger
from ledger.store.recipients import Recipient, Recipients, Seen
from projections.messages import Message, message_for, to_be_seen
from projections.view import View

_POLL_SECONDS = 2
_Fetched = dict[tuple[UUID, str], Seen]  # by campaign and seat


class Notifier:
    """Looks for news every few seconds, and sends each message as a task of its own."""

    def __init__(self, ledgers: Ledgers) -> None:
        self._ledgers = ledgers
        self._fetched: _Fetched = {}  # since the last look
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        self._start(self._run())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def page_has(self, campaign: UUID, seat: str, seen: Seen) -> None:
        """Note what a page has fetched. The shared screen does not stand for the whole group."""
        if seat != PUBLIC:
            self._fetched[campaign, seat] = seen

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            fetched, self._fetched = self._fetched, {}
            with suppress(LedgerError):  # the database may be away
                for claimed in await self._ledgers.read(partial(_claim_due, fetched=fetched)):
                    self._start(self._deliver(claimed))

    async def _deliver(self, claimed: Recipient) -> None:
        with suppress(LedgerError):  # the claim then runs out, and it is tried again
            message, told = await self._ledgers.read(partial(_compose, recipient=claimed))
            if not message.body:
                await self._ledgers.read(lambda each: Recipients(each.db).pass_over(claimed, told))
                return
            arrived = await asyncio.to_thread(send, claimed.url, message)
            await self._ledgers.read(
                lambda ledger: Recipients(ledger.db).settle(claimed, told, arrived=arrived)
            )


def _view_of(ledger: Ledger, recipient: Recipient) -> View:
    return View.at_seat(ledger, recipient.campaign, recipient.seat)


def _claim_due(ledger: Ledger, fetched: _Fetched) -> list[Recipient]:
    """Schedule a message for each seat that is behind, and claim those that are due."""
    recipients, claimed = Recipients(ledger.db), []
    for each in recipients.all():
        with suppress(LedgerError):  # one damaged campaign must not silence the others
            if (seen := fetched.get((each.campaign, each.seat))) and not each.has_seen(seen):
                recipients.catch_up(each, seen)
            elif each.is_due:
                claimed.append(recipients.claim(each))
            elif each.is_due is None and _is_behind(ledger, each):
                recipients.schedule(each)
    return [each for each in claimed if each]


def _is_behind(ledger: Ledger, recipient: Recipient) -> bool:
    now = to_be_seen(ledger, _view_of(ledger, recipient))
    return recipient.reminded or not recipient.has_seen(now)


def _compose(ledger: Ledger, recipient: Recipient) -> tuple[Message, Seen]:
    view = _view_of(ledger, recipient)
    with view.reading():
        now = to_be_seen(ledger, view)
        return message_for(view, recipient, now), now
