"""Looking things up. Each route answers as the command of its name does with --json."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from commands.web.access import SeatContext, Seated
from commands.web.routes.answers import answer
from ledger.limits import ENTRY_NUMBER
from ledger.notation.lexer import check_storable
from projections.audit.findings import Receipt
from projections.exports.recap.parts import recap_page
from projections.exports.recap.session import recap_of
from projections.queries import search as searching
from projections.queries.sessions import sessions_of, sessions_page
from projections.queries.stats import stats_data
from projections.queries.subjects import sheets_called

Session = Annotated[int | None, Query(ge=1, le=ENTRY_NUMBER, description="One session.")]
AfterEntry = Annotated[int | None, Query(ge=1, le=ENTRY_NUMBER, description="Just after it.")]

router = APIRouter()


@router.get("/sheet")
async def sheet(caller: Seated, actor: str, at: AfterEntry = None) -> Response:
    """One Actor's sheet, or those of a group."""

    def read(context: SeatContext) -> Response:
        found = sheets_called(context.view, check_storable(actor), at)
        return answer(found.data([each.data() for each in found.sheets]))

    return await caller.read(read)


@router.get("/search")
async def search(
    caller: Seated, text: str, session: Session = None, struck: bool = False
) -> Response:
    """The entries whose notes, descriptions, titles, reasons and names hold all of the words."""

    def read(context: SeatContext) -> Response:
        found = searching.search(context.view, text, session=session, struck=struck)
        return answer(list(map(searching.found_data, found)))

    return await caller.read_long(read)


@router.get("/stats")
async def stats(caller: Seated, session: Session = None) -> Response:
    """Success rates, bids, damage and dice."""
    return await caller.read_long(lambda context: answer(stats_data(context.view, session)))


@router.get("/sessions")
async def sessions(caller: Seated) -> Response:
    """Each session's number, title, date, players and receipt."""
    found = await caller.read_long(lambda context: sessions_of(context.view))
    return answer(sessions_page(found).data)


@router.get("/recap")
async def recap(caller: Seated, session: Session = None, full: bool = False) -> Response:
    """A session in about a page: the latest, unless another is named."""
    told = await caller.read_long(lambda context: recap_of(context.view, session, whole=full))
    return answer(recap_page(told).data)


@router.get("/receipt")
async def receipt(caller: Seated, at: AfterEntry = None) -> Response:
    """The receipt that pins the history so far. It is the same for every seat."""
    return answer(Receipt.read(await caller.read(lambda context: context.view.receipt(at))).data())
