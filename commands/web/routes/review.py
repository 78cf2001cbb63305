"""What the Review tab draws: terms, replays and what-ifs, and putting a replay on the screen."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from commands.web.access import SeatContext, Seated
from commands.web.guards import body_of
from commands.web.page.replay import ShownReplay, replay_at, replay_data, steps_of
from commands.web.page.results import brief_happenings
from commands.web.refusals import page_advice
from commands.web.routes.answers import answer, taking
from commands.web.routes.disputes import At, Supposed
from commands.web.routes.lookup import Session
from commands.web.shapes import Sent
from ledger.core.secrets import PUBLIC
from projections.disputes.references import checked_reference, entry_at
from projections.disputes.what_if import what_if
from projections.view import View
from projections.visibility import LogFilter

router = APIRouter(prefix="/page")


class Showing(Sent):
    at: str = Field(max_length=60)
    step: int = Field(ge=0, description="Of the GM's own replay, from 0.")


@router.get("/terms")
async def terms(caller: Seated, at: At) -> Response:
    """One entry's results, term by term."""

    def read(context: SeatContext) -> Response:
        view = context.view
        events = entry_at(view, checked_reference(at).partition(".")[0]).entry.events
        return answer(brief_happenings(events, view.read_side))

    return await caller.read(read)


@router.get("/rounds")
async def rounds(caller: Seated, session: Session = None) -> Response:
    """The Rounds of a session in which something was decided, by Hand. The latest, by default."""

    def read(context: SeatContext) -> Response:
        view, hands = context.view, dict[str, dict[str, None]]()
        with view.reading():
            played = view.table_view().table.session
            topics, number = [kind.TOPIC for kind in view.presenter.DECISIVE], session or played
            for logged in view.log(LogFilter(number, types=topics)) if played else ():
                if logged.address and not logged.is_passed_over:
                    hands.setdefault(logged.address.rpartition(".")[0], {})[logged.address] = None
        found = [{"address": hand, "rounds": list(each)} for hand, each in hands.items()]
        return answer({"session": number, "sessions": played, "hands": found})

    return await caller.read_long(read)


@router.get("/replay")
async def page_replay(caller: Seated, at: At) -> Response:
    """A Round or an entry in steps, with the table before and after it."""

    def read(context: SeatContext) -> Response:
        with context.view.reading():
            return answer(replay_data(context.view, replay_at(context.view, at)))

    return await caller.read(read)


@router.post("/whatif", openapi_extra=taking(Supposed))
async def page_whatif(request: Request, caller: Seated) -> Response:
    """A what-if, with its advice in the pages' words."""
    sent = await body_of(request, Supposed)
    found = await caller.read_long(lambda context: what_if(context.view, sent.at, sent.lines))
    data, offer = found.comparison.data, found.offer
    notes = [
        line.text for line in found.comparison.lines if line.style == "quiet" and not line.lead
    ]
    return answer(
        {name: data[name] for name in ("lines", "changed", "results")}
        | {"notes": [page_advice(note) for note in (*offer.not_amended, *notes)]}
        | {"amendments": offer.lines if offer.complete else []}
    )


@router.post("/screen", openapi_extra=taking(Showing))
async def show_on_screen(request: Request, caller: Seated) -> Response:
    """For the GM: have the shared screen show a replay, as the public may see it."""
    sent = await body_of(request, Showing)

    def pin(context: SeatContext) -> Response:
        context.require_gm("choose what the shared screen shows")
        own, public = context.view, View(context.ledger, context.view.listing, PUBLIC)
        with own.reading():
            replay = replay_at(own, sent.at)
            reached = [place for place, _ in steps_of(own, replay)][: sent.step + 1]
        with public.reading():
            seen = [place for place, _ in steps_of(public, replay_at(public, replay.address))]
        # The public may have fewer steps, so its own are counted up to the same place.
        step = sum(place <= max(reached, default=(0, 0)) for place in seen) - 1
        context.board.pin(shown := ShownReplay(replay.address, max(step, 0)))
        return answer(shown)

    return await caller.write(pin)


@router.delete("/screen")
async def clear_screen(caller: Seated) -> Response:
    """For the GM: have the shared screen show the table again."""

    def take_down(context: SeatContext) -> Response:
        context.require_gm("choose what the shared screen shows")
        context.board.take_down(ShownReplay)
        return answer({})

    return await caller.write(take_down)
