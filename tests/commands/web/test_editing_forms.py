"""A form that edits something records what it shows, and the item that counts is on show."""

import pytest
from playwright.sync_api import expect

from ledger.core.values import Bonus, Item
from tests.commands.web.test_forms import filled


@pytest.fixture
def edit(server):
    def record(game, form, **values):
        gm = server.seat(game, "gm")
        for line in filled(gm, form, values)["lines"]:
            gm.send(line)
        return game.table

    return record


def test_an_item_loses_what_is_cleared_and_stays_broken_and_secret(party, edit):
    party.run("end hand\nitem Mira axe strike +2 climb +1 armor 1 secret\nbreak Mira axe")
    table = edit(party, "item", who="Mira", name="axe", cards=["strike"], armor="")
    assert table.named("Mira").item("axe") == Item("axe", (Bonus("strike", 2),), 0, True, True)
    assert (
        not edit(party, "item", who="Mira", name="axe", secret=False)
        .named("Mira")
        .item("axe")
        .secret
    )


@pytest.mark.parametrize(
    ("form", "line"),
    [("item", "item Mira hexmark secret"), ("condition", "condition Mira hexmark secret")],
)
def test_a_slip_for_a_secret_name_is_recorded_only_once_confirmed(server, party, form, line):
    party.run(f"end hand\n{line}")
    gm, values = server.seat(party, "gm"), {"who": "Mira", "name": "hexmrk"}
    asked = filled(gm, form, values)
    assert asked["lines"] == []
    assert "hexmark" in next(each for each in asked["fields"] if each["name"] == "name")["problem"]
    assert "hexmrk" in filled(gm, form, values | {"name is new": True})["lines"][0]


def test_2d6_armor_can_be_cleared(new_game, edit):
    game = new_game("actor Sasha hp 5\nitem Sasha coat armor 2 secret", "2d6")
    table = edit(game, "item", who="Sasha", name="coat", armor="")
    assert table.named("Sasha").item("coat") == Item("coat", secret=True)


@pytest.mark.parametrize(
    ("form", "line", "values"),
    [
        ("item", "item {} ring climb +1", {"name": "ring", "armor": "1"}),
        ("counter", "counter {} mana 3", {"name": "mana", "amount": "2"}),
        ("ability", "ability {} hex 2", {"level": "3"}),
        ("condition", "condition {} cursed -1", {"name": "cursed", "by": "-2"}),
    ],
)
@pytest.mark.parametrize("who", [["Mira", "Tom"], ["Tom", "Mira"]])
def test_editing_for_several_publishes_nobodys_secret(party, edit, form, line, values, who):
    party.run("end hand\ncard hex relevant INT ability")
    party.run(f"{line.format('Mira')} secret\n{line.format('Tom')}")
    entry = party.campaign.entry
    assert edit(party, form, who=who, **values).named("Mira").secrets()
    assert party.campaign.entry == entry + 1


def test_a_card_loses_the_traits_that_are_cleared(party, edit):
    party.run("end hand\ncard hex relevant INT opposing INT area damage mind secret")
    table = edit(party, "card", name="hex", traits=[], opposing="")
    card = table.cards["hex"]
    assert (card.area, card.opposing, card.damage) == (False, None, "mind")
    assert "hex" in table.secret_cards


def test_a_condition_is_shown_whole_and_becomes_what_is_shown(party, edit):
    party.record("condition Brute burning strike -1 AGI -2 no-action rounds 2")
    burning = (
        edit(party, "condition", who="Brute", name="burning", rounds="4")
        .named("Brute")
        .conditions[0]
    )
    assert burning.modifiers == (Bonus("strike", -1), Bonus("AGI", -2))
    assert (burning.no_action, burning.rounds) == (True, 4)
    cleared = {"has AGI": "", "stops": False, "until": "lifted"}
    burning = (
        edit(party, "condition", who="Brute", name="burning", **cleared)
        .named("Brute")
        .conditions[0]
    )
    assert (burning.modifiers, burning.no_action, burning.rounds) == (
        (Bonus("strike", -1),),
        False,
        None,
    )


