"""P1 to P5, and the common cards."""

import pytest

from ledger import MalformedError


def test_p1_there_are_nine_stats_and_each_may_be_spelled_out(new_game):
    game = new_game(
        "actor Sage strength 1 agility 2 fitness 3 reason 4 quickness 5 knowledge 6 "
        "willpower 7 intuition 8 presence 9"
    )
    maxima = [f"{stat} {pool['maximum']}" for stat, pool in game.sheet("Sage")["pools"].items()]
    assert " ".join(maxima) == "STR 1 AGI 2 FIT 3 REA 4 QUI 5 KNO 6 WIL 7 INT 8 PRE 9"
    game.refuses("actor Lucky LUCK 3", error=MalformedError)


def test_p1_a_stat_left_out_has_no_points_and_is_no_difficulty(duel):
    duel.refuses("play Mira persuade PRE 1 at Brute", "H4")
    duel.refuses("damage Mira WIL 1", "P1")
    duel.run("end hand")
    duel.refuses("try Mira persuade at Brute", "A2")
    duel.run("set Brute WIL 0\ntry Mira persuade at Brute")
    assert duel.outcome("Mira", "persuade") == 0


def test_p2_each_point_is_in_one_place(duel):
    duel.run("damage Mira AGI 1\nspend Mira AGI 1\nplay Mira dodge AGI 2")
    assert duel.pool("Mira", "AGI") == (1, 2, 1, 1)


def test_p2_no_place_goes_negative(duel):
    assert "has 5 AGI available, not 6" in duel.refuses("spend Mira AGI 6", "P2")
    duel.run("spend Mira AGI 2")
    duel.refuses("refund Mira AGI 3", "P2")
    duel.run("refund Mira AGI 1")
    assert duel.pool("Mira", "AGI") == (4, 0, 1, 0)


def test_p3_damage_lowers_the_current_value_and_spending_does_not(duel):
    duel.run("spend Mira AGI 3\ndamage Mira AGI 1")
    duel.round("pass Mira", "play Brute strike STR 6 at Mira")
    assert duel.use("Brute", "strike").difficulty == 4


def test_p4_an_actor_has_an_owner_a_kind_abilities_and_items(new_game):
    game = new_game("""
        card blast relevant WIL ability
        actor Mira player Ana WIL 3
        actor Wall environment FIT 7
        ability Mira blast 2
        item Mira rope
    """)
    mira, wall = game.sheet("Mira"), game.sheet("Wall")
    assert (mira["player"], mira["environment"]) == ("Ana", False)
    assert (wall["player"], wall["environment"]) == (None, True)
    assert mira["abilities"] == [{"card": "blast", "level": 2, "secret": False}]
    game.refuses("ability Mira strike 2", "P4")
    game.run("give Mira rope to Wall\nability Mira blast 0\nset Mira player gm")
    assert [item["name"] for item in game.sheet("Wall")["items"]] == ["rope"]
    assert [game.sheet("Mira")[field] for field in ("items", "abilities", "player")] == [
        [],
        [],
        None,
    ]


def test_p5_an_item_helps_only_its_own_cards_and_only_when_played_with(new_game):
    game = new_game("actor Mira AGI 3\nitem Mira hook climb +2")
    for line, outcome in (("climb", 3), ("climb with hook", 5), ("throw with hook", 3)):
        game.run(f"try Mira {line} difficulty 0")
        assert game.outcome("Mira", line.split()[0]) == outcome
    game.run("item Mira HOOK climb +1\ntry Mira climb with hook difficulty 0")
    assert game.outcome("Mira", "climb") == 4
    game.run("break Mira hook\ntry Mira climb with hook difficulty 0")
    assert game.outcome("Mira", "climb") == 3


def test_p5_an_item_can_be_a_weapon_and_armor_at_once(duel):
    duel.run("item Mira shield strike +1 armor 2\nactivate Mira shield")
    duel.round("play Mira strike STR 2 at Brute with shield", "play Brute strike STR 9 at Mira")
    assert (duel.outcome("Mira", "strike"), duel.outcome("Brute", "strike")) == (0, 2)


@pytest.mark.parametrize(
    ("name", "stats"),
    {
        "climb": "AGI STR FIT",
        "throw": "AGI QUI AGI",
        "move": "AGI FIT None",
        "sneak": "AGI QUI INT",
        "observe": "INT QUI None",
        "strike": "STR AGI AGI",
        "shoot": "AGI QUI AGI",
        "grapple": "STR AGI STR",
        "dodge": "AGI QUI None",
        "block": "STR AGI None",
        "arm": "AGI QUI None",
        "persuade": "PRE QUI WIL",
    }.items(),
)
def test_the_common_cards_are_copied_into_the_creation_event(new_game, name, stats):
    (created,) = new_game().events("CampaignCreated")
    card = next(card for card in created["setup"]["cards"] if card["name"] == name)
    assert f"{card['relevant']} {card['secondary']} {card['opposing']}" == stats


def test_a_retired_actor_leaves_its_group_and_frees_its_name(new_game):
    game = new_game("actor Guard x2 STR 3\nretire Guard1")
    assert game.status()["groups"] == [{"name": "Guard", "members": ["Guard2"]}]
    assert "already a group" in game.refuses("actor guard STR 1")
    game.run("retire Guard\nactor Guard x1 STR 5")
    assert game.pool("Guard1", "STR") == (5, 0, 0, 0)


@pytest.mark.parametrize(
    "line",
    [
        "set Mira AGI 3",
        "give Mira dagger to Brute",
        "give Brute club to Mira",
        "lose Mira dagger",
        "spend Mira AGI 1",
    ],
)
def test_a_sheet_holds_still_under_a_face_down_play(duel, line):
    duel.run("play Mira dodge AGI 1")
    assert "face down" in duel.refuses(line, "H4")
    duel.run(f"withdraw Mira\n{line}")
