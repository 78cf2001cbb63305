"""Each term of a No-Dice sum says whose it is, which rule put it there, and who chose that rule."""

import pytest

from tests.support.latest import audiences, outcome, pick, terms, told


def test_a1_a_try_names_its_bid_its_item_and_its_difficulty(field):
    field.run("end hand\nitem Mira bow shoot +2\nactivate Night darkness PRE 1")
    tried = outcome(field.run("try Mira shoot at Guard1 with bow"), "Mira", "shoot")
    assert terms(tried["strength"]) == [
        "current +5 Mira AGI (A1, game)",
        "item +2 Mira bow (A1, game)",
    ]
    assert terms(tried["difficulty"]) == ["stat -3 Guard1 AGI (A2, game)"]
    assert terms(tried["defence"]) == ["hinder -1 Night darkness (R3, house)"]
    assert pick(tried, "targets phase score damage") == (["Guard1"], None, 3, None)


@pytest.mark.parametrize(("level", "bid"), [(3, "level +3 Mira hex"), (4, "current +4 Mira WIL")])
def test_a1_the_level_is_the_bid_only_if_it_is_lower(field, level, bid):
    field.run(f"end hand\ncard hex relevant WIL ability\nability Mira hex {level}")
    tried = outcome(field.run("try Mira hex difficulty 2"), "Mira", "hex")
    assert terms(tried["strength"], tried["difficulty"]) == [
        f"{bid} (A1, game)",
        "ruled -2 (A2, ruling)",
    ]


def test_r1_strength_names_the_bid_the_item_and_each_modifier(field):
    rulings = ['ruling Mira strike modifier +3 "from above"']
    field.run("activate Mira spear")
    field.round("play Mira strike STR 2 at Guard1 with spear", rulings=rulings)
    assert terms(outcome(field, "Mira", "strike")["strength"]) == [
        "bid +2 Mira STR (R1, game)",
        "item +2 Mira spear (R1, game)",
        "modifier +3 Mira from above (R1, ruling)",
    ]


def test_h11_a_card_that_resolves_again_says_so(field):
    field.round("play Mira grapple STR 6 at Guard1 maintain")
    assert outcome(field, "Mira", "grapple")["maintained"] is False
    again = outcome(field.round("play Mira move AGI 1"), "Mira", "grapple")
    assert terms(again["strength"]) == ["maintained +6 Mira STR (H11, house)"]
    assert pick(again, "maintained targets phase") == (True, ["Guard1"], 6)


@pytest.mark.parametrize(
    ("card", "play", "difficulty"),
    [
        ("move", "AGI 1", "unopposed +0 (R2, house)"),
        ("sneak", "AGI 1 at Guard1,Night", "stat -3 Guard1 INT (R2, game)"),
        ("sneak", "AGI 1 at Guard1,Guard2", "stat -5 Guard2 INT (R2, house)"),
    ],
)
def test_r2_the_difficulty_names_its_source(field, card, play, difficulty):
    field.run("set Guard2 INT 5").round(f"play Mira {card} {play}")
    assert terms(outcome(field, "Mira", card)["difficulty"]) == [difficulty]


def test_r2_the_last_ruling_gives_the_number_and_the_reason(field):
    kinds = ("difficulty", "damage")
    rulings = [f"ruling Mira strike {kind} {n} for why{n}" for kind in kinds for n in (3, 2, 1)]
    blow = outcome(
        field.round("play Mira strike STR 6 at Guard1", rulings=rulings), "Mira", "strike"
    )
    assert terms(blow["difficulty"], [blow["damage"]]) == [
        "ruled -1 why1 (R2, ruling)",
        "ruled +1 why1 (D1, ruling)",
    ]


def test_r3_the_defence_names_the_armor_and_each_card(field):
    field.run("activate Guard1 mail\nactivate Guard1 dodge AGI 1\nactivate Night darkness PRE 3")
    field.round("play Mira shoot AGI 5 at Guard1")
    assert terms(outcome(field, "Mira", "shoot")["defence"]) == [
        "armor -2 Guard1 mail (R3, house)",
        "guard -1 Guard1 dodge (R3, house)",
        "hinder -3 Night darkness (R3, house)",
    ]


