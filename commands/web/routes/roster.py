"""Adding Actors from a spreadsheet."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import Field

from commands.files.roster_files import SeveralSheetsError, read_sheet
from commands.web.access import SeatContext, Seated
from commands.web.guards import uploaded
from commands.web.refusals import page_message
from commands.web.routes.answers import TAKING_A_FILE, answer
from commands.web.shapes import Answer
from ledger.core.events.actors import ActorsAdded
from ledger.errors import LedgerError, MalformedError, RefusedError
from ledger.games import game_of
from ledger.roster.reader import Roster
from ledger.script import Script
from ledger.service import Recorded
from projections.disputes.roster_preview import MOST_TOLD, problems_of
from projections.view import View

_MOST_MIB = 8

router = APIRouter()


class RosterRead(Answer):
    recorded: bool = False
    actors: list[str] = Field(default=[], description="The first few of those that it adds.")
    more_actors: int = 0
    problems: list[str] = Field(default=[], description="With any, nothing is recorded.")
    remarks: list[str] = []
    columns: list[str] = Field(default=[], description="The headings, any of which can be ignored.")
    sheets: list[str] = Field(default=[], description="Those to choose from, if `sheet` is needed.")


@router.post("/roster", response_model=RosterRead, openapi_extra=TAKING_A_FILE)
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
        asked = RosterRead(problems=[page_message(error)], sheets=error.sheets)
        return answer(asked.model_dump())

    def add(context: SeatContext) -> Response:
        view = context.view
        game = game_of(view.listing.system)
        read = Roster(rows, game.roster, ignore or ())
        told = RosterRead(columns=read.headings, remarks=read.remarks[:MOST_TOLD])
        try:
            if read.problems:
                raise read.problems[0]
            script = Script.of(read.lines)
            result = context.ledger.run_script(script, view.id, key=idempotency_key, check=check)
        except (MalformedError, RefusedError) as first:
            problems = problems_of(read, game, view.table_view()) or [first]
            told.problems = [_problem_text(each) for each in problems[:MOST_TOLD]]
        else:
            if not check:
                caller.back_up_at_once()
            told.recorded = not check
            names = _names_added(view, result)
            told.actors = names[:MOST_TOLD]
            told.more_actors = len(names[MOST_TOLD:])
        return answer(told.model_dump())

    return await caller.write(add)


def _problem_text(problem: LedgerError) -> str:
    return f"{problem.place}: {page_message(problem)}" if problem.place else page_message(problem)


def _names_added(view: View, result: Recorded) -> list[str]:
    events = (event for step in view.result(result).steps for event in step.entry.events)
    added = (event for event in events if isinstance(event, ActorsAdded))
    return [actor.name for event in added for actor in event.arrival.open().actors]
