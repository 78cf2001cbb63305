"""D1 to D5."""

import pytest

from ledger.errors import RefusedError
from tests.support.latest import audiences, told

GUARDS = ["Guard1", "Guard2", "Guard3"]


def damage(game, actor):
    return {stat: p["damage"] for stat, p in game.sheet(actor)["pools"].items() if p["damage"]}


@pytest.mark.parametrize(
    ("rule", "rulings", "dealt"),
    [
        ("outcome", [], {"FIT": 2, "STR": 1}),
        ("outcome", ["ruling Brute strike damage 1"], {"FIT": 1}),
        ("ruled", [], {}),
        ("ruled", ["ruling Brute strike damage 2"], {"FIT": 2}),
        ("outcome", ["ruling Brute strike damage 2", "ruling Brute strike difficulty 9"], {}),
    ],
)
def test_d1_a_success_deals_its_outcome_score_or_what_is_ruled(duel, rule, rulings, dealt):
    duel.run(f"rule damage {rule}")
    duel.round("pass Mira", "play Brute strike STR 8 at Mira", rulings=rulings)
    assert damage(duel, "Mira") == dealt


def test_d1_only_a_damage_card_deals_damage(duel):
    duel.run("pass Mira\nplay Brute grapple STR 8 at Mira\nreveal")
    duel.refuses("ruling Brute grapple damage 2", "D1")
    assert damage(duel.run("resolve"), "Mira") == {}


@pytest.mark.parametrize(
    ("group", "order"),
    [("body", "FIT STR AGI"), ("mind", "REA KNO QUI"), ("spirit", "WIL PRE INT")],
)
def test_d2_damage_fills_a_group_in_its_default_order(new_game, group, order):
    game = new_game("actor A STR 2 AGI 2 FIT 2 REA 2 QUI 2 KNO 2 WIL 2 INT 2 PRE 2")
    first, second, third = order.split()
    assert damage(game.run(f"damage A {group} 3"), "A") == {first: 2, second: 1}
    assert damage(game.run(f"damage A {group} 9"), "A") == {first: 2, second: 2, third: 2}


def test_d2_the_victim_chooses_the_order_and_healing_reverses_it(duel):
    assert damage(duel.run("soak Mira AGI\ndamage Mira body 8"), "Mira") == {
        "AGI": 5,
        "FIT": 2,
        "STR": 1,
    }
    assert damage(duel.run("heal Mira body 2"), "Mira") == {"AGI": 5, "FIT": 1}


def test_d2_damage_to_one_stat_does_not_spill(duel):
    assert damage(duel.run("damage Mira FIT 5"), "Mira") == {"FIT": 2}


def test_d3_available_then_spent_then_revealed_bids_then_maintained_points(duel):
    duel.run("activate Mira dodge AGI 2\nspend Mira AGI 1\nplay Mira move AGI 1\npass all\nreveal")
    pools = [duel.run("damage Mira AGI 1").pool("Mira", "AGI") for _ in range(4)]
    assert pools == [(0, 3, 1, 1), (0, 3, 0, 2), (0, 2, 0, 3), (0, 1, 0, 4)]
    assert duel.sheet("Mira")["active"][0]["points"] == {"AGI": 1}


def test_d3_face_down_points_go_after_available_and_before_spent_ones(duel):
    duel.run("spend Mira AGI 1\nplay Mira move AGI 3\ndamage Mira AGI 2")
    assert duel.pool("Mira", "AGI") == (0, 2, 1, 2)
    assert duel.pool("Mira", "AGI", "public") == (2, 0, 1, 2)


def test_d3_a_played_card_keeps_its_strength_and_phase(duel):
    duel.run("play Mira move AGI 4\ndamage Mira AGI 5\npass all\nreveal\nresolve")
    assert (duel.outcome("Mira", "move"), duel.use("Mira", "move").phase) == (4, 4)
    assert duel.pool("Mira", "AGI") == (0, 0, 0, 5)


