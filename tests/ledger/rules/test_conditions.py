"""Raising and lowering, conditions, their expiry, and rest (E4 to E7)."""

import pytest

from ledger.errors import LimitError
from tests.support.latest import audiences, card_changes, outcome, pick, rows, terms, told, topics
from tests.support.latest import transfers as moved
from tests.support.memory import Memory

CAMP = """
    rule turn-order free
    card ward relevant WIL maintainable guards strike
    actor Mira player Ana STR 4 AGI 5 FIT 3 WIL 3
    actor Bo player Ben STR 3 AGI 3
    actor Guard x2 STR 6 AGI 2 FIT 9 INT 4
    actor Spy STR 3
    show Guard
    session
"""
STRIKE = "play Mira strike STR 4 at Guard1"


@pytest.fixture(scope="module")
def prepared():
    return Memory("no-dice", CAMP)


@pytest.fixture
def camp(prepared):
    return prepared.copy()


@pytest.fixture
def fight(camp):
    return camp.run("hand Mira Bo Guard")


@pytest.fixture
def road(new_game):
    return new_game("actor Sasha player Ana stealth +3 melee +1 hp 12\nactor Orc hp 5", "2d6")


def maximum(game, actor, stat):
    return game.table.named(actor).stats[stat].maximum


def held(game, actor, viewer="all"):
    return [each["name"] for each in game.sheet(actor, viewer)["conditions"]]


def test_e4_each_number_changes_from_where_it_stands(camp):
    camp.run("raise Mira,Guard1 STR 2")
    assert (maximum(camp, "Mira", "STR"), maximum(camp, "Guard1", "STR")) == (6, 8)
    assert audiences(camp, "SheetAdjusted") == [{"adjusting": "public"}, {"adjusting": "gm"}]
    assert maximum(camp.run("lower Mira STR 6\nsession"), "Mira", "STR") == 0


def test_e4_a_number_stays_within_its_bounds(camp):
    assert "is 4" in camp.refuses("lower Mira STR 5", "E4")
    camp.refuses("raise Mira INT 1", "E4")
    camp.run("raise Mira STR 996").refuses("raise Mira STR 1", error=LimitError)


def test_e4_in_2d6_a_modifier_can_go_below_0_and_hp_not_below_1(road):
    road.run("lower Sasha stealth 5 until scene\nlower Sasha hp 11 until scene")
    assert (road.table.named("Sasha").modifiers[0].value, maximum(road, "Sasha", "hp")) == (-2, 1)
    road.refuses("lower Sasha hp 1", "E4")
    road.refuses("raise Sasha,Orc stealth 1", "E4")
    road.run("scene Later\nactor Ghost melee +1").refuses("raise Ghost hp 1", "E4")
    assert (road.table.named("Sasha").modifiers[0].value, maximum(road, "Sasha", "hp")) == (3, 12)


def test_e4_damage_outlasts_a_lowering_for_a_while(camp, road):
    camp.run("damage Mira STR 2")
    assert not camp.copy().record("lower Mira STR 2 until scene").remarks
    (remark,) = camp.record("lower Mira STR 3 until scene").remarks
    assert "only 2" in remark.value
    camp.refuses("lower Mira STR 1 until scene", "E4")
    assert camp.run("scene Later").pool("Mira", "STR") == (2, 0, 0, 2)
    assert maximum(camp.run("lower Mira STR 3"), "Mira", "STR") == 1
    road.run("damage Sasha hp 10\nlower Sasha hp 5 until scene\nscene Later")
    assert road.pool("Sasha", "hp") == (2, 0, 0, 10)


def test_e4_it_waits_for_a_face_down_play(fight):
    fight.run(STRIKE).refuses("lower Mira STR 1", "H4")


def test_e5_numbers_for_the_card_its_stat_and_all_add_up(fight):
    fight.run("condition Mira weak strike -1 STR -2 all +6 dodge -4 AGI -8")
    fight.run("condition Mira slow dodge -1\ncondition Mira cursed -1 secret").round(STRIKE)
    assert terms(outcome(fight, "Mira", "strike")["strength"])[1:] == [
        "condition +3 Mira weak (E5, house)",
        "condition -1 Mira (E5, house)",
    ]


def test_e5_a_condition_changes_a_try_and_no_difficulty(fight):
    fight.run("condition Guard1 slow AGI -1").round(STRIKE)
    assert fight.outcome("Mira", "strike") == 4 - 2
    assert fight.run("end hand\ntry Guard1 climb difficulty 0").outcome("Guard1", "climb") == 2 - 1


