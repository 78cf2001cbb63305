"""Sending each new entry to every open stream of its campaign, as a server-sent event."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from uuid import UUID

import msgspec

from commands.web.access import Caller, SeatContext
from commands.web.ledgers import Ledgers
from commands.web.refusals import TooFastError
from ledger.errors import LedgerError, NoDatabaseError
from ledger.store.connect import connector
from ledger.store.listener import Listener
from ledger.store.noticeboard import read_notification
from projections.log.news import PAGE, News
from projections.queries.log import entry_data
from projections.visibility import SeenStep

_RETRY_SECONDS = 3.0
_NUDGE_FRAME = b": refresh\n\n"  # a comment, which a client that wants only entries passes over
_MOST_STREAMS = 200  # for one token


class _Feed:
    """One campaign's latest news.

    A stream that is too slow for it reads on its own, so nothing queues up for a sleeping phone.
    """

    def __init__(self, ledgers: Ledgers, news: News) -> None:
        self.news = news
        self.changed = asyncio.Event()  # replaced each time that it is set
        self.streams = Counter[str]()  # by their token's digest
        self.nudges = 0
        self.ended = False
        self._due = asyncio.Event()
        self._task = asyncio.create_task(self._follow(ledgers))

    def wake(self) -> None:
        self._due.set()

    def end(self) -> None:
        self.ended = True
        self.changed.set()
        self._task.cancel()

    async def _follow(self, ledgers: Ledgers) -> None:
        try:
            while not self.news.rewritten:
                await self._due.wait()
                self._due.clear()
                read = partial(self.news.next, digests=list(self.streams), tell=frames_of)
                with suppress(NoDatabaseError):  # streams stay open, and the next poll tries again
                    self.news = await ledgers.read(read)
                changed, self.changed = self.changed, asyncio.Event()
                changed.set()
        except LedgerError:
            pass  # the streams end, and each client is told why when it comes back
        finally:
            self.end()


class Hub:
    """Listens for changes, and wakes the open streams of each campaign."""

    def __init__(self, ledgers: Ledgers) -> None:
        self._ledgers = ledgers
        self._feeds: dict[str, _Feed] = {}
        self._listener: Listener | None = None

    def open(self) -> None:
        loop = asyncio.get_running_loop()
        self._listener = Listener(
            connector(), lambda notice: loop.call_soon_threadsafe(self._wake, notice)
        )
        self._listener.start()

    def close(self) -> None:
        if self._listener:
            self._listener.stop()
        for feed in self._feeds.values():
            feed.end()

    def _wake(self, notice: str | None) -> None:
        campaign, nudged = read_notification(notice)
        for feed in self._feeds.values() if campaign is None else [self._feeds.get(campaign)]:
            if feed:
                if nudged:
                    feed.nudges += 1
                feed.wake()

    def check_room(self, caller: Caller) -> None:
        feed = self._feeds.get(str(caller.token.campaign))
        if feed and feed.streams[caller.token.digest] >= _MOST_STREAMS:
            raise TooFastError(f"{_MOST_STREAMS} open streams for one link", _RETRY_SECONDS)

    @contextmanager
    def _joined(self, campaign: UUID, now: News, digest: str) -> Iterator[_Feed]:
        key = str(campaign)
        if (feed := self._feeds.get(key)) is None or feed.ended:
            feed = self._feeds[key] = _Feed(self._ledgers, now)
        feed.streams[digest] += 1
        feed.wake()  # an entry or a revocation may have come since the caller was admitted
        try:
            yield feed
        finally:
            feed.streams -= Counter([digest])
            if not feed.streams:
                feed.end()
                if self._feeds.get(key) is feed:
                    del self._feeds[key]

    async def stream(self, caller: Caller, now: News, last: int | None) -> AsyncIterator[bytes]:
        """Yield every entry after `last`, once and in order, until the seat is revoked."""
        digest = caller.token.digest
        sent = now.latest if last is None else min(last, now.latest)
        with self._joined(caller.token.campaign, now, digest) as feed:
            nudges = feed.nudges
            # An id with no data is no event, but tells a new client where to resume from.
            yield b"retry: 1000\n\n" if sent == last else b"retry: 1000\nid: %d\n\n" % sent
            while not feed.ended and digest not in (news := feed.news).revoked:
                if nudges != feed.nudges:
                    nudges = feed.nudges
                    yield _NUDGE_FRAME
                elif (latest := news.latest) <= sent:
                    await feed.changed.wait()
                elif news.after == sent and caller.seat in news.told:
                    yield news.told[caller.seat]
                    sent = latest
                else:
                    upto = min(latest, sent + PAGE)
                    try:
                        yield await caller.read(partial(_page, first=sent + 1, last=upto))
                    except LedgerError:
                        return
                    sent = upto


def _page(context: SeatContext, first: int, last: int) -> bytes:
    return frames_of(context.view.steps(first, last))


def frames_of(steps: Iterable[SeenStep]) -> bytes:
    return b"".join(
        b"id: %d\ndata: %b\n\n" % (step.entry.number, _frame_data(step)) for step in steps
    )


def _frame_data(step: SeenStep) -> bytes:
    text = msgspec.json.encode(entry_data(step) | {"turn": step.after.turn})
    # JSON leaves these bare, and some clients take them for the end of a line.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark.encode(), b"\\u%04x" % ord(mark))
    return text