def test_r5_the_strongest_counter_is_named_with_what_hinders_it_and_its_helpers(field):
    field.run("activate Night darkness PRE 1 at Guard2")
    plays = ("play Guard1 observe INT 1", "play Guard2 observe INT 3")
    field.round("play Mira sneak AGI 1 at Guard3,Guard1,Guard2", *plays)
    assert terms(outcome(field, "Mira", "sneak")["difficulty"]) == [
        "counter -3 Guard2 observe (R5, game)",
        "counter-hindered +1 Night darkness (R5, house)",
        "counter-cooperation -1 observe (R6, house)",
    ]


def test_r6_the_strongest_member_is_named_and_the_rest_add_1_each(field):
    field.round(
        "play Guard1 strike STR 2 at Mira", "play Guard2 strike STR 4 at Mira helping Guard1"
    )
    joint = outcome(field, "Guard1", "strike")
    assert joint["actors"] == ["Guard1", "Guard2"]
    assert terms(joint["strength"]) == [
        "bid +4 Guard2 STR (R1, game)",
        "cooperation +1 (R6, house)",
    ]


@pytest.mark.parametrize(
    ("guard", "late"),
    [
        ("Guard1 dodge AGI 2", ["late +0 Guard1 dodge (R7, house)"]),
        ("Guard2 ward WIL 2 at Guard1", ["late +0 Guard2 ward (R7, house)"]),
        ("Guard1 ward WIL 2 at Guard2", []),
        ("Guard2 dodge AGI 2", []),
        ("Guard1 move AGI 2", []),
    ],
)
def test_r7_a_guard_that_came_too_late_is_a_term_of_0(field, guard, late):
    field.round("play Mira strike STR 2 at Guard1", f"play {guard}")
    assert terms(outcome(field, "Mira", "strike")["defence"]) == late


def test_r7_a_maintained_guard_is_never_too_late(field):
    field.run("activate Guard2 ward WIL 2 at Guard1").round("play Mira strike STR 2 at Guard1")
    assert terms(outcome(field, "Mira", "strike")["defence"]) == [
        "guard -2 Guard2 ward (R3, house)"
    ]


@pytest.mark.parametrize(
    ("rule", "bid", "damage"),
    [
        ("outcome", 5, "outcome +2 (D1, house)"),
        ("outcome", 3, "outcome +0 (D1, house)"),
        ("ruled", 5, "unruled +0 (D1, house)"),
    ],
)
def test_d1_the_damage_names_its_source(field, rule, bid, damage):
    field.run(f"rule damage {rule}").round(f"play Mira strike STR {bid} at Guard1")
    blow = outcome(field, "Mira", "strike")
    assert (terms([blow["damage"]]), blow["healing"]) == ([damage], None)
    assert len(told(field, "DamageDealt")) == ("+2" in damage)


def test_d1_a_miss_and_a_blow_at_nobody_deal_nothing(field):
    plays = ("play Mira strike STR 2 at Guard1", "play Guard1 strike STR 2")
    field.round(*plays, rulings=["ruling Guard1 strike difficulty 0"])
    assert [outcome(field, name, "strike")["damage"] for name in ("Mira", "Guard1")] == [None, None]
    assert told(field, "DamageDealt") == []


def test_d1_damage_and_healing_name_the_action_that_caused_them(field):
    field.run("card mend relevant WIL heals body\ndamage Guard2 body 3")
    field.round("play Mira strike STR 5 at Guard1", "play Guard3 mend WIL 1 at Guard2")
    harms = [told(field, topic)[0]["harm"] for topic in ("DamageDealt", "DamageHealed")]
    assert [pick(harm, "actors to amount by card") for harm in harms] == [
        (["Guard1"], "body", 2, ["Mira"], "strike"),
        (["Guard2"], "body", 1, ["Guard3"], "mend"),
    ]
    assert audiences(field, "DamageDealt")[0]["harm"] == "public"
    assert outcome(field, "Guard3", "mend")["damage"] is None


def test_r2_a_cancelled_action_names_its_actors_its_phase_and_the_cause(field):
    plays = ("play Guard1,Guard2 strike STR 4 at Mira", "play Guard3 move AGI 3")
    rulings = ["ruling Mira strike damage 12", "ruling Guard3 move void"]
    field.round("play Mira strike STR 3 AGI 1 at Guard1", *plays, rulings=rulings)
    assert [pick(e, "actors card phase cause rule") for e in told(field, "ActionCancelled")] == [
        (["Guard3"], "move", 3, "void", "R2"),
        (["Guard1"], "strike", 4, "out", "D4"),
    ]
