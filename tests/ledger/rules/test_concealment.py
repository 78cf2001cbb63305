"""Concealed Actors (H17)."""

import json

import pytest

from ledger import ForbiddenError


@pytest.fixture
def heist(new_game):
    return new_game("""
        rule turn-order free
        card gloom relevant PRE maintainable hinders strike
        actor Mira player Ana STR 6 AGI 5 FIT 3 INT 4
        actor Guard x2 STR 3 AGI 2 FIT 3 INT 2
        actor Vell STR 9 AGI 7 FIT 3 INT 4 PRE 2
        item Vell stiletto strike +2
        hide Vell
        hand Mira Guard Vell
    """)


def is_known(game, name="Vell"):
    """Also checks that the players have been told nothing of one that is not."""
    known = game.table.named(name).known
    for viewer in ("Ana", "public"):
        assert (name in json.dumps([game.log(viewer), game.status(viewer)])) == known
    return known


@pytest.mark.parametrize(
    "lines",
    [
        "activate Vell stiletto\ndrop Vell stiletto\nactivate Vell observe INT 1 at Mira hidden",
        "play Vell,Guard1 strike STR 1 at Mira\nwithdraw Vell,Guard1\npass Vell,Guard1",
        "leave Vell,Guard2\njoin Vell,Guard2",
        "damage Vell body 99\nheal Vell body 1\ngive Vell stiletto to Mira",
        "leave Vell,Guard1\ntry Vell,Guard1 climb difficulty 1\ntry Vell sneak at Mira",
        "leave Mira\ntry Mira observe at Vell difficulty 1",
        "play Vell,Guard1 move AGI 1\npass all\nreveal\nruling Vell,Guard1 move void\nresolve",
    ],
)
def test_h17_it_acts_without_the_players_learning_of_it(heist, lines):
    assert not is_known(heist.run(lines))


@pytest.mark.parametrize(
    ("plays", "known"),
    [
        (["play Vell sneak AGI 4"], False),
        (["play Vell sneak AGI 3"], True),
        (["play Vell sneak AGI 2", "play Mira observe INT 2"], False),
        (["play Vell sneak AGI 1", "play Mira observe INT 2"], True),
        (["play Vell observe INT 2 at Mira"], False),
        (["play Vell strike STR 1 at Mira"], True),
        (["play Vell strike STR 9 at Guard1"], False),
        (["play Vell dodge AGI 1 at Guard1", "play Mira strike STR 1 at Guard1"], False),
        (["play Vell dodge AGI 1 at Guard1", "play Mira strike STR 2 at Guard1"], True),
        (["play Vell gloom PRE 1", "play Mira move AGI 2"], False),
        (["play Vell gloom PRE 1", "play Mira strike STR 2 at Guard1"], True),
        (["play Vell move AGI 1", "show Vell"], True),
        (["play Mira move AGI 1", "set Vell player Ana", "pass Vell"], True),
    ],
)
def test_h17_what_makes_it_known(heist, plays, known):
    assert is_known(heist.round(*plays)) == known
    assert heist.table.named("Vell").concealed != known


@pytest.mark.parametrize("attempt", ["sneak difficulty 8", "strike at Mira"])
def test_h17_a_try_gives_it_away_as_a_play_does(heist, attempt):
    assert is_known(heist.run(f"leave Vell\ntry Vell {attempt}"))


def test_h17_a_voided_blow_gives_nothing_away(heist):
    heist.round("play Vell strike STR 1 at Mira", rulings=["ruling Vell strike void"])
    assert not is_known(heist)


def test_h17_the_players_see_its_damage_to_a_known_actor_without_the_cause(heist):
    heist.round("play Vell strike STR 5 at Guard1")
    (harm,) = (event["harm"] for event in heist.events("DamageDealt", "Ana"))
    assert (harm["amount"], harm["by"], harm["card"]) == (3, [], None)


@pytest.mark.parametrize("watch", [["Guard", "Vell"], ["Guard,Vell"]])
def test_h17_its_watch_counts_only_in_the_gms_result(heist, watch):
    heist.round("play Mira sneak AGI 3", *(f"play {who} observe INT 2" for who in watch))
    told = [e["outcome"] for e in heist.events("ActionResolved", "Ana")]
    assert [(o["score"], o["noticed"]) for o in told if o["card"] == "sneak"] == [(3 - 3, 0)]
    (truth,) = (event["outcome"] for event in heist.events("WatchResolved", "gm"))
    assert (truth["score"], truth["noticed"]) == (3 - 4, 1)
    assert not is_known(heist)


def test_h17_it_adds_nothing_to_a_joint_action_in_the_open(heist):
    heist.round("play Guard1,Vell strike STR 3 at Guard2")
    assert heist.outcome("Guard1", "strike") == heist.outcome("Vell", "strike") == 3 - 2
    heist.refuses("play Vell move AGI 1 helping Guard1", "H17")


def test_h17_its_sneak_turns_no_card_up_unless_it_fails(heist):
    heist.run("activate Mira observe INT 2 hidden").round("play Vell sneak AGI 2")
    assert heist.active("Mira", "public") == []
    heist.round("play Vell sneak AGI 1")
    assert heist.active("Mira", "public") == ["observe"]


