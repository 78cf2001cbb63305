"""Help with a typed line: what may come next in it, and the verbs that the seat may send."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from commands.entry.completion.offers import half_line, offers_for, vocabulary_of
from commands.entry.completion.vocabulary import sheets_elsewhere
from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.games import game_of
from ledger.notation.verb import Verb
from projections.preview import is_sendable
from projections.view import View

_MOST_OFFERS = 40

router = APIRouter()


class HalfTyped(RequestBody):
    text: Annotated[str, Meta(description="The line up to the cursor.", examples=["play Mira do"])]


class Offer(Value):
    word: str
    spelled: str


class Completions(Value):
    """What may come next. An offer's `spelled` replaces the text's `typed` end."""

    typed: str
    offers: list[Offer]
    usage: str | None


class VerbHelp(Value):
    name: str
    summary: str
    usage: str
    example: str


def _verbs(view: View) -> dict[str, Verb]:
    verbs = game_of(view.listing.system).verbs
    sendable = (verb for name, verb in sorted(verbs.items()) if is_sendable(name))
    is_gm, is_player = view.viewer == GM, view.viewer not in (GM, PUBLIC)
    return {verb.name: verb for verb in sendable if is_gm or (is_player and verb.for_players)}


def _completions(context: SeatContext, text: str) -> Completions:
    view, verbs = context.view, _verbs(context.view)
    if (line := half_line(text)) is None:
        return Completions("", [], None)
    vocabulary = vocabulary_of(view.table_view(), partial(sheets_elsewhere, view))
    verb = verbs.get(line.words[0].text.lower()) if line.words else None
    offers = line.fitting(offers_for(line, vocabulary)) if verb or not line.words else []
    allowed = [Offer(word, spelled) for word, spelled in offers if verb or word in verbs]
    return Completions(line.typed, allowed[:_MOST_OFFERS], verb.usage if verb else None)


@router.post("/completions", responses=gives(Completions), openapi_extra=takes(HalfTyped))
async def completions(request: Request, caller: Seated) -> Response:
    """What the shell's Tab would offer this seat. A half-typed bid is secret, so it is posted."""
    text = (await body_of(request, HalfTyped)).text
    return await caller.read(lambda context: answer(_completions(context, text)))


@router.get("/verbs", responses=gives(list[VerbHelp]))
async def verbs(caller: Seated) -> Response:
    """The verbs that this seat may send, each with its summary, its form and an example."""
    found = await caller.read(lambda context: _verbs(context.view))
    return answer([VerbHelp(v.name, v.summary, v.usage, v.example) for v in found.values()])
