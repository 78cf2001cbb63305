"""Rosters in workbooks read as their CSV does, and a bad workbook is refused with its cause."""

import io
from datetime import date, time
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from commands.files import workbooks
from commands.files.roster_files import read_sheet
from ledger.errors import LimitError, MalformedError
from ledger.games import game_of
from ledger.roster.reader import Roster
from tests.support.rosters import xlsx

pytestmark = pytest.mark.long

PARTY = [["Name", "STR"], ["Mira", 3]]
FOES = [["Name", "STR"], ["Ogre", 9]]


def zipped(parts):
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as file:
        for name, contents in parts.items():
            file.writestr(name, contents)
    return saved.getvalue()


def ods(*rows, end="</table:table></office:spreadsheet>"):
    start = '<office:spreadsheet><table:table table:name="Party">'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    content = start + "".join(rows) + end
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def cell(text="", times=1, attributes=""):
    attributes += ' office:value-type="string"' if text and not attributes else ""
    start = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}'
    return f"{start}><text:p>{text}</text:p></table:table-cell>" if text else f"{start}/>"


def read(data, system="no-dice", sheet=None):
    return Roster(read_sheet(data, "f", None, sheet), game_of(system).roster)


def test_a_workbook_reads_as_its_csv_does():
    def adjust(workbook):
        workbook["Party"].merge_cells("A1:E1")
        workbook["Old"].sheet_state = "hidden"

    rows = [
        ["Our party"],
        [],
        [None, "Name", "STR", "Environment", "Items"],
        [None, " Zoë ", 3.0, False, "rope\narrows x20"],
        [None, 47, 0.1 * 3 * 10, True],
    ]
    workbook = read(xlsx({"Notes": [["Buy dice"]], "Party": rows, "Old": FOES}, adjust))
    text = 'Name,STR,Environment,Items\nZoë,3,FALSE,"rope\narrows x20"\n47,3,TRUE,'
    assert workbook.problems == []
    assert [line.text for line in workbook.lines] == [
        line.text for line in read(text.encode()).lines
    ]
    assert [line.place for line in workbook.lines] == ["f:4", "f:4", "f:4", "f:5"]


def test_signs_that_only_a_number_format_shows_change_nothing():
    def show_signs(workbook):
        for each in workbook["Party"][2][1:]:
            each.number_format = "+0;-0;+0"

    rows = [["Name", "Shape", "Agility", "Mind", "Soul"], ["Max", 1, 2, 2, 3]]
    text = b"Name,Shape,Agility,Mind,Soul\nMax,+1,+2,+2,+3"
    assert read(xlsx({"Party": rows}, show_signs), "2d6").lines == read(text, "2d6").lines


def test_an_ods_gives_the_results_of_formulas_and_drops_its_empty_margins():
    formula = 'table:formula="of:=1+2" office:value-type="float" office:value="3"'
    data = ods(
        row(cell("Name"), cell("STR"), cell("AGI"), cell(times=16_381)),
        row(cell("Mira"), cell("+3", 2, formula), cell(times=16_381)),
        row(cell(times=16_384), times=1_048_574),
    )
    assert [line.text for line in read(data).lines] == ['actor "Mira" STR 3 AGI 3']


def test_a_cell_that_became_a_date_or_an_error_is_refused():
    rows = [["Name", "STR"], [date(2026, 3, 1), 3], ["Bo", time(3, 10)], ["Cy", "#DIV/0!"]]
    problems = read(xlsx({"Party": rows})).problems
    assert [problem.place for problem in problems] == ["f:2", "f:3", "f:4"]
    for problem, cause in zip(problems, ["date", "date", "formula"], strict=True):
        assert cause in problem.message


def test_with_several_rosters_the_sheet_is_asked_for(cli, tmp_path):
    (path := tmp_path / "all.xlsx").write_bytes(xlsx({"Party": PARTY, "Old foes": FOES}))
    cli("new Party")
    refusal = " ".join(cli("roster", path, status=1).err.split())
    assert all(part in refusal for part in ('"Party"', '"Old foes"', "--sheet"))
    assert '"Old foes"' in " ".join(cli("roster --sheet Foes", path, status=2).err.split())
    added = cli("roster - --sheet 'old foes' --json", stdin=path.read_bytes()).json
    assert [entry["line"] for entry in added["entries"]] == ["actor Ogre STR 9"]


def far_cell(address):
    return xlsx({"Party": PARTY}, lambda workbook: workbook["Party"].__setitem__(address, "x"))


BAD = {
    "unpacks": (lambda: zipped({"content.xml": b" " * (64 * 2**20 + 1)}), LimitError, "64 MiB"),
    "far cell": (lambda: far_cell("ALL2001"), LimitError, "2,001 rows and 1,000 columns"),
    "farther": (lambda: far_cell("XFD5000"), LimitError, "far from the roster"),
    "farthest": (lambda: far_cell("XFD1048576"), MalformedError, "too many cells"),
    "repeated": (lambda: ods(row(cell("a", 1_000), times=20_000)), LimitError, "cells"),
    "all repeated": (lambda: ods(row(cell("a", 16_384), times=2**20)), MalformedError, "cells"),
    "long texts": (lambda: ods(row(cell("a" * 10**5, 1_000), times=100)), LimitError, "cells"),
    "cut short": (lambda: xlsx({"Party": PARTY})[:-200], MalformedError, "damaged"),
    "document": (lambda: zipped({"word/document.xml": "<a/>"}), MalformedError, "another kind"),
    "password": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), MalformedError, "pass"),
    "no name": (lambda: xlsx({"Notes": [["Buy dice"]]}), MalformedError, '"Notes" .* Name'),
    "formula": (lambda: xlsx({"P": [*PARTY, ["Bo", "=1+2"]]}), MalformedError, "calculated"),
    "ods formula": (
        lambda: ods(row(cell("Name"), cell(attributes='table:formula="of:=1+2"'))),
        MalformedError,
        "calculated",
    ),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_workbook_is_refused_with_its_cause(kind, capfd):
    make, error, cause = BAD[kind]
    with pytest.raises(error, match=f"^f: .*{cause}"):
        read(make())
    assert capfd.readouterr().err == ""


def test_a_sheet_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(workbooks, "_MOST_PROCESSOR_SECONDS", 2)
    with pytest.raises(MalformedError, match="damaged"):
        read(ods(row(cell("Name")), end=""))
