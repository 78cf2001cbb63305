"""Finding the roster in a file, which is a workbook or a CSV."""

from commands.files.workbooks import read_grids
from ledger.errors import AmbiguousError, MalformedError, TypingHint
from ledger.notation.files import decode
from ledger.notation.lexer import quote
from ledger.roster.rows import Spreadsheet, sheet_in_grid, sheet_in_text
from ledger.text import excerpt, join_words

# How a ZIP file begins, and an Office file that is old or has a password.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SeveralSheetsError(AmbiguousError):
    def __init__(self, sheets: list[str]) -> None:
        super().__init__(
            f"The sheets {join_words(map(excerpt, sheets))} each have a Name column. Choose one.",
            TypingHint(f"For the first, pass --sheet {quote(sheets[0])}."),
        )
        self.sheets = sheets


def read_sheet(data: bytes, name: str, encoding: str | None, wanted: str | None) -> Spreadsheet:
    """Return the sheet that is wanted, or else the only visible one with a Name column."""
    if not data.startswith(_WORKBOOK_SIGNATURES):
        if wanted is not None:
            raise MalformedError("This is no workbook, so it has no sheets to choose.").at(name)
        text = decode(data, name, encoding, "Give the workbook itself, save it as CSV UTF-8")
        return sheet_in_text(text, name)

    grids = read_grids(data, name, wanted)
    sheets = {title: found for title in grids if (found := sheet_in_grid(grids[title], name))}
    if len(sheets) > 1:
        raise SeveralSheetsError(list(sheets)).at(name)
    if not sheets:
        searched = join_words(map(excerpt, grids), "or") or "a visible sheet"
        raise MalformedError(
            f"No row of {searched} has a column called Name. Add a header row, such as Name, "
            "Player, STR and AGI."
        ).at(name)
    return sheets.popitem()[1]
