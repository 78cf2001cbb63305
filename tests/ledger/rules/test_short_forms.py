"""R2, H2 and S3: a ruling's bare modifier, everyone's gear, and queueing behind a Pause."""

import pytest

from ledger.errors import AmbiguousError
from tests.support.latest import outcome, terms


def test_r2_a_number_with_a_sign_is_a_modifier(field):
    field.run("play Mira persuade PRE 2 at Guard1\npass all\nreveal")
    field.refuses("ruling Mira persuade 2", error=AmbiguousError)
    line = field.record('ruling Mira persuade +2 "lovely speech"').line.value
    assert line.startswith("ruling Mira persuade modifier +2")
    assert field.run("resolve").outcome("Mira", "persuade") == 2 + 2 - 2


def test_h2_all_is_everyone_seated_who_has_yet_to_act(field):
    field.run("item Spy knife strike +1\npass Guard3\nactivate all gear")
    assert field.active("Mira") == field.active("Guard2") == ["mail", "spear"]
    assert field.active("Guard3") == field.active("Spy") == []


def test_h2_all_names_no_stranger_and_for_a_player_is_their_own(field):
    field.run("item Spy knife strike +1\nend hand").record("activate all gear", author="Ana")
    assert (field.active("Mira"), field.active("Guard1")) == (["mail", "spear"], [])
    field.run("activate all gear")
    assert (field.active("Guard1"), field.active("Spy")) == (["mail", "spear"], [])


@pytest.fixture
def chase(new_game):
    return new_game("""
        actor Pip player Di AGI 4 QUI 2 STR 1
        sequence Pip
        play Pip move AGI 3
    """)


def steps(game, count):
    game.run("reveal\nresolve\n" * count)


def test_s3_an_action_may_wait_behind_the_pause_that_pays_for_it(chase):
    chase.refuses("play Pip move AGI 2", "H4")
    chase.run("play Pip pause QUI").refuses("play Pip move AGI 2", "H4")
    chase.run("play Pip pause AGI")
    assert "has 4 available" in chase.refuses("play Pip move AGI 5", "H4", author="Di")
    chase.run("play Pip move AGI 3").refuses("play Pip move AGI 2", "H4")
    steps(chase, 3)
    assert chase.pool("Pip", "AGI") == (3, 1, 0, 0)
    chase.refuses("play Pip move AGI 2", "H4")  # two of the three are spoken for
    chase.run("play Pip move AGI 1")
    steps(chase, 1)
    assert (chase.outcome("Pip", "move"), chase.pool("Pip", "AGI")) == (3, (0, 1, 3, 0))


def test_s3_each_pause_pays_for_what_follows_it(chase):
    chase.run("play Pip pause AGI\nplay Pip move AGI 4\n" * 2)
    steps(chase, 5)
    assert chase.pool("Pip", "AGI") == (0, 0, 4, 0)


def test_s3_a_pause_does_not_give_back_what_is_maintained(chase):
    chase.run("play Pip dodge AGI 1 maintain\nplay Pip pause AGI")
    chase.refuses("play Pip move AGI 4", "H4")
    chase.run("play Pip move AGI 3\nabort Pip")
    assert chase.pool("Pip", "AGI") == (4, 0, 0, 0)


@pytest.mark.parametrize(("damage", "strength"), [(2, 2), (3, 1), (4, 1)])
def test_s3_damage_takes_the_strength_only_of_points_not_yet_paid(chase, damage, strength):
    chase.run("play Pip pause AGI\nplay Pip move AGI 4")  # one point lies on the card
    steps(chase, 2)
    chase.run(f"damage Pip AGI {damage}")
    steps(chase, 1)
    assert (chase.outcome("Pip", "move"), chase.use("Pip", "move").phase) == (strength, 8)
    assert chase.pool("Pip", "AGI") == (0, 0, 4 - damage, damage)


def test_s3_a_void_pause_pays_for_nothing(chase):
    chase.run("play Pip pause AGI\nplay Pip move AGI 4")
    steps(chase, 1)
    chase.run("reveal\nruling Pip pause void\nresolve")
    steps(chase, 1)
    assert terms(outcome(chase, "Pip", "move")["strength"]) == [
        "bid +4 Pip AGI (R1, game)",
        "unpaid -3 Pip AGI (S3, house)",
    ]
    assert (chase.outcome("Pip", "move"), chase.pool("Pip", "AGI")) == (1, (0, 0, 4, 0))


@pytest.mark.parametrize(
    ("ruling", "strength", "pool"),
    [("", 3, (1, 0, 3, 0)), ("ruling Spy pause void", 0, (0, 0, 4, 0))],
)
def test_s3_a_pause_pays_for_an_action_that_turns_up_with_it(new_game, ruling, strength, pool):
    game = new_game(f"""
        actor Pip player Di AGI 9
        actor Spy AGI 4
        hide Spy
        sequence Pip Spy
        play Spy move AGI 4
        play Spy pause AGI
        play Spy move AGI 3
        play Pip move AGI 9
        reveal
        {ruling}
        resolve
    """)
    assert (game.outcome("Spy", "move"), game.pool("Spy", "AGI")) == (strength, pool)
    assert "Spy" not in str(game.log("Di"))
