"""A repeated line changes only what it names (E10), and counted items stack (E3)."""

import json

import pytest

from ledger import MalformedError
from ledger.core.values import Bonus, Item


@pytest.fixture
def camp(new_game):
    return new_game("""
        card hex relevant WIL ability
        actor Mira player Ana STR 4 WIL 3
        actor Oda player Bo STR 3 FIT 1 AGI 4
        item Mira stiletto strike +1 throw +1 armor 1 secret
    """)


def item(game, actor="Mira", name="stiletto"):
    return game.table.named(actor).item(name)


def stacks(game, actor):
    return {each.name: quantity for each, quantity in game.table.named(actor).inventory()}


def is_public(game, word):
    return word in json.dumps([game.log("public"), game.status("public")])


def condition(game, *fields):
    (held,) = game.sheet("Oda")["conditions"]
    return tuple(held[field] for field in fields)


def test_e10_an_item_keeps_its_other_numbers_its_secrecy_and_its_breakage(camp):
    camp.run("break Mira stiletto\nitem Mira STILETTO strike +2")
    bonuses = (Bonus("strike", 2), Bonus("throw", 1))
    assert item(camp) == Item("stiletto", bonuses, armor=1, secret=True, broken=True)
    assert not is_public(camp, "stiletto")


def test_e10_a_bonus_of_0_goes_and_open_ends_secrecy(camp):
    camp.run("item Mira stiletto throw +0\nitem Mira stiletto armor 0\nitem Mira stiletto open")
    assert item(camp) == Item("stiletto", (Bonus("strike", 1),))
    assert is_public(camp, "stiletto")
    camp.refuses("item Mira stiletto secret open", error=MalformedError)


def test_e10_replace_starts_afresh_though_still_in_secret(camp):
    camp.run("break Mira stiletto\nitem Mira stiletto shoot +1 replace")
    assert item(camp) == Item("stiletto", (Bonus("shoot", 1),), secret=True)
    assert not is_public(camp, "stiletto")


def test_e10_each_actor_keeps_its_own(camp):
    camp.run("item Mira,Oda stiletto strike +3")
    assert (item(camp).secret, item(camp).armor) == (True, 1)
    assert item(camp, "Oda") == Item("stiletto", (Bonus("strike", 3),))
    assert camp.log("public")[-1]["line"] is None


def test_e10_in_2d6_too(new_game):
    game = new_game("actor Oda player Bo melee +1\nitem Oda charm armor 1 secret", "2d6")
    game.run("item Oda charm armor 2\ncondition Oda burning melee -1 rounds 2")
    game.run("condition Oda burning rounds 4")
    assert item(game, "Oda", "charm") == Item("charm", armor=2, secret=True)
    assert condition(game, "modifiers", "rounds_left") == ({"melee": -1}, 4)


def test_e10_an_ability_stays_secret_until_it_is_opened(camp):
    camp.run("ability Mira hex 1 secret\nability Mira,Oda hex 2\nability Mira hex 3 replace")
    assert [len(camp.sheet(name, "public")["abilities"]) for name in ("Mira", "Oda")] == [0, 1]
    camp.run("ability Mira hex open")
    assert camp.sheet("Mira", "public")["abilities"] == [
        {"card": "hex", "level": 3, "secret": False}
    ]
    camp.run("actor Pim").refuses("ability Pim hex secret", "P4")


def test_e10_a_card_keeps_its_other_traits(camp):
    before = camp.table.cards["strike"]
    camp.run("card strike relevant STR secondary AGI opposing FIT")
    assert camp.copy().run("card strike opposing AGI").table.cards["strike"] == before
    camp.run("hand Mira Oda").round("play Mira strike STR 4 at Oda")
    assert camp.use("Mira", "strike").damage == 4 - 1
    assert camp.run("card strike relevant STR replace").table.cards["strike"].damage is None
    for line in ("card strike", "card strike opposing FIT replace", "card jab opposing FIT"):
        camp.refuses(line, error=MalformedError)


def test_e10_a_secret_card_is_opened_by_name_and_before_whatever_names_it(camp):
    camp.run("card curse relevant WIL secret\nitem Oda doll curse +1\ncard curse area")
    camp.run("card curse relevant INT replace\nitem Oda doll armor 1")
    camp.refuses("item Oda doll open", "E10")
    assert not is_public(camp, "curse")
    assert camp.copy().run("card curse area open").table_view("public").table.cards["curse"].area
    assert camp.run("card curse open\nitem Oda doll open").sheet("Oda", "public")["items"]
    assert camp.table.secret_cards == ()


def test_e10_a_condition_keeps_its_numbers_and_the_time_that_is_left(camp):
    camp.run("condition Oda burning strike -1 STR -1 no-action rounds 3 secret\nhand Mira Oda")
    camp.run("pass all\ncondition Oda burning STR +0 move -2")
    fields = ("modifiers", "no_action", "rounds_left", "until", "secret")
    assert condition(camp, *fields) == ({"strike": -1, "move": -2}, True, 2, None, True)
    camp.run("condition Oda burning until scene\ncondition Oda burning open")
    assert condition(camp, *fields) == ({"strike": -1, "move": -2}, True, None, "scene", False)
    camp.run("condition Oda burning -1 replace")
    assert condition(camp, *fields) == ({"all": -1}, False, None, None, False)


def test_e10_the_new_words_take_no_name_away(camp):
    camp.run("card open relevant AGI\ncard replace relevant AGI")
    camp.run("item Mira stiletto open +2 replace +1\ncondition Oda deft open +1")
    assert (item(camp).bonus_to("open"), item(camp).armor, item(camp).secret) == (2, 1, True)
    assert condition(camp, "modifiers") == ({"open": 1},)


@pytest.mark.parametrize("rest", ["", " strike +1"])
def test_e3_a_second_one_needs_x1(camp, rest):
    camp.run(f"item Oda torch{rest}")
    assert "x1" in camp.refuses(f"item Oda torch{rest}", "E3")
    assert "x1" in camp.refuses("item Mira,Oda torch", "E3")
    assert stacks(camp.run(f"item Oda torch x1{rest}"), "Oda") == {"torch": 2}


@pytest.mark.parametrize(
    ("held", "added"),
    [("arrows", "arrow"), ("torch", "torches"), ("rubies", "ruby"), ("knife", "knives")],
)
def test_e3_singular_and_plural_are_one_stack(camp, held, added):
    camp.run(f"item Oda {held} x20\nitem Oda 1 {added}")
    assert stacks(camp, "Oda") == {held: 21}
    assert "x1" in camp.refuses(f"item Oda {added}")
    camp.run(f"item Mira {added}\ngive Mira {added} to Oda")
    assert stacks(camp, "Oda") == {held: 22}


def test_e3_another_kind_is_another_stack(camp):
    camp.run('item Oda arrows x20\nitem Oda arrow x1 shoot +3\nitem Oda glass\nitem Oda "glasses"')
    assert stacks(camp, "Oda") == {"arrows": 20, "arrow": 1, "glass": 1, "glasses": 1}


def test_an_item_is_given_or_lost_for_a_reason(camp):
    camp.run("item Mira torch x3\nitem Mira rope")
    given = camp.record("give Mira torch x2 to Oda for the cellar")
    assert given.line.value == 'give Mira torch x2 to Oda "the cellar"'
    camp.run('lose Mira rope "it frayed"')
    assert is_public(camp, "the cellar")
    assert is_public(camp, "it frayed")
    assert stacks(camp, "Oda") == {"torch": 2}
    assert "left over" in camp.refuses("give Mira torch to Oda and Mira", error=MalformedError)