@pytest.mark.parametrize(("values", "outcome"), [({}, 2), ({"item": " nothing"}, 0)])
def test_a_try_uses_the_item_that_its_form_shows(server, party, edit, values, outcome):
    party.run("end hand\nitem Mira rope climb +2\nactivate Mira rope")
    values = {"who": "Mira", "card": "climb", "difficulty": "5", **values}
    fields = filled(server.seat(party, "gm"), "try", values)["fields"]
    assert next(f["value"] for f in fields if f["name"] == "item") == values.get("item", "rope")
    edit(party, "try", **values)
    assert party.outcome("Mira", "climb") == outcome


def test_a_what_if_adds_no_item_to_a_play_that_used_none(server, party):
    party.run("activate Mira dagger").round("play Mira strike STR 2 at Brute with nothing")
    (line,) = filled(server.seat(party, "gm"), "play", {"actor": "Mira"}, at="1.1.1")["lines"]
    assert line.endswith("with nothing")


def test_a_situation_may_equal_the_modifier_beside_it(new_game, edit):
    game = new_game("actor Sasha stealth +1", "2d6")
    edit(game, "check", who="Sasha", modifiers=["stealth"], situation="+1", dice="7")
    game.run("expect Sasha check total 9")


def test_a_tie_of_real_dice_is_recorded_with_the_throw_that_settles_it(new_game, edit):
    game = new_game("actor Max player Ana hp 9\nactor Dragon hp 30", "2d6")
    throws = {"dice": "7", "their dice": "7", "tie": True, "dice 2": "4", "their dice 2": "9"}
    edit(game, "combat", foes="Dragon", **throws)
    (rolled,) = game.events("InitiativeRolled")
    assert [side["total"] for side in rolled["sides"]] == [4, 9]


def test_a_side_names_a_skill_and_a_situation_for_initiative(new_game, edit):
    game = new_game("actor Max player Ana boxing +2 hp 9\nactor Dragon hp 30", "2d6")
    edges = {"One skill": "boxing", "The other situation": "-2", "their dice": "7"}
    edit(game, "combat", foes="Dragon", dice="7", **edges)
    (rolled,) = game.events("InitiativeRolled")
    assert [side["total"] for side in rolled["sides"]] == [9, 5]


@pytest.mark.long
@pytest.mark.parametrize(("taps", "ending"), [((), "with dagger"), (("Nothing",), "with nothing")])
def test_the_controls_show_the_item_that_will_count_and_offer_none(sit, party, taps, ending):
    party.record("activate Mira dagger")
    ana = sit(party, "Ana").tap("strike", "More")
    expect(ana.button("dagger", "Item")).to_have_attribute("aria-pressed", "true")
    ana.tap(*taps, group="Item").tap("Play face down").shows("Mira plays", ".log")
    assert party.log("Ana")[-1]["line"].endswith(ending)


def test_only_the_gms_page_tells_that_the_hand_waits_for_a_concealed_actor(server, party):
    party.run("hide Lurker\njoin Lurker\npass Mira\npass Tom\npass Brute")
    page = server.seat(party, "gm").get("page")
    assert (page["waiting"]["on_turn"], page["choices"][0]["name"]) == (["Lurker"], "Lurker")
    assert {"play", "pass"} <= set(page["choices"][0]["verbs"])
    for seat in ("Ana", "public"):
        page = server.seat(party, seat).get("page")
        assert (page["waiting"]["on_turn"], page["table"]["hand"]["waiting_for"]) == ([], [])
        assert not any(word in str(page) for word in ("Lurker", "(concealed)"))


def test_everyones_gear_is_made_active_though_a_player_has_a_hidden_card(server, party):
    party.run("item Brute club strike +1\nactivate Tom dodge AGI 1 hidden")
    gm = server.seat(party, "gm")
    gm.send(gm.get("page")["waiting"]["inactive_gear"]["line"])
    assert (party.active("Mira"), party.active("Brute")) == (["dagger"], ["club"])
