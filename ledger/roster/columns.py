"""Working out what each column of a roster holds, from its heading and its cells."""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_uppercase

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError, TypingHint
from ledger.notation.lexer import quote
from ledger.roster.cells import Remark, is_blank, is_number
from ledger.roster.rows import NAME_HEADINGS, SheetRow, Spreadsheet, heading_key
from ledger.text import excerpt, join_first, join_words, nearest, tidy

_QUANTITY_HEADINGS = ("qty", "quantity")
SHARED_COLUMNS = {
    **dict.fromkeys(NAME_HEADINGS, "name"),
    **dict.fromkeys(("player", "owner", "player name", "played by"), "player"),
    **dict.fromkeys(("count", "copies", "x", *_QUANTITY_HEADINGS), "count"),
    **dict.fromkeys(("items", "item", "gear", "equipment", "inventory"), "items"),
}
_MOST_NAMED = 20  # unknown columns in one refusal


class Cells(Value):
    """One row's cells that are not empty."""

    known: dict[str, str]  # by the game's name for the column
    other: dict[str, str]  # by the sheet's own heading


class RowReading(Value):
    """A game's part of a row's lines. The name, count, player and items are alike in every game."""

    words: list[str]  # they end the line that adds the Actor
    further_lines: list[str]
    verb: str = "actor"
    kind: tuple[str, ...] = ()  # words that must come straight after the name and the count


Filled = Mapping[str, list[str]]  # each heading in lower case, to its cells that are not empty


class RosterFormat(Value):
    """The columns of a game's rosters, and how to read a row of them."""

    columns: Mapping[str, str]  # a heading in lower case, to the game's name for that column
    read: Callable[[Cells, str], RowReading]  # given the quoted name
    open_ended: bool = False  # any other heading names a column of numbers
    # The format for one sheet, where what a heading means depends on the cells below it.
    fit_to: "Callable[[Filled, Remark], RosterFormat] | None" = None
    doubts: tuple[MalformedError, ...] = ()  # one for each thing that `fit_to` could not decide


class Column(Value):
    heading: str
    name: str
    is_known: bool


def name_in(cell: str) -> str:
    """Return the cell as a name. Its length is checked here, as many lines will copy it."""
    limits.enforce(len(name := tidy(cell)), limits.NAME_CHARACTERS, "characters in a name")
    return name


def _headings(sheet: Spreadsheet) -> dict[int, str]:
    """Return the headings by place. A column with cells and no heading is called by its letter."""
    header, rows = sheet.header, sheet.rows
    places = {at for row in (header, *rows) for at, cell in enumerate(row.cells) if cell}
    return {at: _typed_heading(header, at) or _column_name(at) for at in sorted(places)}


def _typed_heading(header: SheetRow, at: int) -> str:
    return header.cells[at] if at < len(header.cells) else ""


def _column_name(at: int) -> str:
    letters = ""
    while at >= 0:
        at, letters = at // 26 - 1, ascii_uppercase[at % 26] + letters
    return f"Column {letters}"


class Columns:
    """The columns of a sheet that can be read, and what is wrong with the others."""

    def __init__(
        self, sheet: Spreadsheet, form: RosterFormat, ignore: Iterable[str], remark: Remark
    ) -> None:
        ignored = set(map(heading_key, ignore))
        self.headings = _headings(sheet)
        keys = {at: heading_key(heading) for at, heading in self.headings.items()}
        self._keys = {at: key for at, key in keys.items() if key not in ignored}
        self._cells: dict[int, list[str]] = {at: [] for at in self._keys}
        self._first_places: dict[int, str] = {}
        for row in sheet.rows:  # in one pass, as a sheet may be wide as well as long
            for at, cell in enumerate(row.cells):
                if at in self._cells and not is_blank(cell):
                    self._cells[at].append(cell)
                    self._first_places.setdefault(at, row.place)
        self.readable: dict[int, Column] = {}
        self.problems: list[LedgerError] = []
        self._drop_those_without_headings(sheet.header)
        filled = {key: self._cells[at] for at, key in self._keys.items() if self._cells[at]}
        self.form = form.fit_to(filled, remark) if form.fit_to else form
        self._name_each()
        self.problems += self.form.doubts

    def _drop_those_without_headings(self, header: SheetRow) -> None:
        places = [at for at in self._keys if not _typed_heading(header, at)]
        for at in places:
            del self._keys[at]
            if cells := self._cells[at]:
                heading = self.headings[at]
                cause = f"{heading} holds {excerpt(cells[0])} with no heading."
                way_out = or_ignore("Add one, quote a cell with a comma", heading)
                problem = MalformedError(cause, way_out)
                self.problems.append(problem.at(self._first_places[at]))

    def _name_each(self) -> None:
        known = {**SHARED_COLUMNS, **self.form.columns}
        unknown: list[str] = []
        taken: set[str] = set()
        for at, key in self._keys.items():
            heading, name = self.headings[at], known.get(key)
            if name is None and not (self.form.open_ended and is_numeric(self._cells[at])):
                unknown.append(heading)
            elif (name or key) in taken:
                cause = f"The column {excerpt(heading)} repeats another. Remove one of them."
                self.problems.append(MalformedError(cause))
            elif key in _QUANTITY_HEADINGS and known.get(self._keys.get(at - 1, "")) == "items":
                self.problems.append(_doubtful_quantity(heading))
            else:
                taken.add(name or key)
                self.readable[at] = Column(heading, name or heading, name is not None)
        if unknown:
            self.problems.insert(0, _unknown(unknown, known))


def is_numeric(cells: list[str]) -> bool:
    """Return whether at least half of a column's cells are numbers. Its others are then slips."""
    return 2 * sum(map(is_number, cells)) >= len(cells)


def _doubtful_quantity(heading: str) -> MalformedError:
    return MalformedError(
        f"The column {excerpt(heading)} could count the Actors, or the items before it. Head it "
        "Count for Actors. An item's quantity goes in its own cell: arrows x20"
    )


def or_ignore(advice: str, *headings: str) -> TypingHint:
    """Return the advice, with ignoring these columns as the other way out."""
    flags = " ".join(f"--ignore {quote(heading[:80])}" for heading in headings)
    columns = join_words(map(excerpt, headings))
    return TypingHint(f"{advice}, or pass {flags}.", on_page=f"{advice}, or ignore {columns}.")


def _unknown(all_headings: list[str], known: Mapping[str, str]) -> MalformedError:
    headings = all_headings[:_MOST_NAMED]
    close = {heading: join_words(nearest(heading, known), "or") for heading in headings}
    if len(headings) == 1:
        hint = "".join(f" Did you mean {names}?" for names in close.values() if names)
        return MalformedError(
            f"The column {excerpt(headings[0])} is unknown.{hint}",
            or_ignore("Rename it", *headings),
        )
    hint = "".join(
        f" Did you mean {names} for {excerpt(h)}?" for h, names in close.items() if names
    )
    return MalformedError(
        f"The columns {join_first([*map(excerpt, all_headings)], _MOST_NAMED)} are unknown.{hint}",
        or_ignore("Rename them", *headings),
    )
