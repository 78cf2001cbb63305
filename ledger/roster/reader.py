"""A spreadsheet of Actors, turned into lines of the notation."""

from collections.abc import Iterable

from ledger import limits
from ledger.errors import LedgerError, MalformedError
from ledger.notation.files import SourceLine
from ledger.notation.lexer import quote
from ledger.notation.words import to_number
from ledger.roster.cells import check_as_typed, is_blank, item_lines, player_in, positive_number
from ledger.roster.columns import Cells, Column, Columns, RosterFormat, name_in, or_ignore
from ledger.roster.rows import SheetRow, Spreadsheet, heading_key
from ledger.text import counted, excerpt

_SUMMARIES = ("total", "totals", "subtotal", "grand total", "sum", "average")
_TOLD_IN_FULL = 3  # bad cells of one column


class Roster:
    """A sheet's lines, remarks and problems. The lines may be recorded only if it has none."""

    def __init__(self, sheet: Spreadsheet, form: RosterFormat, ignore: Iterable[str] = ()):
        header = sheet.header
        # A header may be repeated at each page break.
        rows = [row for row in sheet.rows if row.cells != header.cells]
        if not rows:
            raise MalformedError("There is a header, but no Actor under it.").at(header.place)
        try:
            limits.enforce(len(rows), limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        except LedgerError as error:
            raise error.at(header.place) from None
        self.lines: list[SourceLine] = []
        self._place = header.place
        self._remarks: dict[str, str] = {}  # each to the first place that it is about
        self._bad_cells: dict[int, list[str]] = {}  # the rows' places, by column
        columns = Columns(Spreadsheet(header, rows), form, ignore, self._remark)
        self.headings = list(columns.headings.values())
        self._form, self._columns = columns.form, columns.readable
        self.problems = [problem.at(header.place) for problem in columns.problems]
        shortest = min(len(row.cells) for row in rows)
        usual_width = max(len(header.cells), shortest, max(columns.headings) + 1)
        for row in rows:
            self._place = row.place
            try:
                if len(row.cells) > usual_width:
                    raise MalformedError(
                        "This row has more cells than the header, so they may have shifted. Put "
                        "a cell with a comma in quotes, or remove the comma that ends the row."
                    )
                self.lines += self._read_row(row)
            except LedgerError as error:
                self.problems.append(error.at(row.place))
        self._sum_up_bad_cells()

    @property
    def remarks(self) -> list[str]:
        return [f"{place}: {remark}" for remark, place in self._remarks.items()]

    def _remark(self, text: str) -> None:
        self._remarks.setdefault(text, self._place)

    def _read_row(self, row: SheetRow) -> list[SourceLine]:
        cells, filled = Cells({}, {}), 0
        for at, cell in enumerate(row.cells):
            if (column := self._columns.get(at)) and not is_blank(cell):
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
        """Read one cell alone, so that one bad cell does not hide the next."""
        check_as_typed(cell, column.heading)
        if not column.is_known:
            self._form.read(Cells({}, {name_in(column.name): cell}), "")
        elif column.name == "count":
            positive_number(cell, "Count")
        elif column.name == "player":
            player_in(cell, self._remark)
        elif column.name == "items":
            item_lines("", cell)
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
        items = item_lines(who, cells.known.get("items", ""))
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
                heading = self._columns[at].heading
                problem = MalformedError(
                    f"The column {excerpt(heading)} has {counted(len(rest), 'more such cell')}, "
                    "from this row on.",
                    or_ignore("Correct them", heading),
                )
                self.problems.append(problem.at(rest[0]))
