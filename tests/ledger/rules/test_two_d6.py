"""C1 to C9."""

from collections import Counter
from fractions import Fraction

import pytest

from ledger import MalformedError
from ledger.games.two_d6.dice import chance_of_success, chance_of_winning
from ledger.store import writer
from tests.support.latest import audiences, pick, terms, told, topics, transfers


@pytest.fixture
def heist(new_game):
    return new_game(
        """
        actor Sasha player Bo stealth +3 agility +2 hp 12
        actor Guard perception +3 melee +1 hp 5
        item Sasha rope
        item Sasha picks
        """,
        "2d6",
    )


def check(game, line):
    game.record(line)
    return game.table.named(line.split()[1]).last_check


def result(game):
    events = game.log(types=["Rolled"], last=1)[0]["events"]
    return next(event["result"] for event in events if "result" in event)


def test_c1_a_check_uses_the_modifiers_that_it_names(heist):
    lines = ("", "stealth", "stealth,agility", "unskilled")
    assert [check(heist, f"check Sasha {names} roll 6").total for names in lines] == [6, 9, 11, 5]
    assert "Did you mean stealth?" in heist.refuses("check Sasha stelth", "C1")
    heist.refuses("check Sasha stelth", "C1")


def test_c2_eight_or_more_succeeds(heist):
    assert [check(heist, f"check Sasha agility roll {n}").success for n in (5, 6)] == [False, True]


def test_c2_the_situation_runs_from_minus_2_to_plus_2(heist):
    situations = ("easy", "average", "hard", "+1", "-1")
    assert [check(heist, f"check Sasha {s} roll 6").total for s in situations] == [8, 6, 4, 7, 5]
    heist.refuses("check Sasha +3", "C2")
    heist.refuses("check Sasha -3", "C2")


def test_c3_a_natural_2_fails_and_a_natural_12_succeeds_whatever_the_total(heist):
    heist.run("set Sasha luck +6\nset Sasha curse -9")
    fumble = check(heist, 'check Sasha luck roll 1+1 for "the gate"')
    assert (fumble.total, fumble.success, fumble.critical) == (8, False, True)
    assert (result(heist)["rule"], result(heist)["purpose"]) == ("C3", "the gate")
    assert [(t["name"], t["value"]) for t in result(heist)["sides"][0]["terms"]] == [("luck", 6)]
    triumph = check(heist, "check Sasha curse roll 12")
    assert (triumph.total, triumph.success, triumph.critical) == (3, True, True)
    assert not check(heist, "check Sasha roll 11").critical


def test_c4_the_higher_total_wins(heist):
    line = "oppose Sasha stealth hard vs Guard perception roll {} 6"
    assert [check(heist, line.format(n)).success for n in (7, 9)] == [False, True]


def test_c4_a_tie_is_rolled_again_and_every_roll_is_kept(heist):
    line = "oppose Sasha stealth vs Guard perception roll 7 3+4"
    assert "next pair" in heist.refuses(line, "C4")
    assert check(heist, f"{line} roll 9 8").success
    rolls = [[roll["natural"] for roll in side["rolls"]] for side in result(heist)["sides"]]
    assert rolls == [[7, 9], [7, 8]]
    heist.refuses(f"{line} roll 9 8 roll 3 4", "C4")


def test_c4_criticals_beat_totals_and_the_same_critical_is_a_tie(heist):
    heist.run("set Guard might +9")
    assert check(heist, "oppose Sasha vs Guard might roll 12 11").success
    assert check(heist, "oppose Sasha vs Guard might roll 3 2").success
    for both in (2, 12):
        heist.refuses(f"oppose Sasha vs Guard might roll {both} {both}", "C4")


def test_c5_each_item_adds_1_once_unless_broken_or_lost(heist):
    assert check(heist, "check Sasha with rope,picks,rope roll 6").total == 8
    assert check(heist.run("break Sasha rope"), "check Sasha with rope,picks roll 6").total == 7
    assert check(heist.run("repair Sasha rope"), "check Sasha with rope roll 6").total == 7
    heist.run("lose Sasha rope").refuses("check Sasha with rope", "C5")
    heist.refuses("item Sasha boots stealth +2", "C5")


