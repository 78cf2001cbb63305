"""Stashes (E14), sharing out and `all` (E15), and a player's own lines (E16), in both games."""

import pytest

from ledger import ForbiddenError, MalformedError, limits
from projections.visibility import ViewerFilter
from tests.support.memory import Memory

SHEETS = {"no-dice": "STR 4 AGI 3", "2d6": "melee +1 hp 6"}
PARTY = """
    actor Mira player Ana {sheet}
    actor Tomas player Bo {sheet}
    actor Pip player Cy {sheet}
    actor Harl {sheet}
    show Harl
    group Party Mira,Tomas,Pip
    stash Cart
    gain Mira gold 20
    item Mira rope
    item Mira arrows x12
"""


@pytest.fixture(params=SHEETS)
def game(request):
    return Memory(request.param, PARTY.format(sheet=SHEETS[request.param]))


def gold(game):
    return {a.name: each.balance for a in game.table.actors.values() if (each := a.counter("gold"))}


def items(game, name):
    return {item.name: quantity for item, quantity in game.table.named(name).inventory()}


def told(game, viewer="gm"):
    return game.log(viewer, last=1)[0]["text"]


def test_e14_everyone_sees_a_stash_and_it_is_no_actor(game):
    game.run("pay Mira gold 5 to Cart\ngive Mira rope to Cart")
    for viewer in ("public", "Bo", "gm"):
        status = game.status(viewer)
        (cart,) = status["stashes"]
        assert (cart["counters"][0]["value"], cart["items"][0]["name"]) == (5, "rope")
        assert [each["name"] for each in status["actors"]] == ["Mira", "Tomas", "Pip", "Harl"]


def test_e14_any_player_puts_in_and_takes_out(game):
    game.record("pay Mira gold 15 to Cart", author="Ana")
    game.record("give Mira arrows x10 to Cart", author="Ana")
    game.record("pay Cart gold 4 to Tomas", author="Bo")
    game.record("give Cart arrows x3 to Pip", author="Cy")
    game.record("lose Cart arrows x1", author="Bo")
    assert gold(game) == {"Mira": 5, "Tomas": 4, "Cart": 11}
    assert (items(game, "Cart"), items(game, "Pip")) == ({"arrows": 6}, {"arrows": 3})


def test_e14_a_stash_takes_no_part_in_play(game):
    own = {
        "no-dice": ["hand Mira Cart", "try Mira strike at Cart", "hide Cart", "set Cart STR 2"],
        "2d6": ["combat Mira vs Cart", "attack Mira melee vs Cart", "check Cart"],
    }
    shared = ["group Band Mira,Cart", "set Cart player Ana", "spawn Cart", "condition Cart wet"]
    for line in own[game.campaign.system] + shared:
        assert "Cart is a stash" in game.refuses(line, "E14")


def test_e14_a_stash_needs_a_free_name_and_counts_as_an_actor(game, monkeypatch):
    assert "already" in game.refuses("stash Mira")
    assert "already" in game.refuses("stash cart")
    monkeypatch.setattr(limits, "ACTORS_IN_CAMPAIGN", 6)
    game.run("stash Chest")
    assert "Actors in a campaign" in game.refuses("stash Purse")
    assert game.table.named("Chest").id == f"{game.campaign.entry}.1"


def test_e14_a_stash_holds_no_secret(game):
    game.run("item Mira ring secret\ncounter Mira gems 4 secret")
    for line in ("item Cart map secret", "counter Cart gold 1 secret", "give Mira all to Cart"):
        game.refuses(line, "E14")
    game.run("item Cart map\npay Mira gems 3 to Cart")
    assert told(game, "Bo") == ["Cart gains 3 gems, and now has 3."]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("share Mira gold 11 among Tomas,Pip", {"Mira": 10, "Tomas": 5, "Pip": 5}),
        ("share Mira gold all among Party", {"Mira": 8, "Tomas": 6, "Pip": 6}),
        ("share Mira 3 gold among Party,Tomas", {"Mira": 18, "Tomas": 1, "Pip": 1}),
        ("share Mira all gold among Harl,Cart", {"Mira": 0, "Harl": 10, "Cart": 10}),
        ("share Mira gold 20 among Tomas", {"Mira": 0, "Tomas": 20}),
        ("pay Mira gold all to Cart", {"Mira": 0, "Cart": 20}),
        ("pay Mira gold all", {"Mira": 0}),
    ],
)
def test_e15_shares_are_equal_and_the_remainder_stays(game, line, after):
    game.record(line)
    assert gold(game) == after


def test_e15_a_share_is_told_once(game):
    decision = game.record('share Mira gold all among Party "the reward"')
    (step,) = ViewerFilter("", "public").steps(game.steps[-1:])
    assert [line.text for line in step.brief_story()] == [
        'Mira shares out 12 gold among Tomas and Pip, and now has 8: "the reward".',
        "Tomas and Pip each have 6 gold.",
    ]
    assert [each.value for each in decision.remarks] == [
        "Each share is 6 gold, and the remainder of 2 stays with Mira."
    ]
    assert game.record("share Mira gold 8 among Pip").remarks[0].value == "Each share is 8 gold."


