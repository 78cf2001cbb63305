"""Messages: where the host has them go, and the GM's reminders."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from commands.notify import MessageSettings, SeatMessages
from commands.web.access import Hosting, SeatContext, Seated
from commands.web.guards import RequestBody, body_of
from commands.web.routes.answers import answer, gives, takes
from ledger.errors import RefusedError
from ledger.seats.seating import seat_named
from ledger.service import Ledger
from ledger.store.recipients import Recipients
from ledger.text import key_of
from projections.queries.waits import waiting_since
from projections.view import View

router = APIRouter()


class SeatPicked(RequestBody):
    seat: str
    campaign: UUID


class MessageUrl(SeatPicked):
    url: Annotated[str | None, Meta(description="One of Apprise's. Null stops the messages.")]


class Reminder(RequestBody):
    player: str


def _settings(ledger: Ledger, campaign: UUID) -> MessageSettings:
    return MessageSettings(ledger, View(ledger, campaign))


@router.get("/start/notify", responses=gives(list[SeatMessages]))
async def message_settings(host: Hosting, campaign: UUID) -> Response:
    """Each seat of a campaign, and the service that its messages go to. No URL is ever sent."""
    return answer(await host.ledgers.read(lambda ledger: _settings(ledger, campaign).listed()))


@router.post("/start/notify", responses=gives(list[SeatMessages]), openapi_extra=takes(MessageUrl))
async def set_message_url(request: Request, host: Hosting) -> Response:
    """Say where a seat's messages go."""
    sent = await body_of(request, MessageUrl)

    def set_url(ledger: Ledger) -> Response:
        settings = _settings(ledger, sent.campaign)
        settings.set_url(settings.seat_named(sent.seat), sent.url)
        return answer(settings.listed())

    return await host.ledgers.read(set_url)  # so that importing Apprise holds up no entry


@router.post("/start/notify/test", openapi_extra=takes(SeatPicked))
async def test_messages(request: Request, host: Hosting) -> Response:
    """Send a seat a message now, and say whether it `arrived`."""
    sent = await body_of(request, SeatPicked)

    def test(ledger: Ledger) -> Response:
        settings = _settings(ledger, sent.campaign)
        return answer({"arrived": settings.test(settings.seat_named(sent.seat))})

    async with host.long_reads:
        return await host.ledgers.read(test)


@router.post("/reminders", openapi_extra=takes(Reminder))
async def remind(request: Request, caller: Seated) -> Response:
    """For the GM: have a player told again that it is their turn."""
    sent = await body_of(request, Reminder)

    def note(context: SeatContext) -> Response:
        context.require_gm("send reminders")
        view = context.view
        player = seat_named(sent.player, view.players())
        if player not in waiting_since(view):
            raise RefusedError(f"The table is not waiting for {player}.")
        if not Recipients(context.ledger.db).remind(view.id, key_of(player)):
            raise RefusedError(f"{player} gets no messages. Set a URL on the start page.")
        return answer({"player": player})

    return await caller.read(note)
