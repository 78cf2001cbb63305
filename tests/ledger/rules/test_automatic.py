"""A1 to A4."""

import pytest

from tests.support.latest import audiences, topics


@pytest.fixture
def scene(new_game):
    return new_game("""
        card blast relevant WIL opposing AGI ability area damage body
        card darkness relevant PRE maintainable hinders shoot
        actor Mira player Ana STR 4 AGI 5 WIL 4
        actor Wall environment FIT 7 AGI 1
        actor Night environment PRE 2 AGI 2
        item Mira hook climb +2
    """)


def test_a1_the_bid_is_the_current_stat_plus_the_items_bonus(scene):
    scene.run("damage Mira AGI 1\nspend Mira AGI 2\ntry Mira climb with hook difficulty 0")
    assert scene.outcome("Mira", "climb") == 4 + 2


@pytest.mark.parametrize(("level", "bid"), [(2, 2), (9, 4)])
def test_a1_an_ability_bids_the_lower_of_its_level_and_the_stat(scene, level, bid):
    scene.refuses("try Mira blast difficulty 0", "A1")
    scene.run(f"ability Mira blast {level}\ntry Mira blast difficulty 0")
    assert scene.outcome("Mira", "blast") == bid


def test_a2_the_difficulty_is_the_gms_or_else_the_targets_current_stat(scene):
    scene.run("damage Wall FIT 1\ntry Mira climb at Wall")
    assert scene.use("Mira", "climb").difficulty == 6
    scene.run("try Mira climb at Wall difficulty 2")
    assert scene.use("Mira", "climb").difficulty == 2
    assert "difficulty N" in scene.refuses("try Mira climb", "A2")
    scene.refuses("try Mira move", "A2")


def test_a3_zero_or_more_succeeds(scene):
    scene.run("try Mira climb difficulty 5\ntry Mira climb difficulty 6")
    outcomes = [event["outcome"] for event in scene.events("ActionTried")]
    assert [(each["score"], each["success"]) for each in outcomes] == [(0, True), (-1, False)]


def test_a4_nothing_is_spent_and_no_damage_is_dealt(scene):
    before = scene.status()["actors"]
    scene.run("try Mira strike at Wall")
    assert scene.outcome("Mira", "strike") == 3
    assert [a["pools"] for a in scene.status()["actors"]] == [a["pools"] for a in before]


def test_a4_active_cards_hinder(scene):
    scene.run("activate Night darkness PRE 2\ntry Mira shoot at Wall")
    assert scene.outcome("Mira", "shoot") == 5 - 1 - 2


@pytest.mark.parametrize("kind", ["hand", "sequence"])
def test_a4_an_actor_in_an_open_hand_cannot_act_automatically(scene, kind):
    scene.run(f"actor Guard AGI 1\n{kind} Mira Wall\ntry Guard climb at Wall")
    scene.refuses("try Mira climb at Wall", "A4")


def test_an_area_card_is_tried_against_each_target(scene):
    scene.run("ability Mira blast 3\ntry Mira blast at Wall,Night")
    assert [event["outcome"]["score"] for event in scene.events("ActionTried")] == [2, 1]


def test_a_try_starts_a_session_and_says_so(scene):
    scene.run("try Mira climb at Wall")
    assert scene.log(last=1)[0]["text"][0] == "Session 1 starts, as none was open."


def test_a4_the_environment_is_in_the_hand_once_it_has_played(scene):
    scene.run("hand Mira Wall\nplay Night move AGI 1").refuses("try Night climb at Wall", "A4")


def test_a1_a_stat_that_is_not_on_the_sheet_bids_nothing(scene):
    assert scene.run("try Mira persuade difficulty 0").outcome("Mira", "persuade") == 0


def test_a2_a_secret_area_try_does_not_show_how_many_targets_it_has(scene):
    scene.run("ability Mira blast 3").run("try Mira blast at Wall,Night difficulty 1 secret")
    assert len(scene.events("ActionTried", "public")) == 1
    assert len(scene.events("ActionTried", "gm")) == 2
    assert scene.run("try Mira blast at Wall secret").outcome("Mira", "blast") == 3 - 1


def test_a2_several_targets_of_any_other_card_give_one_difficulty(scene):
    scene.run("set Wall INT 1\nset Night INT 2\ntry Mira sneak at Wall,Night")
    assert [event["outcome"]["score"] for event in scene.events("ActionTried")] == [5 - 2]


def test_a2_the_refusal_says_why_there_is_no_difficulty(scene):
    assert "no Opposing Stat" in scene.refuses("try Mira move at Wall", "A2")
    assert "no FIT on the sheet of Night" in scene.refuses("try Mira climb at Night", "A2")
    assert "no Target" in scene.refuses("try Mira climb", "A2")


def test_a4_a_bystander_may_try_at_another(field):
    assert field.run("actor Rat AGI 1\ntry Spy throw at Rat").outcome("Spy", "throw") == 4 - 1


def test_d4_an_actor_who_is_out_cannot_try(scene):
    scene.run("damage Mira WIL 4").refuses("try Mira climb at Wall", "D4")


def test_s3_pause_cannot_be_tried(scene):
    scene.refuses("try Mira pause difficulty 0", "S3")


def test_r8_only_an_open_try_turns_cards_up_and_makes_actors_known(scene):
    scene.run("session\nactivate Night darkness PRE 2 hidden\ntry Mira shoot at Wall secret")
    assert topics(scene) == ["ActionTried"]
    assert audiences(scene, "ActionTried") == [{"outcome": "gm"}]
    assert scene.outcome("Mira", "shoot") == 5 - 1 - 2
    scene.run("try Mira shoot at Wall")
    assert audiences(scene, "ActionTried") == [{"outcome": "public"}]
    assert [actor["name"] for actor in scene.status("public")["actors"]] == [
        "Mira",
        "Wall",
        "Night",
    ]
    assert scene.active("Night", "public") == ["darkness"]
