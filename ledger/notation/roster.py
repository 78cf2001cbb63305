"""A spreadsheet of Actors, turned into lines of the notation."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError
from ledger.notation.files import SourceLine
from ledger.notation.lexer import is_bare, quote
from ledger.notation.sheet_rows import NAME_HEADINGS, SheetRow, header_and_rows, heading_key
from ledger.text import excerpt, join_words, nearest, tidy

_SHARED_COLUMNS = {
    **dict.fromkeys(NAME_HEADINGS, "name"),
    **dict.fromkeys(("player", "owner"), "player"),
    **dict.fromkeys(("count", "copies", "x"), "count"),
    **dict.fromkeys(("items", "item", "gear"), "items"),
}
_SUMMARIES = ("total", "totals", "subtotal", "grand total", "sum", "average")
# Not 1.000 or 1,000, which mean 1 in some countries and 1000 in others.
_WHOLE = re.compile(r"'?([+\-\u2212\u2013]?) ?([0-9]+)(?:[.,](?!000$)0+)?")
_TRAIT = re.compile(r"[+\-\u2212][0-9]+")


class Cells(Value):
    """One row's cells that are not empty."""

    known: dict[str, str]  # by the game's name for the column
    other: dict[str, str]  # by the sheet's own heading


class RosterFormat(Value):
    columns: Mapping[str, str]  # a heading in lower case, to the game's name for that column
    # The words that follow the name in `actor`, and any further lines, given the quoted name.
    read: Callable[[Cells, str], tuple[list[str], list[str]]]
    open_ended: bool = False  # any other heading names a column of numbers


def is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(cell))


def whole_number(cell: str, column: str) -> str:
    if not (found := _WHOLE.fullmatch(cell)):
        raise MalformedError(
            f"The column {column} holds {excerpt(cell)}, which is not a whole number. Correct "
            "the cell, or leave it empty."
        )
    return ("-" if found[1] not in ("", "+") else "") + found[2]


def listed(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[;,|\r\n]", cell) if part.strip()]


def _item_line(who: str, item: str) -> str:
    """`grappling hook climb +2`: the name runs up to the first trait."""
    words = item.split()
    at = len(words)
    while at > 1:
        if words[at - 1].lower() == "secret":
            at -= 1
        elif at > 2 and (_TRAIT.fullmatch(words[at - 1]) or words[at - 2].lower() == "armor"):
            at -= 2
        else:
            break
    traits = (word if is_bare(word) else quote(word) for word in words[at:])
    return " ".join(["item", who, quote(" ".join(words[:at])), *traits])


def _name_in(cell: str) -> str:
    """Checked here as well as in the notation, because it is copied into many lines."""
    limits.enforce(len(name := tidy(cell)), limits.NAME_CHARACTERS, "characters in a name")
    return name


def _columns(
    header: SheetRow, rows: list[SheetRow], form: RosterFormat, ignored: set[str]
) -> dict[int, tuple[bool, str]]:
    """For each column to read: whether it is a known one, and its name."""
    known = {**_SHARED_COLUMNS, **form.columns}
    columns: dict[int, tuple[bool, str]] = {}
    taken: set[str] = set()
    # One pass over the cells, as a sheet may be wide as well as long.
    numeric = {at for row in rows for at, cell in enumerate(row.cells) if is_number(cell)}
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    for place, cell in enumerate(header.cells):
        if not cell or (key := heading_key(cell)) in ignored:
            continue
        if key not in known and not (form.open_ended and (place in numeric or place not in filled)):
            close = nearest(cell, known)
            hint = f"Did you mean {join_words(close, 'or')}? Rename" if close else "Rename"
            raise MalformedError(
                f"The column {excerpt(cell)} is unknown. {hint} it, or pass "
                f"--ignore {quote(cell[:80])}."
            )
        if (name := known.get(key, key)) in taken:
            raise MalformedError(f"The column {excerpt(cell)} repeats another. Remove one of them.")
        taken.add(name)
        columns[place] = (key in known, known.get(key) or _name_in(cell))
    return columns


def _lines(
    row: SheetRow, header: SheetRow, columns: dict[int, tuple[bool, str]], form: RosterFormat
) -> Iterator[str]:
    cells = Cells({}, {})
    for place, cell in enumerate(row.cells):
        if cell and (place >= len(header.cells) or not header.cells[place]):
            raise MalformedError(
                f"Column {place + 1} holds {excerpt(cell)} with no heading. Add one, or clear it."
            )
        if cell and place in columns and cell not in ("-", "\u2013", "\u2014"):
            is_known, name = columns[place]
            (cells.known if is_known else cells.other)[name] = cell
    if "name" not in cells.known:
        raise MalformedError("This row has no name. Give it one, or clear the row.")
    name = _name_in(cells.known["name"])
    bare = len(cells.known) + len(cells.other) == 1 < len(columns)
    if bare or heading_key(name).rstrip(":") in _SUMMARIES:
        raise MalformedError(
            f"The row {excerpt(name)} looks like a total or a remark, not an Actor. Clear it; "
            "if it is one, add it with `actor`."
        )
    who = quote(name)
    words, more = form.read(cells, who)
    if (player := cells.known.get("player", "gm")).lower() != "gm":
        words.insert(0, f"player {quote(player)}")
    if (count := whole_number(cells.known.get("count", "1"), "Count")).lstrip("0") != "1":
        words.insert(0, f"x{count}")
    yield " ".join(["actor", who, *words])
    yield from (_item_line(who, item) for item in listed(cells.known.get("items", "")))
    yield from more


def roster_lines(
    text: str, name: str, form: RosterFormat, ignore: Iterable[str] = ()
) -> list[SourceLine]:
    header, rows = header_and_rows(text, name)
    rows = [row for row in rows if row.cells != header.cells]  # repeated at a page break
    lines: list[SourceLine] = []
    place = header.place
    try:
        limits.enforce(len(rows), limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        columns = _columns(header, rows, form, set(map(heading_key, ignore)))
        for row in rows:
            place = row.place
            lines += [SourceLine(line, place) for line in _lines(row, header, columns, form)]
    except LedgerError as error:
        raise error.at(place) from None
    return lines
