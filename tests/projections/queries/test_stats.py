"""`stats`."""

from projections.queries.stats import stats_data, stats_lines
from tests.support.game import text_of


def figures(part, names):
    return {each["name"]: [each[name] for name in names.split()] for each in part["actors"]}


def test_rates_bids_and_damage_by_actor_and_session(duel):
    duel.round("play Mira climb AGI 1 at Brute", "play Brute strike STR 7 AGI 1 at Mira")
    duel.run("session")
    duel.round("play Mira dodge AGI 2")
    duel.run("heal Mira body 1\ndamage Mira body 3\nundo\nplay Mira dodge AGI 1\nrename Mira Ash")
    data = stats_data(duel.view("all"))
    names = "attempts success_rate bids average_bid damage_dealt damage_taken healed"
    assert figures(data, names) == {
        "Ash": [2, 0.5, 2, 1.5, 0, 2, 1],
        "Brute": [1, 1, 1, 8, 2, 0, 0],
    }
    assert [figures(each, "successes points_bid") for each in data["sessions"]] == [
        {"Ash": [0, 1], "Brute": [1, 8]},
        {"Ash": [1, 2]},
    ]
    assert stats_data(duel.view(), 2)["total"] == data["sessions"][1]["total"]
    assert "Ash 2 1 50% 2 1.5 0 2 1" in " ".join(text_of(stats_lines(data)).split())


def test_a_joint_action_counts_for_each_actor_and_once_in_all(new_game):
    game = new_game("actor Orc x2 STR 4\nactor Ulf AGI 1 FIT 9\nhand Orc Ulf")
    game.round("play Orc strike STR 3 at Ulf").run("end hand\nretire Orc2")
    data = stats_data(game.view())
    assert figures(data, "attempts damage_dealt retired") == {
        "Orc1": [1, 3, False],
        "Orc2": [1, 3, True],
        "Ulf": [0, 0, False],
    }
    assert [data["total"][name] for name in ("attempts", "bids", "damage_dealt")] == [1, 2, 3]


def test_an_actor_that_is_hidden_again_is_not_marked_for_the_players(new_game):
    game = new_game("actor Orc x3 AGI 4")
    game.run("\n".join(f"try Orc{number} climb difficulty 1" for number in (1, 2, 3)))
    game.run("hide Orc2\nretire Orc3")
    marks = figures(stats_data(game.view("public")), "retired")
    assert marks == {"Orc1": [False], "Orc2": [False], "Orc3": [True]}


def test_dice_stand_beside_their_expected_spread_and_secret_ones_are_the_gms(new_game):
    game = new_game(
        """
        actor Ulf player Bo hp 5
        actor Orc hp 5
        actor Spy hp 5
        oppose Ulf vs Orc roll 7 7 roll ?4+5 3
        check Ulf roll 12
        check Spy roll 2 secret
        """,
        "2d6",
    )
    public = stats_data(game.view("public"))
    assert figures(public, "attempts successes rolls average_roll") == {
        "Orc": [1, 0, 2, 5],
        "Ulf": [2, 2, 3, 9.3333],
    }
    assert [each["rolled"] for each in public["dice"]["spread"]] == [
        0,
        1,
        0,
        0,
        0,
        2,
        0,
        1,
        0,
        0,
        1,
    ]
    dice = (whole := stats_data(game.view()))["dice"]
    assert (dice["rolls"], dice["by_ledger"]) == (6, 1)
    assert dice["spread"][5] == {"natural": 7, "rolled": 2, "expected": 1}
    assert "   7       2       1.0  ████|████" in text_of(stats_lines(whole))


def test_the_command(cli):
    cli("new Empty --system 2d6")
    assert "Nothing has been resolved" in cli("stats").out
    assert cli("stats --json").json["total"]["success_rate"] is None
    assert "none has begun" in cli("stats --session 1", status=1).err
    cli.lines(f'actor "{"Long " * 15}name" hp 3\ndamage "{"Long " * 15}name" hp 1')
    assert "Long name 0 0 - 0 - 0 1 0" in cli("stats").words
