"""Initiative, turns, the fallen and recovery (G5 to G8)."""

import pytest

from ledger import AmbiguousError, ForbiddenError, MalformedError
from ledger.core.event import postings_of
from ledger.errors import LimitError
from ledger.games.two_d6.rules.turns import may_attack
from tests.support.latest import remarks


@pytest.fixture
def game(new_game):
    cast = """
        character Zephyr player Ana shape 7 agility 11 mind 6 soul 6 sword 3
        character Ilse player Bo shape 4 agility 5 mind 9 soul 12 magical 3
        creature Orc x2 medium shape 5 agility 9 axe 1
        actor Troll hp 9
    """
    return new_game(cast, "2d6")


@pytest.fixture
def fight(game):
    return game.run("combat Zephyr,Ilse vs Orc roll 7 7")


def turn(game):
    combat = game.status("public")["combat"]
    return combat["address"], combat["actions_left"]


PARTY, ORCS = {"Zephyr": 2, "Ilse": 2}, {"Orc1": 2, "Orc2": 2}


def test_g5_each_side_adds_its_best_agility(fight):
    (rolled,) = fight.events("InitiativeRolled", "public")
    told = [(side["actor"]["name"], side["total"], side["success"]) for side in rolled["sides"]]
    assert told == [("Zephyr", 9, True), ("Orc1", 8, False)]
    assert turn(fight) == ("1.1.1", PARTY)
    assert [actor["name"] for actor in fight.status("public")["actors"]][2:] == ["Orc1", "Orc2"]


def test_g5_the_higher_side_is_first_in_every_round(game):
    game.run("combat Zephyr vs Orc roll 5 7")
    assert game.status()["combat"]["sides"] == [["Orc1", "Orc2"], ["Zephyr"]]
    turns = [turn(game.run("next")) for _ in range(4)]
    assert turns == [
        ("1.1.1", {"Zephyr": 2}),
        ("1.1.2", ORCS),
        ("1.1.2", {"Zephyr": 2}),
        ("1.1.3", ORCS),
    ]


def test_g5_a_tie_is_rolled_again_and_there_are_no_criticals(game):
    assert "make a tie" in game.refuses("combat Zephyr vs Orc roll 6 7", "G5")
    assert "is no tie" in game.refuses("combat Zephyr vs Orc roll 7 7 roll 5 5", "G5")
    game.run("combat Zephyr vs Ilse roll 9 12 roll 2 4")
    assert turn(game) == ("1.1.1", {"Zephyr": 2})
    assert not any(side["critical"] for side in game.events("InitiativeRolled")[0]["sides"])


def test_g5_the_ledger_rolls_and_an_undo_needs_a_reason(game):
    line = game.record("combat Zephyr and Ilse vs Orc1 Troll").line.value
    assert line == "combat Zephyr,Ilse vs Orc1,Troll roll ?3+5 ?2+2"
    assert "Give a reason" in game.refuses("undo")
    assert game.run("undo slip").status()["combat"] is None


def test_g5_conditions_and_plain_modifiers_count(game):
    game.run("condition Zephyr limping agility -4\nset Troll agility +2")
    game.run("combat Zephyr,Ilse vs Troll roll 7 3")
    sides = game.events("InitiativeRolled")[0]["sides"]
    assert [(side["actor"]["name"], side["total"]) for side in sides] == [("Ilse", 6), ("Troll", 5)]


def test_g5_refusals(game):
    for line in ("next", "act Zephyr move", "join Orc", "leave Orc", "end combat"):
        assert "No combat is open" in game.refuses(line, "G5")
    assert "Orc2 is on both sides" in game.refuses("combat Zephyr,Orc2 vs Orc", "G5")
    game.refuses("combat Zephyr Orc", error=MalformedError)
    game.run("damage Orc1 10").refuses("combat Zephyr vs Orc1", "C7")
    game.run("combat Zephyr vs Orc")
    assert game.status()["combat"]["sides"] == [["Zephyr"], ["Orc2"]]
    assert "Combat 1.1, which is still open" in game.refuses("combat Zephyr vs Troll", "G5")


