"""R1 to R8."""

import pytest


@pytest.fixture
def field(new_game):
    return new_game("""
        rule turn-order free
        card ward relevant WIL secondary QUI maintainable guards strike
        card darkness relevant PRE maintainable hinders shoot,observe
        card taunt relevant PRE opposing WIL damage spirit
        actor Mira player Ana STR 6 AGI 5 FIT 3 QUI 3 WIL 4 PRE 6 INT 2
        actor Guard x3 STR 6 AGI 3 FIT 3 QUI 3 INT 3 WIL 2 PRE 3
        actor Night environment PRE 4
        item Mira,Guard mail armor 2
        item Mira,Guard spear strike +2
        hand Mira Guard
    """)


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
    field.round("play Mira sneak AGI 1 at Guard1,Guard2", "play Guard1,Guard3 observe INT 3")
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
    assert ("too late (R7)" in " ".join(field.log(last=1)[0]["text"])) == (ties == "simultaneous")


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
