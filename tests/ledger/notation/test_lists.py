"""Lists and ranges of Actors."""

import pytest

from ledger import MalformedError
from ledger.errors import AmbiguousError
from tests.support.memory import Memory


@pytest.fixture
def camp():
    return Memory(
        lines='actor Mira player Ana AGI 5\nactor Bandit x12 AGI 3\nactor "Old Hand" x2 AGI 1'
    )


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("group Pair Mira Bandit1", "group Pair Mira,Bandit1"),
        ("retire Bandit1 Bandit2, Bandit3 Mira", "retire Bandit1,Bandit2,Bandit3,Mira"),
        ("hide Bandit1 and Bandit2", "hide Bandit1,Bandit2"),
        ("show Bandit1 Old Hand", 'show Bandit1,"Old Hand"'),
        ("hand Mira and Bandit1", "hand Mira Bandit1"),
        ("retire Bandit1-3", "retire Bandit1,Bandit2,Bandit3"),
        ("retire bandit9-BANDIT11 Mira", "retire Bandit9,Bandit10,Bandit11,Mira"),
        ("retire Mira,B1\u20132", "retire Mira,Bandit1,Bandit2"),
        ('spend "Old Hand1-2" AGI 1', 'spend "Old Hand1","Old Hand2" AGI 1'),
    ],
)
def test_a_list_or_a_range_is_recorded_name_by_name(camp, typed, canonical):
    assert camp.decide(typed).line.value == canonical
    assert camp.decide(canonical, from_file=True).events == camp.decide(typed).events


def test_a_2d6_show_takes_a_list_without_commas():
    assert Memory("2d6", "actor Orc x2").decide("show Orc1 Orc2").line.value == "show Orc1,Orc2"


def test_a_file_takes_a_range_of_whole_names_only(camp):
    assert len(camp.copy().run("retire Bandit1-12").table.actors) == 3
    assert "is not an Actor" in camp.refuses("retire Ban1-2", from_file=True)


def test_a_range_keeps_its_zeros_and_spaces():
    game = Memory(lines='actor "R2-D 09"\nactor "R2-D 10"\nactor "R2-D 9"')
    assert game.decide('retire "R2-D 09-10"').line.value == 'retire "R2-D 09","R2-D 10"'


def test_an_actor_named_like_a_range_wins(camp):
    camp.run("actor Bandit1-3\nactor Bandit4-50")
    assert camp.decide("retire Bandit1-3").line.value == "retire Bandit1-3"
    assert camp.decide("retire Bandit4-5").line.value == "retire Bandit4-50"


def test_a_bad_range_is_refused(camp):
    assert "backwards" in camp.refuses("retire Bandit3-1", error=MalformedError)
    assert "twice" in camp.refuses("retire Bandit1-3 Bandit2", error=MalformedError)
    assert "is not an Actor" in camp.refuses("retire Bandit1-13")
    assert "one Actor" in camp.refuses("rename Bandit1-2 Osric", error=AmbiguousError)


@pytest.mark.parametrize("line", ["soak Bandit1-3 AGI", "soak B1-3 AGI"])
def test_a_range_tells_a_player_of_no_unknown_actor(camp, line):
    alone = Memory(lines="actor Mira player Ana AGI 5")
    assert camp.refuses(line, author="Ana") == alone.refuses(line, author="Ana")
