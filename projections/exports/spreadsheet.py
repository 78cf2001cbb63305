"""CSV: one row for each resolved Action or check, as it stands after any amendment."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from ledger.core.events.sessions import SceneSet, SessionEnded
from ledger.text import escape_controls
from projections.disputes.amended import standing_events
from projections.progress import Progress
from projections.queries.results import Cell
from projections.queries.stats import entries_with
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the machine's old code page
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
    """Return a value that a spreadsheet will neither run nor convert."""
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


def _address(logged: LogEntry) -> list[Cell]:
    """Return the Hand and the Round apart, as a spreadsheet would take 2.1.3 for a date."""
    return [*map(int, logged.address.split(".")[1:])] if logged.address else [None, None]


def _has_further_columns(view: View) -> bool:
    """Return whether any row of the campaign needs them, so that all its sessions' files agree."""
    results = view.read_side.results
    found = view.log(LogFilter(types=results.FURTHER_TOPICS)) if results.FURTHER_TOPICS else ()
    return any(results.row(event) for logged in found for event in logged.entry.events)


def csv_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Yield the header and the rows."""
    results, further = view.read_side.results, _has_further_columns(view)
    place = ["campaign", "viewer", "entry", "time", "session", "scene"]
    columns = [*place, *results.ADDRESS_COLUMNS, *results.COLUMNS]
    header = _BYTE_ORDER_MARK + ",".join([*columns, *(results.FURTHER_COLUMNS if further else ())])
    topics = [*results.TOPICS, SceneSet.TOPIC, SessionEnded.TOPIC]
    scene, any_row = None, False
    for count, logged in enumerate(entries_with(view, topics, session, progress)):
        entry = logged.entry
        if count == 0:  # it may have been set before the session began
            scene = view.table_view(entry.number).table.scene
        for event in standing_events(view, logged):
            if isinstance(event, SceneSet | SessionEnded):
                scene = event.title if isinstance(event, SceneSet) else None
            elif row := results.row(event):
                if not any_row:
                    yield f"{header}\n"
                any_row = True
                lead = (view.listing.title, view.viewer, entry.number, entry.time, logged.session)
                address = _address(logged)
                cells = [*lead, scene, *(address if results.ADDRESS_COLUMNS else ()), *row]
                yield _line([*cells, *(results.further_cells(event, address) if further else ())])
    if not any_row:  # every file names its viewer
        yield f"{header},{_line([f'no rows for the viewer {view.viewer}'])}"
