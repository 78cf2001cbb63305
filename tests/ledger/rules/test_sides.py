"""Sides and allies (E17), and changing a group."""

import pytest

from ledger import AmbiguousError, MalformedError
from projections.games.no_dice.choices import choices_of
from projections.queries.status import status_lines
from tests.support.game import text_of


@pytest.fixture
def camp(new_game):
    return new_game("""
        rule turn-order free
        actor Isolde player Ana AGI 5 INT 2
        actor Pip player Bo AGI 4 INT 6
        actor Guard x2 AGI 3 INT 3
        actor Spy AGI 3 INT 4
        set Pip player gm
    """)


def sides(game, viewer="all"):
    table = game.table_view(viewer).table
    return [[table.actors[each].name for each in side] for side in table.contest.sides]


@pytest.mark.parametrize(
    ("lines", "difficulty"),
    [
        ("hand Isolde Pip Guard1", 2),
        ("foe Pip\nally Guard1\nhand Isolde Pip Guard1", 5),
        ("hand Isolde Guard1 vs Pip", 5),
        ("hand Isolde Guard1 vs Pip\nend hand\nhand Isolde Pip Guard1", 2),
    ],
)
def test_r9_a_sneak_is_up_against_the_other_side(camp, lines, difficulty):
    camp.run(lines)
    camp.round("play Isolde sneak AGI 4", "play Pip observe INT 5", "play Guard1 observe INT 2")
    assert camp.use("Isolde", "sneak").difficulty == difficulty


def test_e17_a_handover_keeps_each_actor_on_its_side(camp):
    camp.run("set Pip,Spy player gm")
    assert (camp.sheet("Pip")["ally"], camp.sheet("Spy")["ally"]) == (True, False)
    assert not camp.run("set Pip player Bo").sheet("Pip")["ally"]
    camp.record("set Pip player gm", rules=2)
    assert not camp.sheet("Pip")["ally"]


def test_e17_only_a_change_of_side_is_recorded(camp):
    assert "Pip is already an ally" in camp.refuses("ally Pip", "E17")
    assert "Spy is not an ally" in camp.refuses("foe Spy", "E17")
    assert "Isolde is Ana's" in camp.refuses("foe Isolde", "E17")
    assert "`foe`" in camp.refuses("ally Pip")
    assert "WHO vs WHO" in camp.refuses("foe Isolde")
    assert camp.run("ally Guard1\nally Guard").sheet("Guard2")["ally"]


def test_e17_an_ally_is_known_as_one_only_once_it_is_met(camp):
    camp.run("hide Spy\nally Spy,Guard1")
    assert "Spy" not in str(camp.log("Ana")) + str(camp.status("Ana"))
    assert camp.run("show Spy").sheet("Spy", "Ana")["ally"]
    assert camp.record("foe Spy").line.audience == ("public",)


def test_e17_the_other_side_is_offered_first_as_targets(camp):
    camp.run("hand Isolde Pip Guard1")
    targets = choices_of(camp.table.named("Isolde"), camp.table)["targets"]
    assert targets == ["Guard1", "Isolde", "Pip"]


@pytest.mark.parametrize("verb", ["hand", "sequence"])
def test_e17_a_newcomer_joins_its_own_side(camp, verb):
    camp.run(f"{verb} Guard1 vs Isolde\njoin Pip\njoin Guard2\njoin Spy with Isolde\nleave Guard1")
    assert sides(camp) == [["Guard2"], ["Isolde", "Pip", "Spy"]]


def test_e17_a_newcomer_to_a_duel_of_friends_names_a_side(camp):
    refusal = camp.run("hand Isolde vs Pip").refuses("join Spy", "H1", error=AmbiguousError)
    assert "join WHO with ACTOR" in refusal
    assert "`status`" in camp.refuses("join Spy with Guard1")
    assert "neither side" in camp.refuses("join Spy with Guard1", "H1")
    assert sides(camp.run("leave Pip\njoin Pip")) == [["Isolde", "Pip"], []]
    assert sides(camp.run("join Spy,Guard1")) == [["Isolde", "Pip"], ["Spy", "Guard1"]]


def test_e17_sides_show_nobody_who_is_concealed(camp):
    camp.run("hide Spy\nally Spy").refuses("hand Isolde Guard1 vs Spy", "H17")
    camp.run("hand Isolde vs Spy Guard1\njoin Pip")
    assert sides(camp) == [["Isolde", "Pip"], ["Guard1", "Spy"]]
    assert sides(camp, "Ana") == [["Isolde", "Pip"], ["Guard1"]]


@pytest.mark.parametrize(
    "line", ["hand Isolde vs", "hand Guard vs Guard1,Pip", "hand Pip vs Guard Pip"]
)
def test_e17_each_side_needs_actors_of_its_own(camp, line):
    camp.refuses(line, error=MalformedError)


def test_e17_an_actor_called_vs_keeps_its_name(camp):
    camp.run('rename Spy "vs"\nhand Isolde vs Pip')
    assert camp.status()["hand"]["seats"] == ["Isolde", "vs", "Pip"]


def test_g5_an_ally_joins_the_players(new_game):
    game = new_game("actor Wren player Ana hp 6\nactor Hob hp 6\nactor Rat x2 hp 2", "2d6")
    game.run("ally Hob\ncombat Rat1 vs Wren\njoin Hob\njoin Rat2")
    assert sides(game) == [["Rat1", "Rat2"], ["Wren", "Hob"]]


def groups(game, viewer):
    return {group["name"]: group["members"] for group in game.status(viewer)["groups"]}


def test_a_group_gains_and_loses_members(camp):
    camp.run("group Party Isolde\ngroup party add Pip")
    assert groups(camp, "Ana") == {"Party": ["Isolde", "Pip"]}
    assert "already in Party" in camp.refuses("group Party add Pip")
    assert "not in Party" in camp.refuses("group Party remove Spy")
    assert "no group called Band" in camp.refuses("group Band add Spy")
    assert camp.record("group Party remove Isolde,Spy").line.audience == ("gm",)
    assert groups(camp, "gm")["Party"] == ["Pip"]
    assert "Party" not in groups(camp.run("group Party remove Pip"), "gm")


def test_status_between_fights_only_counts_the_unmet(camp):
    table_view = camp.run("show Guard\nkill Guard2").table_view("gm")
    status = text_of(status_lines(table_view))
    assert "Spy" not in status
    for told in ("Pip (GM): ally", "Guard1 (GM)", "Dead: Guard2.", "Unmet: 1 Actor."):
        assert told in status
    assert "Spy" in text_of(status_lines(table_view, everyone=True))
