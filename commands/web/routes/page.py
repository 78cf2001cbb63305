"""All that a page shows, in one answer."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from commands.web.access import Seated
from commands.web.page import page_data
from commands.web.page.log import entries_before
from commands.web.routes.actors import MOST_FOUND
from commands.web.routes.answers import answer
from commands.web.shapes import Answer, Happening, Sentence, Status
from ledger.limits import ENTRY_NUMBER

router = APIRouter()


class Told(Answer):
    entry: int
    struck_by: int | None
    lines: list[Sentence]


class LogPart(Answer):
    entries: list[Told]
    first: int = Field(description="The first entry that it covers, listed or not.")
    replaces: bool = Field(description="It does not follow on from what the page has.")


class PageResults(Answer):
    entry: int
    title: str
    happenings: list[Happening]


class Waiting(Answer):
    heading: str
    next: str | None
    on_turn: list[str]
    buttons: list[dict[str, Any]] = Field(description="For the GM: `reveal` and the like.")


class Page(Answer):
    """Made for the server's own pages, and changes with them."""

    table: Status = Field(description="Only some Actors and groups. `more_actors` counts the rest.")
    waiting: Waiting
    results: PageResults | None
    provisional: list[Sentence]
    roles: list[dict[str, Any]] = Field(description="Actors and groups that the seat acts for.")
    choices: list[dict[str, Any]] = Field(description="Of some roles, the soonest wanted first.")
    log: LogPart


@router.get("/page", response_model=Page)
async def page(
    caller: Seated,
    actor: Annotated[
        list[str] | None, Query(max_length=MOST_FOUND, description="Or a group.")
    ] = None,
    after: Annotated[int, Query(ge=0, le=ENTRY_NUMBER, description="The last entry held.")] = 0,
) -> Response:
    """The table, the choices, the results and the log's tail, all as of one entry."""
    return await caller.read(lambda context: answer(page_data(context, actor or [], after)))


@router.get("/page/log", response_model=LogPart)
async def page_log(
    caller: Seated, before: Annotated[int, Query(ge=1, le=ENTRY_NUMBER)]
) -> Response:
    """The entries just before this one, in the form that a page's log has."""
    return await caller.read(lambda context: answer(entries_before(context.view, before)))
