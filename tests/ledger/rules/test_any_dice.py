"""Rolling any dice (E9). `Memory` throws 3, 5, 2 and 2."""

import pytest

from ledger.errors import ForbiddenError, LimitError, MalformedError
from projections.audit.decisions import fault_in
from tests.support.latest import audiences, pick, told, topics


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
