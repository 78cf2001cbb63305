"""New entries, as they are recorded."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from sse_starlette import EventSourceResponse

from commands.web.access import Seated
from ledger.limits import ENTRY_NUMBER
from projections.log.news import News

_PING_SECONDS = 10

router = APIRouter()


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