def test_c6_only_the_best_unbroken_armor_counts(heist):
    heist.run("item Sasha vest armor light\nitem Sasha plate armor 3")
    heist.refuses("item Sasha wall armor 4", "C6")
    attack = "attack Guard vs Sasha roll 9 4"
    assert heist.run(attack).sheet("Sasha")["hp"] == 12 - (5 - 3)
    assert heist.run(f"break Sasha plate\n{attack}").sheet("Sasha")["hp"] == 10 - (5 - 1)


def test_c7_only_a_winning_attacker_deals_damage_and_never_below_0(heist):
    heist.run(
        "item Guard mail armor 2\nattack Sasha vs Guard roll 4 9\nattack Sasha vs Guard roll 8 7"
    )
    assert (heist.sheet("Sasha")["hp"], heist.sheet("Guard")["hp"]) == (12, 5)
    assert result(heist)["damage"] == 0
    heist.run("oppose Sasha vs Guard roll 11 3")
    assert heist.sheet("Guard")["hp"] == 5


def test_c7_at_0_hit_points_an_actor_is_out_until_healed(heist):
    heist.run("attack Sasha vs Guard roll 11 3\nexpect Guard hp 0\nexpect Guard out")
    heist.refuses("check Guard", "C7")
    heist.refuses("attack Guard vs Sasha", "C7")
    assert not heist.run("heal Guard hp 9\nexpect Guard hp 5").sheet("Guard")["out"]


def test_c8_allowed_and_denied_actions_are_recorded(heist):
    heist.run('allow Sasha "opens the door"\ndeny Sasha "lifts the house"')
    judged = [(e["events"][0]["type"], e["events"][0]["text"]) for e in heist.log("public", last=2)]
    assert judged == [("ActionAllowed", "opens the door"), ("ActionDenied", "lifts the house")]


def test_c9_the_record_says_who_rolled(heist):
    typed = check(heist, "check Sasha roll 4+5").rolls[0]
    assert (typed.by, typed.faces) == ("table", (4, 5))
    for line in ("check Sasha", "check Sasha roll ?"):
        rolled = check(heist, line).rolls[0]
        assert rolled.by == "ledger"
        assert heist.log(last=1)[0]["line"] == "check Sasha roll ?{}+{}".format(*rolled.faces)


def test_c9_only_a_file_may_say_what_the_ledger_rolled(heist):
    heist.refuses("check Sasha roll ?6+6", "C9", error=MalformedError)
    assert (
        heist.run("check Sasha roll ?6+6").table.named("Sasha").last_check.rolls[0].by == "ledger"
    )


@pytest.mark.parametrize("roll", ["1", "13", "0+5", "7+1", "4+", "x"])
def test_c9_a_roll_that_two_dice_cannot_make_is_refused(heist, roll):
    heist.refuses(f"check Sasha roll {roll}", "C9", error=MalformedError)


def test_c9_the_ledger_rolls_ties_again_itself(heist):
    heist.dice = [3, 4, 3, 4, 6, 5, 1, 2]
    heist.record("oppose Sasha vs Guard")
    assert heist.log(last=1)[0]["line"].endswith("roll ?3+4 ?3+4 roll ?6+5 ?1+2")


