"""Settling an argument: replays, explanations, what-ifs, and the replay on the shared screen."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta

from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.page.replay import ShownReplay, for_the_screen, replay_at, stepped_replay
from commands.web.page.results import Happening, page_happenings
from commands.web.page.story import SessionContests, session_contests
from commands.web.refusals import page_advice
from commands.web.routes.answers import answer, gives, takes
from commands.web.routes.history import Session
from ledger.core.secrets import PUBLIC
from projections.disputes.amended import premises_of
from projections.disputes.references import checked_reference, entry_at, in_words
from projections.disputes.replay import explain_page, replay_page
from projections.disputes.verdicts import disputes_page
from projections.disputes.what_if import what_if
from projections.view import View

At = Annotated[
    str, Query(max_length=60, description="An address such as 2.1.3, an entry, or last.")
]

router = APIRouter()


class WhatIfSent(RequestBody):
    at: Annotated[str, Meta(max_length=60, examples=["2.1.3"])]
    lines: Annotated[list[str], Meta(max_length=50, examples=[["play Mira dodge AGI 3"]])]


class ComparedResult(TypedDict):
    what: str
    real: str | None
    imagined: str | None


class WhatIfAnswer(TypedDict):
    """The JSON of `ledger whatif --json`, of which these are the parts that a page draws."""

    lines: list[str]
    supposed: list[str]
    results: list[ComparedResult]
    happenings: list[Happening]
    since: list[str]
    today: list[str]
    left_over: list[str]
    notes: list[str]
    amendments: list[str]
    turn: str


class StepToShow(RequestBody):
    """A step of the GM's own replay, from 0."""

    at: Annotated[str, Meta(max_length=60)]
    step: Annotated[int, Meta(ge=0)]


@router.get("/replay")
async def replay(
    caller: Seated,
    at: At = "last",
    steps: Annotated[bool, Query(description="Only one Round or entry, with its steps.")] = False,
) -> Response:
    """A Round, a Hand or a combat, told again."""
    if not steps:
        return await caller.read_long(lambda context: answer(replay_page(context.view, at).data))

    def read(context: SeatContext) -> Response:
        view = context.view
        with view.reading():
            found = stepped_replay(view, replay_at(view, at))
        return answer({"address": found["address"], "viewer": view.viewer, "rounds": [found]})

    return await caller.read(read)


@router.get("/explain")
async def explain(caller: Seated, at: At = "last") -> Response:
    """Every term of a result, with its rule."""
    return await caller.read(lambda context: answer(explain_page(context.view, at).data))


@router.post("/whatif", responses=gives(WhatIfAnswer), openapi_extra=takes(WhatIfSent))
async def whatif(request: Request, caller: Seated) -> Response:
    """A Round, a roll or an entry decided again, with something changed. Nothing is recorded."""
    sent = await body_of(request, WhatIfSent)

    def read(context: SeatContext) -> Response:
        found = what_if(context.view, sent.at, sent.lines, in_words)
        compared = found.comparison
        told = (text for each in compared.versions for text in premises_of(context.view, each))
        changed = [event for event in compared.imagined if event not in compared.real]
        for_pages = {
            "supposed": list(dict.fromkeys(told)),
            "happenings": page_happenings(changed, context.view),
            "notes": [*map(page_advice, found.not_amended), *compared.notes],
            "complete": not found.offer.obstacle,
        }
        return answer(found.page().data | for_pages)

    return await caller.read_long(read)


@router.get("/disputes")
async def disputes(
    caller: Seated, only_open: Annotated[bool, Query(alias="open")] = False
) -> Response:
    """The disputes, with their verdicts."""
    page = await caller.read(lambda context: disputes_page(context.view, only_open=only_open))
    return answer(page.data)


@router.get("/page/terms")
async def terms(caller: Seated, at: At) -> Response:
    """One entry's results, term by term."""

    def read(context: SeatContext) -> Response:
        view = context.view
        events = entry_at(view, checked_reference(at).partition(".")[0]).entry.events
        return answer(page_happenings(events, view))

    return await caller.read(read)


@router.get("/page/rounds", responses=gives(SessionContests))
async def rounds(caller: Seated, session: Session = None) -> Response:
    """The contests of a session, each with its story and its Rounds. The latest, by default."""

    def read(context: SeatContext) -> Response:
        with context.view.reading():
            return answer(session_contests(context.view, session))

    return await caller.read_long(read)


@router.post("/page/screen", openapi_extra=takes(StepToShow))
async def show_on_screen(request: Request, caller: Seated) -> Response:
    """For the GM: have the shared screen show a replay, as the public may see it."""
    sent = await body_of(request, StepToShow)

    def pin(context: SeatContext) -> Response:
        context.require_gm("choose what the shared screen shows")
        public = View(context.ledger, context.view.listing, PUBLIC)
        context.board.pin(shown := for_the_screen(context.view, public, sent.at, sent.step))
        return answer(shown)

    return await caller.write(pin)


@router.delete("/page/screen")
async def clear_screen(caller: Seated) -> Response:
    """For the GM: have the shared screen show the table again."""

    def take_down(context: SeatContext) -> Response:
        context.require_gm("choose what the shared screen shows")
        context.board.take_down(ShownReplay)
        return answer({})

    return await caller.write(take_down)
