"""What the History tab draws, and the check that a player's page makes of its receipts."""

from collections import deque

from fastapi import APIRouter, Request, Response
from pydantic import Field

from commands.web.access import SeatContext, Seated
from commands.web.guards import body_of
from commands.web.page.log import told
from commands.web.routes.answers import answer, taking
from commands.web.routes.lookup import Session
from commands.web.shapes import Sent
from ledger.core.secrets import ALL, GM, PUBLIC
from projections.audit.findings import Receipt
from projections.exports.formats import FORMATS, Format
from projections.exports.recap.parts import recap_page
from projections.exports.recap.session import recap_of
from projections.narration.lines import Json
from projections.queries.search import search
from projections.queries.stats import stats_data
from projections.queries.stats_lines import stats_tables
from projections.view import View

_MOST_FOUND = 50
_FORMAT_WORDS = {
    "html": ("Chronicle", "The whole story as a web page, to read or to print."),
    "markdown": ("Chronicle in Markdown", "The same story, for a wiki or a blog."),
    "csv": ("Spreadsheet", "A row for each result."),
    "vault": ("Obsidian vault", "Linked pages for sessions, Actors and items, in a zip file."),
    "handouts": ("Handouts", "Sheets, recap and chronicle on one page, in a zip file."),
    "ledger": ("Notation", "Every line, as text that can be run again."),
    "archive": ("Archive", "The record itself, which anyone can verify."),
}
_FACE_DOWN = (
    "This file can hold {whose} face-down cards. Pass it on, or keep it, without reading it."
)

router = APIRouter(prefix="/page")


class Held(Sent):
    receipts: list[str] = Field(max_length=800)


@router.get("/search")
async def page_search(caller: Seated, text: str) -> Response:
    """The latest entries that hold the words, in the form of a page's log."""

    def read(context: SeatContext) -> Response:
        found = deque(enumerate(search(context.view, text), 1), maxlen=_MOST_FOUND)
        entries = [told(context.view, each.logged) for _, each in found]
        return answer({"entries": entries, "count": found[-1][0] if found else 0})

    return await caller.read_long(read)


@router.get("/recap")
async def page_recap(caller: Seated, session: Session = None, full: bool = False) -> Response:
    """A session's recap, as sentences."""
    found = await caller.read_long(lambda context: recap_of(context.view, session, whole=full))
    return answer(recap_page(found).lines)


@router.get("/stats")
async def page_stats(caller: Seated, session: Session = None) -> Response:
    """The statistics as tables of text."""
    data = await caller.read_long(lambda context: stats_data(context.view, session))
    return answer({"tables": stats_tables(data), "dice": data.get("dice")})


@router.get("/downloads")
async def downloads(caller: Seated) -> Response:
    """The formats, and the viewers for whom this seat may download them."""
    viewers = await caller.read(lambda context: _viewers(context.view))
    by_name = {each.name: each for each in FORMATS}
    formats = [_described(by_name[name]) for name in _FORMAT_WORDS]
    return answer({"formats": formats, "viewers": viewers})


def _described(each: Format) -> Json:
    label, about = _FORMAT_WORDS[each.name]
    return {"format": each.name, "label": label, "about": about}


def _viewers(view: View) -> list[Json]:
    if view.viewer != GM:
        return [{"viewer": view.viewer, "label": view.viewer, "warning": None}]
    players = (
        {"viewer": name, "label": name, "warning": _FACE_DOWN.format(whose=f"{name}'s")}
        for name in view.players()
    )
    return [
        {"viewer": PUBLIC, "label": "The whole table", "warning": None},
        {"viewer": GM, "label": "You, with your secrets", "warning": None},
        *players,
        {
            "viewer": ALL,
            "label": "Every secret",
            "warning": _FACE_DOWN.format(whose="any player's"),
        },
    ]


@router.post("/witness", openapi_extra=taking(Held))
async def witness(request: Request, caller: Seated) -> Response:
    """Which of these receipts the history no longer holds, and its present one, at one moment."""
    sent = await body_of(request, Held)
    held = {text: Receipt.read(text) for text in sent.receipts}

    def check(context: SeatContext) -> Response:
        view = context.view
        with view.reading() as latest:
            missing = [
                text
                for text, receipt in held.items()
                if not 1 <= receipt.entry <= latest
                or Receipt.read(view.receipt(receipt.entry)) != receipt
            ]
            return answer({"missing": missing, "receipt": view.receipt(latest)})

    return await caller.read(check)
