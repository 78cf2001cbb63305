"""Counters, clocks and quantities (E1 to E3)."""

import pytest

from ledger.core.event import postings_of
from ledger.errors import AmbiguousError, LimitError
from tests.support.latest import audiences, card_changes, pick, told, topics
from tests.support.memory import Memory

MARKET = """
    actor Mira player Ana STR 4
    actor Bo player Ben STR 3
    actor Guard x2 STR 3
    actor Spy STR 3
    show Guard
    gain Mira,Bo gold 10
    item Mira arrows x20 shoot +1
    clock Alarm 4
    note "Nothing yet."
"""


@pytest.fixture(scope="module")
def prepared():
    return Memory("no-dice", MARKET)


@pytest.fixture
def market(prepared):
    return prepared.copy()


def counters(game, actor, viewer="all"):
    return [tuple(each.values()) for each in game.sheet(actor, viewer).get("counters", ())]


def clocks(game, viewer="all"):
    return [tuple(each.values()) for each in game.status(viewer)["clocks"]]


def stock(game, actor, viewer="all"):
    return {item["name"]: item["quantity"] for item in game.sheet(actor, viewer)["items"]}


def posted(game):
    return [
        f"{posting.actor.name} {each.kind} {each.name} {each.amount:+} ({each.rule})"
        + (" closed" if each.closed else "")
        for event in game.steps[-1].entry.events
        for posting in postings_of(event)
        for each in posting.accounts
    ]


def tallies(game, topic):
    return [
        (each["actor"], each["change"], each["counter"]["balance"])
        for event in told(game, topic)
        for each in event["counting"]["tallies"]
    ]


def why(game, topic):
    return [pick(event["counting"], "others reason amends") for event in told(game, topic)]


def test_e1_a_gain_adds_to_a_counter_or_makes_it(market):
    market.run('gain Mira,Guard1 GOLD 5 "loot" amends 7')
    assert counters(market, "Mira") == [("gold", 15, None, False)]
    assert counters(market, "Guard1") == [("gold", 5, None, False)]
    assert tallies(market, "CounterGained") == [("Mira", 5, 15), ("Guard1", 5, 5)]
    assert why(market, "CounterGained") == [([], "loot", 7)] * 2
    assert posted(market) == ["Mira counter gold +5 (E1)", "Guard1 counter gold +5 (E1)"]
    assert audiences(market, "CounterGained") == [{"counting": "public"}, {"counting": "gm"}]


@pytest.mark.parametrize("verb", ["gain", "pay"])
def test_e1_an_amendment_names_an_entry_that_there_is(market, verb):
    market.refuses(f"{verb} Mira gold 1 amends 99")


def test_e1_a_gain_stops_at_the_maximum(market):
    market.run("counter Mira,Bo gold 10 max 12")
    assert not market.record("gain Mira gold 2").remarks
    market.refuses("gain Mira gold 1", "E1")
    remarks = [remark.value for remark in market.record("gain Mira,Bo gold 3").remarks]
    assert remarks == ["Mira had no room for 3 of that gold.", "Bo had no room for 1 of that gold."]
    assert tallies(market, "CounterGained") == [("Mira", 0, 12), ("Bo", 2, 12)]


def test_e1_a_counter_holds_a_billion(market):
    market.run("counter Mira gold 999999999\ngain Mira gold 1")
    market.refuses("gain Mira gold 1", error=LimitError)
    market.refuses("pay Bo gold 1 to Mira", error=LimitError)


def test_e1_setting_keeps_what_the_line_leaves_out(market):
    market.run("counter Mira gold 5 max 5 secret\ncounter Mira gold 3")
    assert counters(market, "Mira") == [("gold", 3, 5, True)]
    assert tallies(market, "CounterSet") == [("Mira", -2, 3)]
    market.refuses("counter Mira gold 6", "E1")
    assert counters(market.run("counter Mira gold 6 max none open"), "Mira", "Ben") == [
        ("gold", 6, None, False)
    ]


def test_e1_none_takes_a_counter_away(market):
    market.run("counter Mira gold none")
    assert (counters(market, "Mira"), tallies(market, "CounterRemoved")) == ([], [("Mira", -10, 0)])
    assert posted(market) == ["Mira counter gold -10 (E1) closed"]
    market.refuses("counter Mira gold none", "E1")


def test_e1_nobody_pays_more_than_they_have(market):
    assert "has 10 gold, not 11" in market.refuses("pay Mira gold 11", "E1")
    market.refuses("pay Mira,Guard1 gold 1", "E1")
    market.run('pay Mira gold 10 "a horse"')
    assert (topics(market), why(market, "CounterPaid")) == (
        ["CounterPaid"],
        [([], "a horse", None)],
    )
    assert counters(market, "Mira") == [("gold", 0, None, False)]


