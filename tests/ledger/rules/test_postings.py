"""Where each No-Dice rule moves points and cards, under which id, and who is told."""

import pytest

from ledger.core.actor import EMPTY_POOL, Pool
from ledger.core.event import postings_of
from tests.support.latest import audiences, card_changes, pick, rows, told, topics, transfers

STEP = "reveal\nresolve\n"


def test_p2_spending_and_refunding_move_points_between_available_and_spent(duel):
    duel.run('spend Mira,Brute AGI 3 "the run"')
    assert transfers(duel) == [
        "Mira 3 AGI: available > spent (P2)",
        "Brute 3 AGI: available > spent (P2)",
    ]
    assert [e["expense"]["actors"] for e in told(duel, "PointsSpent")] == [["Mira"], ["Brute"]]
    assert audiences(duel, "PointsSpent") == [
        {"expense": "public", "taken": "Ana"},
        {"expense": "gm", "taken": "gm"},
    ]
    duel.run("refund Mira,Brute AGI 3")
    assert transfers(duel) == [
        "Mira 3 AGI: spent > available (P2)",
        "Brute 3 AGI: spent > available (P2)",
    ]
    assert audiences(duel, "PointsRefunded") == [{"expense": "public"}, {"expense": "gm"}]


def test_p2_spending_reaches_a_players_face_down_card_but_not_the_gms(field):
    field.run("activate Mira,Guard dodge AGI 3 hidden\nspend Mira AGI 4")
    assert transfers(field) == [
        "Mira 2 AGI: available > spent (P2)",
        "Mira 2 AGI: face-down-card > spent dodge (P2)",
    ]
    assert rows(told(field, "PointsSpent")[0]["taken"]) == [
        ("Mira", "AGI", 2, "active", "dodge", None)
    ]
    field.refuses("spend Guard1 AGI 1", "P2")


def test_p4_a_sheets_points_come_from_outside_and_go_back_when_it_retires(new_game):
    game = new_game("actor Mira AGI 3 INT 0")
    assert transfers(game) == [
        "Mira 3 AGI: outside > available (P4)",
        "Mira 0 INT: outside > available (P4)",
    ]
    game.run("activate Mira dodge AGI 1\ndamage Mira AGI 1\nretire Mira")
    assert transfers(game) == [
        "Mira 1 AGI: available > outside (P4)",
        "Mira 1 AGI: face-up-card > outside dodge (P4)",
        "Mira 1 AGI: damage > outside (P4)",
    ]
    assert card_changes(game) == ["Mira dodge: removed (P4)"]


@pytest.mark.parametrize("line", ["lose Mira dagger", "give Mira dagger to Brute"])
def test_p4_an_item_that_leaves_the_sheet_is_no_longer_active(duel, line):
    duel.run(f"activate Mira dagger\n{line}")
    assert card_changes(duel) == ["Mira dagger: removed (P4)"]
    assert (duel.active("Mira"), duel.sheet("Mira")["items"]) == ([], [])


@pytest.mark.parametrize(
    ("face", "place", "showing", "placed"),
    [
        ("", "face-up-card", "public", "public"),
        ("veiled", "face-down-card", "public", "Ana"),
        ("hidden", "face-down-card", "Ana", "Ana"),
    ],
)
def test_h2_a_card_takes_available_points_and_shows_as_its_face_allows(
    duel, face, place, showing, placed
):
    duel.run(f"activate Mira dodge AGI 2 QUI 1 {face}")
    assert transfers(duel) == [
        f"Mira 2 AGI: available > {place} dodge (H2)",
        f"Mira 1 QUI: available > {place} dodge (H2)",
    ]
    assert card_changes(duel) == ["Mira dodge: added (H2)"]
    assert audiences(duel, "CardActivated") == [{"showing": showing, "placed": placed}]
    (event,) = told(duel, "CardActivated")
    assert rows([event["showing"]]) == [(["Mira"], "dodge", False, face or "up")]
    assert pick(event["placed"][0], "item from_play") == (None, None)


def test_h2_a_secret_item_put_down_face_up_shows_its_numbers(duel):
    duel.run("item Mira charm armor 1 secret\nactivate Mira charm open")
    assert card_changes(duel) == ["Mira charm: added (H2)"]
    (event,) = told(duel, "CardActivated")
    assert rows([event["showing"]]) == [(["Mira"], "charm", True, "up")]
    assert pick(event["placed"][0]["item"], "name armor secret") == ("charm", 1, False)


