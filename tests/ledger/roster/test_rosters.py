"""Rosters as tables really keep them: nothing is misread, and one run lists every problem."""

import pytest

from ledger import MalformedError
from ledger.games import game_of
from ledger.notation.files import decode
from ledger.roster.reader import Roster
from ledger.roster.rows import sheet_in_text
from tests.support.memory import Memory


def read(text, system="2d6", ignore=()):
    return Roster(sheet_in_text(text, "f"), game_of(system).roster, ignore)


def recorded(text, system="2d6", ignore=()):
    roster, game = read(text, system, ignore), Memory(system)
    assert roster.problems == []
    return [game.record(line.text, from_file=True).line.value for line in roster.lines]


@pytest.mark.parametrize(
    "cell", ["NPC", "npc", "(N.P.C.)", "DM", "GM (Tom)", "Monster", "none", "-", "n/a", "no", "?"]
)
def test_a_monster_gets_no_player(cell):
    assert recorded(f"Name,Player,HP\nOgre,{cell},9") == ["actor Ogre hp 9"]


@pytest.mark.parametrize("name", ["Dmitri", "Noa", "Nona", "Na", "太郎"])
def test_a_player_whose_name_is_a_little_like_that_is_one(name):
    assert recorded(f"Name,Player,HP\nOgre,{name},9") == [f"actor Ogre player {name} hp 9"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Name,Health\nOgre,10", ["actor Ogre hp 10"]),
        ("Name,Max HP,Qty\nOgre,10,2", ["actor Ogre x2 hp 10"]),
        ("Name,Health modifier,HP\nOgre,1,10", ['actor Ogre "health" +1 hp 10']),
        ("Name,Armor\nOgre,\uff4e\uff4f\uff4e\uff45", ["actor Ogre"]),
        ("Name,Level_Mod\nOgre,3", ["actor Ogre level +3"]),
        ("Name,HP\nOgre,9 (2d8)\nRat,11(2D8 + 2)", ["actor Ogre hp 9", "actor Rat hp 11"]),
        ("Name,Health\nRat,3 (1d6)", ["actor Rat hp 3"]),
        ("Name,Health\nOgre,+1", ['actor Ogre "health" +1']),
        ("Character Name,Played by,HP\nWren,Ana,9", ["actor Wren player Ana hp 9"]),
        ("Name,HP,Aim,Items\nOgre,9,-,none", ["actor Ogre hp 9"]),
        ("Name,HP,Aim\nOgre,\uff11\uff10,\uff0d\uff11", ["actor Ogre aim -1 hp 10"]),
        (
            'Name,Items\nOgre,"rope (silk, long); 1,000 gp"',
            ["actor Ogre", 'item Ogre "rope (silk, long)"', "item Ogre gp x1000"],
        ),
        (
            'Name,HP,Armor\n"Marsh Drake, Young",9,light',
            ['actor "Marsh Drake, Young" hp 9', 'item "Marsh Drake, Young" armor armor 1'],
        ),
    ],
)
def test_a_cell_is_read_as_it_was_meant(text, lines):
    assert [line.replace('"armor"', "armor") for line in recorded(text)] == lines


def test_full_width_digits_are_read_in_stats_and_items():
    text = "Name,STR,Items\nMira,\uff13,spear strike \uff0b\uff12"
    assert recorded(text, "no-dice") == ["actor Mira STR 3", "item Mira spear strike +2"]


def with_items(cell):
    quoted = cell.replace('"', '""')
    return f'Name,STR,Items\nMira,3,"{quoted}"'


