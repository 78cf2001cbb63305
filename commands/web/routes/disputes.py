"""Settling an argument. Each route answers as the command of its name does with --json."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from commands.web.access import Seated
from commands.web.guards import body_of
from commands.web.routes.answers import answer, taking
from commands.web.shapes import Sent
from projections.disputes.explain import explain_page
from projections.disputes.replay import replay_page
from projections.disputes.verdicts import disputes_page
from projections.disputes.what_if import what_if_page

At = Annotated[
    str, Query(max_length=60, description="An address such as 2.1.3, an entry, or last.")
]

router = APIRouter()


class Supposed(Sent):
    at: str = Field(max_length=60, examples=["2.1.3"])
    lines: list[str] = Field(max_length=50, examples=[["play Mira dodge AGI 3"]])


@router.get("/replay")
async def replay(caller: Seated, at: At = "last") -> Response:
    """A Round, a Hand or a combat, told again."""
    return await caller.read_long(lambda context: answer(replay_page(context.view, at).data))


@router.get("/explain")
async def explain(caller: Seated, at: At = "last") -> Response:
    """Every term of a result, with its rule."""
    return await caller.read(lambda context: answer(explain_page(context.view, at).data))


@router.post("/whatif", openapi_extra=taking(Supposed))
async def whatif(request: Request, caller: Seated) -> Response:
    """A Round or a roll decided again, with something changed. Nothing is recorded."""
    sent = await body_of(request, Supposed)
    page = await caller.read_long(lambda context: what_if_page(context.view, sent.at, sent.lines))
    return answer(page.data)


@router.get("/disputes")
async def disputes(
    caller: Seated, only_open: Annotated[bool, Query(alias="open")] = False
) -> Response:
    """The disputes, with their verdicts."""
    page = await caller.read(lambda context: disputes_page(context.view, only_open=only_open))
    return answer(page.data)