def test_h2_a_card_does_not_show_an_item_of_the_same_name(duel):
    duel.run("item Mira dodge armor 1 secret\nactivate Mira dodge AGI 1")
    assert told(duel, "CardActivated")[0]["placed"][0]["item"] is None


def test_h4_a_bid_lies_face_down_for_its_owner_alone_until_it_is_withdrawn(field):
    field.run("play Mira,Guard1 dodge AGI 2")
    assert transfers(field) == [
        "Mira 2 AGI: available > face-down-play dodge (H4)",
        "Guard1 2 AGI: available > face-down-play dodge (H4)",
    ]
    assert audiences(field, "BidPlaced") == [{"plays": "Ana"}, {"plays": "gm"}]
    plays = [[play["actor"] for play in event["plays"]] for event in told(field, "BidPlaced")]
    assert plays == [["Mira"], ["Guard1"]]
    assert transfers(field.run("withdraw Mira")) == [
        "Mira 2 AGI: face-down-play > available dodge (H4)"
    ]


def test_h5_arm_puts_its_item_down_face_up(duel):
    duel.round("play Mira arm AGI 1 with dagger")
    assert card_changes(duel) == ["Mira dagger: added (H5)"]
    assert duel.active("Mira", "public") == ["dagger"]


@pytest.mark.parametrize(("kind", "up", "spent"), [("hand", "H7", "H10"), ("sequence", "S2", "S2")])
def test_h10_a_bid_turns_up_and_is_then_spent(duel, kind, up, spent):
    duel.run(f"end hand\n{kind} Mira Brute\nplay Mira move AGI 2\nplay Brute move AGI 3 FIT 1")
    assert transfers(duel.run("reveal")) == [
        f"Mira 2 AGI: face-down-play > face-up-play move ({up})",
        f"Brute 3 AGI: face-down-play > face-up-play move ({up})",
        f"Brute 1 FIT: face-down-play > face-up-play move ({up})",
    ]
    assert transfers(duel.run("resolve")) == [
        f"Mira 2 AGI: face-up-play > spent move ({spent})",
        f"Brute 3 AGI: face-up-play > spent move ({spent})",
        f"Brute 1 FIT: face-up-play > spent move ({spent})",
    ]
    (event,) = told(duel, "BidsSpent")
    assert rows(event["shifts"]) == [("Mira", "AGI", 2)]
    assert rows(event["gm_shifts"]) == [("Brute", "AGI", 3), ("Brute", "FIT", 1)]
    assert audiences(duel, "BidsSpent") == [{"gm_shifts": "gm"}]
    assert told(duel, "RoundEnded")[0]["address"] == "1.2.1"
    assert pick(told(duel, "RoundBegan")[0], "address on_timeline") == ("1.2.2", kind == "sequence")


def test_h11_a_maintained_bid_moves_onto_its_card(duel):
    duel.run("play Mira dodge AGI 2 maintain")
    played = duel.campaign.entry
    duel.run(f"pass all\n{STEP}")
    assert transfers(duel) == ["Mira 2 AGI: face-up-play > face-up-card dodge (H11)"]
    assert card_changes(duel) == ["Mira dodge: added (H11)", "Mira dodge: changed (H11)"]
    assert told(duel, "CardActivated")[0]["placed"][0]["from_play"] == played
    assert told(duel, "BidsSpent")[0]["shifts"] == []
    assert card_changes(duel.round("play Mira move AGI 1")) == []


@pytest.mark.parametrize(
    ("face", "before", "moved", "audience"),
    [
        ("", "", "face-up-card > spent", "public"),
        ("veiled", "", "face-down-card > unseen", "public"),
        ("hidden", "", "face-down-card > unseen", "Ana"),
        ("hidden", "end hand", "face-down-card > available", "Ana"),
    ],
)
def test_h11_a_dropped_card_shows_no_more_than_it_did(duel, face, before, moved, audience):
    duel.run(f"activate Mira dodge AGI 2 {face}\n{before}\ndrop Mira dodge")
    assert transfers(duel) == [f"Mira 2 AGI: {moved} dodge (H11)"]
    assert card_changes(duel) == ["Mira dodge: removed (H11)"]
    assert audiences(duel, "CardDropped") == [{"showing": audience}]
    assert rows([told(duel, "CardDropped")[0]["showing"]]) == [
        (["Mira"], "dodge", False, face or "up")
    ]