def test_g5_addresses_count_on_and_outlast_a_session(fight):
    fight.run("end combat\ncombat Zephyr vs Troll roll 9 3\nend session\nact Zephyr move")
    assert turn(fight) == ("1.2.1", {"Zephyr": 1})
    assert fight.status()["session"]["number"] == 2
    fight.run("dispute 1.2 unfair\nend session\nnext\nend combat\ncombat Zephyr vs Troll roll 9 3")
    assert turn(fight)[0] == "3.1.1"


def test_g5_a_newcomer_joins_its_own_kind_or_an_ally(fight):
    fight.run("join Troll\nleave Ilse\nexpect Ilse actions 0\njoin Ilse")
    assert fight.status("public")["combat"]["sides"] == [
        ["Zephyr", "Ilse"],
        ["Orc1", "Orc2", "Troll"],
    ]
    assert "already in this combat" in fight.refuses("join Troll with Zephyr", "G5")
    fight.run("leave Troll Ilse").refuses("leave Troll", "G5")
    fight.refuses("join Troll with Ilse", "G5")
    fight.refuses("join Troll,Ilse", "G5", error=AmbiguousError)
    fight.run("join Troll with Zephyr\njoin Ilse with Orc2")
    assert fight.status()["combat"]["sides"] == [["Zephyr", "Troll"], ["Orc1", "Orc2", "Ilse"]]
    assert [each["beside"]["name"] for each in fight.events("CombatJoined")] == [
        "Orc1",
        "Zephyr",
        "Zephyr",
        "Orc2",
    ]


def test_g6_two_actions_each_and_then_the_turn_passes(fight):
    fight.run("attack Zephyr sword vs Orc1 roll 3 9\nact Ilse defend")
    assert turn(fight) == ("1.1.1", {"Zephyr": 1, "Ilse": 1})
    fight.run("act Zephyr move")
    for line in ("act Zephyr special", "attack Zephyr vs Orc1", "cast Zephyr feel mind"):
        said = fight.refuses(line, "G6")
        assert "Zephyr has taken both actions of this Round (G6). Ilse can still act." in said
    assert "not the turn of Orc1's side" in fight.refuses("attack Orc1 vs Ilse", "G6")
    assert turn(fight.run("cast Ilse create energy")) == ("1.1.1", ORCS)
    fight.run("act Orc1 move\nact Orc2 move\n" * 2)
    assert turn(fight) == ("1.1.2", PARTY)
    assert [each["left"] for each in fight.events("ActionSpent")[:4]] == [1, 1, 0, 0]


def test_g6_checks_and_opposing_cost_nothing(fight):
    fight.run("check Zephyr\ncheck Orc1\noppose Orc1 vs Zephyr\nattack Ilse vs Zephyr roll 3 9")
    assert turn(fight) == ("1.1.1", {"Zephyr": 2, "Ilse": 1})


def test_g6_leaving_and_joining_again_gives_no_more_actions(fight):
    fight.run("act Zephyr move\nleave Zephyr\njoin Zephyr\nexpect Zephyr actions 1")


def test_g6_an_outsider_attacks_at_no_cost(fight):
    for _ in range(3):
        assert "costs no action" in remarks(fight, "attack Troll vs Zephyr roll 3 9")
    assert "not in this combat" in fight.refuses("act Troll move", "G6")
    assert remarks(fight.run("end combat"), "attack Troll vs Zephyr roll 3 9") == ""


@pytest.mark.parametrize("line", ["damage Ilse 8", "condition Ilse held no-action", "retire Ilse"])
def test_g6_the_turn_passes_when_the_last_to_act_no_longer_can(fight, line):
    assert turn(fight.run(f"act Zephyr move\nact Zephyr move\n{line}")) == ("1.1.1", ORCS)


def test_e6_a_stunned_side_loses_one_turn_whenever_it_was_stunned(fight):
    fight.run("next\ncondition Zephyr,Ilse dazed no-action rounds 1\nnext")
    assert turn(fight) == ("1.1.2", ORCS)
    fight.run(
        "expect Ilse no-condition dazed\nnext\ncondition Orc stunned no-action rounds 1\nnext"
    )
    assert turn(fight) == ("1.1.4", PARTY)
    fight.run("expect Orc1 no-condition stunned")


