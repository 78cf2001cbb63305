"""Rolling any dice (E9). `Memory` throws 3, 5, 2 and 2."""

import pytest

from ledger.errors import ForbiddenError, LimitError, MalformedError
from projections.audit.decisions import fault_in
from tests.support.latest import audiences, pick, told, topics
from tests.support.memory import Memory


@pytest.mark.parametrize(
    ("dice", "faces", "total", "recorded"),
    [
        ("d20+5", [[3]], 8, "1d20+5 is ?3"),
        ("2D6 - 4", [[3, 5]], 4, "2d6-4 is ?3,5"),
        ("4dF", [[1, 0, 0, 0]], 1, "4dF is ?1,0,0,0"),
        ("4d6kh3", [[3, 5, 2, 2]], 10, "4d6kh3 is ?3,5,2,2"),
        ("3d6dh1", [[3, 5, 2]], 5, "3d6kl2 is ?3,5,2"),
        ("d8-2d%", [[3], [5, 2]], -4, "1d8-2d100 is ?3,5,2"),
    ],
)
def test_e9_every_face_is_recorded(new_game, dice, faces, total, recorded):
    game = new_game()
    assert game.record(f"roll {dice}").line.value == f"roll {recorded}"
    assert pick(told(game, "DiceThrown")[0]["roll"]["throw"], "faces total") == (faces, total)
    assert topics(game) == ["SessionStarted", "DiceThrown"]
    assert fault_in(game.steps[-1], game) is None


@pytest.mark.parametrize(
    ("dice", "lowest", "highest"), [("3d6+2", 5, 20), ("4dF", -4, 4), ("4d6kh3-d4", -1, 17)]
)
def test_e9_a_total_from_the_table_is_one_that_the_dice_can_make(new_game, dice, lowest, highest):
    game = new_game()
    for total in (lowest - 1, highest + 1):
        assert f"from {lowest} to {highest}" in game.refuses(f"roll {dice} is {total}", "E9")
    for total in (lowest, highest):
        assert game.record(f"roll {dice} is {total}").line.value.endswith(f" is {total}")
        assert pick(told(game, "DiceThrown")[0]["roll"]["throw"], "faces total") == ([], total)


def test_e9_a_player_rolls_but_does_not_say_what(new_game):
    game = new_game("actor Mira player Ana STR 1")
    game.refuses("roll d20 is 20", error=ForbiddenError, author="Ana")
    game.refuses("roll d20 is ?20", "E9", error=MalformedError, author="Ana")
    game.record('roll d20 for "luck" secret', author="Ana")
    assert audiences(game, "DiceThrown") == [{"roll": "gm Ana"}]
    assert told(game, "DiceThrown")[0]["roll"]["purpose"] == "luck"
    assert audiences(game.run("roll d6"), "DiceThrown") == [{"roll": "public"}]


def test_e9_what_is_no_roll_is_refused(new_game):
    game = new_game()
    for dice in ("0d6", "d0", "2d6kh3", "2d6dl2"):
        game.refuses(f"roll {dice}", "E9")
    for dice in ("6", "2d", "d6 is ?7", "2d6 is ?1", "d6 is ?1,1"):
        game.refuses(f"roll {dice}", "E9", error=MalformedError, from_file=True)
    game.refuses("roll 600d6+600d4", error=LimitError)


@pytest.mark.parametrize(("dice", "lowest", "highest"), [("d66", 11, 66), ("d666", 111, 666)])
def test_e9_a_d66_is_read_as_digits(new_game, dice, lowest, highest):
    game, totals = new_game(), set()
    for face in range(1, 6 ** (len(dice) - 1) + 1):
        game.dice = (face,)
        totals.add(game.decide(f"roll {dice}").events[-1].roll.value.throw.total)
    assert (len(totals), min(totals), max(totals)) == (face, lowest, highest)
    assert set("".join(map(str, totals))) == set("123456")
    game.run(
        f"roll {dice} is {highest}\nroll {dice}+1 is {highest + 1}\nroll 2{dice} is {lowest * 2}"
    )
    for total in (7, lowest + 6):
        game.refuses(f"roll {dice} is {total}", "E9")
    assert game.decide(f"roll {dice} is 7", rules=2).events


CAST = {
    "no-dice": "actor Mira player Ana FIT 9\nactor Orc x2 FIT 9",
    "2d6": "actor Mira player Ana hp 9\nactor Orc x2 hp 9",
}


def last_roll(game):
    assert fault_in(game.steps[-1], game) is None
    return told(game, "DiceThrown")[0]["roll"]


