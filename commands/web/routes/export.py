"""Downloading the history as a file."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from commands.web.access import SeatContext, Seated
from commands.web.routes.answers import answer, gives
from commands.web.routes.history import Session
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.core.values import Value
from ledger.errors import RefusedError
from ledger.text import key_of
from projections.exports.file_names import safe_stem
from projections.exports.formats import NAMES, Format, format_for
from projections.progress import no_progress
from projections.view import View

_CHUNK = 256 * 1024
_FACE_DOWN = "This file can hold {} face-down cards. Pass it on, or keep it, without reading it."

router = APIRouter()


class DownloadFormat(Value):
    """A file on offer, always for its `viewer` if it has one. All but the `usual` fold away."""

    format: str
    label: str
    about: str
    usual: bool = False
    viewer: str | None = None


class DownloadViewer(Value):
    viewer: str
    label: str
    warning: str | None = None


class Downloads(Value):
    formats: list[DownloadFormat]
    viewers: list[DownloadViewer]


_CHRONICLE = DownloadFormat(
    "html", "Chronicle", "The whole story as a web page, to read or to print.", usual=True
)
_FOR_A_PLAYER = [
    DownloadFormat(
        "handouts",
        "Your handout",
        "Your sheet, the recap and the story on one page, in a zip file.",
        usual=True,
    )
]
_FOR_THE_GM = [
    DownloadFormat(
        "handouts",
        "Handouts",
        "A page for each player, with their own secrets, in a zip file.",
        usual=True,
        viewer=ALL,
    ),
    DownloadFormat(
        "archive",
        "Backup",
        "Everything, with every secret. The start page can import it.",
        usual=True,
        viewer=ALL,
    ),
]
_OTHER_FORMATS = [
    DownloadFormat("markdown", "Chronicle in Markdown", "The same story, for a wiki or a blog."),
    DownloadFormat("csv", "Spreadsheet", "A row for each result."),
    DownloadFormat(
        "vault", "Obsidian vault", "Linked pages for sessions, Actors and items, in a zip file."
    ),
    DownloadFormat("ledger", "Notation", "Every line, as text that can be run again."),
    DownloadFormat("archive", "Archive", "The record itself, which anyone can verify."),
]


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
async def export(
    caller: Seated,
    format_name: Annotated[str, Query(alias="format", examples=NAMES)],
    session: Session = None,
    viewer: Annotated[str | None, Query(alias="as", description="For the GM only.")] = None,
) -> Response:
    """The history as a file, for this seat. A format that is a folder comes as a zip file."""
    chosen = format_for(format_name, None)

    def write(context: SeatContext) -> Response:
        view = context.view
        if viewer is not None and key_of(viewer) != key_of(view.viewer):
            context.require_gm("download what another viewer sees")
            view = View(context.ledger, view.listing, viewer)
        file = _write_export(view, chosen, session)
        name = quote(_file_name(view, chosen, session), safe="")
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
            "Content-Length": str(file.tell()),
        }
        # Never as HTML, which a browser might show under this server's name.
        return StreamingResponse(_chunks(file), 200, headers, "application/octet-stream")

    return await caller.read_long(write)


def _write_export(view: View, chosen: Format, session: int | None) -> IO[bytes]:
    """Write the whole export before any is sent, so that a failure leaves no short file."""
    try:
        file = TemporaryFile()  # noqa: SIM115
        if not chosen.is_folder:
            file.writelines(chunk.encode() for chunk in chosen.chunks(view, session, no_progress))
            return file
        with ZipFile(file, "w", ZIP_DEFLATED) as folder:
            for path, chunks in chosen.files(view, session, no_progress):
                with folder.open(path, "w", force_zip64=True) as page:
                    page.writelines(chunk.encode() for chunk in chunks)
    except OSError as error:
        raise RefusedError(f"The server cannot write the file: {error.strerror}.") from None
    return file


def _file_name(view: View, chosen: Format, session: int | None) -> str:
    part = "" if session is None else f" session {session}"
    kind = f" {chosen.name}.zip" if chosen.is_folder else chosen.extensions[0]
    return f"{safe_stem(view.listing.title)}{part} ({safe_stem(view.viewer)}){kind}"


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK), b"")


@router.get("/page/downloads", responses=gives(Downloads))
async def downloads(caller: Seated) -> Response:
    """The formats, and the viewers for whom this seat may download them."""

    def read(context: SeatContext) -> Response:
        own = _FOR_THE_GM if context.view.viewer == GM else _FOR_A_PLAYER
        return answer(Downloads([_CHRONICLE, *own, *_OTHER_FORMATS], _viewers(context.view)))

    return await caller.read(read)


def _viewers(view: View) -> list[DownloadViewer]:
    if view.viewer != GM:
        return [DownloadViewer(view.viewer, view.viewer)]
    return [
        DownloadViewer(PUBLIC, "The whole table"),
        DownloadViewer(GM, "You, with your secrets"),
        *(DownloadViewer(name, name, _FACE_DOWN.format(f"{name}'s")) for name in view.players()),
        DownloadViewer(ALL, "Every secret", _FACE_DOWN.format("any player's")),
    ]
