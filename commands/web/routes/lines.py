"""Recording lines, and trying one before it is sent."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from msgspec import Meta

from commands.web.access import Caller, SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.refusals import UnconfirmedError, page_advice
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM, PUBLIC
from ledger.errors import MalformedError
from ledger.notation.files import SourceLine
from ledger.notation.lexer import split
from ledger.script import Script
from ledger.service import Recorded
from projections.disputes.references import in_words
from projections.narration.lines import Json
from projections.preview import Preview, check_sendable, preview_of
from projections.queries.entry_report import (
    ends_session,
    file_report_data,
    line_report_data,
    remarks_on,
)
from projections.queries.log import EntryData
from projections.undoing import question_before
from projections.view import View
from projections.visibility import SeenResult

router = APIRouter()


class LineTried(RequestBody):
    line: Annotated[str, Meta(examples=["play Mira dodge AGI 2"])]


class LineSent(LineTried):
    """One line of the notation. `turn` is from the status, and a stale one is refused.

    With `agreed`, a large undo is refused as `unconfirmed` unless that is the refusal's `error`.
    """

    turn: str | None = None
    agreed: str | None = None


class LinesSent(RequestBody):
    """Lines of the notation. `turn` is from the status, and a stale one is refused."""

    lines: Annotated[list[str], Meta(min_length=1, max_length=500)]
    turn: str | None = None


class Report(EntryData):
    """A recorded entry, with each pool that it changed and `remarks` for its sender.

    `plain_remarks` are the same for someone who pressed a button.
    If it is `repeated`, the key had been used, and this is its first result.
    """

    turn: str
    next: str | None
    changes: list[Json]
    inactive_gear: list[Json]
    remarks: list[str]
    plain_remarks: list[str]
    repeated: bool


@router.post("/lines", responses=gives(Report), openapi_extra=takes(LineSent))
async def lines(
    request: Request, caller: Seated, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """Record one line as this seat. Sent again with the same key, it records nothing."""
    caller.count_line()
    sent = await body_of(request, LineSent)
    if caller.seat != PUBLIC:
        check_sendable(split(sent.line))

    def record(context: SeatContext) -> Response:
        view = context.view
        author = context.seat if view.viewer == PUBLIC else view.viewer
        if sent.agreed is not None and author == GM:
            question = question_before(
                context.ledger, view, sent.line, sent.agreed, idempotency_key, in_words
            )
            if question:
                raise UnconfirmedError(question)
        result = context.ledger.record(
            view.id, sent.line, author=author, key=idempotency_key, turn=sent.turn
        )
        return _report_answer(caller, view, result, line_report_data)

    return await caller.write(record)


@router.post("/batch", openapi_extra=takes(LinesSent))
async def batch(
    request: Request, caller: Seated, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """For the GM: record several lines, all or none. The JSON of `ledger run --json`."""
    caller.count_line()
    sent = await body_of(request, LinesSent)

    def record(context: SeatContext) -> Response:
        context.require_gm("send several lines at once")
        script = Script.of(map(SourceLine, sent.lines))
        if script.title is not None:
            raise MalformedError("A seat cannot begin a campaign. Use the start page.")
        for words, _ in script.lines:
            check_sendable(words)
        result = context.ledger.run_script(
            script, context.view.id, key=idempotency_key, turn=sent.turn, from_file=False
        )
        return _report_answer(caller, context.view, result, file_report_data)

    return await caller.write(record)


def _report_answer(
    caller: Caller, view: View, result: Recorded, report: Callable[[View, SeenResult], Json]
) -> Response:
    seen = view.result(result)
    if not result.repeated and any(map(ends_session, seen.steps())):
        caller.back_up_at_once()
    remarks = (page_advice(remark) for step in seen.steps() for remark in remarks_on(step))
    added = {"plain_remarks": list(filter(None, remarks)), "repeated": result.repeated}
    return answer(report(view, seen) | added)


@router.post("/preview", responses=gives(Preview), openapi_extra=takes(LineTried))
async def preview(request: Request, caller: Seated) -> Response:
    """Decide a line on the table as this seat sees it. Nothing is recorded or rolled."""
    sent = await body_of(request, LineTried)

    def tried(context: SeatContext) -> Response:
        return answer(preview_of(context.ledger, context.view, sent.line))

    return await caller.read(tried)