def test_e5_it_changes_counters_and_maintained_cards(camp):
    camp.run("activate Guard1 observe INT 4\nactivate Mira ward WIL 3\nhand Mira Guard1")
    camp.run("condition Guard1,Mira dazed observe -1 ward -2")
    camp.round("play Mira sneak AGI 5", "play Guard1 strike STR 6 at Mira")
    assert (camp.outcome("Mira", "sneak"), camp.outcome("Guard1", "strike")) == (5 - 3, 6 - 5 - 1)


def test_e5_a_joint_action_is_led_by_whoever_is_strongest_with_it(fight):
    fight.run("condition Guard1 weak -3").round("play Guard strike STR 5 at Mira")
    assert fight.outcome("Guard1", "strike") == 5 + 1 - 5


def test_e5_in_2d6_it_changes_the_rolls_that_use_the_modifier(road):
    road.run("condition Sasha limping stealth -2 all -1")
    road.run("check Sasha stealth roll 7\nexpect Sasha check total 7")
    road.run("check Sasha melee roll 7\nexpect Sasha check total 7")
    assert "condition" in str(road.log(last=1)[0]["events"])


def test_e5_no_action_stops_an_actor_who_then_holds_nobody_up(fight):
    fight.run("condition Mira,Guard1 stunned no-action")
    for line in (STRIKE, "activate Mira ward WIL 1"):
        assert "stunned" in fight.refuses(line, "E5")
    fight.run("play Guard strike STR 1 at Bo")
    assert [actor.name for actor in fight.table.awaited()] == ["Bo"]
    assert not fight.table.named("Guard1").laid
    fight.run(f"lift Mira stunned\n{STRIKE}\nend hand").refuses("try Guard1 climb", "E5")


def test_e5_a_secretly_stopped_actor_is_waited_for(fight):
    fight.run("condition Mira charmed no-action secret").refuses(STRIKE, "E5")
    assert "Mira" in [actor.name for actor in fight.table.awaited()]
    assert "stunned" in fight.run("condition Mira stunned no-action").refuses(STRIKE, "E5")
    assert "Mira" not in [actor.name for actor in fight.table.awaited()]


def test_e5_what_a_stopped_actor_played_is_cancelled_and_counters_nothing(fight):
    plays = ("play Mira sneak AGI 3 at Guard1", "play Guard1 observe INT 1")
    fight.round(*plays, rulings=["condition Guard1 stunned no-action"])
    (cancelled,) = told(fight, "ActionCancelled")
    assert pick(cancelled, "actors card phase cause rule") == (
        ["Guard1"],
        "observe",
        1,
        "stopped",
        "E5",
    )
    assert [each["outcome"]["card"] for each in told(fight, "ActionResolved")] == ["sneak"]
    assert [each["kind"] for each in outcome(fight, "Mira", "sneak")["difficulty"]] == ["stat"]


def test_e5_in_2d6_a_stopped_actor_only_opposes(road):
    road.run("condition Sasha stunned no-action")
    road.refuses("check Sasha stealth", "E5")
    road.refuses("attack Sasha melee vs Orc", "E5")
    road.run("oppose Orc vs Sasha melee")


def test_e5_imposing_again_keeps_it_secret(camp):
    camp.run("condition Mira cursed -1 secret\ncondition Bo cursed -1")
    camp.record("condition Mira,Bo Cursed -2")
    assert audiences(camp, "ConditionImposed") == [
        {"affliction": "gm Ana"},
        {"affliction": "public"},
    ]
    assert [each.bonus_to() for each in camp.table.named("Mira").conditions] == [-2]
    assert [held(camp, "Mira", viewer) for viewer in ("gm", "Ana", "Ben")] == [
        ["cursed"],
        ["cursed"],
        [],
    ]


def test_e5_a_foes_condition_is_seen_once_the_foe_is(camp):
    camp.run("condition Guard1,Spy prone")
    assert audiences(camp, "ConditionImposed") == [{"affliction": "public"}, {"affliction": "gm"}]
    assert held(camp, "Guard1", "Ana") == ["prone"]
    camp.run("lift Guard prone")
    assert told(camp, "ConditionLifted")[0]["affliction"]["actors"] == ["Guard1"]
    camp.refuses("lift Guard prone", "E5")


def test_e5_a_condition_that_names_a_secret_card_is_secret(camp):
    camp.run("card hex relevant WIL secret")
    assert not camp.record("condition Bo warded hex +1 secret").remarks
    (remark,) = camp.record("condition Mira warded hex +1").remarks
    assert "warded" in remark.value
    assert "hex" in remark.value
    assert held(camp, "Mira", "Ben") == []


def test_e6_rounds_count_from_when_it_is_imposed_across_hands(fight):
    assert not fight.round(STRIKE).record("condition Bo dazed rounds 3").remarks
    fight.round("play Mira move AGI 1").run("pass all\nhand Mira Bo\nend hand\nhand Mira Bo")
    assert fight.sheet("Bo")["conditions"][0]["rounds_left"] == 1
    assert "ConditionExpired" in topics(fight.round("play Mira move AGI 1"))
    assert held(fight, "Bo") == []
    assert held(fight.run('undo "a slip"'), "Bo") == ["dazed"]


