"""Forms, which write the notation for the pages."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from commands.entry.forms import SECTIONS, forms_for
from commands.entry.forms.builder import AnyFormBuilder, Form, FormBuilder
from commands.entry.forms.fields import Field, Given
from commands.entry.forms.supposing import fill_supposition
from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.refusals import Refusal
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import ForbiddenError, LedgerError, MalformedError, RefusedError
from ledger.text import excerpt
from projections.narration.lines import Line
from projections.preview import first_refusal
from projections.view import View

router = APIRouter(prefix="/page")


class FormSent(RequestBody):
    """A form, and its values by field. One that is left out has its default."""

    form: str
    values: dict[str, Given] = {}
    at: Annotated[str, Meta(max_length=60, description="What a what-if is about.")] | None = None


class FormAnswer(Value):
    """A form's fields and its lines. If it `asks`, its line is sent to the GM as a request.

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


def _asks(view: View, form: Form) -> bool:
    return form.on_request and view.viewer != GM


def _fill(view: View, form: Form, values: dict[str, Given]) -> AnyFormBuilder:
    builder = FormBuilder(view, view.table_view().table, values)
    builder.asks = _asks(view, form)
    form.fill(builder)
    return builder


def _refusal(context: SeatContext, builder: AnyFormBuilder) -> LedgerError | None:
    """Return why the form's lines would be refused. A request only has to be readable."""
    if not builder.asks:
        return first_refusal(context.ledger, context.view, builder.lines)
    try:
        for line in builder.lines:
            context.requests.read(line)
    except (RefusedError, MalformedError) as error:
        return error
    return None


@router.get("/forms")
async def forms(caller: Seated) -> Response:
    """This seat's menu of forms, by section."""
    view = await caller.read(lambda context: context.view)
    offered = forms_for(view.listing.system, view.viewer).values()
    menu = {
        section: [
            {"name": f.name, "title": f.title, "asks": _asks(view, f)}
            for f in offered
            if f.section == section
        ]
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
                refusal = _refusal(context, builder)
        filled = FormAnswer(
            title=title,
            fields=builder.fields,
            notes=builder.notes,
            lines=builder.lines,
            asks=builder.asks,
            refusal=Refusal.of(refusal) if refusal else None,
            blame=builder.blame,
        )
        return answer(filled)

    return await caller.read(fill)
