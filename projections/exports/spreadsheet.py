"""CSV: one row for each resolved Action or check."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from ledger.core.events.sessions import SceneSet, SessionEnded
from ledger.text import escape_controls
from projections.progress import Progress
from projections.reports.figures import entries_with
from projections.results import Cell
from projections.seen import Logged
from projections.view import View

_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the machine's old code page
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_FORMULA = r"[=+\-@\u2212].*"
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\W\d]|(?<=\d)e(?=[-+\d])|[ap]m|{_MONTH})++"
# What a spreadsheet would run, or turn into something that is no longer the text.
_NOT_TEXT = re.compile(
    rf"[\s\u200b\ufeff]*+(?:{_FORMULA}|{_NUMBER_OR_DATE}|true|false)", re.IGNORECASE | re.DOTALL
)


def _cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return int(value)  # TRUE is spelled otherwise in other languages, and 1 can be averaged
    if not isinstance(value, str):
        return value
    text = "\n".join(map(escape_controls, value.split("\n")))
    return f"'{text}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def _line(cells: Iterable[Cell]) -> str:
    # Every text is quoted, so that a spreadsheet that also splits at semicolons cannot open one.
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(map(_cell, cells))
    return line.getvalue()


def _address(logged: Logged) -> list[Cell]:
    """In columns of their own, as a spreadsheet would take 2.1.3 for a date."""
    return [*map(int, logged.address.split(".")[1:])] if logged.address else [None, None]


def csv_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    results, has_rounds = view.read_side.results, view.presenter.HAS_ROUNDS
    place = ["campaign", "viewer", "entry", "time", "session", "scene"]
    header = _MARK + ",".join(
        [*place, *(("hand", "round") if has_rounds else ()), *results.COLUMNS]
    )
    topics = [*results.TOPICS, SceneSet.TOPIC, SessionEnded.TOPIC]
    scene, any_row = None, False
    for count, logged in enumerate(entries_with(view, topics, session, progress)):
        entry = logged.entry
        if count == 0:  # it may have been set before the session began
            scene = view.moment(entry.number).table.scene
        for event in entry.events:
            if isinstance(event, SceneSet | SessionEnded):
                scene = event.title if isinstance(event, SceneSet) else None
            elif row := results.row(event):
                if not any_row:
                    yield f"{header}\n"
                any_row = True
                lead = (view.listing.title, view.viewer, entry.number, entry.time, logged.session)
                yield _line([*lead, scene, *(_address(logged) if has_rounds else ()), *row])
    if not any_row:  # every file names its viewer
        yield f"{header},{_line([f'no rows for the viewer {view.viewer}'])}"