def test_e1_each_payer_pays_and_the_payee_gets_it_all(market):
    market.run('pay Mira,Bo gold 4 to Guard1 "the toll"')
    assert tallies(market, "CounterPaid") == [("Mira", -4, 6), ("Bo", -4, 6)]
    assert counters(market, "Guard1") == [("gold", 8, None, False)]
    assert why(market, "CounterPaid") == [(["Guard1"], "the toll", None)] * 2
    assert why(market, "CounterGained") == [(["Mira", "Bo"], "the toll", None)]


def test_e1_a_payee_among_the_payers_pays_nothing(market):
    market.refuses("pay Mira gold 1 to Mira", "E1")
    market.run("pay Mira,Bo gold 4 to Mira")
    assert tallies(market, "CounterGained") == [("Mira", 4, 14)]


def test_e1_a_payee_needs_room_for_all_of_it(market):
    market.run("counter Bo gold 10 max 13")
    assert "room for 3" in market.refuses("pay Mira gold 4 to Bo", "E1")
    assert counters(market.run("pay Mira gold 3 to Bo"), "Bo") == [("gold", 13, 13, False)]


def test_e1_a_payment_names_nobody_who_is_unknown(market):
    market.run("pay Mira gold 4 to Spy")
    assert why(market, "CounterPaid") == [([], None, None)]
    market.run("pay Spy,Bo gold 1 to Mira")
    assert why(market, "CounterGained") == [([], None, None)]


def test_e1_a_secret_counter_is_for_its_owner_and_the_gm(market):
    market.run("counter Mira gold 10 secret\ngain Guard1 gold 1\ngain Mira gold 1")
    assert audiences(market, "CounterGained") == [{"counting": "gm Ana"}]
    assert [len(counters(market, "Mira", viewer)) for viewer in ("gm", "Ana", "Ben")] == [1, 1, 0]
    assert market.table.seen_by("Ben").named("Guard1").accounts == ()
    assert market.table.named("Mira").secrets() == ["gold"]


def test_e1_the_open_side_of_a_secret_payment_says_neither_who_nor_why(market):
    market.run('counter Mira gold 10 secret\npay Mira gold 1 to Bo "hush" amends 7')
    assert why(market, "CounterPaid") + why(market, "CounterGained") == [
        (["Bo"], "hush", 7),
        ([], None, 7),
    ]
    market.run('pay Bo gold 1 to Mira "hush"')
    assert why(market, "CounterPaid") + why(market, "CounterGained") == [
        ([], None, None),
        (["Bo"], "hush", None),
    ]
    market.run('pay Mira gold 1 to Guard1 "hush"')
    assert counters(market, "Guard1") == [("gold", 1, None, True)]
    assert why(market, "CounterPaid") + why(market, "CounterGained") == [
        (["Guard1"], "hush", None),
        (["Mira"], "hush", None),
    ]


def test_e1_accounts_leave_with_their_actor_and_come_back_on_an_undo(market):
    assert [each.split(" (")[0] for each in posted(market.run("retire Mira"))] == [
        "Mira counter gold -10",
        "Mira item arrows -20",
    ]
    assert counters(market.run("undo"), "Mira") == [("gold", 10, None, False)]


def test_e2_a_tick_fills_at_most_what_is_left(market):
    assert not market.record('tick Alarm "a noise"').remarks
    assert pick(told(market, "ClockTicked")[0]["tick"], "change reason") == (1, "a noise")
    assert posted(market) == ["the campaign clock Alarm +1 (E2)"]
    assert [each.value for each in market.record("tick Alarm 5").remarks] == [
        "It had only 3 segments left."
    ]
    assert told(market, "ClockTicked")[0]["tick"]["clock"]["balance"] == 4
    assert "4 of 4" in market.refuses("tick Alarm", "E2")
    market.refuses("tick Alarm -5", "E2")
    assert clocks(market.run("tick Alarm -4")) == [("Alarm", 0, 4, False)]


def test_e2_a_clock_is_resized_but_not_below_what_is_filled(market):
    market.run("tick Alarm 3")
    market.refuses("clock Alarm 2", "E2")
    assert clocks(market.run("clock alarm 3")) == [("Alarm", 3, 3, False)]
    assert posted(market) == ["the campaign clock Alarm +0 (E2)"]
    assert audiences(market, "ClockSet") == [{"clock": "public"}]
    assert pick(told(market, "ClockSet")[0]["clock"], "name balance maximum") == ("Alarm", 3, 3)