def test_e15_a_share_is_whole_or_refused(game):
    assert "has 20 gold, not 21" in game.refuses("share Mira gold 21 among Party", "E1")
    assert "2 gold is too little" in game.refuses("share Mira gold 2 among Party", "E15")
    assert "nobody to share" in game.refuses("share Mira gold 2 among Mira", "E15")
    game.run("counter Pip gold 1 max 6\ncounter Mira gold 20 max 20")
    assert "room for 5 gold, not 6" in game.refuses("share Mira gold 18 among Party", "E1")
    assert gold(game.run("share Mira gold 17 among Party")) == {"Mira": 10, "Tomas": 5, "Pip": 6}


def test_e15_a_secret_share_is_not_named(game):
    game.run("counter Pip gold 1 secret\nshare Mira gold 9 among Party")
    assert gold(game) == {"Mira": 14, "Tomas": 3, "Pip": 4}
    assert "Pip" not in " ".join(told(game, "Bo"))


def test_e15_each_pays_all_that_they_have(game):
    game.run("gain Tomas gold 3\ncounter Pip gold 0\npay Party gold all to Cart")
    assert gold(game) == {"Mira": 0, "Tomas": 0, "Pip": 0, "Cart": 23}
    assert "no gold left" in game.refuses("pay Mira gold all to Cart", "E1")


def test_e15_every_item_is_handed_over(game):
    game.run('item Mira ring secret\nitem Tomas arrows x2\ngive Mira all to Tomas "a bequest"')
    assert (items(game, "Mira"), gold(game)) == ({}, {"Mira": 20})
    assert items(game, "Tomas") == {"arrows": 14, "rope": 1, "ring": 1}
    assert told(game, "Cy")[0] == 'Mira gives the rope to Tomas: "a bequest".'
    assert "ring" not in str(game.log("Cy"))
    assert str(told(game)).count("bequest") == 1
    assert "holds no item" in game.refuses("give Mira all to Tomas", "E3")


def test_e15_a_name_that_begins_with_all_is_still_a_name(game):
    game.run('item Mira "all spice"\ngive Mira "all spice" to Pip')
    assert items(game, "Pip") == {"all spice": 1}
    game.run('counter Mira "all marks" 5\npay Mira all marks 2 to Pip')
    game.run('pay Mira all marks all to Pip\nexpect Pip counter "all marks" 5')
    game.run("gain Mira hero points 2\npay Mira hero points all to Pip")
    game.run('expect Pip counter "hero points" 2')


@pytest.mark.parametrize(
    "line",
    [
        "pay Tomas gold 1 to Mira",
        "pay Party gold 1",
        "share Harl gold all among Mira",
        "give Tomas all to Mira",
        "lose Harl rope",
        'describe Tomas "A fool."',
    ],
)
def test_e16_a_player_keeps_only_their_own_sheet(game, line):
    assert "is not yours" in game.refuses(line, author="Ana", error=ForbiddenError)


def test_e16_a_player_describes_their_actor_openly(game):
    game.record('describe Mira "Tall."', author="Ana")
    assert game.sheet("Mira", "Bo")["descriptions"] == [{"text": "Tall.", "secret": False}]
    for line in ('describe Mira "A spy." secret', 'describe rope "Magic."'):
        game.refuses(line, author="Ana", error=ForbiddenError)


def test_e16_a_maximum_refuses_only_those_who_see_it(game):
    game.run("counter Harl gold 1 max 2\ncounter Pip gold 1 max 2")
    game.run("counter Tomas gold 1 max 9 secret")
    game.refuses("pay Mira gold 5 to Harl", "E1")
    game.refuses("pay Mira gold 5 to Pip", "E1", author="Ana")
    game.record("share Mira gold 10 among Harl,Tomas", author="Ana")
    held = [each for name in ("Harl", "Tomas") for each in game.table.named(name).counters]
    assert [(each.name, each.balance, each.maximum, each.secret) for each in held] == [
        ("gold", 6, 6, False),
        ("gold (2)", 1, 9, True),
        ("gold", 5, None, False),
    ]


def test_e16_a_gift_is_put_beside_an_unseen_item_of_another_kind(game):
    game.run('item Harl arrows armor 1\nitem Harl "arrows (2)" armor 2\nitem Pip arrows x1 secret')
    game.run("item Tomas arrows armor 1 secret\nitem Tomas rope armor 1")
    for name in ("Harl", "Harl", "Tomas", "Pip"):
        game.record(f"give Mira arrows x2 to {name}", author="Ana")
    assert items(game, "Harl") == {"arrows": 1, "arrows (2)": 1, "arrows (3)": 4}
    assert items(game, "Tomas") == {"arrows (2)": 1, "rope": 1, "arrows": 2}
    assert items(game, "Pip") == {"arrows (2)": 1, "arrows": 2}
    assert [item["name"] for item in game.sheet("Tomas", "Ana")["items"]] == ["rope", "arrows"]
    assert "another kind" in game.refuses("give Mira rope to Tomas", "E3", author="Ana")