def test_e6_a_foe_that_has_had_its_turn_loses_the_next(game):
    game.run(
        "combat Zephyr vs Orc roll 2 12\nnext\ncondition Orc1 stunned no-action rounds 1\nnext"
    )
    assert turn(game) == ("1.1.2", {"Orc2": 2})
    game.run("expect Orc1 condition stunned\nnext\nexpect Orc1 no-condition stunned\nnext")
    assert turn(game) == ("1.1.3", ORCS)


def test_e6_the_turn_in_play_does_not_count_and_nor_do_the_other_sides(fight):
    def left():
        return [each["rounds_left"] for each in fight.sheet("Ilse")["conditions"]]

    fight.run("condition Ilse,Troll hasted +1 rounds 2")
    seen = [left() for _ in range(5) if fight.run("next")]
    assert seen == [[2], [2], [1], [1], []]
    assert fight.sheet("Troll")["conditions"][0]["rounds_left"] == 2


def test_e6_naming_something_else_leaves_the_turn_running(fight):
    fight.run("next\ncondition Ilse sore -1 rounds 1\nnext\ncondition Ilse sore magical -1\nnext")
    fight.run("expect Ilse no-condition sore")


@pytest.mark.parametrize(
    ("sides", "recorded", "totals"),
    [
        ("Zephyr sword vs Orc", "Zephyr sword vs Orc", [12, 7]),
        ("Zephyr Ilse magical vs Orc hard", "Zephyr,Ilse magical vs Orc hard", [9, 5]),
        ("Ilse -1 magical vs Orc1, Orc2 axe +2", "Ilse magical -1 vs Orc1,Orc2 axe +2", [8, 10]),
        ("Zephyr agility vs Troll easy", "Zephyr agility vs Troll easy", [9, 8]),
    ],
)
def test_g5_a_side_may_add_a_skill_and_a_situation(game, sides, recorded, totals):
    assert game.record(f"combat {sides} roll 7 6").line.value == f"combat {recorded} roll 7 6"
    assert [side["total"] for side in game.events("InitiativeRolled")[0]["sides"]] == totals


def test_g5_a_side_names_one_skill_of_its_own_and_a_name_wins_over_it(game):
    game.refuses("combat Ilse sword vs Orc", "G5")
    game.refuses("combat Ilse soul vs Orc", "G5")
    game.refuses("combat Ilse +3 vs Orc", "C2")
    for line in ("combat Ilse easy hard vs Orc", "combat Zephyr sword sword vs Orc"):
        game.refuses(line, error=MalformedError)
    game.run("actor Sword hp 1\ncombat Zephyr sword vs Orc roll 9 2")
    assert turn(game)[1] == {"Zephyr": 2, "Sword": 2}


def test_g6_the_turn_stays_if_nobody_at_all_can_act(fight):
    fight.run("condition Zephyr,Ilse,Orc asleep no-action rounds 1")
    assert turn(fight) == ("1.1.1", {})
    assert fight.status()["next"] == "nobody can act, so pass the turn with next."
    assert turn(fight.run("next\nnext")) == ("1.1.2", ORCS)


def test_g6_a_secret_condition_does_not_pass_the_turn(fight):
    fight.run("next\ncondition Orc charmed no-action secret")
    assert turn(fight) == ("1.1.1", ORCS)
    fight.refuses("act Orc1 move", "E5")


def test_g6_a_secret_attack_shows_only_its_cost(fight):
    said = remarks(fight, "attack Zephyr vs Orc1 roll 9 3 secret")
    assert said == "The whole table sees that Zephyr has used an action."
    assert turn(fight)[1]["Zephyr"] == 1
    assert "Orc1" not in str(fight.log("public")[-1])


