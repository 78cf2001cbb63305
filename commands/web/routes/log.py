"""The log, at any length."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import islice
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from msgspec.structs import replace

from commands.web import shapes
from commands.web.access import SeatContext, Seated
from commands.web.routes.answers import JSON
from ledger.limits import ENTRY_NUMBER
from projections.queries.log import entry_data
from projections.visibility import LogFilter

_LOG_PAGE = 200

router = APIRouter()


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
    """Some entries, and how to ask for the rest, so that a log of any length fits in memory."""
    wanted = replace(wanted, upto=min(wanted.upto or 0, context.view.latest_entry()))
    found = list(islice(context.view.log(wanted), wanted.last or _LOG_PAGE))
    more = wanted.last is None and len(found) == _LOG_PAGE
    page = b",".join(msgspec.json.encode(entry_data(logged)) for logged in found)
    return page, replace(wanted, after=found[-1].entry.number) if more else None
