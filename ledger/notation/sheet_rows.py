"""The rows of a CSV or TSV, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LimitError, MalformedError
from ledger.notation.roster_cells import narrow
from ledger.text import key_of

NAME_HEADINGS = ("name", "actor", "character", "character name", "actor name")
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 100
_MOST_ROWS = 5 * limits.ACTORS_IN_CAMPAIGN  # past this, they are not even counted


class SheetRow(Value):
    place: str
    cells: list[str]


def heading_key(cell: str) -> str:
    return key_of(narrow(cell).replace("_", " "))


def _rows(text: str, name: str, delimiter: str) -> Iterator[SheetRow]:
    ran_out = False

    def lines() -> Iterator[str]:
        nonlocal ran_out
        yield from io.StringIO(text, newline="")
        ran_out = True

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # csv would take all the rows below as one cell. Its strict mode refuses too much else.
            if ran_out:
                raise csv.Error("it runs on to the end of the file")
            if any(tidied := [cell.replace("\ufeff", "").strip() for cell in cells]):
                yield SheetRow(f"{name}:{start}", tidied)
            start = reader.line_num + 1
    except csv.Error as error:
        message = f"This row cannot be read: {error}. Look for a quote that is never closed."
        raise MalformedError(message).at(f"{name}:{start}") from None


class _Header(Value):
    """A row with a Name cell, as one delimiter reads the sheet."""

    delimiter: str
    columns: int
    rows_above: int


def _headers_in(text: str, name: str, delimiter: str) -> Iterator[_Header]:
    with suppress(MalformedError):  # if this delimiter is chosen, the fault is met again
        for above, row in enumerate(islice(_rows(text, name, delimiter), _MOST_TITLE_ROWS)):
            if any(heading_key(cell) in NAME_HEADINGS for cell in row.cells):
                yield _Header(delimiter, sum(map(bool, row.cells)), above)


def header_and_rows(text: str, name: str) -> tuple[SheetRow, list[SheetRow]]:
    """The header is the row with a Name cell. Rows above it are titles."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text.removesuffix("\x1a"), flags=re.IGNORECASE)
    headers = [each for delimiter in _DELIMITERS for each in _headers_in(text, name, delimiter)]
    if not headers:
        raise MalformedError(
            "No row has a column called Name. Add a header row, such as Name,Player,STR,AGI, "
            "with commas, semicolons or tabs between the columns."
        ).at(name)
    best = max(headers, key=lambda each: (each.columns, -each.rows_above))
    header, *rows = islice(_rows(text, name, best.delimiter), best.rows_above, _MOST_ROWS + 1)
    if best.rows_above + len(rows) == _MOST_ROWS:
        raise LimitError(
            f"The limit is {limits.ACTORS_IN_CAMPAIGN:,} Actors in a campaign, and this sheet has "
            f"more than {_MOST_ROWS:,} rows."
        ).at(header.place)
    if not rows:
        raise MalformedError("There is a header, but no Actor under it.").at(header.place)
    return header, rows