def test_h13_the_refresh_is_told_to_those_who_could_see_the_points_spent(duel):
    duel.run("activate Mira observe INT 1 hidden\ndrop Mira observe")
    duel.round("play Mira move AGI 2", "play Brute move AGI 3").run("pass all")
    assert topics(duel) == ["TurnPassed", "HandEnded", "PoolsRefreshed"]
    assert transfers(duel) == [
        "Mira 2 AGI: spent > available (H13)",
        "Mira 1 INT: unseen > available (H13)",
        "Brute 3 AGI: spent > available (H13)",
    ]
    (event,) = told(duel, "PoolsRefreshed")
    assert [rows(each) for each in pick(event, "shifts gm_shifts unseen_shifts")] == [
        [("Mira", "AGI", 2)],
        [("Brute", "AGI", 3)],
        [("Mira", "INT", 1)],
    ]
    assert audiences(duel, "PoolsRefreshed") == [{"gm_shifts": "gm", "unseen_shifts": ""}]


@pytest.mark.parametrize(
    ("kind", "line", "rule"),
    [
        ("hand", "leave Mira", "H14"),
        ("hand", "end hand", "H14"),
        ("sequence", "abort Mira", "S4"),
        ("sequence", "end sequence", "S6"),
    ],
)
def test_h14_an_unresolved_bid_returns_under_the_rule_that_cut_it_short(duel, kind, line, rule):
    duel.run(f"end hand\n{kind} Mira Brute\nplay Mira move AGI 2\n{line}")
    assert transfers(duel) == [f"Mira 2 AGI: face-down-play > available move ({rule})"]


@pytest.mark.parametrize(
    ("kind", "line", "topic", "cause"),
    [
        ("hand", "pass all", "HandEnded", "passed"),
        ("hand", "end hand", "HandEnded", "ended"),
        ("hand", "leave Mira,Brute", "HandEnded", "deserted"),
        ("sequence", "end sequence", "SequenceEnded", "ended"),
    ],
)
def test_h14_the_end_of_a_hand_gives_its_cause(duel, kind, line, topic, cause):
    duel.run(f"end hand\n{kind} Mira Brute\n{line}")
    assert [pick(event, "address cause") for event in told(duel, topic)] == [("1.2", cause)]


def test_h14_a_maintained_card_whose_target_left_is_dropped_in_the_open(field):
    field.run("activate Mira grapple STR 3 at Guard1\nleave Guard1").round("play Mira move AGI 1")
    assert [pick(e, "actors card phase cause") for e in told(field, "ActionCancelled")] == [
        (["Mira"], "grapple", 3, "no-target")
    ]
    assert transfers(field, "CardDropped") == ["Mira 3 STR: face-up-card > spent grapple (H11)"]
    assert card_changes(field) == ["Mira grapple: removed (H14)"]
    assert audiences(field, "CardDropped") == [{"showing": "public"}]


def test_r3_a_guard_that_is_not_maintained_holds_no_points_and_goes_with_the_round(duel):
    duel.round("play Mira dodge AGI 2")
    assert card_changes(duel) == ["Mira dodge: added (R3)", "Mira dodge: removed (R3)"]
    assert transfers(duel) == ["Mira 2 AGI: face-up-play > spent dodge (H10)"]
    (placed,) = told(duel, "CardActivated")[0]["placed"]
    assert (placed["from_play"], placed["card"]["points"]) == (None, [])


def test_r8_a_card_that_turns_up_takes_its_points_into_the_open(duel):
    duel.run("activate Mira dodge AGI 2 hidden")
    duel.round("pass Mira", "play Brute strike STR 1 at Mira")
    assert transfers(duel, "CardTurnedUp") == [
        "Mira 2 AGI: face-down-card > face-up-card dodge (R8)"
    ]
    assert card_changes(duel) == ["Mira dodge: changed (R8)"]
    assert topics(duel.round("pass Mira", "play Brute strike STR 1 at Mira"))[0] == "ActionResolved"
    assert duel.outcome("Brute", "strike") == 1 - 5 - 2


