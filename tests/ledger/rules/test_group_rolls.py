"""C1, C7 and C10: a skill that is lacked, an attack `at` someone, and rolls by several."""

import pytest

from ledger.errors import AmbiguousError, ForbiddenError, MalformedError


@pytest.fixture
def marsh(new_game):
    lines = """
        session
        actor Wren player Ana stealth +2 bow +1 hp 9
        actor Hob player Bo agility +1 hp 12
        actor Leech x4 bite +1 hp 3
        creature Troll large shape 12 agility 12 mind 4 soul 4
        item Wren rope
    """
    return new_game(lines, "2d6")


def totals(game, topic="CheckRolled"):
    return [[side["total"] for side in each["result"]["sides"]] for each in game.events(topic)]


def test_c1_a_skill_that_is_lacked_is_unskilled_once_and_keeps_its_name(marsh):
    assert marsh.record("check Hob stealth roll 7").line.value == "check Hob stealth roll 7"
    (term,) = marsh.events("CheckRolled")[0]["result"]["sides"][0]["terms"]
    assert (term["kind"], term["name"], term["value"]) == ("unskilled", "stealth", -1)
    marsh.run("check Hob stealth,swimming roll 7\ncheck Hob agility stealth roll 7")
    assert totals(marsh) == [[6], [6], [7]]


@pytest.mark.parametrize("slip", ["stelth", "bwo", "secrt", "rope", "Hob", "stealth quietly"])
def test_c1_a_slip_is_queried(marsh, slip):
    marsh.refuses(f"check Wren {slip}", "C1")


def test_c1_quotes_confirm_a_name_that_is_close(marsh):
    assert marsh.record('check Wren "row" roll 7').line.value == "check Wren row roll 7"
    assert marsh.record('check Wren "bo" roll 7').line.value == 'check Wren "bo" roll 7'
    marsh.refuses("check Hob stealth", "C1", rules=2)


def test_c7_with_at_the_defender_opposes_with_agility(marsh):
    line = "attack Wren bow at Hob roll 9 6"
    assert marsh.record(line).line.value == line
    marsh.run("attack Wren bow at Leech1 roll 7 6\nattack Wren bow at Leech2 bite roll 7 6")
    assert totals(marsh, "AttackRolled") == [[10, 7], [8, 6], [8, 7]]


@pytest.mark.parametrize("dice", ["roll 7 roll 4+5", "roll 7 4+5"])
def test_c10_each_checks_with_their_own_numbers_and_gear(marsh, dice):
    line = marsh.record(f"check Wren,Hob stealth with rope {dice}").line.value
    assert line == "check Wren,Hob stealth with rope roll 7 roll 4+5"
    assert totals(marsh) == [[10], [8]]


def test_c10_the_dice_are_given_for_all_or_for_none(marsh):
    marsh.refuses("check Wren,Hob stealth roll 7", "C10")
    marsh.refuses("check Wren,Hob stealth roll 7 8 9", "C10")
    marsh.refuses("attack Leech1-2 bite at Hob roll 7 7 roll 9 5", "C10")  # a tie
    marsh.refuses("check Wren roll 7 roll 8", error=MalformedError)
    marsh.refuses("check Wren,Hob", error=ForbiddenError, author="Ana")
    marsh.refuses("attack Wren vs Leech", error=AmbiguousError)
    marsh.refuses("oppose Wren,Hob vs Leech", error=AmbiguousError)
    assert marsh.record("check Leech").line.value.count("roll ?") == 4


def test_c10_each_attacker_rolls_against_the_defender_and_uses_an_action(marsh):
    marsh.run("combat Leech vs Hob roll 12 2\nact Leech1 move\nact Leech1 move")
    marsh.refuses("attack Leech1-2 bite at Hob", "G6")
    marsh.run("attack Leech bite vs Hob agility roll 7 7 roll 9 5 roll 4 8 roll 8 7")
    assert totals(marsh, "AttackRolled") == [[10, 6], [5, 9], [9, 8]]
    marsh.run("expect Hob hp 7\nexpect Leech4 actions 1\nexpect Hob check total 8")


def test_c10_one_may_oppose_several_but_not_the_fallen_or_itself(marsh):
    marsh.run("damage Leech1 3\ndamage Leech2 3")
    marsh.run("oppose Wren stealth vs Leech roll 7 8 roll 7 10")
    assert totals(marsh, "OppositionRolled") == [[9, 8], [9, 10]]
    marsh.refuses("oppose Leech3-4 vs Leech3", "C4")
    marsh.run("check Leech roll 5 6")
    assert totals(marsh) == [[5], [6]]


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("check Wren roll 7", "check Wren,Hob roll 7 9"),
        ("attack Leech1 at Hob roll 10 5", "attack Leech1-2 at Hob roll 8 5 roll 8 5"),
    ],
)
def test_c10_a_secret_line_does_not_show_how_many_rolled(marsh, one, several):
    alone = marsh.copy().run(f"{one} secret")
    marsh.run(f"{several} secret")
    assert marsh.log("Bo") == alone.log("Bo")
    assert len(marsh.log("gm")[-1]["events"]) == len(alone.log("gm")[-1]["events"]) + 1
