"""Giving out and revoking links."""

from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response
from msgspec import Meta

from commands.web import addresses
from commands.web.access import SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.routes.answers import answer, gives, takes
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import ForbiddenError, TypingHint
from ledger.seats.register import SeatRegister
from ledger.seats.seating import seat_named

router = APIRouter()


class SeatSent(RequestBody):
    seat: Annotated[str, Meta(description="A player's name, or `public`.")]


class SeatsSent(RequestBody):
    seats: list[str]


class SeatLink(Value):
    """A seat's link. `qr` is its QR code, as a data: URL."""

    seat: str
    link: str
    token: str
    qr: str


class Revoked(Value):
    """A seat, and how many links it had."""

    seat: str
    revoked: int


def _other_seat(context: SeatContext, name: str) -> str:
    context.require_gm("give out or revoke links")
    name = seat_named(name, context.view.players())
    if name == GM:
        # Or a stolen link could make another, or lock the GM out.
        raise ForbiddenError(
            "The GM's own seat is changed on the command line.", TypingHint("Run: ledger seat gm")
        )
    return name


def _link(request: Request, context: SeatContext, seat: str) -> SeatLink:
    name = _other_seat(context, seat)
    base = request.app.state.shared_url or addresses.checked_url(str(request.base_url))
    token = SeatRegister(context.ledger.db).issue(context.view.id, name, by=context.token)
    data = addresses.link_data(name, base, token)
    code = segno.make_qr(data["link"]).svg_data_uri(light="white", omitsize=True)
    return SeatLink(**data, qr=code)


@router.post("/seats", responses=gives(SeatLink), openapi_extra=takes(SeatSent))
async def seat_link(request: Request, caller: Seated) -> Response:
    """For the GM: a link to a seat. The same token gets the same link, until it is revoked."""
    sent = await body_of(request, SeatSent)
    return await caller.write(lambda context: answer(_link(request, context, sent.seat)))


@router.post("/page/seats", responses=gives(list[SeatLink]), openapi_extra=takes(SeatsSent))
async def seat_links(request: Request, caller: Seated) -> Response:
    """For the GM's page: the links to several seats."""
    seats = (await body_of(request, SeatsSent)).seats
    return await caller.write(lambda context: answer([_link(request, context, s) for s in seats]))


@router.delete("/seats", responses=gives(Revoked))
async def revoke_seat(caller: Seated, seat: str) -> Response:
    """For the GM: end every link to a seat, and its open streams."""

    def revoke(context: SeatContext) -> Response:
        name = _other_seat(context, seat)
        count = SeatRegister(context.ledger.db).revoke(context.view.id, name)
        return answer(Revoked(name, count))

    return await caller.write(revoke)
