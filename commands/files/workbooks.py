"""Reading a workbook's cells as text, with python-calamine.

Calamine builds a sheet's whole grid before it tells its size. One far-away cell or a repeated row
can cost gigabytes, and it aborts if they are not to be had. So it runs in a process of its own,
which is stopped if it takes too much.
"""

import io
import multiprocessing
import os
import re
import signal
from contextlib import suppress
from typing import Protocol
from zipfile import ZipFile

import psutil
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from ledger import limits
from ledger.errors import LedgerError, LimitError, MalformedError
from ledger.text import excerpt, join_words, key_of

Grid = list[list[str]]

_MOST_CELLS = 2_000_000
_MOST_MEMORY = 512 * limits.MIB
_MOST_PROCESSOR_SECONDS = 10
_LOOK_EVERY_SECONDS = 0.01
_SHRINK_IT = "Delete any cells far from the roster, or save its sheet as CSV UTF-8."
_TOO_LARGE = f"This workbook spreads over too many cells. {_SHRINK_IT}"
_UNREADABLE = (
    "This cannot be read as a workbook: it has a password, is damaged, spreads over too many "
    "cells, or is another kind of file. Save the roster alone as .xlsx or .ods with no password, "
    "or as CSV UTF-8."
)
# A formula with no stored result, in .xlsx and in .ods. Calamine gives it as an empty cell.
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
    rb"|<table:table-cell (?![^<>]*office:[a-z-]*value=)(?=[^<>]*table:formula=)[^<>]*/>"
)


class _Sender(Protocol):
    def send(self, answer: dict[str, Grid] | LedgerError, /) -> None: ...


def read_grids(data: bytes, name: str, wanted: str | None) -> dict[str, Grid]:
    """Return the cells of the wanted sheet, or of each visible one, by the sheet's name."""
    spawning = multiprocessing.get_context("spawn")  # a fork would share our connections
    receiver, sender = spawning.Pipe(duplex=False)
    process = spawning.Process(target=_send_grids, args=(sender, data, wanted), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            while not receiver.poll(_LOOK_EVERY_SECONDS):
                _check_use(process.pid, name)
            answer: dict[str, Grid] | LedgerError = receiver.recv()
        except (EOFError, OSError):  # it crashed
            answer = MalformedError(_UNREADABLE)
        finally:
            process.kill()
            process.join()
    if isinstance(answer, LedgerError):
        raise answer.at(name)
    return answer


def _check_use(pid: int | None, name: str) -> None:
    with suppress(psutil.NoSuchProcess):
        reader = psutil.Process(pid)
        if reader.memory_info().rss > _MOST_MEMORY:
            raise LimitError(_TOO_LARGE).at(name)
        if reader.cpu_times().user > _MOST_PROCESSOR_SECONDS:
            raise MalformedError(_UNREADABLE).at(name)


def _send_grids(sender: _Sender, data: bytes, wanted: str | None) -> None:
    """Answer from the reading process. If it ends with no answer, the file is unreadable."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it through its parent
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # where a traceback or a Rust panic is printed
    try:
        if data.startswith(b"PK"):
            _check_parts(ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sender.send({title: _grid(workbook, title) for title in _titles(workbook, wanted)})
    except LedgerError as error:
        sender.send(error)


def _check_parts(parts: ZipFile) -> None:
    if sum(part.file_size for part in parts.infolist()) > limits.TEXT_FILE_MIB * limits.MIB:
        raise LimitError(
            f"The limit is {limits.TEXT_FILE_MIB} MiB in a file, and this workbook unpacks to "
            "more. Save the roster's sheet alone, or as CSV UTF-8."
        )
    if any(_UNCALCULATED.search(parts.read(part)) for part in parts.infolist()):
        raise MalformedError(
            "This workbook has formulas that were never calculated. Open it in a spreadsheet "
            "program, and save it again."
        )


def _titles(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    titles = [each.name for each in sheets]
    if wanted in titles:
        return [wanted]
    if alike := [title for title in titles if key_of(title) == key_of(wanted)]:
        return alike
    raise MalformedError(
        f"No sheet is called {excerpt(wanted)}. Choose {join_words(map(excerpt, titles), 'or')}."
    )


def _grid(workbook: CalamineWorkbook, title: str) -> Grid:
    sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
    rows, columns = (last + 1 for last in sheet.end or (0, 0))
    if rows * columns > _MOST_CELLS:
        raise LimitError(
            f"The limit is {_MOST_CELLS:,} cells, and the sheet {excerpt(title)} spreads over "
            f"{rows:,} rows and {columns:,} columns. {_SHRINK_IT}"
        )
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return [list(map(_text, row)) for row in cells]


def _text(cell: object) -> str:
    """Return a cell as a CSV would hold it. A spreadsheet shows 15 digits of a number."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