def test_e6_only_the_rounds_in_which_the_bearer_takes_part_count(camp):
    camp.run(
        "actor Fire environment STR 1\ncondition Mira,Bo,Fire blessed +1 rounds 3\nhand Bo Guard"
    )
    camp.round("play Bo move AGI 1").run("pass all")
    left = [camp.sheet(name)["conditions"][0]["rounds_left"] for name in ("Mira", "Bo", "Fire")]
    assert left == [3, 1, 1]


def test_e6_the_rounds_of_a_sequence_count(camp):
    (remark,) = camp.record("condition Mira dazed rounds 1").remarks
    assert "No Round is being played" in remark.value
    camp.run("sequence Mira\nplay Mira move AGI 1\nreveal\nresolve")
    assert held(camp, "Mira") == []


@pytest.mark.parametrize(
    ("line", "left", "strength"),
    [("scene Next", "b c d", 9), ("end session", "c d", 4), ("session", "c d", 4)],
)
def test_e6_a_scene_ends_with_its_session(camp, line, left, strength):
    camp.run("""
        condition Mira a until scene
        condition Mira b until session
        condition Mira c rounds 1
        condition Mira d
        raise Mira STR 1 until scene
        raise Mira STR 2 until scene
        raise Mira STR 5 until session
    """)
    assert (held(camp.run(line), "Mira"), maximum(camp, "Mira", "STR")) == (left.split(), strength)
    first = told(camp, "AdjustmentExpired")[0]["adjusting"]
    assert pick(first, "actors name change until") == (["Mira"], "STR", 3, "scene")
    assert maximum(camp.run("scene Again"), "Mira", "STR") == strength


def test_e6_a_number_is_put_back_as_far_as_it_can_go(camp):
    camp.run("raise Mira STR 3 until scene\nset Mira STR 1")
    camp.run("lower Bo STR 3 until scene\nset Bo STR 999\nscene Next")
    assert (maximum(camp, "Mira", "STR"), maximum(camp, "Bo", "STR")) == (0, 1000)


def test_e6_in_2d6_hp_is_put_back_no_lower_than_1_and_a_modifier_from_0(road):
    road.run("raise Sasha hp 5 until scene\nset Sasha hp 2\nlower Sasha melee 1 until scene")
    sasha = road.run("scene Next").table.named("Sasha")
    assert (sasha.stats["hp"].maximum, sasha.modifiers[1].value) == (1, 1)


def test_e6_an_expiry_takes_points_from_a_face_down_play(fight):
    fight.run("raise Mira STR 2 until scene\nplay Mira strike STR 6 at Guard1\nscene Next")
    assert fight.pool("Mira", "STR") == (0, 4, 0, 0)
    assert fight.pool("Mira", "STR", "gm") == (4, 0, 0, 0)


def test_e6_a_secret_runs_out_unseen_and_hides_no_line(camp):
    camp.run("condition Mira cursed until scene secret\nlower Guard1 STR 1 until scene")
    assert camp.table.seen_by("Ben").named("Guard1").adjustments == ()
    (entry,) = camp.run("scene Next").log("Ben", last=1)
    assert entry["line"] == 'scene "Next"'
    assert not [event for event in entry["events"] if "Expired" in event["type"]]
    assert audiences(camp, "AdjustmentExpired") == [{"adjusting": "gm"}]


def test_e7_a_rest_heals_all_and_drops_maintained_cards(camp):
    camp.run("item Mira rope\nactivate Mira rope\nactivate Mira ward WIL 1\ndamage Mira STR 2")
    camp.run("condition Mira cursed\ndamage Guard1 body 99\nrest Mira Guard1")
    assert (camp.pool("Mira", "STR"), held(camp, "Mira")) == ((4, 0, 0, 0), ["cursed"])
    assert moved(camp)[0] == "Mira 2 STR: damage > available (E7)"
    assert card_changes(camp) == ["Mira ward: removed (E7)"]
    mira, guard = told(camp, "ActorsRested")
    assert (rows(mira["shifts"]), mira["rest"]["toggled"]) == ([("Mira", "STR", 2)], [])
    assert (guard["rest"]["toggled"], camp.table.named("Guard1").out) == (["Guard1"], False)
    assert audiences(camp, "ActorsRested")[1] == {"rest": "public", "shifts": "gm"}


def test_e7_nobody_rests_in_a_hand(fight, road):
    fight.refuses("rest Mira", "H14")
    assert road.run("damage Sasha hp 12\nrest Sasha").pool("Sasha", "hp") == (12, 0, 0, 0)
