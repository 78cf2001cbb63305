"""Notation files and rosters, as editors and spreadsheets save them."""

import codecs

import pytest

from ledger import LedgerError, MalformedError
from ledger.notation.files import SourceLines, decode
from ledger.script import Script
from tests.support.game import EXAMPLES
from tests.support.rosters import roster_lines

TEXT = '# A comment\nactor "Zo\u00eb D\'Arcy" STR 3\n\nnote "caf\u00e9 \u2013 5\u20ac"\n'
SAVED = {
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "spacing": TEXT.replace("actor ", " \tactor\t").replace("STR 3", "STR\u00a0 3  ").encode(),
    "curly": TEXT.replace(' "', " \u201c").replace('"', "\u201d").encode(),
}


def script_of(data):
    return Script.of(SourceLines(decode(data, "f"), "f"))


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert script_of(SAVED[saved]) == script_of(TEXT.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode() + b"note \xff\n", "f:5: .* not valid UTF-8"),
        (codecs.BOM_UTF8 + b"note a\r\r\xff", "f:3: .* not valid UTF-8"),
        (TEXT.encode("cp1252"), "f:2: .* not valid UTF-8"),
        ("note a".encode("utf-16-le"), "f:1: .* zero byte"),
        (b"PK\x03\x04\x14\x00", "not plain text"),
        (TEXT.encode("utf-16")[:-1], "not valid UTF-16"),
        (b"", "nothing to record"),
    ],
)
def test_an_unreadable_file_names_its_cause(data, cause):
    with pytest.raises(MalformedError, match=cause):
        script_of(data)


def test_a_byte_order_mark_outranks_the_encoding_that_is_named():
    assert decode(SAVED["bom"], "f", "cp1250") == decode(SAVED["utf-16"], "f", "cp1250") == TEXT


@pytest.mark.parametrize("command", ["run", "verify --receipts"])
def test_any_text_file_in_an_old_code_page_is_refused_until_it_is_named(cli, tmp_path, command):
    cli("new Party")
    line = "note met" if command == "run" else cli("receipt").out
    (path := tmp_path / "old.txt").write_bytes(f"# Zo\u00eb's\n{line}".encode("cp1252"))
    refusal = cli(f"{command} {path.as_posix()}", status=2).err
    assert ("old.txt:1:" in refusal, "workbook" in refusal) == (True, False)
    cli(f"{command} {path.as_posix()} --encoding cp1252")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ledger")), ids=lambda path: path.stem)
def test_the_examples_pass(ledger, path):
    text = path.read_text(encoding="utf-8")
    assert ledger.run(text, check=True).expectations == text.count("\nexpect ") > 0


def add_roster(game, text, **options):
    lines = roster_lines(text, "f", game.campaign.game.roster, **options)
    game.ledger.run_script(Script.of(lines), game.id)
    return [entry["line"] for entry in game.log()[1:]]


def test_a_row_that_adds_to_a_series_equips_only_its_own_actors(new_game):
    game = new_game("card hex relevant WIL ability\nactor Guard x1 STR 3")
    sheet = "Name,Count,STR,Items,Abilities\nGuard,2,3,spear,\nGuard,2,2,bow,hex 1\nRat,2,1,fang,"
    assert add_roster(game, sheet)[2:] == [
        "actor Guard x2 STR 3",
        "item Guard2,Guard3 spear",
        "actor Guard x2 STR 2",
        "item Guard4,Guard5 bow",
        "ability Guard4,Guard5 hex 1",
        "actor Rat x2 STR 1",
        "item Rat fang",
    ]


CLEAN = ["actor Mira player Ana STR 3 AGI 5", "actor Guard x2 STR 4"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Player,Count,STR,AGI\nMira,Ana,,3,5\nGuard,,2,4,\n",
        "sep=;\r\nName;Player;Count;STR;AGI\r\nMira;Ana;1;3,0;5\r\nGuard;GM;2;4;\r\n",
        "NAME\tagility\tstrength\tplayer\tcount\nMira\t5.0\t3.0\tAna\nGuard\t\t4.00\t\t2.0",
        'Our party,,\n,Name, Player ,Count,STR,AGI,\n\n,"Mira", Ana,,3,5,\n,,,\n,Guard,,2,4,-',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(new_game, text):
    assert add_roster(new_game(), text) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,STR,Luck\nMira,3,2", 'f:1: The column "Luck" is unknown'),
        ("Name,STR,Strength\nMira,3,2", "repeats"),
        ("Name,STR\nMira,3\nBrute,3.5", 'f:3: The column STR holds "3.5"'),
        ("Name,STR\nMira,1.000", "not a whole number"),
        ("Name,STR\nMira,3\nBrute,-1", "f:3"),
        ("Name,STR\nMira,3\nmira,4", "f:3: There is already an Actor"),
        ("Name,STR\nMira,3\n,4", "f:3: This row has no name"),
        ("Name,STR\nMira,3\nTotal,3", 'f:3: The row "Total" looks like a total'),
        ("Name,STR\nMira,3\nSaved on Friday", "f:3: .* or a remark"),
        ("Name,STR\nMira,3,7", "no heading"),
        ("Mira,3\nBrute,4", "No row has a column called Name"),
        ("Name,STR\n", "no Actor under it"),
        ("Name,Environment\nWall,maybe", "yes or no"),
    ],
)
def test_a_bad_roster_names_its_cause_and_adds_nobody(new_game, text, cause):
    game = new_game()
    with pytest.raises(LedgerError, match=cause):
        add_roster(game, text)
    assert game.campaign.entry == 1


def test_a_roster_brings_items_and_abilities_and_can_ignore_a_column(new_game):
    game = new_game("card blast relevant WIL ability")
    text = "Name,Notes,Items,Abilities\nMira,brave,old rope climb +2; charm armor 1 secret,blast 3"
    assert add_roster(game, text, ignore=["notes"])[2:] == [
        'item Mira "old rope" climb +2',
        "item Mira charm armor 1 secret",
        "ability Mira blast 3",
    ]


def test_in_2d6_a_column_of_numbers_is_a_modifier_and_any_other_is_unknown(new_game):
    game = new_game(system="2d6")
    with pytest.raises(MalformedError, match='"Notes" is unknown'):
        add_roster(game, "Name,Notes\nSasha,sly")
    assert add_roster(game, "Name;Hit Points;Armour;Sleight of Hand\nSasha;12;Light;-1") == [
        'actor Sasha "sleight of hand" -1 hp 12',
        'item Sasha "armor" armor 1',
    ]
