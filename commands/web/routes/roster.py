"""Adding Actors from a spreadsheet."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Header, Query, Request, Response
from msgspec.structs import replace

from commands.files.roster_files import SeveralSheetsError, read_sheet
from commands.web.access import SeatContext, Seated
from commands.web.guards import uploaded
from commands.web.refusals import page_message
from commands.web.routes.answers import FILE_BODY, answer, gives
from ledger.core.events.actors import ActorsAdded
from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError, RefusedError
from ledger.games import game_of
from ledger.roster.reader import Roster
from ledger.script import Script
from ledger.service import Recorded
from projections.disputes.roster_preview import MOST_TOLD, problems_of
from projections.view import View

_MOST_MIB = 8

router = APIRouter()


class RosterReport(Value):
    """What came of a roster. With any `problems`, nothing is recorded.

    `actors` are the first few that it adds. `columns` are its headings, any of which can be
    ignored. `sheets` are those to choose from, if `sheet` is needed.
    """

    recorded: bool = False
    actors: list[str] = []
    more_actors: int = 0
    problems: list[str] = []
    remarks: list[str] = []
    columns: list[str] = []
    sheets: list[str] = []


@router.post("/roster", responses=gives(RosterReport), openapi_extra=FILE_BODY)
async def roster(
    request: Request,
    caller: Seated,
    file: Annotated[str, Query(max_length=300, description="Its name.")] = "the file",
    check: Annotated[bool, Query(description="Record nothing.")] = False,
    ignore: Annotated[list[str] | None, Query(description="A column to leave out.")] = None,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
    sheet: Annotated[str | None, Query(max_length=300, description="Of a workbook.")] = None,
    idempotency_key: Annotated[str | None, Header()] = None,
) -> Response:
    """For the GM: add every row of a workbook's sheet, a CSV or a TSV, or none."""
    await caller.read(lambda context: context.require_gm("add Actors"))
    async with uploaded(request, _MOST_MIB) as stream:
        data = stream.read()
    try:
        rows = await to_thread.run_sync(read_sheet, data, file, encoding, sheet)
    except SeveralSheetsError as error:
        return answer(RosterReport(problems=[page_message(error)], sheets=error.sheets))

    def add(context: SeatContext) -> Response:
        view = context.view
        game = game_of(view.listing.system)
        read = Roster(rows, game.roster, ignore or ())
        report = RosterReport(columns=read.headings, remarks=read.remarks[:MOST_TOLD])
        try:
            if read.problems:
                raise read.problems[0]
            script = Script.of(read.lines)
            result = context.ledger.run_script(script, view.id, key=idempotency_key, check=check)
        except (MalformedError, RefusedError) as first:
            problems = problems_of(read, game, view.table_view()) or [first]
            texts = [_problem_text(each) for each in problems[:MOST_TOLD]]
            return answer(replace(report, problems=texts))
        if not check:
            caller.back_up_at_once()
        names = _names_added(view, result)
        named, more = names[:MOST_TOLD], len(names[MOST_TOLD:])
        return answer(replace(report, recorded=not check, actors=named, more_actors=more))

    return await caller.write(add)


def _problem_text(problem: LedgerError) -> str:
    return f"{problem.place}: {page_message(problem)}" if problem.place else page_message(problem)


def _names_added(view: View, result: Recorded) -> list[str]:
    events = (event for step in view.result(result).steps() for event in step.entry.events)
    added = (event for event in events if isinstance(event, ActorsAdded))
    return [actor.name for event in added for actor in event.arrival.open().actors]
