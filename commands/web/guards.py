"""Limits on the size and rate of requests, and the headers that every answer carries."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from http import HTTPStatus
from tempfile import TemporaryFile
from typing import BinaryIO, TypeVar, cast

import msgspec
from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from commands.web.refusals import TooFastError, TooLargeError
from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.text import excerpt
from projections.narration.render.html import SCRIPT_SOURCE, STYLE_SOURCE

Body = TypeVar("Body", bound="RequestBody")
_MOST_CALLERS = 10_000
_BODY_SECONDS = 20
# A chronicle that a page opens in a tab inherits that page's policy.
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {SCRIPT_SOURCE}; "
        f"style-src 'self' {STYLE_SOURCE}; img-src 'self' data:; manifest-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_STATIC_HEADERS = _HEADERS | {"Cache-Control": "max-age=31536000, immutable"}  # a year


class RequestBody(Value, forbid_unknown_fields=True):
    """A request's JSON. Unknown fields are refused, so a misspelt `turn` cannot pass for none."""


class SafeHeaders:
    """Middleware that adds the security headers to every answer. Only a static file may be kept."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_static = message["status"] == HTTPStatus.OK and path.startswith("/static/")
                MutableHeaders(scope=message).update(_STATIC_HEADERS if is_static else _HEADERS)
            await send(message)

        await self._app(scope, receive, with_headers)


class RateLimit:
    """A leaky bucket for each caller, in this process: a burst, and then a steady rate."""

    def __init__(
        self, what: str, burst: int, per_second: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._limit = f"{burst} {what} at once, and then {per_second} a second"
        self._burst, self._rate, self._clock = burst, per_second, clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # what is left, and when

    def spend(self, caller: Hashable) -> None:
        now = self._clock()
        left, then = self._buckets.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CALLERS:
            del self._buckets[next(iter(self._buckets))]  # the one that has been quiet longest
        if left < 1:
            raise TooFastError(self._limit, (1 - left) / self._rate)


@asynccontextmanager
async def uploaded(request: Request, most_mib: int) -> AsyncIterator[BinaryIO]:
    """Yield the body as a temporary file."""
    with TemporaryFile() as file:
        try:
            async for chunk in request.stream():
                file.write(chunk)
                if file.tell() > most_mib * 2**20:
                    raise TooLargeError(f"{most_mib:,} MiB in this file")
        except ClientDisconnect:
            raise MalformedError("The file was cut short. Send it again.") from None
        except OSError as error:
            raise RefusedError(f"The server cannot hold the file: {error.strerror}.") from None
        file.seek(0)
        yield cast(BinaryIO, file)  # on Windows it is a wrapper around one


async def body_of(request: Request, shape: type[Body]) -> Body:
    """Read and check a JSON body, up to the limit, whatever length the request claims."""
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.LINE_BYTES:
                    raise TooLargeError
        return msgspec.json.decode(body, type=shape, strict=False)
    except (ClientDisconnect, TimeoutError):
        raise MalformedError("The request was cut short. Send it again.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        example = f'{{"{shape.__struct_fields__[0]}": "..."}}'
        cause = f"The body cannot be read: {excerpt(str(error), 120)}."
        raise MalformedError(cause, f"Send JSON such as {example}.") from None
