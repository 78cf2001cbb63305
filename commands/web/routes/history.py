"""Looking things up in the history: sheets, subjects, search, statistics, recaps and receipts."""

from collections import deque
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta

from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.page.codex import SubjectDescription
from commands.web.page.log import log_item
from commands.web.page.story import PageRecap, page_recap
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.limits import ENTRY_NUMBER
from ledger.notation.lexer import check_storable
from projections.audit.findings import Receipt
from projections.audit.witness import ReceiptCheck, check_receipts
from projections.exports.recap.session import Recap, recap_of, recap_page
from projections.narration.lines import Json, Line
from projections.queries import search as searching
from projections.queries.about import Whereabouts, subject_data, subject_lines, subject_report
from projections.queries.log import EntryData
from projections.queries.sessions import Session as PlayedSession
from projections.queries.sessions import sessions_of
from projections.queries.stats import Stats, stats_data, stats_footnote, stats_tables
from projections.queries.subjects import FormerName, sheets_called

Session = Annotated[int | None, Query(ge=1, le=ENTRY_NUMBER, description="One session.")]
AfterEntry = Annotated[int | None, Query(ge=1, le=ENTRY_NUMBER, description="Just after it.")]

router = APIRouter()


class ReceiptsHeld(RequestBody):
    receipts: Annotated[list[str], Meta(max_length=800)]
    original: Annotated[UUID, Meta(description="Whose they are, if this is a copy.")] | None = None


class FoundEntry(EntryData):
    """An entry, with the texts that match, and its `place` among all that were found, from 1."""

    matches: list[str]
    lines: list[Line]
    place: int


class AboutAnswer(Value):
    """All that the seat knows of an actor, a group or a thing. `lines` tell the same in short."""

    name: str
    kind: str
    other_names: list[str]
    namesakes: list[FormerName]
    descriptions: list[SubjectDescription]
    sheets: list[Json]
    presences: list[Whereabouts]
    notes: list[EntryData]
    mentions: list[EntryData]
    story: list[EntryData]
    lines: list[Line]


class StatsAnswer(Stats):
    """The statistics. `tables` are the same figures as rows of text."""

    tables: list[list[list[str]]]
    footnote: str | None


class RecapAnswer(Recap, kw_only=True):
    """A session in about a page. Each of its `parts` has a `kind`, and `lines` tell the same."""

    parts: tuple[Any, ...]
    lines: list[Line]


@router.get("/sheet")
async def sheet(caller: Seated, actor: str, at: AfterEntry = None) -> Response:
    """One Actor's sheet, or those of a group."""

    def read(context: SeatContext) -> Response:
        found = sheets_called(context.view, check_storable(actor), at)
        return answer(found.data([each.data() for each in found.sheets]))

    return await caller.read(read)


@router.get("/about", responses=gives(AboutAnswer))
async def about(caller: Seated, name: str, at: AfterEntry = None) -> Response:
    """All that this seat knows of someone or something, under former names too."""

    def read(context: SeatContext) -> Response:
        report = subject_report(context.view, check_storable(name), at)
        return answer(AboutAnswer(**subject_data(report), lines=subject_lines(report)))

    return await caller.read_long(read)


@router.get("/search", responses=gives(list[FoundEntry]))
async def search(
    caller: Seated,
    text: str,
    session: Session = None,
    struck: bool = False,
    last: Annotated[int | None, Query(ge=1, le=1000, description="Only the last N.")] = None,
) -> Response:
    """The entries whose notes, descriptions, titles, reasons and names hold all of the words."""

    def read(context: SeatContext) -> Response:
        found = searching.search(context.view, text, session=session, struck=struck)
        return answer(
            [
                log_item(context.view, each.logged) | searching.found_data(each) | {"place": place}
                for place, each in deque(enumerate(found, 1), maxlen=last)
            ]
        )

    return await caller.read_long(read)


@router.get("/stats", responses=gives(StatsAnswer))
async def stats(caller: Seated, session: Session = None) -> Response:
    """Success rates, bids, damage and dice."""
    data = await caller.read_long(lambda context: stats_data(context.view, session))
    return answer(StatsAnswer(**data, tables=stats_tables(data), footnote=stats_footnote(data)))


@router.get("/sessions", responses=gives(list[PlayedSession]))
async def sessions(caller: Seated) -> Response:
    """Each session's number, title, date, players and receipt."""
    return await caller.read_long(lambda context: answer(sessions_of(context.view)))


@router.get("/recap", responses=gives(RecapAnswer))
async def recap(caller: Seated, session: Session = None, full: bool = False) -> Response:
    """A session in about a page: the latest, unless another is named."""
    found = await caller.read_long(lambda context: recap_of(context.view, session, whole=full))
    page = recap_page(found)
    return answer(RecapAnswer(**page.data, lines=page.lines))


@router.get("/page/recap", responses=gives(PageRecap))
async def linked_recap(
    caller: Seated, session: Session = None, full: bool = False, secrets: bool = False
) -> Response:
    """The recap as a page shows it, with each name marked. The GM's has `secrets` only if asked."""

    def read(context: SeatContext) -> Response:
        view = context.view
        view = view.as_viewer(PUBLIC) if view.viewer == GM and not secrets else view
        return answer(page_recap(view, session, whole=full))

    return await caller.read_long(read)


@router.get("/receipt")
async def receipt(caller: Seated, at: AfterEntry = None) -> Response:
    """The receipt that pins the history so far. It is the same for every seat."""
    return answer(Receipt.read(await caller.read(lambda context: context.view.receipt(at))).data())


@router.post("/page/receipts", responses=gives(ReceiptCheck), openapi_extra=takes(ReceiptsHeld))
async def receipts(request: Request, caller: Seated) -> Response:
    """Which of these receipts the history no longer holds, and its present one, at one moment."""
    sent = await body_of(request, ReceiptsHeld)

    def check(context: SeatContext) -> Response:
        return answer(check_receipts(context.ledger, context.view, sent.receipts, sent.original))

    return await (caller.read_long if sent.original else caller.read)(check)