def test_d3_a_maintained_card_without_relevant_points_goes_when_the_round_ends(duel):
    duel.run("activate Mira dodge AGI 2 QUI 1\ndamage Mira AGI 5")
    assert duel.active("Mira") == ["dodge"]
    duel.round("pass Mira", "play Brute move AGI 1")
    assert (duel.active("Mira"), duel.pool("Mira", "QUI")) == ([], (1, 0, 1, 0))


def test_d4_an_actor_is_out_when_a_group_that_had_points_has_none(duel):
    assert not duel.run("damage Mira body 10").sheet("Mira")["out"]
    assert duel.run("damage Mira body 1").sheet("Mira")["out"]
    assert duel.run("damage Brute INT 2").sheet("Brute")["out"]


def test_d4_later_actions_are_cancelled_and_maintained_cards_dropped(duel):
    duel.run("activate Mira observe INT 2")
    plays = ("play Mira persuade PRE 3 at Brute", "play Brute strike STR 5 AGI 3 at Mira")
    duel.run("set Mira PRE 3").round(*plays, rulings=["ruling Brute strike damage 11"])
    assert [(e["card"], e["rule"]) for e in duel.events("ActionCancelled")] == [("persuade", "D4")]
    assert (duel.pool("Mira", "PRE"), duel.pool("Mira", "INT")) == ((0, 0, 3, 0), (1, 0, 2, 0))
    assert duel.active("Mira") == []


def test_d4_its_turns_are_skipped_until_it_is_healed_and_it_can_still_be_hit(duel):
    duel.run("damage Mira INT 3")
    duel.refuses("play Mira move AGI 1", "D4")
    duel.round("play Brute strike STR 6 at Mira")
    assert damage(duel, "Mira") == {"FIT": 1, "INT": 3}
    assert duel.run("heal Mira INT 1").status()["hand"]["waiting_for"] == ["Mira", "Brute"]


def test_d4_its_cards_stop_guarding_and_countering(new_game):
    game = new_game("""
        card ward relevant WIL guards strike
        actor Mage WIL 3 FIT 1 AGI 0
        actor Watcher INT 4 FIT 1 AGI 0
        actor Squire AGI 3 FIT 9
        actor Thug x3 STR 5 AGI 5
        hand Mage Watcher Squire Thug
    """).round(
        "play Mage ward WIL 1 at Squire",
        "play Watcher observe INT 1",
        "pass Squire",
        "play Thug1 strike STR 2 at Mage",
        "play Thug2 strike STR 2 at Watcher",
        "play Thug3 strike STR 3 at Squire and sneak AGI 3 at Watcher",
    )
    assert (game.outcome("Thug3", "strike"), game.use("Thug3", "sneak").difficulty) == (0, 4)


def test_d5_only_healing_brings_points_back_and_to_available(duel):
    duel.run("spend Mira AGI 5\ndamage Mira AGI 3\nend hand\nend session")
    assert duel.pool("Mira", "AGI") == (2, 0, 0, 3)
    assert duel.run("heal Mira AGI 9").pool("Mira", "AGI") == (5, 0, 0, 0)


def test_d5_a_new_maximum_keeps_the_damage_up_to_itself(duel):
    duel.run("damage Mira AGI 3\nspend Mira AGI 2")
    pools = [duel.run(f"set Mira AGI {n}").pool("Mira", "AGI") for n in (7, 4, 2)]
    assert pools == [(2, 0, 2, 3), (0, 0, 1, 3), (0, 0, 0, 2)]


def test_p1_a_stat_is_taken_off_the_sheet_and_an_undo_puts_it_back(new_game):
    game = new_game("actor Rat STR 2 AGI 3\nactivate Rat dodge AGI 1\ndamage Rat STR 2")
    before = game.table
    assert list(game.run("set Rat AGI none").sheet("Rat")["pools"]) == ["STR"]
    assert (game.sheet("Rat")["out"], game.active("Rat")) == (True, [])
    assert game.log()[-1]["text"][0] == "Rat now has no AGI."
    assert game.run("undo").table == before


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ("set Rat AGI none", "Rat has no AGI .*nothing to take off"),
        ("set Rat STR none", "AGI is the only Stat that Rat has .*another first"),
        ("raise Rat AGI 1 until scene", "Rat's AGI is raised or lowered .*until that ends"),
    ],
)
def test_p1_a_stat_that_is_missing_alone_or_adjusted_is_not_taken_off(new_game, earlier, cause):
    game = new_game(f"actor Rat STR 2 AGI 3\n{earlier}")
    with pytest.raises(RefusedError, match=cause):
        game.record("set Rat AGI none")


