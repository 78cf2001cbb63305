"""R1 to R8."""

import pytest

from tests.support.latest import outcome, pick, told


def test_r1_strength_is_the_relevant_bid_the_item_and_the_gms_modifiers(field):
    field.run("activate Mira spear")
    rulings = ["ruling Mira strike modifier +3", "ruling Mira strike modifier -1"]
    field.round("play Mira strike STR 2 AGI 1 at Guard1 with spear", rulings=rulings)
    assert field.outcome("Mira", "strike") == (2 + 2 + 3 - 1) - 3


def test_r2_a_ruling_beats_a_counter_which_beats_the_opposing_stat(field):
    sneak, observe = "play Mira sneak AGI 1 at Guard1", "play Guard1 observe INT 1"
    assert field.round(sneak).use("Mira", "sneak").difficulty == 3
    assert field.round(sneak, observe).use("Mira", "sneak").difficulty == 1
    rulings = ["ruling Mira sneak difficulty 9", "ruling Mira sneak difficulty 7"]
    assert field.round(sneak, observe, rulings=rulings).use("Mira", "sneak").difficulty == 7


def test_r2_the_highest_of_several_targets_and_0_with_no_opposing_stat(field):
    field.run("set Guard2 INT 5").round("play Mira sneak AGI 1 at Guard,Night and move AGI 1")
    assert (field.use("Mira", "sneak").difficulty, field.use("Mira", "move").difficulty) == (5, 0)


def test_r2_resolving_is_refused_until_a_missing_difficulty_is_ruled(field):
    field.run("play Mira climb AGI 2 at Night\npass all")
    field.refuses("ruling Mira climb difficulty 1", "R2")
    field.run("reveal")
    assert "ruling Mira climb difficulty N" in field.refuses("resolve", "R2")
    field.refuses("ruling Mira dodge difficulty 1", "R2")
    assert field.run("ruling Mira climb difficulty 1\nresolve").outcome("Mira", "climb") == 1


def test_r2_a_void_action_does_nothing_and_its_bid_is_spent(field):
    field.round("play Mira strike STR 6 at Guard1", rulings=["ruling Mira strike void"])
    assert field.outcome("Mira", "strike") is None
    assert (field.pool("Mira", "STR"), field.pool("Guard1", "FIT")) == ((0, 0, 6, 0), (3, 0, 0, 0))


def test_r3_only_active_armor_counts_and_only_against_body_damage(field):
    field.run("activate Guard1 mail")
    assert field.round("play Mira strike STR 3 at Guard2").outcome("Mira", "strike") == 0
    assert field.round("play Mira strike STR 3 at Guard1").outcome("Mira", "strike") == -2
    assert field.round("play Mira taunt PRE 2 at Guard1").outcome("Mira", "taunt") == 0


def test_r3_a_guard_works_against_its_cards_until_the_round_ends(field):
    throw = "play Guard2 throw AGI 3 at Mira"
    field.round("play Mira block STR 1", "play Guard1 strike STR 3 at Mira", throw)
    assert (field.outcome("Guard1", "strike"), field.outcome("Guard2", "throw")) == (-3, -2)
    assert field.round("play Guard1 strike STR 3 at Mira").outcome("Guard1", "strike") == -2


def test_r3_a_failed_guard_guards_nothing(field):
    plays = ("play Mira dodge AGI 1", "play Guard1 strike STR 5 at Mira")
    field.round(*plays, rulings=["ruling Mira dodge difficulty 2"])
    assert field.outcome("Guard1", "strike") == 0


def test_r3_a_guard_with_targets_guards_just_them(field):
    strikes = ("play Guard2 strike STR 3 at Guard1", "play Guard3 strike STR 5 at Mira")
    field.round("play Mira ward WIL 2 at Guard1", *strikes)
    assert (field.outcome("Guard2", "strike"), field.outcome("Guard3", "strike")) == (-2, 0)


