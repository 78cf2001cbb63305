"""Recording lines."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from commands.web import shapes
from commands.web.access import Caller, SeatContext, Seated
from commands.web.guards import body_of
from commands.web.routes.answers import answer, taking
from ledger.core.secrets import PUBLIC
from ledger.errors import MalformedError
from ledger.notation.files import SourceLine
from ledger.notation.lexer import split
from ledger.script import Script
from ledger.service import Recorded
from projections.narration.lines import Json
from projections.preview import check_sendable
from projections.queries.entry_report import ends_session, file_report_data, line_report_data
from projections.view import View
from projections.visibility import SeenResult

router = APIRouter()


@router.post("/lines", response_model=shapes.Report, openapi_extra=taking(shapes.LineSent))
async def lines(
    request: Request, caller: Seated, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """Record one line as this seat. Sent again with the same key, it records nothing."""
    caller.count_line()
    sent = await body_of(request, shapes.LineSent)
    if caller.seat != PUBLIC:
        check_sendable(split(sent.line))

    def record(context: SeatContext) -> Response:
        view = context.view
        author = context.seat if view.viewer == PUBLIC else view.viewer
        result = context.ledger.record(
            view.id, sent.line, author=author, key=idempotency_key, turn=sent.turn
        )
        return _reported(caller, view, result, line_report_data)

    return await caller.write(record)


@router.post("/batch", openapi_extra=taking(shapes.LinesSent))
async def batch(
    request: Request, caller: Seated, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """For the GM: record several lines, all or none. The JSON of `ledger run --json`."""
    caller.count_line()
    sent = await body_of(request, shapes.LinesSent)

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
        return _reported(caller, context.view, result, file_report_data)

    return await caller.write(record)


def _reported(
    caller: Caller, view: View, result: Recorded, report: Callable[[View, SeenResult], Json]
) -> Response:
    seen = view.result(result)
    if not result.repeated and any(map(ends_session, seen.steps)):
        caller.back_up_at_once()
    return answer(report(view, seen) | {"repeated": result.repeated})