def test_e16_a_secret_item_stays_in_use_under_its_new_name():
    game = Memory("no-dice", PARTY.format(sheet="STR 4 AGI 3 FIT 3 QUI 3"))
    game.run("""
        item Tomas Rope strike +2 dodge +1 x3 secret
        item Tomas "rope (2)"
        activate Tomas Rope hidden
        activate Tomas dodge 1 with Rope hidden
        hand Tomas Harl
        play Tomas strike 2 at Harl with Rope
        pass Harl
        reveal
    """)
    game.record("give Mira rope to Tomas", author="Ana")
    assert "In secret, Tomas's own Rope is now called Rope (3)." in told(game, "Bo")
    assert "(3)" not in str(game.log("Ana", last=1))
    assert items(game, "Tomas") == {"Rope (3)": 3, "rope (2)": 1, "rope": 1}
    tomas = game.table.named("Tomas")
    assert {(c.name, c.item) for c in tomas.active} == {("Rope (3)", None), ("dodge", "Rope (3)")}
    assert [laid.play.item for laid in tomas.laid] == ["Rope (3)"]
    game.run("resolve\nexpect Tomas strike outcome 1")  # 2, and 2 for the item, less 3


def test_e16_a_secret_gift_joins_a_secret_of_its_kind(game):
    game.run("item Mira,Tomas darts x2 secret\nitem Pip darts armor 1 secret")
    for name in ("Tomas", "Pip"):
        assert len(game.record(f"give Mira darts x1 to {name}", author="Ana").events) == 2
    assert items(game, "Tomas") == {"darts": 3}
    assert items(game, "Pip") == {"darts": 1, "darts (2)": 1}


def test_e16_the_gm_can_record_a_line_as_a_player_would(game):
    game.run('counter Harl gold 1 max 2\nas Ana "pay Mira gold 5 to Harl"')
    assert gold(game) == {"Mira": 15, "Harl": 6}
    game.refuses('as Bo "lose Mira rope"', error=ForbiddenError)
    game.refuses('as Ana "rest Mira"', error=MalformedError)
    game.refuses('as Ana "lose Mira rope"', author="Bo", error=ForbiddenError)


def test_e16_a_gift_beside_another_kind_keeps_within_the_length_of_a_name(game):
    name = "b" * limits.NAME_CHARACTERS
    game.run(f"item Mira {name}\nitem Harl {name} armor 1")
    game.record(f"give Mira {name} to Harl", author="Ana")
    assert list(items(game, "Harl")) == [name, f"{name[:-4]} (2)"]


def test_e16_a_gift_joins_an_unseen_stack_of_its_plural(game):
    game.run("item Harl ropes x2")
    game.record("give Mira rope to Harl", author="Ana")
    assert items(game, "Harl") == {"ropes": 3}


def test_e16_only_a_count_that_the_sender_sees_meets_the_limit(game):
    game.run(f"item Harl,Tomas arrows x{limits.COUNT - 1}\ngain Harl,Tomas gold {limits.COUNT - 1}")
    for line in ("give Mira arrows x2 to {}", "pay Mira gold 2 to {}"):
        assert "limit" in game.refuses(line.format("Harl"))
        assert "limit" in game.refuses(line.format("Tomas"), author="Ana")
        assert game.record(line.format("Harl"), author="Ana").events


def test_e16_a_player_is_told_whom_they_paid_whatever_is_secret(game):
    game.run("counter Harl,Tomas gold 0 secret")
    game.record("pay Mira gold 1 to Harl for bread", author="Ana")
    assert told(game, "Cy") == ['Mira pays 1 gold to Harl, and now has 19: "bread".']
    game.record("pay Mira gold 1 to Tomas for bread", author="Ana")
    assert told(game, "Cy") == [
        'Mira pays 1 gold to Tomas, and now has 18: "bread".',
        'Tomas receives 1 gold from Mira, and now has 1: "bread".',
    ]


def test_e15_the_gms_share_has_one_event_for_foes_however_many(game):
    game.run("spawn Harl x3 as Guard")
    events = game.record("share Mira gold 6 among Guard").events
    assert [event.TOPIC for event in events] == ["CounterShared", "CounterGained"]


def test_e15_only_the_givers_player_and_the_gm_learn_that_it_was_everything(game):
    game.run("item Pip ring secret\nitem Pip cup\ngive Pip all to Mira for luck")
    assert told(game, "Cy")[0] == "Pip hands over every item."
    assert told(game, "Bo")[0] == 'Pip gives the cup to Mira: "luck".'


def test_e15_the_dead_are_taken_from_and_get_no_share(game):
    game.run("kill Mira\ngive Mira all to Cart\nshare Mira gold 9 among Party")
    game.record("pay Mira gold all to Cart", author="Ana")
    assert gold(game) == {"Mira": 0, "Tomas": 4, "Pip": 4, "Cart": 12}
    assert items(game, "Cart") == {"rope": 1, "arrows": 12}
    game.refuses("kill Cart", "E14")
    game.refuses("ally Cart", "E14")