def test_d1_a_ruling_may_set_what_a_healing_card_heals(field):
    field.run("card mend relevant WIL heals body\ndamage Mira FIT 3\nrule damage ruled")
    assert told(field.round("play Mira mend WIL 1"), "DamageHealed") == []
    field.round("play Mira mend WIL 1", rulings=["ruling Mira mend damage 2"])
    assert damage(field, "Mira") == {"FIT": 1}


def test_d2_an_order_is_chosen_for_each_group_that_it_names(field):
    field.run("soak Mira INT\nsoak Mira,Guard1 AGI STR")
    assert audiences(field, "SoakChosen") == [{"soak": "public"}, {"soak": "gm"}]
    assert told(field, "SoakChosen")[0]["soak"]["orders"] == {"body": ["AGI", "STR", "FIT"]}
    assert damage(field.run("damage Mira spirit 3"), "Mira") == {"INT": 2, "WIL": 1}


def test_d4_an_actor_felled_in_this_phase_activates_nothing(field):
    field.round(
        "play Mira dodge AGI 2 maintain",
        "play Guard1 arm AGI 2 with spear",
        "play Guard2 strike STR 5 AGI 3 at Mira",
        "play Guard3 strike STR 5 AGI 3 at Guard1",
        rulings=["ruling Guard2,Guard3 strike damage 20"],
    )
    assert (field.outcome("Mira", "dodge"), field.outcome("Guard1", "arm")) == (2, 2)
    assert told(field, "CardActivated") == []
    assert (field.active("Mira"), field.active("Guard1")) == ([], [])


def test_d4_the_rest_of_a_joint_guard_goes_down_without_one_felled_in_its_phase(field):
    plays = ("play Guard ward WIL 2 at Guard3 maintain", "play Mira strike STR 3 AGI 1 at Guard1")
    field.round(*plays, rulings=["ruling Mira strike damage 20"])
    assert [field.active(f"Guard{n}") for n in (1, 2, 3)] == [[], ["ward"], ["ward"]]


def test_d4_a_maintained_card_dropped_earlier_in_the_round_does_not_resolve(field):
    field.run("card mend relevant WIL heals spirit\nactivate Guard1 grapple STR 4 at Mira")
    plays = ("play Mira taunt PRE 1 at Guard1", "play Guard2 mend WIL 2 at Guard1")
    field.round(*plays, rulings=["ruling Mira taunt difficulty 0", "ruling Mira taunt damage 9"])
    assert not field.sheet("Guard1")["out"]
    assert [e["outcome"]["card"] for e in told(field, "ActionResolved")] == ["taunt", "mend"]


def test_d4_an_actor_who_is_out_puts_down_no_action_card(duel):
    duel.run("damage Mira INT 3").refuses("activate Mira dodge AGI 1", "D4")


def test_d4_an_actor_stays_out_while_any_group_is_lost(duel):
    for line in ("damage Mira INT 3", "damage Mira QUI 2", "heal Mira INT 1", "set Mira AGI 9"):
        assert duel.run(line).sheet("Mira")["out"]
    assert not duel.run("set Mira QUI 3").sheet("Mira")["out"]


def test_d5_a_maximum_that_brings_an_actor_back_drops_nothing(field):
    field.run("activate Mira dodge AGI 1\ndamage Mira QUI 2\nset Mira QUI 4")
    assert field.active("Mira") == ["dodge"]


def test_d5_a_lower_maximum_takes_from_each_member_of_a_group(field):
    field.run("spend Guard AGI 3\nset Guard AGI 1")
    assert [each["actor"] for each in told(field, "StatSet")[0]["taken"]] == GUARDS
    field.run("activate Guard block STR 6 hidden\nrefund Guard AGI 1\ndamage Guard STR 1")
    assert [each["actor"] for each in told(field, "DamageDealt")[0]["taken"]] == GUARDS