def test_h17_it_acts_at_any_time_and_the_reveal_does_not_wait_for_it(heist):
    heist.run("rule turn-order seats")
    assert heist.status("gm")["next"].endswith("Vell (concealed) may still act.")
    heist.copy().run("play Vell move AGI 1\npass Mira\npass Guard\nreveal")
    heist.run("play Mira move AGI 1\npass Guard\nreveal")


def test_h17_it_holds_the_hand_open_when_all_the_others_have_passed(heist):
    heist.run("pass Mira\npass Guard")
    waiting = [heist.status(viewer)["hand"]["waiting_for"] for viewer in ("gm", "Ana", "public")]
    assert waiting == [["Vell"], [], []]
    assert heist.status("gm")["hand"]["on_turn"] == ["Vell"]
    assert not is_known(heist)
    heist.refuses("reveal", "H7")
    for line in ("pass Vell", "pass all", "leave Vell"):
        assert heist.copy().run(line).table.hand is None
    heist.run("play Vell strike STR 9 at Mira\nreveal\nresolve")
    assert heist.outcome("Vell", "strike") == 9 - 5


@pytest.mark.parametrize(
    "line", ["pass Vell", "damage Vell body 19", "condition Vell held no-action"]
)
def test_h17_one_that_cannot_act_holds_nothing_open(heist, line):
    assert heist.run(f"{line}\npass Mira\npass Guard").table.hand is None


def test_h17_pass_all_includes_it(heist):
    assert heist.copy().run("pass all").table.hand is None
    heist.run("play Mira move AGI 1\npass all")
    heist.refuses("play Vell move AGI 1", "H3")
    assert not is_known(heist)


def test_h17_it_is_nobodys_target(heist):
    heist.refuses("play Mira strike STR 1 at Vell", "H17")
    assert "is not an Actor" in heist.refuses("play Mira strike STR 1 at Vell", author="Ana")
    heist.run("group Foes Guard,Vell").round("play Mira sneak AGI 5 at Foes")
    assert not is_known(heist)


def test_h17_a_card_aimed_at_it_before_it_hid_finds_it(heist):
    heist.run("play Mira strike STR 3 at Guard1\nhide Guard1")
    assert "Guard1" not in heist.status("public")["hand"]["seats"]
    assert heist.run("pass all\nreveal").table.named("Guard1").known


def test_h17_showing_it_shows_whom_its_cards_name(heist):
    heist.run("actor Pit environment STR 1\nactivate Vell block STR 1 at Pit")
    assert not is_known(heist, "Pit")
    assert heist.run("show Vell").table.named("Pit").known


def test_h17_the_timeline_stops_for_it_only_when_that_gives_it_away(heist):
    heist.run("end hand\nsequence Mira Vell\nplay Mira move AGI 5")
    heist.run("play Vell move AGI 1\nplay Vell strike STR 2 at Mira\nreveal")
    assert heist.status("Ana")["hand"]["timeline"] == 3
    assert not is_known(heist)
    assert is_known(heist.run("resolve"))
    assert heist.pool("Vell", "AGI") == (6, 0, 1, 0)


def test_h17_its_secret_card_is_shown_only_with_it(heist):
    heist.run("card lurk relevant INT maintainable secret").round("play Vell lurk INT 1 maintain")
    assert "lurk" not in json.dumps(heist.log("Ana"))
    assert heist.run("show Vell").events("CardShown", "Ana")[0]["card"]["name"] == "lurk"


def test_h17_refusals(heist):
    assert "only the GM's" in heist.refuses("hide Mira", "H17")
    assert "already concealed" in heist.refuses("hide Vell", "H17")
    assert "already know" in heist.refuses("show Guard1", "H17")
    heist.refuses("hide Guard1", error=ForbiddenError, author="Ana")
    heist.copy().run("play Mira move AGI 1\npass all\nreveal").refuses("hide Guard1", "H17")
    assert "nobody in Hand 1.1" in heist.run("leave Mira").refuses("hide Guard", "H17")
    assert heist.run("leave Guard").table.hand is None
    assert "Everyone named" in heist.run("hide Guard").refuses("hand Guard Vell", "H17")


@pytest.mark.parametrize(
    ("lines", "timeline"),
    [
        ("play Vell move AGI 2\npass all", None),
        ("end hand\nsequence Mira Vell\nplay Vell move AGI 2", 0),
    ],
)
def test_h17_a_reveal_of_its_card_alone_is_not_told_to_the_players(heist, lines, timeline):
    heist.run(f"{lines}\nreveal")
    told = heist.log("gm", last=1)[0]["text"]
    assert told == ["(Concealed) The cards turn up:", "Vell: move AGI 2 (Phase 2)."]
    assert heist.status("Ana")["hand"]["timeline"] == timeline
    assert "turn up" not in json.dumps(heist.log("Ana"))


def test_h17_a_player_is_not_handed_a_card_that_names_it(heist):
    heist.run("actor Pit environment FIT 3\nset Guard1 PRE 1")
    heist.run("activate Guard1 gloom PRE 1 at Pit hidden\nhide Pit")
    assert "names Pit, who is concealed" in heist.refuses("set Guard1 player Ana", "H17")
    assert not is_known(heist.run("drop Guard1 gloom\nset Guard1 player Ana"), "Pit")