def test_c9_the_ledgers_die_has_six_even_faces():
    counts = Counter(writer.throw_die(6) for _ in range(12_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1_700 < count < 2_300 for count in counts.values())  # over 7 standard deviations


def test_the_exact_chance_stands_beside_a_check(heist):
    assert [chance_of_success(bonus) * 36 for bonus in (-9, 0, 1, 9)] == [1, 15, 21, 35]
    assert chance_of_winning(2, 2) == Fraction(1, 2)
    # At +20 it loses only by its own 2 or the other's 12, and the same critical is a tie.
    assert chance_of_winning(20, 0) == Fraction(1296 - 2 - 69, 1296 - 2)
    heist.run("check Sasha stealth hard roll 10")
    assert "chance 21/36, 58.3%" in heist.log(last=1)[0]["text"][-1]


def test_a_verb_of_the_other_game_is_refused_with_the_right_one(heist, duel):
    assert "Write: check ACTOR" in heist.refuses("try Sasha climb")
    assert "combat WHO vs WHO" in heist.refuses("hand Sasha Guard")
    assert "Write: try ACTOR" in duel.refuses("check Mira stealth")
    assert "end session" in heist.refuses("end hand")


def test_c1_a_modifier_is_not_taken_for_a_keyword_by_accident(heist):
    heist.refuses("set Sasha easy +1", error=MalformedError)
    assert check(heist.run('set Sasha "easy" +1'), 'check Sasha "easy" roll 7').total == 8


def test_c1_a_modifier_keeps_each_sheets_spelling_and_the_gms_are_secret(heist):
    heist.run("set Sasha,Guard STEALTH +1")
    skills = [event["skill"] for event in told(heist, "ModifierSet")]
    assert [(each["actors"], *each["modifier"].values()) for each in skills] == [
        (["Sasha"], "stealth", 1),
        (["Guard"], "STEALTH", 1),
    ]
    assert audiences(heist, "ModifierSet") == [{"skill": "public"}, {"skill": "gm"}]


def test_c1_others_see_a_players_modifiers_but_not_the_gms_or_the_latest_check(heist):
    heist.run("allow Guard waits")
    assert heist.table_view("Bo").actor("Guard").modifiers == ()
    heist.run("oppose Sasha vs Guard roll 9 3 secret")
    for viewer, held in (("public", [2, 0]), ("Bo", [2, 0]), ("gm", [2, 2])):
        actors = heist.table_view(viewer).table.actors.values()
        assert [len(actor.modifiers) for actor in actors] == held
        assert [actor.last_check for actor in actors] == [None, None]


def test_c1_an_actor_without_hit_points_is_neither_damaged_nor_healed(heist):
    heist.run("actor Ghost melee +1")
    for verb in ("damage", "heal"):
        heist.refuses(f"{verb} Ghost hp 1", "C1")


def test_c2_a_check_names_each_term_and_its_rule(heist):
    heist.run("break Sasha picks\ncheck Sasha stealth hard with rope,picks roll 6")
    (event,) = told(heist, "CheckRolled")
    (side,) = event["result"]["sides"]
    assert terms(side["terms"]) == [
        "skill +3 Sasha stealth (C1, game)",
        "situation -2 Sasha (C2, ruling)",
        "gear +1 Sasha rope (C5, game)",
        "broken +0 Sasha picks (C5, game)",
    ]
    assert (event["result"]["rule"], side["total"], side["success"]) == ("C2", 8, True)


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("check Guard roll 9", "CheckRolled"),
        ("oppose Sasha vs Guard roll 9 3", "OppositionRolled"),
        ("attack Guard vs Sasha roll 3 9", "AttackRolled"),
    ],
)
def test_c2_a_secret_roll_is_for_its_author_and_makes_nobody_known(heist, line, topic):
    assert audiences(heist.run(f"{line} secret"), topic) == [{"result": "gm"}]
    assert "ActorsAppeared" not in topics(heist)
    assert audiences(heist.run(line), topic) == [{"result": "public"}]
    assert topics(heist) == ["ActorsAppeared", topic]


def test_c2_a_players_secret_check_is_for_the_player_too(heist):
    heist.record("check Sasha secret", author="Bo")
    assert audiences(heist, "CheckRolled") == [{"result": "gm Bo"}]


@pytest.mark.parametrize("verb", ["oppose", "attack"])
@pytest.mark.parametrize(("rolls", "won"), [("9 8", [True, False]), ("8 9", [False, True])])
def test_c4_one_side_wins_and_the_result_keeps_its_purpose(heist, verb, rolls, won):
    heist.run(f"{verb} Sasha vs Guard roll 7 7 roll {rolls} for keys")
    assert [side["success"] for side in result(heist)["sides"]] == won
    assert [side["total"] for side in result(heist)["sides"]] == list(map(int, rolls.split()))
    assert pick(result(heist), "rule purpose attack") == ("C4", "keys", verb == "attack")


def test_c4_nobody_opposes_itself(heist):
    heist.refuses("oppose Sasha vs Sasha", "C4")