def test_r3_a_card_hinders_everyone_but_its_owner_or_just_its_targets(field):
    shots = ("play Mira shoot AGI 1 at Guard3", "play Guard1 shoot AGI 1 at Guard3")
    field.run("activate Mira darkness PRE 2\nactivate Night darkness PRE 4 at Guard2")
    field.round(*shots, "play Guard2 shoot AGI 1 at Guard3")
    outcomes = [field.outcome(name, "shoot") for name in ("Mira", "Guard1", "Guard2")]
    assert outcomes == [-2, -2 - 2, -2 - 2 - 4]


def test_r4_zero_or_more_succeeds_and_the_terms_add_up(field):
    field.run("activate Guard mail")
    field.round("play Mira strike STR 5 at Guard1", "play Guard2 strike STR 4 at Guard3")
    outcomes = [event["outcome"] for event in field.events("ActionResolved")]
    assert [(each["score"], each["success"]) for each in outcomes] == [(-1, False), (0, True)]
    for each in outcomes:
        terms = each["strength"] + each["difficulty"] + each["defence"]
        assert [term["rule"] for term in terms] == ["R1", "R2", "R3"]
        assert sum(term["value"] for term in terms) == each["score"]


@pytest.mark.parametrize(("bid", "noticed"), [(5, 0), (4, 1), (3, 2), (1, 3)])
def test_r5_one_counterer_notices_for_each_point_short(field, bid, noticed):
    field.round(f"play Mira sneak AGI {bid} at Guard", "play Guard observe INT 3")
    (sneak,) = (e["outcome"] for e in field.events("ActionResolved") if e["outcome"]["targets"])
    assert (sneak["score"], sneak["noticed"]) == (bid - 5, noticed)


def test_r5_only_targets_counter_at_any_phase_or_while_active(field):
    field.run("activate Guard2 observe INT 1")
    field.round(
        "play Mira sneak AGI 1 at Guard1,Guard2",
        "play Guard1 observe INT 3",
        "play Guard3 observe INT 3",
    )
    assert field.use("Mira", "sneak").difficulty == 3 + 1


def test_r5_a_counter_is_less_whatever_hinders_it(field):
    field.run("activate Night darkness PRE 2")
    field.round("play Mira sneak AGI 1 at Guard1", "play Guard1 observe INT 3")
    assert field.use("Mira", "sneak").difficulty == 1


def test_r6_three_at_strength_3_make_5_and_each_pays(field):
    field.round("play Guard strike STR 3 at Mira")
    (joint,) = field.events("ActionResolved")
    assert (len(joint["outcome"]["actors"]), joint["outcome"]["score"]) == (3, 5 - 5)
    assert {field.pool(f"Guard{n}", "STR") for n in (1, 2, 3)} == {(3, 0, 3, 0)}


def test_r6_helping_joins_only_the_same_card_and_target_at_the_slowest_phase(field):
    field.round(
        "play Guard1 strike STR 6 AGI 3 at Mira",
        "play Guard2 strike STR 4 at Mira helping Guard1",
        "play Guard3 strike STR 2 at Guard2 helping Guard1",
    )
    assert (field.use("Guard1", "strike").phase, field.outcome("Guard2", "strike")) == (4, 7 - 5)
    assert field.outcome("Guard3", "strike") == 2 - 3


def test_r6_a_joint_action_goes_on_without_members_who_are_out(field):
    plays = ("play Mira strike STR 3 AGI 2 at Guard1", "play Guard strike STR 6 at Mira")
    field.round(*plays, rulings=["ruling Mira strike damage 12"])
    assert (field.outcome("Guard1", "strike"), field.outcome("Guard2", "strike")) == (None, 7 - 5)


def test_r6_a_groups_card_without_a_target_works_for_each_singly(field):
    field.round("play Guard dodge AGI 2", "play Mira strike STR 6 at Guard2")
    assert field.outcome("Mira", "strike") == 6 - 3 - 2


def test_r6_a_joint_guard_counts_once_in_every_round(field):
    field.round(
        "play Guard1,Guard2 ward WIL 2 at Guard3 maintain", "play Mira strike STR 3 at Guard3"
    )
    assert field.outcome("Mira", "strike") == 3 - 3 - 3
    assert field.round("play Mira strike STR 3 at Guard3").outcome("Mira", "strike") == -3


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("ties", "outcome"), [("simultaneous", 0), ("reactions-first", -2)])
def test_r7_a_dodge_in_the_same_phase_is_too_late_unless_reactions_go_first(
    field, order, ties, outcome
):
    plays = ["play Mira dodge AGI 2", "play Guard1 strike STR 5 AGI 3 at Mira"][::order]
    field.run(f"rule ties {ties}").round(*plays)
    assert field.outcome("Guard1", "strike") == outcome
    assert ("(R7)" in " ".join(field.log(last=1)[0]["text"])) == (ties == "simultaneous")


