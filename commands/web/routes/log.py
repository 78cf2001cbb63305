"""The log at any length, and the stream of new entries."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import islice
from typing import Annotated

import msgspec
from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.structs import replace
from sse_starlette import EventSourceResponse

from commands.web.access import SeatContext, Seated
from commands.web.page.log import Log, entries_before
from commands.web.routes.answers import JSON, answer, gives
from ledger.limits import ENTRY_NUMBER
from projections.log.news import News
from projections.queries.log import EntryData, entry_data
from projections.queries.prepared import PreparedNote, prepared_notes
from projections.visibility import LogFilter

_LOG_PAGE = 200
_PING_SECONDS = 10

router = APIRouter()


@router.get("/log", responses=gives(list[EntryData]))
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
        return Response(b"[%b]" % first, media_type=JSON)

    async def pages(rest: LogFilter | None) -> AsyncIterator[bytes]:
        yield b"[" + first
        while rest:
            page, rest = await caller.read(partial(_log_page, wanted=rest))
            if page:
                yield b"," + page
        yield b"]"

    return StreamingResponse(pages(rest), media_type=JSON)


def _log_page(context: SeatContext, wanted: LogFilter) -> tuple[bytes, LogFilter | None]:
    """Return some entries and a filter for the rest, so that any log fits in memory."""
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


@router.get("/prepared", responses=gives(list[PreparedNote]))
async def prepared(
    caller: Seated,
    last: Annotated[
        int | None, Query(ge=1, le=ENTRY_NUMBER, description="Only the last N.")
    ] = None,
) -> Response:
    """The GM's secret notes that are not yet shown, oldest first. Other seats get none."""
    return answer(await caller.read(lambda context: prepared_notes(context.view, last)))


@router.get("/page/log", responses=gives(Log))
async def page_log(
    caller: Seated, before: Annotated[int, Query(ge=1, le=ENTRY_NUMBER)]
) -> Response:
    """For the pages: the entries just before this one, as their log shows them."""
    return await caller.read(lambda context: answer(entries_before(context.view, before)))