def test_c4_a_tie_that_the_ledger_had_a_part_in_is_rolled_again_by_the_ledger(heist):
    heist.dice = [3, 4, 1, 1, 6, 6]
    heist.record("oppose Sasha vs Guard roll 7 ?")
    assert heist.log(last=1)[0]["line"].endswith("roll 7 ?3+4 roll ?1+1 ?6+6")
    assert [side["critical"] for side in result(heist)["sides"]] == [True, True]


@pytest.mark.parametrize(("more", "basis"), [("", "game"), ("item Sasha cap armor 1", "house")])
def test_c6_a_blow_names_both_totals_and_the_armor(heist, more, basis):
    heist.run(f"{more}\nitem Sasha mail armor 2\nattack Guard melee vs Sasha roll 9 4")
    assert terms(told(heist, "AttackRolled")[0]["result"]["blow"]) == [
        "attack +10 Guard (C7, game)",
        "defence -4 Sasha (C7, game)",
        f"armor -2 Sasha mail (C6, {basis})",
    ]
    assert pick(told(heist, "DamageDealt")[0]["harm"], "actors amount by") == (
        ["Sasha"],
        4,
        ["Guard"],
    )
    assert transfers(heist) == ["Sasha 4 hp: available > damage (C7)"]


def test_c7_an_attack_that_wins_only_by_a_critical_or_loses_deals_nothing(heist):
    heist.run("set Guard might +9\nattack Sasha vs Guard might roll 12 11")
    assert (result(heist)["damage"], told(heist, "DamageDealt")) == (0, [])
    heist.run("attack Guard might vs Sasha roll 11 12")
    assert pick(result(heist), "blow damage") == ([], 0)


@pytest.mark.parametrize(
    ("attack", "harm", "audience"),
    [
        ("Guard vs Sasha roll 9 7", (2, []), "public"),
        ("Guard vs Sasha roll 7 9", (0, ["Guard"]), "gm"),
        ("Sasha vs Guard roll 9 7", (2, ["Sasha"]), "gm"),
    ],
)
def test_c7_a_secret_attack_shows_only_a_players_wound(heist, attack, harm, audience):
    heist.run(f"allow Guard waits\nattack {attack} secret")
    assert pick(told(heist, "DamageDealt")[0]["harm"], "amount by") == harm
    assert pick(audiences(heist, "DamageDealt")[0], "harm shifts") == (audience, audience)
    assert (audiences(heist, "DamageDealt")[0]["taken"] == "Bo") == (audience == "public")


def test_c7_an_actor_who_is_out_cannot_oppose_but_can_be_attacked(heist):
    assert not heist.run("damage Guard hp 4").sheet("Guard")["out"]
    heist.run("damage Guard hp 1").refuses("oppose Sasha vs Guard", "C7")
    assert check(heist, "attack Sasha vs Guard roll 9 3").success


def test_c7_a_blow_at_an_actor_without_hit_points_changes_no_sheet(heist):
    heist.run("actor Ghost melee +1\nattack Sasha vs Ghost roll 9 3")
    assert (result(heist)["damage"], transfers(heist)) == (6, [])


def test_c7_a_new_maximum_keeps_the_damage(heist):
    assert heist.run("damage Sasha hp 5\nset Sasha hp 8").sheet("Sasha")["hp"] == 3
    assert transfers(heist) == ["Sasha 4 hp: available > outside (C7)"]
    assert heist.run("set Sasha hp 5").sheet("Sasha")["out"]


def test_c8_a_judged_action_makes_its_actor_known(heist):
    assert topics(heist.run("deny Guard flies")) == ["ActorsAppeared", "ActionDenied"]


def test_c1_show_introduces_an_actor_that_has_not_rolled(new_game):
    game = new_game("actor Abbot\nactor Spy", "2d6").run("show Abbot")
    assert [actor["name"] for actor in game.status("public")["actors"]] == ["Abbot"]
    assert "already know of Abbot" in game.refuses("show Abbot", "C1")
    game.run("show Abbot,Spy")
    assert len(game.status("public")["actors"]) == 2
