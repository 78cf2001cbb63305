"""Who is asking: from a token to its seat, and to the campaign as that seat may see it."""

import asyncio
import hmac
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from commands.backups.background import BackgroundBackups
from commands.web.guards import RateLimit
from commands.web.ledgers import Ledgers
from commands.web.refusals import NoSeatError
from ledger.core.secrets import GM
from ledger.errors import ForbiddenError
from ledger.seats.register import seats_opened
from ledger.seats.tokens import StartToken, Token
from ledger.service import Ledger
from ledger.store.noticeboard import Noticeboard
from projections.requests import Requests
from projections.view import View

T = TypeVar("T")
_MOST_LONG_READS = 2  # so that exports leave readers free for the play in hand
_bearer = HTTPBearer(auto_error=False, description="The part of a seat's link after the #.")
_Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


class SeatContext:
    """One seat at the table, for one piece of work on one thread."""

    def __init__(self, ledger: Ledger, token: Token, seat: str) -> None:
        self.ledger, self.token, self.seat = ledger, token, seat

    @cached_property
    def view(self) -> View:
        return View.at_seat(self.ledger, self.token.campaign, self.seat)

    @property
    def board(self) -> Noticeboard:
        return Noticeboard(self.ledger.db, self.view.id)

    @property
    def requests(self) -> Requests:
        return Requests(self.ledger, self.view)

    def require_gm(self, what: str) -> None:
        if self.seat != GM:
            raise ForbiddenError(f"Only the GM may {what}.")


class ServerState:
    """What one server process shares among requests: its ledgers, backups and rate limits."""

    def __init__(
        self, ledgers: Ledgers, start_token: StartToken, backups: BackgroundBackups
    ) -> None:
        self.ledgers, self.start_token, self.backups = ledgers, start_token, backups
        self.failed_tokens = RateLimit("requests without a valid token", burst=30, per_second=1)
        self.requests = RateLimit("requests", burst=300, per_second=40)
        self.lines = RateLimit("lines", burst=120, per_second=10)
        self.long_reads = asyncio.Semaphore(_MOST_LONG_READS)


class Caller:
    """A request whose token opens a seat."""

    def __init__(self, server: ServerState, token: Token, seat: str) -> None:
        self._server, self.token, self.seat = server, token, seat

    def back_up_at_once(self) -> None:
        self._server.backups.after_change(self.token.campaign, at_once=True)

    def count_line(self) -> None:
        """Count a line against the seat's rate limit, whichever of its tokens is used."""
        self._server.lines.spend((self.token.campaign, self.seat))

    async def read(self, work: Callable[[SeatContext], T]) -> T:
        return await self._server.ledgers.read(lambda ledger: work(self._context(ledger)))

    async def read_long(self, work: Callable[[SeatContext], T]) -> T:
        """Do a read that grows with the history. Only a few run at once."""
        async with self._server.long_reads:
            return await self.read(work)

    async def write(self, work: Callable[[SeatContext], T]) -> T:
        def if_still_seated(ledger: Ledger) -> T:
            _seat_of(ledger, self.token)  # it may have queued for long
            answer = work(self._context(ledger))
            self._server.backups.after_change(self.token.campaign)
            return answer

        return await self._server.ledgers.write(self.token.campaign, if_still_seated)

    def _context(self, ledger: Ledger) -> SeatContext:
        return SeatContext(ledger, self.token, self.seat)


def _seat_of(ledger: Ledger, token: Token) -> str:
    seat = seats_opened(ledger.db, token.campaign).get(token.digest)
    if seat is None:
        raise NoSeatError
    return seat


async def _caller(request: Request, sent: _Credentials) -> Caller:
    server: ServerState = request.app.state.shared
    address = request.client.host if request.client else ""
    try:
        if (token := Token.read(sent.credentials) if sent else None) is None:
            raise NoSeatError
        seat = await server.ledgers.read(lambda ledger: _seat_of(ledger, token))
    except NoSeatError:
        # Only failures are counted, so a stranger behind the same proxy locks nobody out.
        server.failed_tokens.spend(address)
        raise
    server.requests.spend((token.digest, address))
    server.backups.watch(token.campaign)
    return Caller(server, token, seat)


async def _host(request: Request, sent: _Credentials) -> ServerState:
    server: ServerState = request.app.state.shared
    given = sent.credentials.encode() if sent else b""
    if not hmac.compare_digest(given, server.start_token.text.encode()):
        server.failed_tokens.spend(request.client.host if request.client else "")
        raise NoSeatError(
            "This needs the start page's own token. The server prints a new link to that page "
            "each time that it starts."
        )
    return server


Seated = Annotated[Caller, Depends(_caller)]
Hosting = Annotated[ServerState, Depends(_host)]
