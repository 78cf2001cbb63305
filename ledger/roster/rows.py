"""The header and rows of a roster, from a CSV, a TSV or a workbook's sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LimitError, MalformedError
from ledger.roster.cells import narrow
from ledger.text import key_of

NAME_HEADINGS = ("name", "actor", "character", "character name", "actor name")
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 100
_MOST_ROWS = 5 * limits.ACTORS_IN_CAMPAIGN  # past this, they are not even counted


class SheetRow(Value):
    place: str
    cells: list[str]


class Spreadsheet(Value):
    """A spreadsheet's header, and the rows below it."""

    header: SheetRow
    rows: list[SheetRow]


def heading_key(cell: str) -> str:
    """Return the key that headings are compared by."""
    return key_of(narrow(cell).replace("_", " "))


def _tidied(cells: list[str]) -> list[str]:
    return [cell.replace("\ufeff", "").strip() for cell in cells]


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
            if any(tidied := _tidied(cells)):
                yield SheetRow(f"{name}:{start}", tidied)
            start = reader.line_num + 1
    except csv.Error as error:
        message = f"This row cannot be read: {error}. Look for a quote that is never closed."
        raise MalformedError(message).at(f"{name}:{start}") from None


class _Header(Value):
    """A row with a Name cell. Of several, the widest is the header, and those above are titles."""

    columns: int
    rows_above: int

    def rank(self) -> tuple[int, int]:
        return self.columns, -self.rows_above


def _header_among(rows: Iterable[SheetRow]) -> _Header | None:
    found = []
    with suppress(MalformedError):  # if these rows are chosen, the fault is met again
        for above, row in enumerate(islice(rows, _MOST_TITLE_ROWS)):
            if any(heading_key(cell) in NAME_HEADINGS for cell in row.cells):
                found.append(_Header(sum(map(bool, row.cells)), above))
    return max(found, key=_Header.rank, default=None)


def _sheet(all_rows: Iterable[SheetRow], found: _Header) -> Spreadsheet:
    header, *rows = islice(all_rows, found.rows_above, _MOST_ROWS + 1)
    if found.rows_above + len(rows) == _MOST_ROWS:
        raise LimitError(
            f"The limit is {limits.ACTORS_IN_CAMPAIGN:,} Actors in a campaign, and this sheet has "
            f"more than {_MOST_ROWS:,} rows."
        ).at(header.place)
    return Spreadsheet(header, rows)


def sheet_in_text(text: str, name: str) -> Spreadsheet:
    """Read a CSV or TSV, with the delimiter that gives the widest header."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text.removesuffix("\x1a"), flags=re.IGNORECASE)
    headers = {
        delimiter: header
        for delimiter in _DELIMITERS
        if (header := _header_among(_rows(text, name, delimiter)))
    }
    if not headers:
        raise MalformedError(
            "No row has a column called Name. Add a header row, such as Name,Player,STR,AGI, "
            "with commas, semicolons or tabs between the columns."
        ).at(name)
    delimiter = max(headers, key=lambda each: headers[each].rank())
    return _sheet(_rows(text, name, delimiter), headers[delimiter])


def sheet_in_grid(grid: list[list[str]], name: str) -> Spreadsheet | None:
    """Read the cells of a workbook's sheet. Return None if it has no Name column."""
    numbered = enumerate(map(_tidied, grid), 1)
    rows = [SheetRow(f"{name}:{number}", cells) for number, cells in numbered if any(cells)]
    header = _header_among(rows)
    return _sheet(rows, header) if header else None
