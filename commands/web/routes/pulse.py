"""What a page polls while its stream is silent."""

from fastapi import APIRouter, Response

from commands.web.access import SeatContext, Seated
from commands.web.routes.answers import answer, gives
from ledger.core.values import Value
from ledger.seats.mark import mark_of

router = APIRouter()


class Pulse(Value):
    """The latest entry's `receipt`, and a `mark` that changes with anything else on a page."""

    receipt: str
    mark: str


@router.get("/page/pulse", responses=gives(Pulse))
async def pulse(caller: Seated) -> Response:
    """For the pages: whether there is anything new to fetch."""

    def read(context: SeatContext) -> Response:
        return answer(Pulse(context.view.receipt(), mark_of(context.ledger.db, context.view.id)))

    return await caller.read(read)
