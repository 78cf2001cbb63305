"""A spreadsheet of Actors, turned into lines of the notation."""

from collections.abc import Iterable

from ledger import limits
from ledger.errors import LedgerError, MalformedError
from ledger.notation.files import SourceLine
from ledger.notation.lexer import quote
from ledger.notation.roster_cells import (
    check_computed,
    is_blank,
    item_lines,
    player_in,
    positive_number,
)
from ledger.notation.roster_columns import (
    Cells,
    Column,
    RosterFormat,
    filled_cells,
    name_in,
    read_columns,
)
from ledger.notation.sheet_rows import SheetRow, header_and_rows, heading_key
from ledger.notation.words import to_number
from ledger.text import excerpt, join_words

_SUMMARIES = ("total", "totals", "subtotal", "grand total", "sum", "average")
_TOLD_IN_FULL = 3  # bad cells of one column


class Roster:
    """All that can be read of a sheet. Its lines are fit to record only if it has no problems."""

    def __init__(self, text: str, name: str, form: RosterFormat, ignore: Iterable[str] = ()):
        header, rows = header_and_rows(text, name)
        rows = [row for row in rows if row.cells != header.cells]  # repeated at a page break
        try:
            limits.enforce(len(rows), limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        except LedgerError as error:
            raise error.at(header.place) from None
        self.lines: list[SourceLine] = []
        self._header, self._place = header, header.place
        self._remarks: dict[str, str] = {}  # each to the first place that it is about
        self._bad_cells: dict[int, list[str]] = {}  # the rows' places, by column
        ignored = set(map(heading_key, ignore))
        if form.fit_to:
            form = form.fit_to(filled_cells(header, rows, ignored), self._remark)
        self._form = form
        self._columns, problems = read_columns(header, rows, form, ignored, self._remark)
        self.problems = [problem.at(header.place) for problem in problems]
        shortest = min((len(row.cells) for row in rows), default=0)
        for row in rows:
            self._place = row.place
            if len(row.cells) > max(len(header.cells), shortest):
                self._remark("This row has more cells than the header. Quote a cell with a comma.")
            try:
                self.lines += self._read_row(row)
            except LedgerError as error:
                self.problems.append(error.at(row.place))
        self._sum_up_bad_cells()

    @property
    def headings(self) -> list[str]:
        return [heading for heading in self._header.cells if heading]

    @property
    def remarks(self) -> list[str]:
        return [f"{place}: {remark}" for remark, place in self._remarks.items()]

    def _remark(self, text: str) -> None:
        self._remarks.setdefault(text, self._place)

    def _read_row(self, row: SheetRow) -> list[SourceLine]:
        cells, headings, filled = Cells({}, {}), self._header.cells, 0
        for at, cell in enumerate(row.cells):
            if cell and (at >= len(headings) or not headings[at]):
                cause = f"Column {at + 1} holds {excerpt(cell)} with no heading."
                self._bad_cell(at, MalformedError(f"{cause} Add one, or clear it."))
            elif (column := self._columns.get(at)) and not is_blank(cell):
                filled += 1
                try:
                    self._check_cell(column, cell)
                except LedgerError as error:
                    self._bad_cell(at, error)
                    if column.name == "name":
                        return []
                else:
                    (cells.known if column.is_known else cells.other)[column.name] = cell
        if "name" not in cells.known:
            raise MalformedError("This row has no name. Give it one, or clear the row.")
        name = name_in(cells.known["name"])
        has_only_a_name = filled == 1 and len(self._columns) > 1
        if has_only_a_name or heading_key(name).rstrip(":") in _SUMMARIES:
            raise MalformedError(
                f"The row {excerpt(name)} looks like a total or a remark, not an Actor. Clear it; "
                "if it is one, add it with `actor`."
            )
        return self._lines_for(cells, quote(name))

    def _check_cell(self, column: Column, cell: str) -> None:
        """Each is read alone first, so that one bad cell does not hide the next."""
        check_computed(cell, column.heading)
        if not column.is_known:
            self._form.read(Cells({}, {name_in(column.name): cell}), "")
        elif column.name == "count":
            positive_number(cell, "Count")
        else:
            self._form.read(Cells({column.name: cell}, {}), "")

    def _lines_for(self, cells: Cells, who: str) -> list[SourceLine]:
        row = self._form.read(cells, who)
        words = list(row.words)
        if player := player_in(cells.known.get("player", "gm"), self._remark):
            words.insert(0, f"player {quote(player)}")
        words[:0] = row.kind
        if (count := to_number(positive_number(cells.known.get("count", "1"), "Count"))) > 1:
            words.insert(0, f"x{count}")
        items = item_lines(who, cells.known.get("items", ""), self._remark)
        # The row may add to a series (E8), whose older members must get none of its items.
        further = (SourceLine(line, self._place, count) for line in (*items, *row.further_lines))
        return [SourceLine(" ".join([row.verb, who, *words]), self._place), *further]

    def _bad_cell(self, column: int, error: LedgerError) -> None:
        places = self._bad_cells.setdefault(column, [])
        places.append(self._place)
        if len(places) <= _TOLD_IN_FULL:
            self.problems.append(error.at(self._place))

    def _sum_up_bad_cells(self) -> None:
        for at, places in self._bad_cells.items():
            if rest := places[_TOLD_IN_FULL:]:
                rows = "rows " if len(rest) > 1 else "row "
                rows += join_words(place.rpartition(":")[2] for place in rest)
                column = self._columns.get(at)
                cause = f"Column {excerpt(column.heading) if column else at + 1} has more such"
                way_out = f", or pass --ignore {quote(column.heading[:80])}" if column else ""
                problem = MalformedError(f"{cause} cells, in {rows}. Correct them{way_out}.")
                self.problems.append(problem.at(rest[0]))
