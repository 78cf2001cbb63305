"""The table as it stands, and what an Actor may do at it."""

from fastapi import APIRouter, Response

from commands.web import shapes
from commands.web.access import Seated
from commands.web.overview import choices_data, table_data
from commands.web.routes.answers import answer
from projections.queries.status import status_data

router = APIRouter()


@router.get("/status", response_model=shapes.Status)
async def status(caller: Seated) -> Response:
    """The table as this seat sees it: the JSON of `ledger status --json`."""
    return await caller.read(lambda context: answer(status_data(context.view.table_view())))


@router.get("/table", response_model=shapes.Table)
async def table(caller: Seated) -> Response:
    """The status, with the latest results and the GM's provisional outcomes."""
    return await caller.read(lambda context: answer(table_data(context)))


@router.get("/choices", response_model=shapes.Choices)
async def choices(caller: Seated, actor: str) -> Response:
    """What one of this seat's Actors may do now, as the rules themselves answer."""
    return await caller.read(lambda context: answer(choices_data(context, actor)))
