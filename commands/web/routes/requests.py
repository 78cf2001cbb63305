"""Players' requests: lines that wait for the GM."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response
from msgspec import Meta

from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.routes.answers import answer, gives, takes
from ledger import limits
from ledger.errors import MalformedError
from ledger.notation.lexer import check_storable
from ledger.store.keys import KEY_CHARACTERS
from projections.queries.entry_report import ends_session
from projections.requests import PlayerRequest

router = APIRouter(prefix="/requests")
RequestId = Annotated[str, Path(alias="id")]
Key = Annotated[str | None, Header(max_length=KEY_CHARACTERS)]


class LineAsked(RequestBody):
    line: Annotated[str, Meta(examples=["gain Mira gold 5"])]


class RequestAnswered(RequestBody):
    """The GM's answer. `line` is recorded in place of the player's, and the player reads `text`."""

    approve: bool
    line: str | None = None
    text: Annotated[str, Meta(max_length=limits.REQUEST_CHARACTERS)] | None = None


@router.get("", responses=gives(list[PlayerRequest]))
async def requests(caller: Seated) -> Response:
    """Oldest first: all that wait for the GM, or a player's own with the latest answers."""
    return answer(await caller.read(lambda context: context.requests.listed()))


@router.post("", responses=gives(PlayerRequest), openapi_extra=takes(LineAsked))
async def make_request(request: Request, caller: Seated, idempotency_key: Key = None) -> Response:
    """For a player: ask the GM to record a line. Sent again with the same key, it waits once."""
    caller.count_line()
    sent = await body_of(request, LineAsked)
    made = await caller.write(lambda context: context.requests.make(sent.line, idempotency_key))
    return answer(made)


@router.delete("/{id}", responses=gives(PlayerRequest))
async def take_back_request(request_id: RequestId, caller: Seated) -> Response:
    """Take back a request of one's own. For the GM, decline it without a word."""
    check_storable(request_id)
    return answer(await caller.write(lambda context: context.requests.take_down(request_id)))


@router.post("/{id}", responses=gives(PlayerRequest), openapi_extra=takes(RequestAnswered))
async def answer_request(request_id: RequestId, request: Request, caller: Seated) -> Response:
    """For the GM: record a request, or decline it. The same answer again changes nothing."""
    caller.count_line()
    sent = await body_of(request, RequestAnswered)
    check_storable(request_id)
    text = check_storable(sent.text or "").strip() or None

    def settle(context: SeatContext) -> PlayerRequest:
        context.require_gm("answer a request")
        if not sent.approve:
            if sent.line is not None:
                raise MalformedError("A declined request records nothing. Leave out `line`.")
            return context.requests.decline(request_id, text)
        accepted, result = context.requests.approve(request_id, sent.line, text)
        if result and any(map(ends_session, context.view.result(result).steps())):
            caller.back_up_at_once()
        return accepted

    return answer(await caller.write(settle))
