"""The ways a request can fail, and the one shape that every failure is sent in."""

from math import ceil

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from commands.support.terminal import complain
from commands.web.plain_words import in_plain_words
from ledger import limits
from ledger.errors import (
    DamagedError,
    ForbiddenError,
    LedgerError,
    MalformedError,
    NoDatabaseError,
    RefusedError,
)
from projections.narration.lines import Json


class NoSeatError(LedgerError):
    kind = "no-seat"

    def __init__(self, message: str | None = None) -> None:
        super().__init__(
            message
            or "This needs a seat's token, and none was sent or it has been revoked. Ask the GM "
            "for a new link. A program sends the part after its # as: Authorization: Bearer TOKEN"
        )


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
    500: "The record is damaged. The GM should run `ledger verify`.",
    503: "The database is not answering. Try again in a moment, with the same key.",
}


def refusal(error: LedgerError) -> JSONResponse:
    status = next(status for kind, (status, _) in STATUSES.items() if isinstance(error, kind))
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, TooFastError):
        headers["Retry-After"] = str(error.seconds)
    return JSONResponse(refusal_data(error, _PRIVATE.get(status)), status, headers)


def refusal_data(error: LedgerError, instead: str | None = None) -> Json:
    plain = in_plain_words(instead or error.message)
    return {"error": instead or str(error), "kind": error.kind, "rule": error.rule, "plain": plain}


def send_refusals(app: FastAPI) -> None:
    @app.exception_handler(LedgerError)
    async def refused(request: Request, error: LedgerError) -> JSONResponse:
        response = refusal(error)
        if response.status_code in _PRIVATE:
            complain(str(error))
        return response

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(MalformedError(f"{first['loc'][-1]}: {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> JSONResponse:
        message = f"{error.detail}. /openapi.json lists the routes."
        body = {"error": message, "kind": "no-route", "rule": None}
        return JSONResponse(body, error.status_code, error.headers)