def test_r7_two_actors_can_fell_each_other(field):
    plays = ("play Mira strike STR 5 at Guard1", "play Guard1 strike STR 5 at Mira")
    field.round(*plays, rulings=["ruling Mira,Guard1 strike damage 20"])
    assert (field.sheet("Mira")["out"], field.sheet("Guard1")["out"]) == (True, True)


def test_r8_a_face_down_card_turns_up_when_it_first_changes_a_score(field):
    field.run(
        "activate Mira mail hidden\nactivate Mira spear hidden\nactivate Mira block STR 1 veiled"
    )
    field.round("play Guard1 throw AGI 1 at Mira")
    assert field.events("CardTurnedUp") == []
    field.round("play Guard1 strike STR 1 at Mira")
    faces = {card["card"]: card["face"] for card in field.sheet("Mira", "public")["active"]}
    assert faces == {"mail": "up", "block": "up"}
    assert field.pool("Mira", "STR", "public") == (5, 1, 0, 0)


def test_a_hidden_ward_stays_hidden_and_a_hidden_grip_turns_up_at_the_reveal(field):
    field.run(
        "activate Mira ward WIL 1 at Guard1 hidden\nactivate Mira grapple STR 2 at Guard2 hidden"
    )
    field.round("play Guard1 move AGI 1")
    assert field.active("Mira", "gm") == ["grapple"]


def test_r3_a_bystanders_card_works_unless_it_is_ruled_void(field):
    field.run("activate Guard3 darkness PRE 2\nleave Guard3")
    shot = "play Mira shoot AGI 1 at Guard1"
    assert field.round(shot).outcome("Mira", "shoot") == 1 - 3 - 2
    assert field.round(shot, rulings=["ruling Guard3 darkness void"]).outcome("Mira", "shoot") == -2


def teams(game):
    return [event["outcome"]["actors"] for event in told(game, "ActionResolved")]


def test_r2_a_ruling_touches_only_its_own_actor_and_card(field):
    plays = ("play Mira move AGI 1 and sneak AGI 1 at Guard1", "play Guard1 move AGI 1")
    field.round(*plays, rulings=["ruling Mira move modifier +3"])
    scores = [("Mira", "move"), ("Mira", "sneak"), ("Guard1", "move")]
    assert [field.outcome(*each) for each in scores] == [1 + 3, 1 - 3, 1]


def test_r2_a_maintained_card_is_ruled_on_only_if_it_resolves_or_is_seen_and_voided(field):
    field.run("activate Mira grapple STR 2 at Guard2\nactivate Mira dodge AGI 1")
    field.run("activate Guard1 dodge AGI 1 hidden\nplay Guard2 move AGI 1\npass all\nreveal")
    for ruling in ("Mira dodge modifier +1", "Guard1 dodge void", "Mira block void"):
        field.refuses(f"ruling {ruling}", "R2")
    field.run("ruling Mira dodge void\nruling Mira grapple modifier +5\nresolve")
    assert field.outcome("Mira", "grapple") == 2 + 5 - 6


def test_r2_every_missing_difficulty_is_named_at_once(field):
    field.run("card blast relevant WIL opposing AGI area")
    field.run("play Mira blast WIL 1 at Guard1,Night\nplay Guard1 climb AGI 2\npass all\nreveal")
    assert "Mira's blast and Guard1's climb" in field.refuses("resolve", "R2")


@pytest.mark.parametrize("targets", ["Guard", "Guard1,Guard2"])
def test_r3_of_several_targets_the_best_protected_counts(field, targets):
    field.run("card sweep relevant STR opposing AGI countered-by move damage body")
    field.run("item Guard1 cap armor 1\nactivate Guard1 cap hidden\nactivate Guard2 mail")
    field.round(f"play Mira sweep STR 4 at {targets}")
    assert field.outcome("Mira", "sweep") == 4 - 3 - 2
    assert field.active("Guard1", "public") == []  # it changed no score (R8)


