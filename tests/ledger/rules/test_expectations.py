"""`expect` records nothing, and fails unless the table agrees."""

import pytest

from ledger.errors import ExpectationError


def fails(game, expectation):
    return game.refuses(f"expect {expectation}", error=ExpectationError)


@pytest.mark.parametrize(
    ("place", "points"),
    {"maximum": 12, "current": 11, "available": 6, "bid": 3, "spent": 2, "damage": 1}.items(),
)
def test_p2_each_part_of_a_pool_can_be_expected(duel, place, points):
    duel.run("damage Brute STR 1\nspend Brute STR 2\nactivate Brute block STR 3")
    assert duel.record(f"expect Brute STR {place} {points}").events == ()
    assert f"says: {points}" in fails(duel, f"Brute STR {place} {points + 1}")


def test_r4_a_cards_numbers_are_those_of_its_latest_use(duel):
    assert "has not resolved strike" in fails(duel, "Brute strike phase 7")
    duel.round("pass Mira", "play Brute strike STR 8 AGI 1 at Mira")
    for number in ("phase 7", "difficulty 5", "outcome 3", "damage 3"):
        duel.run(f"expect Brute strike {number}")
    duel.round("play Mira move AGI 1", rulings=["ruling Mira move void"])
    assert "had no outcome" in fails(duel, "Mira move outcome 0")


def test_h8_a_phase_can_be_expected_before_it_resolves(field):
    field.round("play Guard1 strike STR 1 at Mira")
    field.run("""
        play Mira strike STR 1 at Guard3
        play Guard1 strike STR 2 at Mira and sneak AGI 3 at Mira
        play Guard2 strike STR 4 at Mira helping Guard1
        expect Guard1 strike phase 2
        expect Guard1 strike outcome -4
        pass all
        reveal
        expect Guard1 strike phase 4
        expect Guard1 sneak phase 3
        expect Mira strike phase 1
    """)


def test_s1_the_phase_expected_is_that_of_the_latest_play_or_use(duel):
    duel.run("end hand\nsequence Mira\nplay Mira move AGI 1\nreveal\nresolve")
    duel.run("play Mira move AGI 1\n" * 3 + "expect Mira move phase 4")
    duel.run("reveal\nresolve\nexpect Mira move phase 2")
    assert "no Hand is open" in fails(duel, "round 3")


def test_h1_the_round_can_be_expected_while_a_hand_is_open(duel):
    duel.round("play Mira move AGI 1").run("expect round 2")
    assert "no Hand is open" in fails(duel.run("end hand"), "round 2")


def test_h8_a_play_that_waits_has_its_phase_though_the_card_was_never_used(duel):
    duel.run("play Mira move AGI 3\nexpect Mira move phase 3")
    duel.run("pass all\nreveal\nresolve\nend hand\nexpect Mira move phase 3")
