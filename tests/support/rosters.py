"""Reading a roster in one call, and making workbooks."""

import io

import openpyxl

from ledger.roster.reader import Roster
from ledger.roster.rows import sheet_in_text


def roster_lines(text, name, form, ignore=()):
    """The lines of a sheet, or the first of its problems."""
    roster = Roster(sheet_in_text(text, name), form, ignore)
    if roster.problems:
        raise roster.problems[0]
    return roster.lines


def xlsx(sheets, adjust=lambda workbook: None):
    """Return the bytes of a workbook, given the rows of each sheet by its name."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    adjust(workbook)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()
