"""What a play takes without being told: its Active item (P5) and a helper's Target (R6)."""

import pytest

from tests.support.latest import outcome, remarks


@pytest.fixture
def armed(new_game):
    return new_game("""
        rule turn-order free
        actor Odo player Bo STR 6 AGI 3 PRE 3
        actor Isolde player Ana STR 3 AGI 3 PRE 4
        actor Guard x3 STR 4 AGI 3 PRE 3
        actor Ogre STR 2 AGI 0 FIT 30 WIL 1
        item Odo knife strike +1 throw +1
        item Odo sword strike +3
        item Odo maul strike +9
        item Guard1 axe strike +2
        item Guard2 club strike +1 block +2
        hand Odo Isolde Guard Ogre
        activate Odo knife,sword
    """)


def plays(game, *actors):
    return [game.sheet(actor)["plays"][0] for actor in actors]


def test_p5_a_play_uses_the_active_item_that_adds_most_and_is_echoed(armed):
    said = remarks(armed, "play Odo strike STR 3 at Ogre")
    assert said == "Read as: play Odo strike STR 3 at Ogre with sword"
    assert armed.round().outcome("Odo", "strike") == 6


@pytest.mark.parametrize(
    ("before", "ending", "strength"),
    [
        ("", " with nothing", 3),
        ("", " with knife", 4),
        ("break Odo sword", "", 4),
        ("activate Odo maul hidden", "", 6),
        ("activate Odo maul veiled", "", 6),
        ("item Odo knife strike -1\ndrop Odo sword", "", 3),
        ("item Odo nothing strike +2\nactivate Odo nothing", " with nothing", 5),
    ],
)
def test_p5_only_a_whole_face_up_item_counts_unasked(armed, before, ending, strength):
    armed.run(before).round(f"play Odo strike STR 3 at Ogre{ending}")
    assert armed.outcome("Odo", "strike") == strength


def test_p5_each_member_of_a_group_uses_their_own(armed):
    armed.run("activate Guard gear")
    assert "Read as" in remarks(armed, "play Guard strike STR 2 at Ogre")
    items = [play["item"] for play in plays(armed, "Guard1", "Guard2", "Guard3")]
    assert items == ["axe", "club", None]
    assert armed.round().outcome("Guard1", "strike") == 2 + 2 + 2


def test_p5_so_do_a_card_that_is_put_down_and_a_try(armed):
    armed.run("activate Guard2 club\nactivate Guard2 block STR 1\nend hand")
    assert armed.sheet("Guard2")["active"][-1]["item"] == "club"
    for line, score in [
        ("Odo strike", 6 + 3),
        ("Odo strike with nothing", 6),
        ("Isolde strike helping Odo", 6 + 3 + 1),
        ("Odo strike helping Guard2", 6 + 3 + 1),
    ]:
        assert outcome(armed.run(f"try {line} difficulty 0"), "Odo", "strike")["score"] == score


def test_p5_arm_still_needs_its_item_named(armed):
    armed.run("item Odo sword arm +1")
    for ending in ("", " with nothing"):
        armed.refuses(f"play Odo arm AGI 1{ending}", "H5")


def test_r6_a_helper_takes_the_target_at_the_reveal(armed):
    armed.run("play Odo persuade PRE 3 helping Isolde\nplay Isolde persuade PRE 2 at Ogre")
    armed.run("play Guard1 persuade PRE 1 helping Odo")
    assert armed.sheet("Odo", "Bo")["plays"][0]["targets"] == []
    joint = outcome(armed.round(), "Odo", "persuade")
    assert (joint["actors"], joint["targets"]) == (["Odo", "Isolde", "Guard1"], ["Ogre"])
    assert joint["score"] == 3 + 2 - 1


@pytest.mark.parametrize(
    ("helped", "helper", "targets"),
    [
        ("grapple STR 1 at Ogre", "strike STR 1", ["Ogre"]),
        ("strike STR 1 at Ogre", "strike STR 1 at Guard1", ["Guard1"]),
        ("strike STR 1 at Ogre", "dodge AGI 1", []),
        ("block STR 1 at Guard1", "strike STR 1", []),
        ("block STR 1 at Guard", "block STR 1", ["Guard1", "Guard2", "Guard3"]),
        ("sneak AGI 1 at Guard", "strike STR 1", []),
        ("strike STR 1 at Odo", "strike STR 1", []),
        ("strike STR 1 helping Odo", "strike STR 1", []),
    ],
)
def test_r6_it_takes_no_target_that_cannot_be_meant(armed, helped, helper, targets):
    armed.run(f"play Isolde {helped}\nplay Odo {helper} helping Isolde\npass all\nreveal")
    assert plays(armed, "Odo")[0]["targets"] == targets
