"""Secret items and Abilities. In 2d6 an item counts in an open roll, and is not named there."""

import pytest

from tests.support.memory import Memory

CAST = """
    actor Sasha player Bo stealth +1 hp 12
    actor Guard melee +1 hp 8
    item Sasha "mithril shirt" armor 2 secret
"""
HIT = "attack Guard melee vs Sasha roll 9 5"


def armor(game, line=HIT, **options):
    game.record(line, **options)
    term = game.events("AttackRolled")[-1]["result"]["blow"][-1]
    return term["kind"], term["name"], term["value"], term["basis"]


def test_c6_secret_armor_protects_without_its_name():
    game = Memory("2d6", CAST)
    assert armor(game) == ("armor", None, -2, "game")
    assert "mithril" not in str(game.log("public"))


def test_c6_the_first_rules_named_it():
    assert armor(Memory("2d6", CAST), rules=1) == ("armor", "mithril shirt", -2, "game")


def test_c6_a_secret_attack_names_it_to_the_gm():
    assert armor(Memory("2d6", CAST), f"{HIT} secret")[1] == "mithril shirt"


@pytest.mark.parametrize("points", [2, 3])
def test_c6_secret_armor_that_adds_nothing_leaves_no_trace(points):
    game = Memory("2d6", f"{CAST}item Sasha mail armor {points}")
    assert armor(game) == ("armor", "mail", -points, "game")


@pytest.mark.parametrize(("before", "total"), [("", 9), ("break Sasha ring", 8)])
def test_c5_secret_gear_is_in_neither_the_terms_nor_the_public_line(before, total):
    game = Memory("2d6", f"{CAST}item Sasha ring secret\n{before}")
    game.run(f"check Sasha stealth with ring roll 7\nexpect Sasha check total {total}")
    assert "ring" not in str(game.log("public"))
    assert game.log("Bo", last=1)[0]["line"] == "check Sasha stealth with ring roll 7"
