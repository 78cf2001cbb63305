"""The table as it stands: its status, its Actors, what they may do, and a page's whole answer."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.structs import asdict

from commands.web.access import SeatContext, Seated
from commands.web.page import PageAnswer, page_answer
from commands.web.page.results import (
    Happening,
    Results,
    happenings_of,
    latest_with_results,
)
from commands.web.routes.answers import answer, gives, json_content, schema_of
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import ForbiddenError
from ledger.games import SYSTEMS
from ledger.limits import ENTRY_NUMBER
from ledger.notation.lexer import check_storable
from ledger.store.recipients import Seen
from ledger.text import key_of
from projections.games import read_side_of
from projections.messages import seen_of
from projections.narration.lines import Line
from projections.queries.status import status_data
from projections.view import View
from projections.visibility import LogEntry, TableView

_MOST_FOUND = 20
_STATUS_TYPES = [read_side_of(system).presenter.STATUS for system in SYSTEMS]
_CHOICES_TYPES = [read_side_of(system).presenter.CHOICES for system in SYSTEMS]

router = APIRouter()


class Brief(Value):
    """The same for people, with alike Actors joined. Its wording may change."""

    next: str | None
    provisional: list[Line]
    happenings: list[Happening]
    inactive_gear: list[Line]


class Outcomes(Value):
    """`last_standing` is the entry that `undo` would strike. `provisional` is for the GM."""

    last_standing: int
    provisional: list[Line]
    results: Results | None
    brief: Brief


class Choices(Value):
    """What an Actor may do. Its game adds what the verbs take."""

    actor: str
    entry: int
    turn: str
    verbs: list[str]


class NameFound(Value):
    """An Actor, or a group with its `size`."""

    name: str
    player: str | None
    size: int | None


class NamesFound(Value):
    """The closest matches, and how many `more` there are."""

    found: list[NameFound]
    more: int


@router.get("/status", responses=gives(*_STATUS_TYPES))
async def status(caller: Seated) -> Response:
    """The table as this seat sees it: the JSON of `ledger status --json`."""
    return await caller.read(lambda context: answer(status_data(context.view.status_view())))


@router.get(
    "/table",
    responses={200: json_content({"allOf": [schema_of(*_STATUS_TYPES), schema_of(Outcomes)]})},
)
async def table(caller: Seated) -> Response:
    """The status, with the latest results and the GM's provisional outcomes."""

    def read(context: SeatContext) -> Response:
        view = context.view
        with view.reading():
            seen, latest = view.status_view(), latest_with_results(view)
        return answer(asdict(status_data(seen)) | asdict(_outcomes(view, seen, latest)))

    return await caller.read(read)


def _outcomes(view: View, seen: TableView, latest: LogEntry | None) -> Outcomes:
    presenter, events = view.presenter, latest.entry.events if latest else ()
    provisional = presenter.provisional(seen.table, view.viewer)
    narrator = view.read_side.narrator
    happenings = happenings_of(events, view.read_side, partial(narrator.lines, reader="json"))
    results = Results(latest.entry.number, latest.address, happenings) if latest else None
    brief = Brief(
        next=presenter.next_step(seen.table),
        provisional=presenter.provisional_lines(seen.table, view.viewer),
        happenings=happenings_of(narrator.gather(events), view.read_side, narrator.lines),
        inactive_gear=presenter.inactive_gear(seen.table).lines,
    )
    return Outcomes(seen.table.entry, provisional.lines if provisional else [], results, brief)


@router.get(
    "/choices",
    responses={200: json_content({"allOf": [schema_of(Choices), schema_of(*_CHOICES_TYPES)]})},
)
async def choices(caller: Seated, actor: str) -> Response:
    """What one of this seat's Actors may do now, as the rules themselves answer."""

    def read(context: SeatContext) -> Response:
        view, seen = context.view, context.view.table_view()
        found = seen.actor(check_storable(actor))
        if not found.is_run_by(view.viewer):
            raise ForbiddenError(f"{found.name} is not yours. Ask about your own Actors.")
        offered = view.presenter.choices(found, seen.table)
        return answer(
            asdict(Choices(found.name, seen.entry, seen.turn, offered["verbs"])) | offered
        )

    return await caller.read(read)


@router.get("/actors", responses=gives(NamesFound))
async def actors(caller: Seated, text: Annotated[str, Query(max_length=200)] = "") -> Response:
    """The Actors and groups whose names hold the text. The closest come first."""
    return await caller.read(lambda context: answer(_find(context.view.table_view().table, text)))


def _find(table: AnyTable, text: str) -> NamesFound:
    wanted = key_of(text.strip())
    named = [NameFound(group.name, None, len(group.members)) for group in table.groups.values()]
    named += [
        NameFound(actor.name, actor.player, None)
        for actor in table.actors.values()
        if not actor.stash
    ]
    hits = [each for each in named if wanted in key_of(each.name)]
    hits.sort(key=lambda x: (key_of(x.name) != wanted, not key_of(x.name).startswith(wanted)))
    return NamesFound(hits[:_MOST_FOUND], len(hits[_MOST_FOUND:]))


@router.get("/page", responses=gives(PageAnswer))
async def page(
    request: Request,
    caller: Seated,
    actor: Annotated[
        list[str] | None, Query(max_length=_MOST_FOUND, description="Or a group.")
    ] = None,
    after: Annotated[int, Query(ge=0, le=ENTRY_NUMBER, description="The last entry held.")] = 0,
) -> Response:
    """For the pages: the table, the choices, the results and the log's tail, as of one entry."""

    def read(context: SeatContext) -> tuple[Response, Seen]:
        with context.ledger.db.reading(), context.view.reading() as latest:  # one transaction
            found = page_answer(context, actor or [], after)
        return answer(found), seen_of(context.seat, latest, found.waiting.requests)

    response, seen = await caller.read(read)
    request.app.state.notifier.page_has(caller.token.campaign, caller.seat, seen)
    return response
