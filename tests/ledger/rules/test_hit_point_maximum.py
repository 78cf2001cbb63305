"""C7: a new maximum keeps the damage."""

import pytest

from tests.support.latest import transfers
from tests.support.memory import Memory


@pytest.fixture
def shrunk():
    return Memory("2d6", "actor Oda hp 10\ndamage Oda hp 7\nset Oda hp 4")


def test_c7_damage_that_did_not_fit_comes_back_with_the_maximum(shrunk):
    assert transfers(shrunk) == [
        "Oda 3 hp: available > outside (C7)",
        "Oda 3 hp: damage > outside (C7)",
    ]
    decision = shrunk.record("set Oda hp 10")
    assert "Oda has 3 of 10" in decision.remarks[0].value
    assert transfers(shrunk) == [
        "Oda 3 hp: outside > damage (C7)",
        "Oda 3 hp: outside > available (C7)",
    ]
    assert not shrunk.sheet("Oda")["out"]


def test_c7_the_damage_is_kept_through_any_number_of_steps(shrunk):
    for maximum in (2, 6, 6, 7, 1, 8, 12):
        sheet = shrunk.run(f"set Oda hp {maximum}").sheet("Oda")
        assert (sheet["hp"], sheet["out"]) == (max(maximum - 7, 0), maximum <= 7)


def test_c7_healing_forgets_the_damage_that_did_not_fit(shrunk):
    assert shrunk.run("heal Oda hp 4\nset Oda hp 10").sheet("Oda")["hp"] == 10


def test_c7_an_undo_remembers_it(shrunk):
    assert shrunk.run("heal Oda hp 4\nundo\nset Oda hp 10").sheet("Oda")["hp"] == 3


def test_c7_version_1_lost_it_for_good(shrunk):
    shrunk.record("set Oda hp 10", rules=1)
    assert shrunk.sheet("Oda")["hp"] == 6
    assert shrunk.run("set Oda hp 12").sheet("Oda")["hp"] == 8


def test_c7_a_player_cannot_see_it(shrunk):
    assert shrunk.campaign.table.named("Oda").seen_by("Ana").damage_set_aside == 0