def test_g6_a_player_acts_for_their_own(fight):
    fight.record("act Zephyr move behind the cart", author="Ana")
    assert fight.log("Bo")[-1]["text"] == ['Zephyr moves: "behind the cart".']
    for line in ("act Ilse move", "next", "end combat"):
        fight.refuses(line, error=ForbiddenError, author="Ana")
    assert "line of its own" in fight.refuses("act Zephyr attack Orc1", error=MalformedError)


def test_g7_the_fallen_are_out_and_the_victor_decides(fight):
    assert "Orc1 is not out" in fight.refuses("fate Orc1 slain", "G7")
    fight.run("damage Orc1 10\nfate Orc tied up\nnext")
    assert [fight.sheet(name, "public")["fate"] for name in ("Orc1", "Orc2")] == ["tied up", None]
    assert turn(fight) == ("1.1.1", {"Orc2": 2})
    fight.refuses("act Orc1 move", "C7")
    assert fight.run("heal Orc1 1").sheet("Orc1")["fate"] is None


def test_g7_a_decided_combat_waits_for_the_gm(fight):
    fight.run("damage Orc 10\nact Zephyr move\nact Zephyr move\nact Ilse move\nact Ilse move")
    assert turn(fight) == ("1.1.1", {})
    assert fight.status()["next"] == "the fate of Orc1 and Orc2, and end combat."
    assert "`end combat`" in fight.refuses("act Ilse move", "G6")
    assert turn(fight.copy().run("join Troll")) == ("1.1.1", {"Troll": 2})
    (ended,) = fight.run("end combat").events("CombatEnded")
    assert [victor["name"] for victor in ended["victors"]] == ["Zephyr", "Ilse"]


def test_g8_everyone_above_0_recovers_after_the_combat(fight):
    fight.run("damage Zephyr,Orc2,Troll 3\ndamage Ilse 8\ndamage Orc1 9\nleave Orc2\nend combat")
    left = {actor["name"]: actor["hp"] for actor in fight.status()["actors"]}
    assert left == {"Zephyr": 14, "Ilse": 0, "Orc1": 10, "Orc2": 10, "Troll": 6}
    assert fight.events("CombatEnded")[0]["victors"] == []


def test_g8_recovery_does_not_say_which_foes_were_hurt(fight):
    assert fight.run("end combat").log("Ana")[-1]["text"] == [
        "The fight (1.1) is over.",
        "Orc1 and Orc2 are at full strength after the combat.",
    ]


def test_g8_the_end_of_a_combat_ends_the_turn(fight):
    fight.run("next\ncondition Ilse dazed -1 rounds 1\ncondition Ilse sick -1 rounds 2")
    fight.run("next\nend combat")
    fight.run("expect Ilse no-condition dazed\nexpect Ilse condition sick")


def test_g8_treatment_restores_half(game):
    game.run("damage Zephyr,Troll,Orc1 20\nshow Troll\ntreat Zephyr Troll Orc")
    game.run("expect Zephyr hp 7\nexpect Troll hp 5\nexpect Orc1 hp 5\ncheck Troll")
    assert [each.get("shifts") for each in game.events("ActorsRecovered", "Ana")][1:] == [
        None,
        None,
    ]
    assert "Zephyr is not out" in game.refuses("treat Zephyr", "G8")


def test_g8_the_shape_check_restores_half(game):
    game.run("damage Ilse 8\ncondition Ilse senseless no-action")
    assert "`recover`" in game.refuses("check Ilse shape", "C7")
    game.run("recover Ilse roll 9\nexpect Ilse check total 8\nexpect Ilse hp 4")
    game.refuses("recover Ilse", "G8")
    game.run("damage Zephyr 14").record("recover Zephyr", author="Ana")
    game.run("expect Zephyr hp 7")


def test_g8_failure_retires_the_character_from_the_action(game):
    game.run("damage Ilse 8\nrecover Ilse roll 8\nexpect Ilse out")
    assert game.sheet("Ilse")["sidelined"]
    for line in ("recover Ilse", "treat Ilse"):
        assert "retired from the action" in game.refuses(line, "G8")
    assert "`recover`" not in game.refuses("check Ilse", "C7")
    assert not game.run("rest Ilse").sheet("Ilse")["sidelined"]