def test_e2_no_segments_put_a_clock_away(market):
    assert clocks(market.run("tick Alarm\nclock Alarm 0")) == []
    assert posted(market) == ["the campaign clock Alarm -1 (E2) closed"]
    assert told(market, "ClockRemoved")[0]["clock"]["balance"] == 1
    market.refuses("clock Alarm 0", "E2")


@pytest.mark.parametrize("line", ["tick Doom", "clock Doom 8", "clock Doom 0"])
def test_e2_a_secret_clock_is_the_gms(market, line):
    market.run(f"clock Doom 6 secret\n{line}")
    assert "Doom" not in str([market.log("Ana"), market.status("Ana")])
    (topic,) = topics(market)
    assert [list(parts.values()) for parts in audiences(market, topic)] == [["gm"]]


def test_e3_like_items_stack(market):
    market.run("item Mira ARROWS x5\nitem Mira,Bo arrows x2 shoot +1")
    assert (stock(market, "Mira"), stock(market, "Bo")) == ({"arrows": 27}, {"arrows": 2})
    assert posted(market) == ["Mira item arrows +2 (E3)", "Bo item arrows +2 (E3)"]
    assert stock(market.run("item Bo rope\nitem Bo rope x1"), "Bo", "Ana")["rope"] == 2


@pytest.mark.parametrize("other", ["shoot +2", "shoot +1 armor 1", "shoot +1 secret"])
def test_e3_unlike_items_do_not(market, other):
    market.refuses(f"item Mira arrows x5 {other}", "E3")
    market.run(f"item Bo arrows {other}").refuses("give Bo arrows to Mira", "E3")


def test_e3_whole_items_do_not_join_broken_ones(market):
    market.run("item Bo rope\nbreak Bo rope").refuses("item Bo rope x1", "E3")


def test_e3_giving_moves_that_many(market):
    market.run("give Mira arrows x5 to Bo")
    lots = [e["lot"] for e in told(market, "QuantityLost") + told(market, "QuantityGained")]
    assert [pick(lot, "actors quantity totals other") for lot in lots] == [
        (["Mira"], 5, [15], "Bo"),
        (["Bo"], 5, [5], "Mira"),
    ]
    assert market.table.named("Bo").bonus("arrows", "shoot") == 1
    market.refuses("give Mira arrows x1 to Mira")
    market.run("give Mira arrows x1 to Spy")
    assert told(market, "QuantityLost")[0]["lot"]["other"] is None
    assert stock(market, "Spy") == {"arrows": 1}


def test_e3_one_item_joins_a_like_one(market):
    market.run("item Mira,Bo rope\ngive Mira rope to Bo")
    assert (stock(market, "Mira"), stock(market, "Bo")) == ({"arrows": 20}, {"rope": 2})


@pytest.mark.parametrize("line", ["lose Mira arrows", "give Mira arrows to Bo"])
def test_e3_of_several_the_line_says_how_many(market, line):
    market.run("lose Mira arrows x18").refuses(line, "E3", error=AmbiguousError)
    assert stock(market.run(f"lose Mira arrows x1\n{line}"), "Mira") == {}
    assert posted(market) == ["Mira item arrows -1 (E3) closed"]


def test_e3_the_last_one_takes_the_item_off_the_sheet(market):
    assert "has 20" in market.refuses("lose Mira arrows x21", "E3")
    market.refuses("item Mira arrows x1000000000", error=LimitError)
    market.run("activate Mira arrows\nlose Mira arrows x20")
    assert (stock(market, "Mira"), card_changes(market)) == ({}, ["Mira arrows: removed (P4)"])


def test_e3_a_secret_stack_is_for_its_owner_and_the_gm(market):
    market.run("item Mira gems x3 secret")
    assert audiences(market, "QuantityGained") == [{"lot": "gm Ana"}]
    assert "gems" not in str([market.log("Ben"), market.table.seen_by("Ben")])
    assert stock(market, "Mira", "Ben") == {"arrows": 20}


def test_e1_gain_does_not_take_a_skill_for_a_new_counter(new_game):
    game = new_game("actor Sasha player Bo stealth +3", "2d6")
    assert "use `raise`" in game.refuses("gain Sasha Stealth 1", "E1", error=AmbiguousError)
    game.run("counter Sasha stealth 0\ngain Sasha stealth 1")
    assert counters(game, "Sasha") == [("stealth", 1, None, False)]
