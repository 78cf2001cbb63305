"""Characters and creatures from a spreadsheet, beside the sheets of plain modifiers."""

import pytest

from ledger.games import game_of
from ledger.roster.reader import Roster
from ledger.roster.rows import sheet_in_text
from projections.disputes.roster_preview import problems_of
from tests.support.game import EXAMPLES
from tests.support.memory import Memory

FOUR = "Name,Shape,Agility,Mind,Soul"


def read(text, ignore=()):
    return Roster(sheet_in_text(text, "f"), game_of("2d6").roster, ignore)


def recorded(text, ignore=()):
    """Less the dice that the ledger rolled."""
    roster, game = read(text, ignore), Memory("2d6")
    assert roster.problems == []
    lines = [game.record(line.text, from_file=True).line.value for line in roster.lines]
    return [line.partition(" roll ?")[0] for line in lines]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{FOUR}\nMax,1,2,0,1", "actor Max shape +1 agility +2 mind +0 soul +1"),
        (f"{FOUR}\nMax,+7,+7,+7,+7", "actor Max shape +7 agility +7 mind +7 soul +7"),
        (f"{FOUR},HP\nMax,,,,,5", "actor Max hp 5"),
        ("Name,Shape modifier,Agility mod\nMax,7,11", "actor Max shape +7 agility +11"),
        ("Name,Size,Skills,Background\nMax,2,1,0", "actor Max size +2 skills +1 background +0"),
        ("Name,Skills,HP\nMax,Aim +1; guile -1,5", "actor Max aim +1 guile -1 hp 5"),
    ],
)
def test_modifiers_stay_modifiers(text, line):
    assert recorded(text) == [line]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            f"{FOUR},Bow,HP\nMax,7,11,6,6,0,14\nImp,2,3,2,2,,\nNew,,,,,1,\nExtra,,,,,1,5",
            [
                "character Max shape 7 agility 11 mind 6 soul 6 bow 0 hp 14",
                "character Imp shape 2 agility 3 mind 2 soul 2",
                "character New bow 1",
                "actor Extra bow +1 hp 5",
            ],
        ),
        (
            f"{FOUR}\nMax,2D6 + 1,3 (-2),2,2.0",
            ["character Max shape 2d6+1 agility 3 mind 2 soul 2"],
        ),
        (
            "Name,Size,Count,Player,Shape\nMule,Very Large,2,Ana,3",
            ["creature Mule x2 very-large player Ana shape 3"],
        ),
        (
            "Name,Background,Skills\nMax,cook,Bow: 3 | sleight of hand (2) lore 1",
            ['character Max bow 3 "sleight of hand" 2 lore 1 background "cook"'],
        ),
    ],
)
def test_scores_sizes_and_skills(text, lines):
    assert recorded(text) == lines


@pytest.mark.parametrize("cells", ["4,4,5,3", "2,3,2,2", "+1,7,7,7", "7,11,,"])
def test_numbers_that_could_be_scores_or_modifiers_are_refused(cells):
    (problem,) = read(f"{FOUR}\nMax,{cells}").problems
    assert all(way in problem.message for way in ('"Shape score"', '"Shape modifier"'))


def test_a_heading_says_that_they_are_scores():
    lines = recorded("Name,Shape score,Agility,Mind,Soul\nImp,2,3,2,2")
    assert lines == ["character Imp shape 2 agility 3 mind 2 soul 2"]


def test_a_column_that_is_left_out_decides_nothing():
    assert recorded("Name,Size,Agility\nMax,small,2", ["size"]) == ["actor Max agility +2"]


def test_the_example_mixes_players_and_creatures():
    roster = read((EXAMPLES / "2d6-characters.csv").read_text(encoding="utf-8"))
    game = Memory("2d6", "\n".join(line.text for line in roster.lines))
    found = {a.name: (a.player, a.size, a.hp) for a in game.table.actors.values()}
    assert found["Zephyr"] == ("Ana", None, 14)
    assert (found["Orc3"], found["Ogre"]) == ((None, "medium", 16), (None, "large", 28))


def test_every_problem_is_found_and_a_rolled_creature_is_none():
    rows = "Orc,,,,,medium,\nA,,+2,,,small,\nB,,,,,huge,axe 1\nC,7,7,7,7,,axe\nD,7,7,,,,\n"
    roster = read(f"{FOUR},Size,Skills\n{rows}E,7,7,7,7,,axe 5\nF,7,7,7,7,,3 axe")
    found = problems_of(roster, game_of("2d6"), Memory("2d6").table_view())
    causes = {problem.place: problem.message for problem in found}
    expected = {3: "no sign", 4: "colossal", 5: "its level", 6: "lacks", 7: "0 to 4", 8: "level"}
    assert sorted(causes) == [f"f:{row}" for row in expected]
    assert all(words in causes[f"f:{row}"] for row, words in expected.items())


def test_a_skill_of_thousands_of_digits_is_past_the_limit():
    roster = read(f"Name,Skills\nOrc,axe {'9' * 5000}")
    (problem,) = problems_of(roster, game_of("2d6"), Memory("2d6").table_view())
    assert problem.message.startswith("The limit for a number is 1,000")


def test_a_row_that_adds_to_a_series_is_not_blamed_for_the_older_members_items():
    game = Memory("2d6", "actor Orc x2 hp 3\nitem Orc axe")
    roster = read("Name,Count,HP,Items\nOrc,2,3,axe\nImp,1,fast,")
    found = problems_of(roster, game_of("2d6"), game.table_view())
    assert [problem.place for problem in found] == ["f:3"]
