"""Rosters as tables really keep them: nothing is misread, and one run lists every problem."""

import subprocess
import sys

import pytest

from ledger import MalformedError
from ledger.games import game_of
from ledger.notation.files import decode
from ledger.notation.roster import Roster
from tests.support.memory import Memory


def read(text, system="2d6"):
    return Roster(text, "f", game_of(system).roster)


def recorded(text, system="2d6"):
    roster, game = read(text, system), Memory(system)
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
        ("Name,Health,HP\nOgre,1,10", ["actor Ogre health +1 hp 10"]),
        ("Name,Health\nOgre,+1", ["actor Ogre health +1"]),
        ("Character Name,Played by,HP\nWren,Ana,9", ["actor Wren player Ana hp 9"]),
        ("Name,HP,Aim,Items\nOgre,9,-,none", ["actor Ogre hp 9"]),
        ("Name,HP,Aim\nOgre,\uff11\uff10,\uff0d\uff11", ["actor Ogre aim -1 hp 10"]),
        (
            'Name,Items\nOgre,"rope (silk, long); 1,000 gp"',
            ["actor Ogre", 'item Ogre "rope (silk, long)"', 'item Ogre "1,000 gp"'],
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


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Name,Items\nMira,arrows x20", 'item WHO "arrows" x20'),
        ("Name,Player,HP\nOgre,NPC,9\nRat,NPC,1", 'f:2: "NPC" under Player is read as the GM'),
        ("Name,Health\nOgre,9", 'f:1: The column "Health" is read as hp'),
        ("Name,Level\nOgre,3", '--ignore "Level"'),
        ("Name,Items\nOgre,sword +1", "its number does nothing"),
        ("Name,Items\nOgre,torch; Torch", "listed twice"),
        ('Name,Items\nOgre,"rope, silk; torch"', "the commas part items too"),
        ("Name,Player,Items\nRat,,fur\nDrake, Young,,", "f:3: This row has more cells"),
    ],
)
def test_a_reading_that_may_surprise_is_remarked_on_once(text, remark):
    assert [remark in said for said in read(text).remarks] == [True]


def test_a_column_of_bad_cells_is_summed_up():
    problems = read("Name,Aim\nA,1\n" + "".join(f"B{n},{n}d6\n" for n in range(6))).problems
    assert [problem.place for problem in problems] == ["f:3", "f:4", "f:5", "f:6"]
    assert 'rows 6, 7 and 8. Correct them, or pass --ignore "Aim"' in problems[-1].message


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


SAVED_IN = {
    "cp1250": ["Michał", "Paweł Łucja", "Małgorzata", "Dąbrowski", "Łukasz", "Wiedźmin"],
    "cp1251": ["Иван", "Ольга Стражник"],
    "cp932": ["太郎 ゴブリン"],
    "cp1252": [
        *("Søren", "Iñigo", "João Conceição", "Þór Guðrún", "Niccolò", "Åsa", "Hélène", "Anaïs"),
        *("Nazgûl", "Cœur", "Ogre ½", "Mira £5", "Mª José", "¿Quién?", "Drow³", "Fëanor"),
    ],
}


@pytest.mark.parametrize(
    ("encoding", "name"), [(each, name) for each, names in SAVED_IN.items() for name in names]
)
@pytest.mark.parametrize("form", ["Name;Player;HP\r\nWren;{};9\r\n", 'actor "{}" STR 3\n'])
def test_an_old_encoding_is_found_and_named(encoding, name, form):
    text, remarks = form.format(name), []
    assert decode(text.encode(encoding), "f", None, remarks.append) == text
    assert f"was read as {encoding}: " in remarks[0]


def test_the_encoding_can_be_named(cli, tmp_path):
    (path := tmp_path / "party.csv").write_bytes("Name,STR\nJędrzej,3".encode("cp1250"))
    cli("new Party")
    guessed = " ".join(cli(f"roster {path.as_posix()} --check").err.split())
    assert "If that should be Jędrzej, pass --encoding cp1250." in guessed
    named = cli(f"roster {path.as_posix()} --encoding cp1250")
    assert "Jędrzej is added" in named.out
    assert "--encoding" not in named.err


@pytest.mark.parametrize("encoding", ["polish", "hex", "undefined"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(MalformedError, match="is not an encoding"):
        decode(b"Name", "f", encoding)


def test_a_unicode_file_does_not_import_the_detector():
    program = (
        "import sys; from ledger.notation.files import decode; decode(b'Zo\\xc3\\xab', 'f');"
        "sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