def test_r3_a_card_is_not_armor_for_sharing_its_name(field):
    field.run("item Guard1 observe armor 2\nactivate Guard1 observe INT 1")
    assert field.round("play Mira strike STR 3 at Guard1").outcome("Mira", "strike") == 0


def test_r3_separate_guards_add_up(field):
    field.run("activate Guard1 ward WIL 2 at Guard3\nactivate Guard2 ward WIL 1 at Guard3")
    assert field.round("play Mira strike STR 3 at Guard3").outcome("Mira", "strike") == -2 - 1


@pytest.mark.parametrize(("card", "stat"), [("darkness", "PRE"), ("dodge", "AGI")])
def test_r3_a_card_keeps_the_strength_that_it_was_played_with_for_the_round(field, card, stat):
    plays = (f"play Guard1 {card} {stat} 1", "play Mira shoot AGI 5 at Guard1")
    field.round(*plays, rulings=[f"ruling Guard1 {card} modifier +2"])
    assert field.outcome("Mira", "shoot") == 5 - 3 - 3


def test_r3_a_maintained_guard_adds_its_item_and_one_of_no_strength_stays_down(field):
    field.run("item Guard1 shield block +2\nactivate Guard1 block STR 1 with shield")
    field.run("item Guard1 anvil dodge -1\nactivate Guard1 dodge AGI 1 with anvil hidden")
    assert field.round("play Mira strike STR 3 at Guard1").outcome("Mira", "strike") == -3
    assert field.active("Guard1", "public") == ["block"]


def test_r3_a_card_that_neither_guards_nor_hinders_does_not_become_active(field):
    assert told(field.round("play Mira observe INT 1"), "CardActivated") == []


def test_r5_pause_counters_nothing(field):
    field.refuses("card hex relevant WIL countered-by pause", "R5")


@pytest.mark.parametrize(
    ("before", "plays", "rulings", "difficulty"),
    [
        ("", ["play Guard1 observe INT 1"], ["ruling Guard1 observe void"], 3),
        ("", ["play Guard1 move AGI 1"], [], 3),
        ("", ["play Guard1 observe INT 1"], ["ruling Guard1 observe modifier -4"], 0),
        ("item Guard1 hood observe -4\nactivate Guard1 observe INT 1 with hood", [], [], 0),
        ("activate Night,Guard2 darkness PRE 2", ["play Guard1 observe INT 3"], [], 0),
    ],
    ids=["void", "another card", "modified", "a bad item", "hindered twice"],
)
def test_r5_a_counter_must_stand_and_is_never_below_0(field, before, plays, rulings, difficulty):
    field.run(before).round("play Mira sneak AGI 1 at Guard1", *plays, rulings=rulings)
    assert field.use("Mira", "sneak").difficulty == difficulty


def test_r5_nobody_notices_a_success_or_a_failure_that_was_not_countered(field):
    field.round("play Mira sneak AGI 1 at Guard1 and strike STR 1 at Guard1")
    assert [outcome(field, "Mira", card)["noticed"] for card in ("sneak", "strike")] == [0, 0]
    field.round("play Mira sneak AGI 3 at Guard1", "play Guard1 observe INT 1")
    assert outcome(field, "Mira", "sneak")["noticed"] == 0


def test_r6_only_another_actor_in_the_hand_can_be_helped(field):
    for helped in ("Mira", "Spy"):
        field.refuses(f"play Mira strike STR 1 at Guard1 helping {helped}", "R6")


def test_r6_the_same_card_and_target_on_separate_lines_are_separate_actions(field):
    field.round("play Guard2 strike STR 1 at Mira", "play Guard1 strike STR 1 at Mira")
    assert teams(field) == [["Guard1"], ["Guard2"]]


def test_r6_helpers_of_helpers_make_one_action_in_seat_order(field):
    field.round(
        "play Guard1 strike STR 1 at Mira helping Guard3",
        "play Guard2 strike STR 1 at Mira helping Guard1",
        "play Guard3 strike STR 1 at Mira helping Guard2",
    )
    assert teams(field) == [["Guard1", "Guard2", "Guard3"]]


