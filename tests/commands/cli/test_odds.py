"""`odds`, against what the rules record for every way that the dice can fall."""

from fractions import Fraction
from itertools import product

import pytest

from ledger import RefusedError
from ledger.games.two_d6.dice import WAYS
from ledger.notation.lexer import split
from projections.games.two_d6.odds import odds
from tests.support.memory import Memory

CAST = """
    character Wren player Ana shape 3 agility 10 mind 8 soul 9 sword 3 stealth 2 magical 1
    creature Orc medium shape 4 agility 11 axe 2
    item Orc hide armor 2
    item Wren sabre
    condition Orc dazed agility -1
    show Orc
"""


@pytest.fixture(scope="module")
def game():
    return Memory("2d6", CAST)


def result_of(game, line):
    try:
        events = game.decide(line).events
    except RefusedError:  # a tie
        return None
    return next(event.result.value for event in events if hasattr(event, "result"))


@pytest.mark.parametrize(
    "line",
    [
        "check Wren agility,sword easy with sabre",
        "check Wren unskilled hard",
        "cast Wren feel time",
    ],
)
def test_the_chance_of_a_check_is_the_share_of_rolls_that_succeed(game, line):
    good = [n for n in WAYS if result_of(game, f"{line} roll {n}").sides[0].success]
    data = odds(game.table, split(line)).data
    assert Fraction(data["chance"]["exact"]) == Fraction(sum(WAYS[n] for n in good), 36)
    assert data["least_roll"] == min(good)


@pytest.mark.parametrize(
    "line", ["attack Wren sword with sabre vs Orc agility", "attack Orc hard vs Wren agility,sword"]
)
def test_the_odds_of_an_attack_are_those_of_all_its_rolls(game, line):
    rolled = [
        (WAYS[a] * WAYS[b], result_of(game, f"{line} roll {a} {b}")) for a, b in product(WAYS, WAYS)
    ]
    decided = [(ways, result) for ways, result in rolled if result]
    hit_points = game.table.actors[decided[0][1].sides[1].actor.id].hp

    def mean(figure):
        total = sum(ways * figure(result) for ways, result in decided)
        return str(Fraction(total, sum(ways for ways, _ in decided)))

    data = odds(game.table, split(line)).data
    assert data["chance"]["exact"] == mean(lambda result: result.sides[0].success)
    assert data["expected_damage"]["exact"] == mean(lambda result: result.damage)
    assert data["chance_out"]["exact"] == mean(lambda result: result.damage >= hit_points)


def test_the_command_records_nothing_and_keeps_the_gms_sheets(cli):
    cli.lines(f"campaign Odds 2d6\n{CAST}")
    receipt = cli("receipt").out
    assert "on a roll of 7 or more: 58.3% (7/12)" in cli("odds Wren stealth -1").words
    assert cli("odds --json", "Wren vs Orc agility").json["line"] == "oppose Wren vs Orc agility"
    told = cli("odds attack Wren vs Orc --as Ana --json").json
    assert (told["chance"]["exact"], "chance_out" in told) == ("1/2", False)
    assert "the GM's secret" in told["notes"][0]
    assert "Leave out `roll`" in cli("odds check Wren roll 7", status=1).err
    assert "on both sides" in cli("odds Wren vs Wren", status=1).err
    assert "begins with check" in cli("odds heal Wren 1", status=1).err
    assert cli("receipt").out == receipt


def test_no_dice_has_no_odds(cli):
    cli.lines("campaign Plain no-dice\nactor Mira STR 3")
    assert "no dice" in cli("odds Mira", status=1).err