@pytest.mark.parametrize(
    ("typed", "total", "recorded"),
    [
        ("2d5!+1", 11, "2d5!+1 is ?3,5,2"),
        ("d3! + d6", 7, "1d3!+1d6 is ?3,2,2"),
        ("4d6>=3", 2, "4d6>=3 is ?3,5,2,2"),
        ('"4d6 >= 4"', 1, "4d6>=4 is ?3,5,2,2"),
        ("2d5 ! >= 2", 3, "2d5!>=2 is ?3,5,2"),
        ("d20+1 adv", 6, "2d20kh1+1 is ?3,5"),
        ("2d6 vs 7 dis", 5, "3d6kl2 vs 7 is ?3,5,2"),
        ("Mira d20 for the lock vs 4 adv", 5, 'Mira 2d20kh1 vs 4 for "the lock" is ?3,5'),
        ("d20 for Ann vs Bob", 3, '1d20 for "Ann vs Bob" is ?3'),
        ("d20 for adv", 3, '1d20 for "adv" is ?3'),
        ("d6! is 13 vs -1", 13, "1d6! vs -1 is 13"),
    ],
)
def test_e9_dice_explode_count_successes_and_take_an_edge(new_game, typed, total, recorded):
    game = new_game(CAST["no-dice"])
    assert game.record(f"roll {typed}").line.value == f"roll {recorded}"
    assert last_roll(game)["throw"]["total"] == total


def test_e9_explosions_stop_at_a_hundred_more_dice(new_game):
    game = new_game()
    game.dice = (6,) * 10
    assert pick(last_roll(game.run("roll 2d6!"))["throw"], "faces total") == ([[6] * 102], 612)


@pytest.mark.parametrize(
    "typed",
    [
        *("d1!", "dF!", "d66!", "2d6!kh1", "2d6>=7", "d6>=0", "d8+3d6>=5", "d6! is 12"),
        *("4d6kh3 adv", "d6! adv", "3d6>=5 dis", "10-d6 adv", "3d6>=5 is 4"),
    ],
)
def test_e9_dice_that_games_read_differently_are_refused(new_game, typed):
    new_game().refuses(f"roll {typed}", "E9")


@pytest.mark.parametrize("typed", ["d20+5>=15", "d20 adv dis", "d6! is ?6", "d6! is ?5,1", "d6 vs"])
def test_e9_a_roll_that_cannot_be_read_is_refused(new_game, typed):
    new_game().refuses(f"roll {typed}", error=MalformedError, from_file=True)


@pytest.mark.parametrize(("against", "verdict"), [(3, "a success"), (4, "a failure")])
def test_e9_a_total_that_meets_the_number_succeeds(new_game, against, verdict):
    (entry,) = new_game(CAST["no-dice"]).run(f"roll Mira d20 vs {against}").log("Ana", last=1)
    assert entry["text"][-1].startswith("Mira rolls 3")
    assert verdict in entry["text"][-1]


def test_e9_a_roll_names_only_an_actor_whom_the_players_know(new_game):
    game = new_game(f'{CAST["no-dice"]}\nactor d20 FIT 1\nactor "Old Tom" FIT 1\nshow Orc1')
    game.refuses("roll Orc1 d6", error=ForbiddenError, author="Ana")
    for typed, actor, audience in [
        ("Orc1 d6", "Orc1", "public"),
        ("Old Tom d6", "Old Tom", "gm"),
        ("d20 d6", "d20", "gm"),
        ("d20 +d6", None, "public"),
        ("Mira d6 secret", "Mira", "gm"),
    ]:
        assert last_roll(game.run(f"roll {typed}"))["actor"] == actor
        assert audiences(game, "DiceThrown") == [{"roll": audience}]


@pytest.mark.parametrize(
    ("system", "typed", "recorded", "damage"),
    [
        ("2d6", "1d8+3", "hp 1d8+3 is ?3", 6),
        ("2d6", "2d6 hp for the fall is 4", 'hp 2d6 "the fall" is 4', 4),
        ("2d6", "hp d4 - 5", "hp 1d4-5 is ?3", 0),
        ("no-dice", "body d8+3 amends 2", "body 1d8+3 amends 2 is ?3", 6),
        ("no-dice", "2d6 fit", "FIT 2d6 is ?3,5", 8),
    ],
)
def test_e9_one_roll_is_the_damage_to_each(system, typed, recorded, damage):
    game = Memory(system, CAST[system])
    assert game.record(f"damage Orc {typed}").line.value == f"damage Orc {recorded}"
    assert last_roll(game)
    assert audiences(game, "DiceThrown") == [{"roll": "gm"}]
    for orc in ("Orc1", "Orc2"):
        assert [pool["damage"] for pool in game.sheet(orc)["pools"].values()] == [damage]


def test_e9_healing_is_rolled_in_the_open_and_never_by_an_amendment():
    game = Memory("2d6", f"{CAST['2d6']}\ndamage Mira 8\nheal Mira,Orc1 d4+2")
    assert game.sheet("Mira")["pools"]["hp"]["damage"] == 3
    assert audiences(game, "DiceThrown") == [{"roll": "public"}]
    game.refuses("undo")
    game.refuses("heal Mira d1000+1", error=LimitError)
    game.refuses('amend 4 none today "heal Mira d4"')