@pytest.mark.parametrize("verb", ["play", "activate"])
def test_r6_a_joint_action_goes_on_without_a_member_who_is_void(field, verb):
    field.run(f"{verb} Guard grapple STR 3 at Mira")
    field.round("play Mira move AGI 1", rulings=["ruling Guard1 grapple void"])
    assert teams(field) == [["Mira"], ["Guard2", "Guard3"]]
    assert [event["actors"] for event in told(field, "ActionCancelled")] == [["Guard1"]]


def test_r6_maintained_cards_resolve_together_only_if_they_went_down_together(field):
    field.run("activate Guard1 grapple STR 1 at Mira\nactivate Guard2 grapple STR 1 at Mira")
    assert told(field, "CardActivated")[0]["placed"][0]["card"]["joint"] is None
    assert teams(field.round("play Mira move AGI 2")) == [["Guard1"], ["Guard2"], ["Mira"]]


def test_r6_a_joint_card_is_kept_at_its_slowest_phase_and_its_highest_strength(field):
    field.round(
        "play Guard1 ward WIL 1 at Guard3 maintain",
        "play Guard2 ward WIL 2 at Guard3 helping Guard1 maintain",
    )
    field.round("play Mira strike STR 3 at Guard3")
    assert pick(outcome(field, "Guard1", "ward"), "actors phase") == (["Guard1", "Guard2"], 2)
    assert field.outcome("Mira", "strike") == 3 - 3 - (2 + 1)


@pytest.mark.parametrize("play", ["activate Guard darkness PRE 2", "play Guard darkness PRE 2"])
def test_r6_a_groups_cards_without_a_target_hinder_one_by_one(field, play):
    field.run(play).round("play Mira shoot AGI 3 at Guard1")
    assert field.outcome("Mira", "shoot") == 3 - 3 - 3 * 2


def test_r7_a_phase_is_told_in_the_order_of_seats_and_then_of_cards(field):
    field.round("play Guard1 climb AGI 1 at Mira", "play Mira sneak AGI 1 at Guard1 and move AGI 1")
    cards = [event["outcome"]["card"] for event in told(field, "ActionResolved")]
    assert cards == ["move", "sneak", "climb"]


def test_r8_an_item_or_a_counter_turns_up_when_it_counts(field):
    field.run("activate Mira spear hidden\nactivate Guard1 observe INT 1 hidden")
    field.round("play Mira strike STR 1 at Guard2 with spear and sneak AGI 1 at Guard1")
    assert (field.active("Mira", "gm"), field.active("Guard1", "Ana")) == (["spear"], ["observe"])
    assert told(field, "CardTurnedUp")[1]["placed"]["item"]["name"] == "spear"


@pytest.mark.parametrize(
    ("traits", "turns_up"),
    [
        ("", True),
        ("guards shoot", False),
        ("hinders shoot", False),
        ("countered-by hex", False),
        ("guards shoot damage mind", True),
        ("guards shoot heals mind", True),
    ],
)
def test_r8_only_a_pure_guard_hindrance_or_counter_lies_in_wait(field, traits, turns_up):
    field.run(f"card hex relevant WIL maintainable {traits}")
    field.run("activate Mira hex WIL 1 at Guard1 hidden\nplay Guard2 move AGI 1\npass all\nreveal")
    assert field.active("Mira", "gm") == ["hex"] * turns_up


def test_r8_every_card_of_a_joint_guard_turns_up(field):
    field.run("activate Guard3 mail hidden\nactivate Guard1,Guard2 ward WIL 1 at Guard3 hidden")
    field.round("play Mira strike STR 1 at Guard3")
    assert [field.active(f"Guard{n}", "Ana") for n in (1, 2, 3)] == [["ward"], ["ward"], ["mail"]]


def test_r6_two_who_put_a_card_down_at_one_target_resolve_it_together(field):
    field.run("activate Guard1,Guard2 grapple STR 1 at Mira").round("play Mira move AGI 2")
    assert teams(field) == [["Guard1", "Guard2"], ["Mira"]]
