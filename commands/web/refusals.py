"""The ways a request can fail, and the one shape that every failure is sent in."""

from math import ceil
from typing import Self

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from msgspec import to_builtins
from starlette.exceptions import HTTPException

from commands.entry.forms import TITLES_BY_VERB
from commands.terminal import complain
from ledger import limits
from ledger.core.values import Value
from ledger.errors import (
    DamagedError,
    ForbiddenError,
    LedgerError,
    MalformedError,
    NoDatabaseError,
    RefusedError,
    Suggestion,
    TypingHint,
    WayOut,
)

_NO_SEAT = (
    "This needs a seat's token, and none was sent or it has been revoked. Ask the GM "
    "for a new link. A program sends the part after its # as: Authorization: Bearer TOKEN"
)
# What a page calls each line: its form's title, or else its button's label.
_LABELS = TITLES_BY_VERB | {
    "end combat": "End combat",
    "end hand": "End Hand",
    "end sequence": "End Sequence",
    "pass all": "The rest pass",
    "next": "Pass the turn",
    "play": "Play face down",
}


class NoSeatError(LedgerError):
    kind = "no-seat"

    def __init__(self, cause: str = _NO_SEAT, *ways_out: WayOut) -> None:
        super().__init__(cause, *ways_out)


class UnconfirmedError(RefusedError):
    """An undo that its sender wants to be asked about. The message is the question."""

    kind = "unconfirmed"


class TooLargeError(LedgerError):
    kind = "too-large"

    def __init__(self, limit: str = f"{limits.LINE_BYTES:,} bytes (64 KiB) in a request") -> None:
        super().__init__(f"The limit is {limit}.")


class TooFastError(LedgerError):
    kind = "too-fast"

    def __init__(self, limit: str, seconds: float) -> None:
        self.seconds = ceil(seconds)
        super().__init__(f"The limit is {limit}. Wait {self.seconds} s, and send it again.")


# The first that fits.
STATUSES: dict[type[LedgerError], tuple[int, str]] = {
    MalformedError: (400, "Malformed."),
    NoSeatError: (401, "No valid token."),
    ForbiddenError: (403, "Not this seat's to do."),
    RefusedError: (409, "Refused by the rules."),
    TooLargeError: (413, "Larger than 64 KiB, or a file past its limit."),
    TooFastError: (429, "Too fast. Retry-After says how long to wait."),
    DamagedError: (500, "What is stored is damaged."),
    NoDatabaseError: (503, "The database cannot be reached. Send it again with the same key."),
}
# Their own messages can name the database, or quote a sealed part, so only the console has them.
_PRIVATE = {
    500: DamagedError("The record is damaged.", TypingHint("The GM should run `ledger verify`.")),
    503: NoDatabaseError(
        "The database is not answering. Try again in a moment, with the same key."
    ),
}


class Refusal(Value):
    """Why a request was refused. `plain` is the `error` for someone who pressed a button."""

    error: str
    kind: str
    rule: str | None
    plain: str = ""

    @classmethod
    def of(cls, error: LedgerError) -> Self:
        plain = str(error) if error.further else page_message(error)  # each needs its line
        return cls(str(error), error.kind, error.rule, plain)


def page_message(error: LedgerError) -> str:
    """Return the error's message for someone who pressed a button: no rule's id, and no line."""
    return " ".join(filter(None, [error.uncited_cause, *map(page_advice, error.ways_out)]))


def page_advice(way_out: WayOut) -> str:
    """Return a way out in a page's words, with a form or a button in place of each line."""
    if isinstance(way_out, Suggestion):
        advice = way_out.advice.format(*map(_label_of, way_out.lines), **way_out.names)
        return advice.removesuffix(".") + "."
    return way_out.on_page if isinstance(way_out, TypingHint) else way_out


def _label_of(line: str) -> str:
    verb = line.partition(" ")[0]
    return f"“{_LABELS.get(line) or _LABELS.get(verb) or verb.capitalize()}”"


def _response(error: LedgerError) -> Response:
    status = next(status for kind, (status, _) in STATUSES.items() if isinstance(error, kind))
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, TooFastError):
        headers["Retry-After"] = str(error.seconds)
    return JSONResponse(to_builtins(Refusal.of(_PRIVATE.get(status, error))), status, headers)


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(LedgerError)
    async def refused(request: Request, error: LedgerError) -> Response:
        response = _response(error)
        if response.status_code in _PRIVATE:
            complain(str(error))
        return response

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _response(MalformedError(f"{first['loc'][-1]}: {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> JSONResponse:
        message = f"{error.detail}. /openapi.json lists the routes."
        body = {"error": message, "kind": "no-route", "rule": None}
        return JSONResponse(body, error.status_code, error.headers)
