"""Whom a Sneak is up against (R9, R10), and Actors with nothing to bid (H15)."""

import pytest

from tests.support.game import EXAMPLES


def sneak_of(game):
    (outcome,) = (
        e["outcome"] for e in game.events("ActionResolved") if e["outcome"]["card"] == "sneak"
    )
    return [target["name"] for target in outcome["targets"]], outcome["score"], outcome["noticed"]


def test_r9_the_books_hand_has_difficulty_5_and_two_guards_noticing(new_game):
    lines = (EXAMPLES / "city-wall.ledger").read_text().partition("no-dice\n")[2]
    assert "and sneak AGI 3\n" in lines
    game = new_game(lines)
    assert game.use("Mira", "sneak").difficulty == 5
    assert sneak_of(game) == (["Guard1", "Guard2", "Guard3"], -2, 2)


def test_r9_leaves_out_friends_bystanders_and_those_who_are_out(field):
    field.run("actor Tom player Bo INT 9\njoin Tom\ndamage Guard3 body 99")
    field.round("play Mira sneak AGI 4", "play Tom observe INT 9", "play Guard1 observe INT 2")
    assert sneak_of(field) == (["Guard1", "Guard2"], 4 - 2, 0)


def test_r9_the_gms_actors_sneak_past_the_players(field):
    field.round("play Guard1 sneak AGI 1", "play Mira observe INT 2", "play Guard2 observe INT 3")
    assert sneak_of(field) == (["Mira"], 1 - 2, 1)


def test_r9_with_no_counter_the_hardest_opposing_stat_counts(field):
    field.run("set Guard2 INT 5").round("play Mira sneak AGI 4")
    assert field.outcome("Mira", "sneak") == 4 - 5


def test_r9_is_only_for_countered_cards_and_only_from_version_2(field):
    field.run("play Mira sneak AGI 4\nplay Guard1 strike STR 1\npass all\nreveal")
    assert "for Guard1's strike, for want" in field.refuses("resolve", "R2")
    assert "Mira's sneak" in field.refuses("resolve", "R2", rules=1)


@pytest.mark.parametrize(
    ("before", "plays"),
    [
        ([], ["play Guard observe INT 3"]),
        (["activate Guard observe INT 3"], []),
        (["play Guard observe INT 3 maintain", "pass all", "reveal", "resolve"], []),
    ],
)
def test_r10_a_groups_counter_counts_whole_against_a_sneak_at_one(field, before, plays):
    field.run("\n".join(before)).round("play Mira sneak AGI 3 at Guard1", *plays)
    assert sneak_of(field) == (["Guard1"], 3 - 5, 2)


def test_r10_did_not_hold_in_version_1(field):
    field.run("play Mira sneak AGI 3 at Guard1\nplay Guard observe INT 3\nreveal")
    field.record("resolve", rules=1)
    assert field.outcome("Mira", "sneak") == 0


@pytest.fixture
def tired(new_game):
    """Round 2, in which Dog1 and Mira have nothing left."""
    return new_game("""
        actor Mira player Ana AGI 2
        actor Tom player Bo AGI 5
        actor Dog x2 AGI 2
        hand Dog1 Mira Tom Dog2
    """).round("play Dog1 move AGI 2", "play Mira move AGI 2")


@pytest.mark.parametrize("viewer", ["gm", "public", "Bo"])
def test_h15_the_exhausted_hold_nobody_up(tired, viewer):
    hand = tired.status(viewer)["hand"]
    assert (hand["on_turn"], hand["waiting_for"]) == (["Tom"], ["Tom", "Dog2"])


def test_h15_they_have_passed_by_the_reveal(tired):
    tired.run("play Tom move AGI 1\nplay Dog move AGI 1\nreveal")
    assert tired.status()["hand"]["passed"] == ["Dog1", "Mira"]
    assert [len(tired.sheet(dog)["plays"]) for dog in ("Dog1", "Dog2")] == [0, 1]


def test_h15_one_named_outright_cannot_play(tired):
    assert "nothing left to bid" in tired.refuses("play Dog1 move AGI 1", "H12")


@pytest.mark.parametrize("order", ["Dog1 Mira Tom Dog2", "Tom Mira Dog2 Dog1", "Dog Mira Tom"])
def test_h15_a_hand_still_ends_only_when_everyone_has_passed(tired, order):
    for name in order.split():
        assert tired.table.hand
        tired.run(f"pass {name}")
    assert tired.table.hand is None


def test_h15_the_others_keep_their_order(tired):
    assert "It is Tom's turn" in tired.refuses("pass Dog2", "H1")


def test_h15_points_on_a_hidden_card_look_available(new_game):
    game = new_game("""
        actor Mira player Ana INT 2
        actor Tom player Bo INT 2
        actor Dog AGI 2
        activate Mira observe INT 2 hidden
        activate Tom observe INT 2
        hand Mira Tom Dog
    """)
    assert game.status("gm")["hand"]["waiting_for"] == ["Mira", "Dog"]
    game.refuses("pass Dog", "H1")
