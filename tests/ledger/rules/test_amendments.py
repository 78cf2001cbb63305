"""What an `amend` line records, and who sees each part of it."""

import pytest

from ledger.core.accounts import CAMPAIGN
from ledger.errors import ForbiddenError
from tests.support.latest import audiences, pick, told, topics, transfers


@pytest.fixture
def camp(new_game):
    return new_game("""
        actor Mira player Ana STR 2 AGI 3 FIT 2
        actor Brute STR 2 FIT 1
        actor Spy STR 2
        show Brute
        counter Mira gold 9 max 20
        counter Mira dread 1 secret
        item Mira arrows x5
        item Mira charm secret
        clock Alarm 6
        clock Doom 4 secret
    """)


def amend(game, *today, secrecy=""):
    lines = " ".join(f'"{line}"' for line in today) or "none"
    return game.run(f'amend 6 "counter Mira gold 5" {secrecy} today {lines}')


def by_audience(game):
    parts = audiences(game, "BalancesAmended")
    assert all(len(set(each.values())) == 1 for each in parts)
    events = told(game, "BalancesAmended")
    return {part["changes"]: event for part, event in zip(parts, events, strict=True)}


def changes(game):
    """By audience: the holder, the change, and the balance that it leaves."""
    fields = "kind name amount maximum"
    return {
        audience: [
            (each["holder"], each["amount"], *pick(each["balance"], fields))
            for each in event["changes"]
        ]
        for audience, event in by_audience(game).items()
    }


@pytest.mark.parametrize(
    ("secrecy", "entries", "supposed"),
    [("", "public", "gm"), ("open", "public", "public"), ("secret", "gm", "gm")],
)
def test_the_players_learn_which_entry_and_only_if_open_how(camp, secrecy, entries, supposed):
    amend(camp, secrecy=secrecy)
    assert topics(camp) == ["EntriesAmended", "BalancesAmended", "BalancesAmended"]
    assert audiences(camp, "EntriesAmended") == [{"entries": entries, "supposed": supposed}]
    (event,) = told(camp, "EntriesAmended")
    assert pick(event, "entries supposed") == ([6], [["counter Mira gold 5"]])
    assert changes(camp) == {"public": [], "gm": []}


def test_each_change_goes_to_those_who_see_that_balance(camp):
    lines = ("pay Mira gold 4", "gain Mira dread 2", "damage Brute STR 1", "tick Alarm 2")
    amend(camp, *lines, "tick Doom", "spend Mira AGI 1", "lose Mira arrows x2")
    assert changes(camp) == {
        "public": [
            ("Mira", 1, "spent", "AGI", 1, 3),
            ("Mira", -4, "counter", "gold", 5, 20),
            ("Mira", -2, "item", "arrows", 3, None),
            (CAMPAIGN.name, 2, "clock", "Alarm", 2, 6),
        ],
        "gm": [("Brute", 1, "damage", "STR", 1, 2), (CAMPAIGN.name, 1, "clock", "Doom", 1, 4)],
        "gm Ana": [("Mira", 2, "counter", "dread", 3, None)],
    }
    assert transfers(camp) == [
        "Mira 1 AGI: available > spent (P2)",
        "Brute 1 STR: available > damage (D3)",
    ]
    assert camp.table.named("Mira").counter("gold").balance == 5


def test_a_balance_that_comes_or_goes_is_a_change_even_at_nothing(camp):
    amend(camp, "lose Mira charm", "counter Mira luck 0", "item Mira rope")
    assert changes(camp) == {
        "public": [("Mira", 0, "counter", "luck", 0, None), ("Mira", 1, "item", "rope", 1, None)],
        "gm": [],
        "gm Ana": [("Mira", -1, "item", "charm", 0, None)],
    }
    assert [item.name for item in camp.table.named("Mira").items] == ["arrows", "rope"]


def test_points_on_a_face_up_card_count_as_spent_and_face_down_ones_do_not(camp):
    camp.run("spend Mira AGI 1\nactivate Mira dodge AGI 1\nhand Mira Brute\nplay Mira move AGI 1")
    amend(camp, "refund Mira AGI 1")
    assert changes(camp) == {"public": [("Mira", -1, "spent", "AGI", 1, 3)], "gm": []}


def test_those_who_fall_or_rise_are_named_to_whoever_knows_them(camp):
    def toggled():
        return {who: pick(event, "fallen risen") for who, event in by_audience(camp).items()}

    amend(camp, "damage Brute,Spy body 9", "damage Mira STR 1")
    assert toggled() == {"public": (["Brute"], []), "gm": (["Spy"], [])}
    amend(camp, "heal Brute body 1")
    assert toggled() == {"public": ([], ["Brute"]), "gm": ([], [])}
    assert [actor.out for actor in camp.table.actors.values()] == [False, False, True]


def test_e12_an_amendment_changes_a_dead_actors_sheet_and_leaves_it_dead(camp):
    amend(camp.run("damage Mira STR 2\nkill Mira"), "heal Mira STR 1")
    assert by_audience(camp)["public"]["risen"] == []
    assert (camp.table.named("Mira").dead, camp.pool("Mira", "STR")) == (True, (1, 0, 0, 1))


def test_an_amendment_rolls_no_dice_and_repeats_no_remark_of_its_lines(camp):
    assert "rolls no dice" in camp.refuses('amend 6 none today "damage Mira STR d4"')
    assert not camp.record('amend 6 none today "gain Mira gold 50"').remarks


def test_only_the_gm_amends_and_only_entries_that_stand(camp):
    assert "no entry 99" in camp.refuses("amend 6 none and 99 none today none")
    assert "was undone" in camp.run("undo").refuses("amend 11 none today none")
    refusal = camp.refuses("note Oops amends 6", error=ForbiddenError, author="Ana")
    assert refusal.startswith("Only the GM amends")
    assert "dispute 6" in refusal


def test_a_disputes_what_if_is_for_the_gm_and_its_author(camp):
    camp.record('dispute 6 "Too few" whatif "counter Mira gold 12"', author="Ana")
    assert told(camp, "WhatIfAttached")[0]["lines"] == ["counter Mira gold 12"]
    assert audiences(camp, "WhatIfAttached") == [{"lines": "gm Ana"}]
