"""The codex, and the sessions by which it is narrowed."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from commands.web.access import SeatContext, Seated
from commands.web.page.codex import ActorNotes, Codex, SubjectPage, codex, notes_on, subject_page
from commands.web.routes.answers import answer, gives
from commands.web.routes.history import Session
from ledger.limits import ENTRY_NUMBER
from projections.queries.sessions import SessionHeading, session_headings

Most = Annotated[int, Query(ge=1, le=ENTRY_NUMBER, description="Rows under each heading.")]

router = APIRouter(prefix="/page")


@router.get("/codex", responses=gives(Codex))
async def codex_index(
    caller: Seated, text: str = "", session: Session = None, most: Most = 20
) -> Response:
    """The people, places and things that this seat knows of, and what has these words."""

    def read(context: SeatContext) -> Response:
        with context.view.reading():
            return answer(codex(context.view, text, session, most))

    return await caller.read_long(read)


@router.get("/subject", responses=gives(SubjectPage))
async def subject(
    caller: Seated,
    of: Annotated[str, Query(description="`actor:ID`, `group:ID` or `name:NAME`.")],
    most: Most = 20,
) -> Response:
    """All that this seat knows of the subject that a name on a page leads to."""

    def read(context: SeatContext) -> Response:
        with context.view.reading():
            return answer(subject_page(context.view, of, most))

    return await caller.read_long(read)


@router.get("/notes", responses=gives(list[ActorNotes]))
async def notes(caller: Seated, actors: Annotated[list[str], Query(alias="actor")]) -> Response:
    """The latest notes about the Actors with these ids, for their sheets."""
    return await caller.read(lambda context: answer(notes_on(context.view, actors)))


@router.get("/sessions", responses=gives(list[SessionHeading]))
async def page_sessions(caller: Seated) -> Response:
    """Each session's heading and day."""
    return await caller.read(lambda context: answer(list(session_headings(context.view))))