def test_g8_recovery_waits_for_the_end_of_the_combat(fight):
    fight.run("damage Ilse 8")
    for line in ("recover Ilse", "treat Ilse"):
        assert "after the combat" in fight.refuses(line, "G8")


def test_g5_the_limit_counts_both_sides_and_newcomers(new_game):
    game = new_game("actor Ant x101 hp 1\nactor Bee x100 hp 1", "2d6")
    game.refuses("combat Ant vs Bee roll 9 4", error=LimitError)
    game.run("combat Ant2-101 vs Bee roll 9 4").refuses("join Ant1 with Ant2", error=LimitError)


@pytest.mark.parametrize(("gone", "side"), [("Ant", 0), ("Bee", 1)])
def test_g5_a_newcomer_takes_a_side_that_everyone_has_left(new_game, gone, side):
    game = new_game("actor Ant hp 1\nactor Bee hp 1\nactor Fly hp 1", "2d6")
    game.run(f"combat Ant vs Bee roll 9 4\nleave {gone}\njoin Fly")
    assert [actor.name for actor in game.table.side(side)] == ["Fly"]
    assert game.events("CombatJoined")[0]["beside"] is None


def test_g5_a_newcomer_is_told_as_beside_one_who_stands(new_game):
    game = new_game("actor Ulf player Ana hp 3\nactor Ant x3 hp 1", "2d6")
    game.run("combat Ulf vs Ant1 Ant2 roll 9 4\ndamage Ant1 1\njoin Ant3")
    assert game.events("CombatJoined")[0]["beside"]["name"] == "Ant2"


def test_g6_only_the_acting_side_may_attack_and_a_refusal_names_a_few(new_game):
    game = new_game("actor Ant x5 hp 1\nactor Bee hp 1\ncombat Ant vs Bee roll 9 4", "2d6")
    assert [may_attack(game.table, game.table.named(n)) for n in ("Ant1", "Bee")] == [True, False]
    assert game.refuses("act Bee move", "G6").endswith(
        "Ant4 and others can still act. The GM can pass the turn with `next`."
    )


def test_g6_a_secret_spell_says_that_its_cost_is_seen_and_an_outsiders_says_nothing(new_game):
    game = new_game("actor Ant magical +1 hp 1\nactor Bee hp 1\nactor Fly magical +1", "2d6")
    game.run("combat Ant vs Bee roll 9 4")
    assert "whole table sees" in str(remarks(game, "cast Ant feel time roll 9 secret"))
    assert not remarks(game, "cast Fly feel time roll 9 secret")
    assert not remarks(game, "act Ant move")


def test_g8_a_foes_recovery_roll_is_open_and_its_points_cite_the_rule(new_game):
    game = new_game(
        "creature Orc medium shape 6 agility 6\ndamage Orc 12\nrecover Orc roll 9", "2d6"
    )
    assert game.events("RecoveryRolled", "public")[0]["result"]["sides"][0]["total"] == 9
    assert rules_posted(game.steps[-1]) == {"G8"}
    assert rules_posted(game.steps[1]) == {"G2"}


def test_g7_a_fate_outlasts_a_change_that_leaves_the_actor_out(new_game):
    game = new_game("actor Orc hp 4\ndamage Orc 4\nfate Orc bound\nset Orc hp 3", "2d6")
    assert game.table.named("Orc").fate == "bound"


def rules_posted(step):
    postings = (posting for event in step.entry.events for posting in postings_of(event))
    return {transfer.rule for posting in postings for transfer in posting.transfers}


def test_g8_a_house_rule_turns_off_the_healing_at_the_end_of_a_combat(new_game):
    fight = "combat Hob vs Rat roll 9 4\ndamage Hob,Rat 3\nend combat\n"
    game = new_game("actor Hob player Bo hp 9\nactor Rat hp 3\nrule recovery none", "2d6")
    game.run(f"{fight}expect Hob hp 6\ntreat Rat\nexpect Rat hp 2")
    game.run(f"rule recovery full\n{fight}expect Hob hp 9")
