"""A5."""

import pytest

from ledger.errors import AmbiguousError, MalformedError
from projections.games.no_dice.sums import sum_of
from tests.support.latest import audiences


@pytest.fixture
def gate(new_game):
    return new_game("""
        session
        card blast relevant WIL ability
        actor Odo player Bo STR 6 AGI 2 WIL 3
        actor Wick player Cy STR 2 AGI 3 WIL 2
        actor Pip player Di STR 1 AGI 1
        actor Wall environment FIT 7
        group Party Odo,Wick,Pip
        item Wick rope climb +2
    """)


def tried(game):
    outcomes = (
        event.outcome.value for event in game.steps[-1].entry.events if event.TOPIC == "ActionTried"
    )
    return [(" ".join(actor.name for actor in each.actors), each.score) for each in outcomes]


@pytest.mark.parametrize("stat", ["STR", "str", "strength", '"STR"'])
def test_a5_a_stat_is_never_taken_for_the_card_that_it_begins(gate, stat):
    gate.run("damage Odo STR 1")
    assert gate.record(f"try Odo {stat} difficulty 2").line.value == "try Odo STR difficulty 2"
    assert gate.outcome("Odo", "STR") == 5 - 2
    gate.run("expect Odo STR outcome 3\nexpect Odo STR difficulty 2\nexpect Odo STR damage 1")
    assert gate.record("try Odo stri difficulty 2").line.value == "try Odo strike difficulty 2"


def test_a5_a_stat_needs_a_stated_difficulty(gate):
    assert "difficulty N" in gate.refuses("try Odo STR at Wall", "A2")
    assert "`difficulty 5` or `+5`" in gate.refuses("try Odo STR 5", error=AmbiguousError)


@pytest.mark.parametrize(("modifier", "score"), [("+2", 3), ("-2", -1), ("+0", 1)])
def test_a5_the_gms_modifier_counts(gate, modifier, score):
    gate.run(f"try Odo STR {modifier} difficulty 5")
    assert tried(gate) == [("Odo", score)]
    gate.refuses("try Odo STR +1 +1 difficulty 5", error=MalformedError)


def test_a5_the_line_is_canonical_and_each_term_is_explained(gate):
    decision = gate.record('try Wick,Pip str for "the gate" helping Odo -1 difficulty 7')
    assert decision.line.value == 'try Wick,Pip STR difficulty 7 -1 helping Odo for "the gate"'
    outcome = decision.events[-1].outcome.value
    rows = [(row.value, row.source) for row in sum_of(outcome).rows]
    assert rows[:3] == [(6, "Odo's Current STR"), (2, "+1 for each of 2 others"), (-1, "modifier")]
    assert (outcome.score, outcome.purpose) == (0, "the gate")
    assert "the gate" in gate.log("public", last=1)[0]["text"][0]


def test_a5_helpers_take_the_highest_strength_with_its_item(gate):
    gate.run("try Wick climb at Wall with rope helping Odo")
    assert tried(gate) == [("Odo Wick", 3 + 2 + 1 - 7)]
    gate.run("try Party STR difficulty 8 helping Wick")
    assert tried(gate) == [("Wick Odo Pip", 6 + 2 - 8)]
    gate.refuses("try Odo STR difficulty 1 helping Odo", "R6")


def test_a5_a_group_tries_singly_unless_it_has_a_target(gate):
    gate.run("try Party climb with rope difficulty 2")
    assert tried(gate) == [("Odo", 0), ("Wick", 3), ("Pip", -1)]
    gate.run("try Party climb at Wall")
    assert tried(gate) == [("Odo Wick Pip", 3 + 2 - 7)]


def test_a5_only_those_who_could_try_can_help(gate):
    gate.run("ability Odo,Wick blast 2\ntry Party blast difficulty 0 helping Odo")
    assert tried(gate) == [("Odo Wick", 3)]
    gate.refuses("try Pip blast difficulty 0 helping Odo", "A1")
    gate.run("damage Pip body 9").refuses("try Odo STR difficulty 0 helping Pip", "D4")
    gate.run("sequence Wick").refuses("try Odo STR difficulty 0 helping Wick", "A4")


def test_a5_a_secret_try_is_one_event_and_keeps_its_purpose_secret(gate):
    gate.run("try Party AGI difficulty 2 helping Odo for tripwire secret")
    assert audiences(gate, "ActionTried") == [{"outcome": "gm"}]
    assert "tripwire" not in str(gate.log("Bo"))


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("difficulty 5 for lifting the gate", 'difficulty 5 for "lifting the gate"'),
        ("for lifting the gate difficulty 5 -1", 'difficulty 5 -1 for "lifting the gate"'),
        ("for luck helping Wick difficulty 5", 'difficulty 5 helping Wick for "luck"'),
        ("difficulty 5 for the gate +1 secret", 'difficulty 5 +1 for "the gate" secret'),
    ],
)
def test_a_purpose_without_quotes_swallows_no_clause(gate, typed, canonical):
    assert gate.decide(f"try Odo STR {typed}").line.value == f"try Odo STR {canonical}"
    gate.refuses("try Odo STR difficulty 5 for a good look at Wall", error=AmbiguousError)


def test_an_item_that_adds_nothing_is_remarked_on_and_a_signed_difficulty_refused(gate):
    assert (
        "rope adds nothing to STR"
        in gate.decide("try Wick STR with rope difficulty 1").remarks[0].value
    )
    assert "no sign" in gate.refuses("try Wick STR difficulty +1")
    assert not gate.decide("try Wick climb with rope difficulty 1").remarks


def test_a5_a_secret_try_by_several_looks_like_one(gate):
    alone = gate.copy().run("try Odo AGI difficulty 2 secret")
    gate.run("try Party AGI difficulty 2 secret")
    assert len(gate.steps[-1].entry.events) == 1
    assert gate.log("Bo", last=1) == alone.log("Bo", last=1)
    seen = gate.events("ActionTried", "gm")
    assert [event["outcome"]["score"] for event in seen] == [0, 1, -1]
    gate.run("expect Odo AGI outcome 0\nexpect Pip AGI outcome -1")


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("try Wick AGI vs Odo WIL", 3 - 3),
        ("try Wick AGI at Odo strength", 3 - 6),
        ("try Wick AGI at Odo", 3 - 2),
        ("try Wick climb vs Odo WIL", 3 - 3),
        ("try Spy observe at Wick", 5 - 3),  # the AGI that he would sneak with
        ("try Spy observe at Sage", 5 - 4),  # who has no AGI
    ],
)
def test_a2_a_targets_stat_opposes(gate, line, score):
    gate.run("actor Spy INT 5\nactor Sage INT 4").run(line)
    assert [each for _, each in tried(gate)] == [score]


def test_a2_the_difficulty_comes_from_one_place(gate):
    gate.refuses("try Wick AGI vs Odo WIL difficulty 2", error=AmbiguousError)
    gate.refuses("try Wick AGI vs Odo at Pip", error=MalformedError)
    assert "no INT" in gate.refuses("try Wick AGI vs Odo INT", "A2")
    assert "no Opposing Stat" in gate.refuses("try Wick move at Odo", "A2")