@pytest.mark.parametrize(
    ("cell", "item"),
    [
        *[
            (cell, "arrows x20")
            for cell in (
                *("arrows x20", "20 arrows", "20x arrows", "x20 arrows", "20 x arrows"),
                *("arrows \u00d7 20", "arrows (x20)", "arrows X20"),
            )
        ],
        ("2 throwing knives strike +1 secret", '"throwing knives" x2 strike +1 secret'),
        ("leather armor x2", '"leather armor" x2'),
        ("mail (armour 2)", "mail armor 2"),
        ("dagger (strike +1) (secret)", "dagger strike +1 secret"),
        ("50 ft. rope", '"50 ft. rope"'),
        ("AK-47", "AK-47"),
        ('"sword +1" strike +1', '"sword +1" strike +1'),
        ("\u201cPotion No. 9\u201d x2", '"Potion No. 9" x2'),
    ],
)
def test_an_item_has_its_quantity_and_its_traits(cell, item):
    assert recorded(with_items(cell), "no-dice")[1:] == [f"item Mira {item}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(with_items(cell), "bonus") for cell in ("sword +1", "+1 sword", "sword+1", "axe (+1)")],
        *[(with_items(cell), "ends in a number") for cell in ("mail 2", "mail (2)", "mail, 2")],
        *[(with_items(cell), "secret") for cell in ("dagger (hidden)", "dagger, secret")],
        (with_items("2 arrows x20"), "one quantity"),
        (with_items("torch; Torch"), "listed twice"),
        (with_items("rope, silk; torch"), "a comma could"),
        ("Name,Item,Qty\nMira,arrows,20", "could count"),
        ("Name,Player,HP\nMira,TRUE,9", "who plays"),
        ("Name,Level\nOgre,3", '--ignore "level"'),
        ("Name,Silver\nOgre,150", '"silver modifier"'),
        ("Name,Health\nRat,2", "headed HP"),
        ("Name,HP,Max HP\nOgre,7,9", "headed HP"),
        ("Name,HP\nOgre,2d8", "whole number"),
        ("Name,Player,Items\nRat,,fur\nDrake, Young,,", "more cells"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    assert [cause in problem.message for problem in read(text).problems] == [True]


def test_an_ability_that_is_listed_twice_is_refused():
    (problem,) = read("Name,STR,Abilities\nMira,3,blast 3; Blast 1", "no-dice").problems
    assert "twice" in problem.message


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Name,Player,HP\nOgre,NPC,9\nRat,NPC,1", 'f:2: "NPC" under Player is read as the GM'),
        ("Name,Health\nOgre,9", "read as hit points"),
    ],
)
def test_a_sure_reading_is_confirmed_once(text, remark):
    assert [remark in said for said in read(text).remarks] == [True]


def test_a_column_of_bad_cells_is_summed_up():
    problems = read("Name,HP\nA,1\n" + "".join(f"B{n},many\n" for n in range(300))).problems
    assert [problem.place for problem in problems] == ["f:3", "f:4", "f:5", "f:6"]
    assert all(part in problems[-1].message for part in ("297", '--ignore "HP"'))
    assert len(problems[-1].message) < 120


@pytest.mark.parametrize("system", ["2d6", "no-dice"])
def test_remarks_and_a_column_with_no_heading_are_refused_briefly_and_can_be_left_out(system):
    rows = "".join(f"B{n},2,tall,{'sly' if n else 7}\n" for n in range(300))
    sheet = f"Name,STR,,Remarks\n{rows}"
    remarks, unheaded = (problem.message for problem in read(sheet, system).problems)
    assert '--ignore "Remarks"' in remarks
    assert '--ignore "Column C"' in unheaded
    left_out = read(sheet, system, ["remarks", "column c"])
    assert (left_out.problems, len(left_out.lines)) == ([], 300)


def test_hundreds_of_bad_rows_make_a_short_refusal(cli):
    cli("new Beasts")
    refusal = cli("roster -", stdin="Name,STR\n" + ",1\n" * 300, status=2).err.splitlines()
    assert len(refusal) == 31
    assert "300" in refusal[-1]


def test_one_run_lists_every_problem_and_adds_nobody(cli, tmp_path):
    (path := tmp_path / "beasts.csv").write_text(
        "Name,Size,Player,STR,AGI,Notes,Items\n"
        "Rat,tiny,,1,2,,\n"
        "Ogre,large,,2.5,fast,,\n"
        "rat,tiny,,1,1,,\n"
        "Imp,tiny,#REF!,1,1,,fork poke +1\n"
    )
    cli("new Beasts")
    result = cli(f"roster {path.as_posix()}", status=2)
    expected = [
        ':1: The columns "Size" and "Notes" are unknown.',
        ':3: The column STR holds "2.5"',
        ':3: The column AGI holds "fast"',
        ":4: There is already an Actor",
        ":5: The column Player holds #REF!",
        ':5: "poke" is not',
        "That is 6 problems. Nothing was recorded.",
    ]
    for part, line in zip(expected, result.err.splitlines(), strict=True):
        assert part in line
    assert '--ignore "Size" --ignore "Notes"' in result.err
    assert "Rat" not in cli("status --as all").out


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Jędrzej"), ("cp1252", "Hélène"), ("shift_jis", "太郎"), ("mac_roman", "Iñigo")],
)
def test_a_short_roster_in_an_old_code_page_is_refused_until_it_is_named(
    cli, tmp_path, encoding, name
):
    (path := tmp_path / "party.csv").write_bytes(f"Name,STR\r\n{name},3".encode(encoding))
    cli("new Party")
    refusal = " ".join(cli(f"roster {path.as_posix()}", status=2).err.split())
    for part in ("party.csv:2:", "UTF-8", "workbook", "CSV UTF-8", "--encoding"):
        assert part in refusal
    assert f"{name}, with" in cli(f"roster {path.as_posix()} --encoding {encoding}").out


@pytest.mark.parametrize("encoding", ["polish", "hex", "undefined"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(MalformedError, match="is not an encoding"):
        decode(b"Name", "f", encoding)
