"""The routes under /api. Each docstring is that route's part of the OpenAPI description."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import islice
from typing import Annotated

import msgspec
import segno
from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.structs import replace
from sse_starlette import EventSourceResponse
from starlette.background import BackgroundTask

from commands.support.recording import after_recording
from commands.web import addresses, shapes
from commands.web.access import SeatContext, Seated
from commands.web.guards import body_of
from commands.web.overview import choices_data, table_data
from commands.web.refusals import STATUSES
from ledger.core.secrets import GM, PUBLIC
from ledger.errors import ForbiddenError
from ledger.limits import ENTRY_NUMBER
from ledger.notation.lexer import split
from ledger.seats.register import SeatRegister
from ledger.seats.seating import seat_named
from projections.news import News
from projections.reports.log import entry_data
from projections.reports.recording import ends_session, line_report_data
from projections.reports.status import status_data
from projections.seen import LogFilter
from projections.text.lines import Json

_LOG_PAGE = 200
_PING_SECONDS = 10
_JSON = "application/json"

router = APIRouter(
    prefix="/api",
    generate_unique_id_function=lambda route: route.name,
    responses={
        **{code: {"model": shapes.Refusal, "description": why} for code, why in STATUSES.values()},
        "default": {"model": shapes.Refusal, "description": "Any other failure."},
    },
)


def _answer(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type=_JSON)


def _taking(shape: type[shapes.Sent]) -> Json:
    """Bodies are read by `body_of`, so the framework has to be told of them."""
    content = {_JSON: {"schema": shape.model_json_schema()}}
    return {"requestBody": {"required": True, "content": content}}


@router.get("/status", response_model=shapes.Status)
async def status(caller: Seated) -> Response:
    """The table as this seat sees it: the JSON of `ledger status --json`."""
    return await caller.read(lambda s: _answer(status_data(s.view.moment())))


@router.get("/table", response_model=shapes.Table)
async def table(caller: Seated) -> Response:
    """The status, with the latest results and the GM's provisional outcomes."""
    return await caller.read(lambda context: _answer(table_data(context)))


@router.get("/choices", response_model=shapes.Choices)
async def choices(caller: Seated, actor: str) -> Response:
    """What one of this seat's Actors may do now, as the rules themselves answer."""
    return await caller.read(lambda context: _answer(choices_data(context, actor)))


@router.get("/log", response_model=list[shapes.Entry])
async def log(
    caller: Seated,
    session: Annotated[int | None, Query(ge=1)] = None,
    actor: str | None = None,
    types: Annotated[list[str] | None, Query(alias="type", max_length=50)] = None,
    last: Annotated[int | None, Query(ge=0, le=1000, description="Only the last N.")] = None,
    struck: Annotated[bool, Query(description="Undone entries too.")] = False,
    after: Annotated[int, Query(ge=0, le=ENTRY_NUMBER, description="Only later entries.")] = 0,
    upto: Annotated[int, Query(ge=0, le=ENTRY_NUMBER, description="No later ones.")] = ENTRY_NUMBER,
) -> Response:
    """The log as this seat sees it, oldest first: the JSON of `ledger log --json`."""
    wanted = LogFilter(session, actor, types or (), last, struck, after, upto)
    first, rest = await caller.read(partial(_log_page, wanted=wanted))
    if rest is None:
        return Response(b"[%b]" % first, media_type=_JSON)

    async def pages(rest: LogFilter | None) -> AsyncIterator[bytes]:
        yield b"[" + first
        while rest:
            page, rest = await caller.read(partial(_log_page, wanted=rest))
            yield page and b"," + page
        yield b"]"

    return StreamingResponse(pages(rest), media_type=_JSON)


def _log_page(context: SeatContext, wanted: LogFilter) -> tuple[bytes, LogFilter | None]:
    """Some entries, and how to ask for the rest, so that a log of any length fits in memory."""
    wanted = replace(wanted, upto=min(wanted.upto or 0, context.view.latest_entry()))
    found = list(islice(context.view.log(wanted), wanted.last or _LOG_PAGE))
    more = wanted.last is None and len(found) == _LOG_PAGE
    page = b",".join(msgspec.json.encode(entry_data(logged)) for logged in found)
    return page, replace(wanted, after=found[-1].entry.number) if more else None


@router.get(
    "/stream",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def stream(
    request: Request,
    caller: Seated,
    last_event_id: Annotated[int | None, Header(ge=0, le=ENTRY_NUMBER)] = None,
) -> Response:
    """A server-sent event for each new entry, until the seat is revoked.

    Its `id` is the entry's number, and its `data` is an Entry with the `turn` after it.
    """
    hub = request.app.state.hub
    now = await caller.read(lambda context: News.none_yet(context.ledger, context.view.id))
    hub.check_room(caller)
    frames = hub.stream(caller, now, last_event_id)
    return EventSourceResponse(frames, ping=_PING_SECONDS, sep="\n")


@router.post("/lines", response_model=shapes.Report, openapi_extra=_taking(shapes.LineSent))
async def lines(
    request: Request, caller: Seated, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """Record one line as this seat. Sent again with the same key, it records nothing."""
    request.app.state.admission.lines.spend((caller.token.campaign, caller.seat))
    sent = await body_of(request, shapes.LineSent)
    if caller.seat != PUBLIC and [word.text.lower() for word in split(sent.line)[:1]] == ["expect"]:
        raise ForbiddenError("`expect` sees secrets, so no seat may send it. Use the command line.")

    def record(context: SeatContext) -> Response:
        view = context.view
        author = context.seat if view.viewer == PUBLIC else view.viewer
        result = context.ledger.record(
            view.id, sent.line, author=author, key=idempotency_key, turn=sent.turn
        )
        seen = view.result(result)
        answer = _answer(line_report_data(view, seen) | {"repeated": result.repeated})
        if not result.repeated and any(map(ends_session, seen.steps)):
            # A long campaign's backup must hold up neither the answer nor the next line.
            answer.background = BackgroundTask(
                caller.read, lambda s: after_recording(s.ledger, s.view, result)
            )
        return answer

    return await caller.write(record)


def _other_seat(context: SeatContext, name: str) -> str:
    context.require_gm("give out or revoke links")
    name = seat_named(name, context.view.players())
    if name == GM:
        # Or a stolen link could make another, or lock the GM out.
        raise ForbiddenError("The GM's own seat is changed on the command line: ledger seat gm")
    return name


@router.post("/seats", response_model=shapes.Link, openapi_extra=_taking(shapes.SeatSent))
async def seat_link(request: Request, caller: Seated) -> Response:
    """For the GM: a link to a seat. The same token gets the same link, until it is revoked."""
    sent = await body_of(request, shapes.SeatSent)
    base = request.app.state.shared_url or addresses.checked_url(str(request.base_url))

    def issue(context: SeatContext) -> Response:
        name = _other_seat(context, sent.seat)
        token = SeatRegister(context.ledger.db).issue(context.view.id, name, by=context.token)
        data = addresses.link_data(name, base, token)
        code = segno.make_qr(data["link"]).svg_data_uri(light="white", omitsize=True)
        return _answer(data | {"qr": code})

    return await caller.write(issue)


@router.delete("/seats", response_model=shapes.Revoked)
async def revoke_seat(caller: Seated, seat: str) -> Response:
    """For the GM: end every link to a seat, and its open streams."""

    def revoke(context: SeatContext) -> Response:
        name = _other_seat(context, seat)
        count = SeatRegister(context.ledger.db).revoke(context.view.id, name)
        return _answer({"seat": name, "revoked": count})

    return await caller.write(revoke)