def test_d3_damage_takes_each_place_in_turn_and_tells_the_owner_which(duel):
    duel.run("""
        set Mira AGI 7
        card leap relevant AGI maintainable
        end hand
        sequence Mira Brute
        activate Mira dodge AGI 1
        activate Mira leap AGI 1 hidden
        drop Mira leap
        activate Mira leap AGI 1 hidden
        spend Mira AGI 1
        play Mira move AGI 1
        play Mira climb AGI 1
        reveal
        damage Mira AGI 7
    """)
    assert transfers(duel) == [
        "Mira 1 AGI: available > damage (D3)",
        "Mira 1 AGI: unseen > damage (D3)",
        "Mira 1 AGI: face-down-play > damage climb (D3)",
        "Mira 1 AGI: face-down-card > damage leap (D3)",
        "Mira 1 AGI: spent > damage (D3)",
        "Mira 1 AGI: face-up-play > damage move (D3)",
        "Mira 1 AGI: face-up-card > damage dodge (D3)",
    ]
    climb = duel.campaign.entry - 2
    assert rows(told(duel, "DamageDealt")[0]["taken"]) == [
        ("Mira", "AGI", 1, "unseen", None, None),
        ("Mira", "AGI", 1, "play", "climb", climb),
        ("Mira", "AGI", 1, "active", "leap", None),
        ("Mira", "AGI", 1, "spent", None, None),
        ("Mira", "AGI", 1, "play", "move", climb - 1),
        ("Mira", "AGI", 1, "active", "dodge", None),
    ]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("then", "place"), [("", "face-down"), ("pass all\nreveal", "face-up")])
def test_d3_of_two_bids_the_one_to_be_maintained_goes_last(duel, order, then, place):
    cards = " and ".join(["dodge AGI 3 maintain", "sneak AGI 2"][::order])
    duel.run(f"play Mira {cards}\n{then}\ndamage Mira AGI 3")
    assert transfers(duel) == [
        f"Mira 2 AGI: {place}-play > damage sneak (D3)",
        f"Mira 1 AGI: {place}-play > damage dodge (D3)",
    ]


def test_d3_bids_go_in_the_order_in_which_they_were_played(duel):
    duel.run("play Mira move AGI 3 and sneak AGI 2\npass all\nreveal\ndamage Mira AGI 4")
    assert transfers(duel) == [
        "Mira 3 AGI: face-up-play > damage move (D3)",
        "Mira 1 AGI: face-up-play > damage sneak (D3)",
    ]


@pytest.mark.parametrize(("face", "named"), [("", 1), ("veiled", 1), ("hidden", 0)])
def test_d3_an_emptied_card_is_named_when_it_goes_unless_it_was_hidden(duel, face, named):
    duel.run(f"activate Mira dodge AGI 2 {face}\nactivate Mira observe INT 1\ndamage Mira AGI 5")
    duel.round("pass Mira", "play Brute move AGI 1")
    assert card_changes(duel) == ["Mira dodge: removed (D3)"]
    assert rows(told(duel, "RoundEnded")[0]["emptied"]) == [("Mira", "dodge")] * named


def test_d2_damage_and_healing_are_told_as_far_as_each_sheet_is_open(field):
    field.run("damage Mira,Guard1,Spy body 4")
    events = told(field, "DamageDealt")
    assert [event["harm"]["actors"] for event in events] == [["Mira"], ["Guard1"], ["Spy"]]
    assert rows(events[0]["shifts"]) == [("Mira", "FIT", 3), ("Mira", "STR", 1)]
    assert audiences(field, "DamageDealt") == [
        {"harm": "public", "shifts": "public", "taken": "Ana"},
        {"harm": "public", "shifts": "gm", "taken": "gm"},
        {"harm": "gm", "shifts": "gm", "taken": "gm"},
    ]
    field.run("heal Mira,Guard1,Spy body 2")
    events = told(field, "DamageHealed")
    assert [event["harm"]["actors"] for event in events] == [["Mira"], ["Guard1"], ["Spy"]]
    assert rows(events[0]["shifts"]) == [("Mira", "STR", 1), ("Mira", "FIT", 1)]
    assert transfers(field)[0] == "Mira 1 STR: damage > available (D5)"
    assert audiences(field, "DamageHealed") == [
        {"harm": "public", "shifts": "public"},
        {"harm": "public", "shifts": "gm"},
        {"harm": "gm", "shifts": "gm"},
    ]


