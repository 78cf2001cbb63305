"""Forms, which write the notation for the pages, and a player's request for a try."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from commands.entry.forms import SECTIONS, forms_for
from commands.entry.forms.builder import (
    ASK,
    MOST_WAITING,
    AnyFormBuilder,
    Form,
    FormBuilder,
    TryRequest,
)
from commands.entry.forms.fields import Field, Given
from commands.entry.forms.supposing import fill_supposition
from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.refusals import Refusal
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import ForbiddenError, RefusedError
from ledger.notation.lexer import check_storable
from ledger.text import excerpt, key_of
from projections.narration.lines import Line
from projections.preview import first_refusal
from projections.view import View

router = APIRouter(prefix="/page")


class FormValues(RequestBody):
    """Values by field. One that is left out has its default."""

    values: dict[str, Given] = {}


class FormSent(FormValues, kw_only=True):
    form: str
    at: Annotated[str, Meta(max_length=60, description="What a what-if is about.")] | None = None


class FormAnswer(Value):
    """A form's fields and its lines. If it `asks`, it makes a request of the GM, and no lines.

    `blame` gives the field that a refusal is about, by its rule or "".
    """

    title: str
    fields: list[Field]
    notes: list[Line]
    lines: list[str]
    asks: bool
    refusal: Refusal | None
    blame: dict[str, str]


def _form(view: View, name: str) -> Form:
    if (form := forms_for(view.listing.system, view.viewer).get(name)) is None:
        raise ForbiddenError(f"This seat has no form called {excerpt(name)}.")
    return form


def _fill(view: View, form: Form, values: dict[str, Given]) -> AnyFormBuilder:
    builder = FormBuilder(view, view.table_view().table, values)
    form.fill(builder)
    return builder


@router.get("/forms")
async def forms(caller: Seated) -> Response:
    """This seat's menu of forms, by section."""
    view = await caller.read(lambda context: context.view)
    offered = forms_for(view.listing.system, view.viewer).values()
    menu = {
        section: [{"name": f.name, "title": f.title} for f in offered if f.section == section]
        for section in SECTIONS
    }
    return answer([{"title": title, "forms": each} for title, each in menu.items() if each])


@router.post("/form", responses=gives(FormAnswer), openapi_extra=takes(FormSent))
async def fill_form(request: Request, caller: Seated) -> Response:
    """A form's fields for these values, and the lines that it would send. Nothing is recorded."""
    sent = await body_of(request, FormSent)

    def fill(context: SeatContext) -> Response:
        view, title, refusal = context.view, "What if", None
        with view.reading():
            if sent.at:
                builder = fill_supposition(view, sent.at, sent.form, sent.values)
            else:
                form = _form(view, sent.form)
                builder, title = _fill(view, form, sent.values), form.title
                refusal = first_refusal(context.ledger, view, builder.lines)
        filled = FormAnswer(
            title=title,
            fields=builder.fields,
            notes=builder.notes,
            lines=builder.lines,
            asks=builder.request is not None,
            refusal=Refusal.of(refusal) if refusal else None,
            blame=builder.blame,
        )
        return answer(filled)

    return await caller.read(fill)


@router.post("/request", openapi_extra=takes(FormValues))
async def ask_for_a_try(request: Request, caller: Seated) -> Response:
    """For a player: put the form `ask` before the GM, after any earlier requests."""
    caller.count_line()
    sent = await body_of(request, FormValues)

    def pin(context: SeatContext) -> Response:
        builder = _fill(context.view, _form(context.view, ASK), sent.values)
        if builder.request is None:
            invalid = next(field for field in builder.fields if field.problem)
            raise RefusedError(f"{invalid.label}: {invalid.problem}")
        waiting = context.board.read(TryRequest)
        if sum(each.player == context.view.viewer for each in waiting) >= MOST_WAITING:
            raise RefusedError(
                f"You have {MOST_WAITING} requests waiting. Take one back, or let the GM answer."
            )
        context.board.pin(builder.request, f"{builder.request.asked} {context.seat}")
        return answer({"text": builder.request.text})

    return await caller.write(pin)


@router.delete("/request")
async def drop_request(caller: Seated, player: str, asked: str) -> Response:
    """Take a request down. That is for the GM, or for the player who made it."""

    def take_down(context: SeatContext) -> Response:
        whose = key_of(check_storable(player))
        if context.seat not in (GM, whose):
            raise ForbiddenError("Only the GM may put another player's request aside.")
        context.board.take_down(TryRequest, f"{check_storable(asked)} {whose}".lstrip())
        return answer({"player": player})

    return await caller.write(take_down)
