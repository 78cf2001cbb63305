"""P1 to P5, and the common cards."""

import pytest

from ledger import MalformedError
from tests.support.latest import audiences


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
    assert "has 2 AGI spent, not 3" in duel.refuses("refund Mira AGI 3", "P2")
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


def test_p5_broken_armor_protects_nobody_until_it_is_repaired(field):
    blow = "play Mira strike STR 3 at Guard1"
    field.run("activate Guard1 mail\nbreak Guard1 mail")
    assert field.round(blow).outcome("Mira", "strike") == 3 - 3
    assert field.run("repair Guard1 mail").round(blow).outcome("Mira", "strike") == 3 - 3 - 2


def test_p1_a_stat_that_is_not_on_the_sheet_cannot_be_moved(duel):
    for line in ("spend Mira WIL 1", "refund Mira WIL 1", "heal Mira WIL 1", "damage Brute mind 1"):
        assert f"no {line.split()[2]} points" in duel.refuses(line, "P1")


def test_p1_a_stat_set_to_0_is_on_the_sheet_and_puts_nobody_out(duel):
    duel.run("set Mira REA 0\nset Brute REA 0\ndamage Brute mind 1")
    assert (duel.pool("Mira", "REA"), duel.sheet("Brute")["out"]) == ((0, 0, 0, 0), False)


def test_p4_an_ability_is_as_secret_when_it_goes_as_when_it_came(duel):
    duel.run("card hex relevant INT ability")
    duel.refuses("ability Mira hex 0", "P4")
    for secret, audience, seen in (("", "public", 1), ("secret", "gm Ana", 0)):
        duel.run(f"ability Mira,Brute hex 2 {secret}")
        assert audiences(duel, "AbilitySet") == [{"training": audience}, {"training": "gm"}]
        held = [len(duel.sheet("Mira", viewer)["abilities"]) for viewer in ("Ana", "gm", "public")]
        assert held == [1, 1, seen]
        assert duel.table_view("Ana").actor("Brute").abilities == ()
        duel.run("ability Mira hex 0")
        assert audiences(duel, "AbilitySet") == [{"training": audience}]
    duel.run("ability Mira hex 1 secret\nability Mira hex 2 open")
    assert audiences(duel, "AbilitySet") == [{"training": "public"}]


def test_p4_others_see_of_the_gms_sheet_only_the_items_that_lie_face_up(field):
    field.run("""
        soak Mira,Guard1 AGI
        item Mira,Guard1 charm secret
        item Guard1 dodge
        activate Mira,Guard1 charm open
        activate Guard1 mail veiled
        activate Guard1 dodge AGI 1
    """)
    mira, guard = map(field.table_view("public").actor, ("Mira", "Guard1"))
    assert [(item.name, item.secret) for item in guard.items] == [("charm", False)]
    assert (guard.stats, guard.soak, mira.soak_order("body")[0]) == ({}, {}, "AGI")
    assert [item.secret for item in mira.items] == [False, False, False]
    assert field.table_view("gm").actor("Mira").item("charm").secret


def test_p4_a_secret_try_leaves_no_trace_on_a_sheet(field):
    field.run("end hand\ntry Mira climb difficulty 1 secret")
    assert [field.table_view(each).actor("Mira").uses for each in ("Ana", "public")] == [{}, {}]


def test_the_common_cards_have_the_traits_that_the_manual_gives(new_game):
    cards = new_game().table.cards.values()

    def having(trait):
        return {card.name: getattr(card, trait) for card in cards if getattr(card, trait)}

    assert having("maintainable").keys() == {"observe", "grapple", "dodge", "block"}
    assert having("damage") == {"strike": "body", "shoot": "body"}
    assert having("guards") == {
        "dodge": ("strike", "shoot", "throw", "grapple"),
        "block": ("strike", "shoot"),
    }
    assert (having("companion"), having("countered_by")) == ({"sneak": True}, {"sneak": "observe"})
    assert having("arms") == {"arm": True}
    assert not any(map(having, ("ability", "area", "heals", "hinders")))