@pytest.mark.parametrize("line", ["damage Mira INT 3", "damage Mira INT 1\nset Mira INT 1"])
def test_d4_going_out_drops_maintained_cards_and_leaves_items(duel, line):
    duel.run(f"activate Mira dagger\nactivate Mira dodge AGI 2\n{line}")
    assert transfers(duel)[-1] == "Mira 2 AGI: face-up-card > spent dodge (H11)"
    assert card_changes(duel) == ["Mira dodge: removed (D4)"]
    assert (duel.sheet("Mira")["out"], duel.active("Mira")) == (True, ["dagger"])


def test_d5_a_new_maximum_moves_points_from_and_to_outside(duel):
    duel.run("set Mira,Brute AGI 6")
    assert transfers(duel) == [
        "Mira 1 AGI: outside > available (D5)",
        "Brute 3 AGI: outside > available (D5)",
    ]
    assert audiences(duel, "StatSet") == [
        {"change": "public", "taken": "Ana"},
        {"change": "gm", "taken": "gm"},
    ]
    assert transfers(duel.run("set Mira AGI 6")) == []
    duel.run("damage Mira AGI 3\nspend Mira AGI 2\nset Mira AGI 2")
    assert transfers(duel) == [
        "Mira 1 AGI: available > outside (D5)",
        "Mira 2 AGI: spent > outside (D5)",
        "Mira 1 AGI: damage > outside (D5)",
    ]
    (event,) = told(duel, "StatSet")
    assert pick(event["change"], "actors stat maximum") == (["Mira"], "AGI", 2)
    assert rows(event["taken"]) == [("Mira", "AGI", 2, "spent", None, None)]


def test_s3_a_pause_refreshes_under_its_own_rule(duel):
    duel.run(f"end hand\nsequence Mira\nspend Mira AGI 2\nplay Mira pause AGI\n{STEP}")
    assert transfers(duel) == ["Mira 2 AGI: spent > available (S3)"]
    assert pick(told(duel, "PauseTaken")[0], "actor stat phase") == ("Mira", "AGI", 1)


@pytest.mark.parametrize(
    ("line", "rule"),
    [(f"play Mira move AGI 1\n{STEP}", "S5"), ("end sequence", "S6"), ("leave Mira", "H14")],
)
def test_s5_a_guard_lapses_but_an_item_and_a_maintained_card_stay(duel, line, rule):
    duel.run("activate Mira dagger\nactivate Mira observe INT 1\nend hand\nsequence Mira Brute")
    assert card_changes(duel.run(f"play Mira dodge AGI 1\n{STEP}")) == ["Mira dodge: added (S5)"]
    assert card_changes(duel.run(line)) == [f"Mira dodge: removed ({rule})"]
    assert audiences(duel, "CardLapsed") == [{"showing": "public"}] * (rule == "S5")


def test_p2_a_pool_is_the_sum_of_its_transfers_after_every_line(duel):
    duel.run("activate Mira dodge AGI 2 hidden\ndrop Mira dodge\nactivate Mira dodge AGI 1")
    duel.round("play Mira move AGI 1").run("damage Mira AGI 2\nset Mira AGI 4\nend hand")
    pool = EMPTY_POOL
    for step in duel.steps[1:]:
        postings = (each for event in step.entry.events for each in postings_of(event))
        for transfer in (t for each in postings if each.owner == "Ana" for t in each.transfers):
            pool = pool.after(transfer) if transfer.stat == "AGI" else pool
        assert pool == step.after.table.named("Mira").pool("AGI")
    assert pool == Pool(maximum=4, available=1, bid=1, spent=0, damage=2)


def test_p2_a_group_spends_from_each_members_places(field):
    field.run("set Guard player Bo\nactivate Guard1,Guard2 dodge AGI 3 hidden")
    field.run("spend Guard1,Guard2 AGI 1")
    assert [each["actor"] for each in told(field, "PointsSpent")[0]["taken"]] == [
        "Guard1",
        "Guard2",
    ]


def test_d3_points_from_a_dropped_face_down_card_look_available_to_others(duel):
    duel.run("activate Mira dodge AGI 2 hidden\ndrop Mira dodge")
    assert duel.pool("Mira", "AGI", "Ana") == (3, 0, 2, 0)
    assert duel.pool("Mira", "AGI", "gm") == (5, 0, 0, 0)


def test_d5_damage_beyond_a_new_maximum_takes_no_other_points_with_it(duel):
    duel.run("damage Mira AGI 4\nset Mira AGI 1")
    assert duel.pool("Mira", "AGI") == (0, 0, 0, 1)
