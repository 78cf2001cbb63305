"""H1 to H14."""

import pytest

from ledger.errors import LimitError
from tests.support.latest import rows, told


@pytest.fixture
def patrol(new_game):
    return new_game("""
        actor Mira player Ana STR 4 AGI 5 FIT 3 QUI 3
        actor Guard x3 STR 3 AGI 3 FIT 3 INT 3
        actor Bystander AGI 2 STR 2
        actor Fire environment STR 4 AGI 0
        hand Mira Guard
    """)


def waiting(game):
    return game.status()["hand"]["waiting_for"]


def test_h1_a_hand_needs_two_actors_and_only_one_is_open(duel):
    duel.refuses("hand Brute Mira", "H1")
    duel.run("end hand")
    duel.refuses("hand Mira", "H1")
    duel.refuses("play Mira dodge AGI 1", "H1")


def test_h1_every_round_goes_in_seat_order(duel):
    for _ in range(2):
        assert "Mira's turn" in duel.refuses("play Brute move AGI 1", "H1")
        duel.refuses("pass Brute", "H1")
        duel.round("play Mira move AGI 1", "play Brute move AGI 1")


def test_h1_the_house_rule_lifts_the_order(duel):
    duel.run("rule turn-order free\nplay Brute move AGI 1")
    assert waiting(duel) == ["Mira"]


def test_h1_playing_by_post_lifts_the_order_and_playing_live_leaves_it(duel):
    duel.run("pace live").refuses("play Brute move AGI 1", "H1")
    assert not duel.table.is_by_post
    duel.run("pace post\nplay Brute move AGI 1")
    assert waiting(duel) == ["Mira"]
    assert duel.table.is_by_post


def test_h1_a_group_acts_on_its_first_members_turn_without_those_who_cannot(patrol):
    patrol.refuses("pass Guard", "H1")
    patrol.run("damage Guard3 body 9\ngroup Crowd Guard,Bystander\npass Mira\npass Guard1")
    patrol.refuses("play Guard1,Guard2 observe INT 1", "H3")
    patrol.run("play Crowd observe INT 1")
    assert [a["name"] for a in patrol.status()["actors"] if a["face_down"]] == ["Guard2"]
    patrol.refuses("play Bystander move AGI 1", "H1")


def test_h1_the_environment_is_never_awaited_and_plays_when_it_likes(patrol):
    patrol.run("join Fire\nplay Fire strike STR 4 at Guard1\npass all")
    assert waiting(patrol) == []
    patrol.run("reveal\nresolve")
    assert patrol.outcome("Fire", "strike") == 1
    assert patrol.pool("Fire", "STR") == (0, 0, 4, 0)


def test_h2_cards_go_down_until_the_actors_first_play_or_pass(duel):
    duel.run("play Mira move AGI 1\nactivate Brute club\nwithdraw Mira")
    duel.refuses("activate Mira dagger", "H2")
    duel.round("play Mira move AGI 1")
    duel.refuses("activate Brute block STR 1", "H2")
    duel.run("end hand\nactivate Mira dagger")
    assert duel.active("Mira") == ["dagger"]


def test_h2_an_action_card_put_down_is_maintained_and_works_at_once(duel):
    duel.refuses("activate Mira move AGI 2", "H11")
    duel.run("activate Mira dodge AGI 2")
    duel.round("pass Mira", "play Brute strike STR 2 AGI 1 at Mira")
    assert duel.outcome("Brute", "strike") == 2 - 5 - 2
    assert duel.pool("Mira", "AGI") == (3, 2, 0, 0)


def test_h2_a_veiled_card_hides_its_numbers_and_a_hidden_one_itself(duel):
    duel.run("activate Mira dodge AGI 2 veiled\nactivate Mira observe INT 1 hidden")
    for viewer in ("gm", "public"):
        (card,) = duel.sheet("Mira", viewer)["active"]
        assert card["card"] == "dodge"
        assert "points" not in card
        assert duel.pool("Mira", "AGI", viewer) == (5, 0, 0, 0)
    assert duel.active("Mira", "Ana") == ["dodge", "observe"]


def test_h3_one_action_a_round(duel):
    duel.refuses("play Mira move AGI 1 and dodge AGI 1", "H3")
    duel.run("play Mira move AGI 1")
    duel.refuses("play Mira dodge AGI 1", "H3")
    duel.refuses("pass Mira", "H3")


def test_h3_a_companion_goes_with_one_other_card_each_with_its_own_bid(duel):
    duel.refuses("play Mira sneak AGI 1 and sneak AGI 1", "H3")
    duel.refuses("play Mira sneak AGI 1 and move AGI 1 and dodge AGI 1", "H3")
    duel.refuses("play Mira move AGI 3 and sneak AGI 3 at Brute", "H4")
    duel.round("play Mira move AGI 3 and sneak AGI 2 at Brute")
    assert (duel.outcome("Mira", "move"), duel.outcome("Mira", "sneak")) == (3, 0)
    assert len(duel.events("BidPlaced")) == 1


def test_h3_a_pass_holds_for_one_round(duel):
    duel.round("pass Mira", "play Brute move AGI 1")
    assert waiting(duel) == ["Mira", "Brute"]


def test_h4_a_bid_comes_out_of_available_points(duel):
    assert duel.refuses("play Mira dodge AGI 6", "H4") == (
        "Mira bid 6 AGI but has 5 available (H4). Bid 5 or less, or pass."
    )
    duel.refuses("play Mira dodge AGI 1 QUI 3", "H4")


@pytest.mark.parametrize("bid", ["AGI 0", "QUI 1", "AGI 1 STR 1"])
def test_h4_a_bid_is_one_or_more_relevant_points_and_perhaps_secondary_ones(duel, bid):
    duel.refuses(f"play Mira dodge {bid}", "H4")


def test_h4_an_abilitys_bid_is_at_most_its_level(duel):
    duel.run("card leap relevant AGI secondary QUI ability\nability Mira leap 1")
    duel.refuses("play Mira leap AGI 2", "H4")
    duel.run("play Mira leap AGI 1 QUI 2")


def test_h4_who_withdraws_must_act_again_and_is_never_out_of_turn(patrol):
    patrol.refuses("withdraw Mira", "H4")
    patrol.run("play Mira dodge AGI 4\npass Guard\nwithdraw Mira,Guard3")
    assert patrol.pool("Mira", "AGI") == (5, 0, 0, 0)
    patrol.refuses("reveal", "H7")
    patrol.run("play Guard3 move AGI 1\npass Mira\nreveal")
    patrol.refuses("withdraw Guard3", "H4")


def test_h5_the_actor_must_hold_the_ability_or_item(duel):
    duel.run("card leap relevant AGI ability")
    duel.refuses("play Mira leap AGI 1", "H5")
    duel.refuses("play Mira throw AGI 1 at Brute with club", "H5")
    duel.refuses("activate Mira club", "H5")


def test_h5_a_damage_cards_item_must_be_active_and_arm_makes_it_so(duel):
    duel.refuses("play Mira strike STR 1 at Brute with dagger", "H5")
    duel.refuses("play Mira arm AGI 1", "H5")
    duel.round("play Mira arm AGI 1 with dagger")
    duel.round("play Mira strike STR 1 at Brute with dagger")
    assert duel.outcome("Mira", "strike") == 0


def test_h5_an_active_card_cannot_be_played_until_it_is_dropped(duel):
    duel.round("play Mira dodge AGI 1 maintain")
    duel.refuses("play Mira dodge AGI 1", "H5")
    duel.run("drop Mira dodge\nplay Mira dodge AGI 1")


def test_h5_a_target_is_in_the_hand_or_environment_and_most_cards_take_one(patrol):
    patrol.refuses("play Mira strike STR 1 at Bystander", "H5")
    patrol.refuses("play Mira strike STR 1 at Guard", "H5")
    patrol.run("play Mira strike STR 1 at Fire and sneak AGI 1 at Guard")


@pytest.mark.parametrize("play", ["pause AGI", "pause AGI 1", "pause"])
def test_h6_no_pause_in_a_hand(duel, play):
    duel.refuses(f"play Mira {play}", "H6")


def test_h7_cards_turn_up_together_and_only_when_all_have_acted(duel):
    duel.run("play Mira move AGI 1")
    assert "Brute has yet to act" in duel.refuses("reveal", "H7")
    duel.refuses("resolve", "H7")
    duel.run("play Brute move AGI 2\nreveal")
    (revealed,) = duel.events("CardsRevealed", "public")
    assert [play["actor"]["name"] for play in revealed["plays"]] == ["Mira", "Brute"]
    duel.refuses("reveal", "H7")


@pytest.mark.parametrize(("bid", "phase"), [("AGI 4", 4), ("AGI 4 QUI 1", 3), ("AGI 1 QUI 2", 1)])
def test_h8_the_secondary_bid_hastens_an_action_down_to_phase_1(duel, bid, phase):
    assert duel.round(f"play Mira dodge {bid}").use("Mira", "dodge").phase == phase


def test_h9_the_lowest_phase_goes_first_whatever_the_seats(duel):
    duel.round("play Mira strike STR 4 at Brute", "play Brute block STR 3")
    assert [e["outcome"]["card"] for e in duel.events("ActionResolved")] == ["block", "strike"]
    assert duel.outcome("Mira", "strike") == 4 - 3 - 3


def test_h10_bids_are_spent_when_the_round_ends(duel):
    duel.round("play Mira dodge AGI 2 QUI 1")
    assert (duel.pool("Mira", "AGI"), duel.pool("Mira", "QUI")) == ((3, 0, 2, 0), (1, 0, 1, 0))
    assert duel.active("Mira") == []


def test_h11_a_maintained_card_keeps_its_points_only_if_it_succeeds(duel):
    duel.refuses("play Mira move AGI 1 maintain", "H11")
    duel.round("play Mira grapple STR 2 at Brute maintain", "play Brute block STR 3 maintain")
    assert (duel.active("Mira"), duel.pool("Mira", "STR")) == ([], (2, 0, 2, 0))
    assert (duel.active("Brute"), duel.pool("Brute", "STR")) == (["block"], (9, 3, 0, 0))


def test_h11_with_a_target_it_resolves_each_round_on_its_points_and_item(duel):
    duel.run("item Brute net grapple +1")
    play = "play Brute grapple STR 5 AGI 1 at Mira with net maintain"
    duel.round("pass Mira", play, rulings=["ruling Brute grapple modifier +3"])
    assert duel.outcome("Brute", "grapple") == 5 + 1 + 3 - 4
    duel.run("damage Brute STR 8")
    duel.round("pass Mira", "play Brute move AGI 1")
    assert (duel.outcome("Brute", "grapple"), duel.use("Brute", "grapple").phase) == (4 + 1 - 4, 4)


def test_h11_dropped_points_are_spent_in_a_hand_and_available_outside(duel):
    duel.run("activate Mira dodge AGI 2\nactivate Mira observe INT 3\nplay Mira move AGI 1")
    duel.run("pass all\nreveal")
    duel.refuses("drop Mira dodge", "H11")
    duel.run("resolve\ndrop Mira dodge")
    assert duel.pool("Mira", "AGI") == (2, 0, 3, 0)
    duel.run("end hand\ndrop Mira observe")
    assert duel.pool("Mira", "INT") == (3, 0, 0, 0)


def test_h12_the_hand_is_over_when_all_pass_and_nothing_resolves(duel):
    duel.run("activate Brute grapple STR 5 at Mira\npass Mira")
    assert duel.status()["hand"] is not None
    duel.run("pass Brute")
    assert duel.status()["hand"] is None
    assert duel.events("ActionResolved") == []


def test_h12_an_actor_with_nothing_to_bid_can_only_pass(new_game):
    game = new_game("actor A AGI 1\nactor B AGI 3\nhand A B").round("play A move AGI 1")
    game.refuses("play A move AGI 1", "H12")
    game.run("pass A")


def test_h12_pass_all_closes_a_hand_in_which_everyone_is_out(duel):
    duel.run("damage Mira,Brute body 99")
    duel.refuses("reveal", "H12")
    assert duel.run("pass all").status()["hand"] is None


def test_h13_spent_points_return_while_damage_and_active_cards_stay(duel):
    duel.run("activate Brute club")
    duel.round("play Mira dodge AGI 1 maintain", "play Brute strike STR 4 at Mira with club")
    duel.run("pass all")
    assert duel.pool("Brute", "STR") == (12, 0, 0, 0)
    assert (duel.pool("Mira", "FIT"), duel.pool("Mira", "AGI")) == ((1, 0, 0, 1), (4, 1, 0, 0))
    assert (duel.active("Mira"), duel.active("Brute")) == (["dodge"], ["club"])


def test_h14_a_joiner_sits_last_but_not_while_cards_are_face_up(patrol):
    patrol.run("play Mira move AGI 1\npass all\nreveal")
    patrol.refuses("join Bystander", "H14")
    patrol.run("resolve\njoin Bystander")
    assert waiting(patrol)[-1] == "Bystander"
    patrol.refuses("join Mira", "H14")


def test_h14_a_leaver_gets_its_bid_back_and_is_refreshed_at_the_end(patrol):
    patrol.round("play Mira move AGI 1").run("play Mira move AGI 2\nleave Mira")
    assert patrol.pool("Mira", "AGI") == (4, 0, 1, 0)
    patrol.refuses("retire Guard1", "H14")
    patrol.run("pass all")
    assert patrol.pool("Mira", "AGI") == (5, 0, 0, 0)


def test_h14_an_action_aimed_at_a_leaver_alone_is_cancelled_and_spent(patrol):
    patrol.run("play Mira strike STR 4 at Guard1 and sneak AGI 3 at Guard\npass all\nreveal")
    patrol.run("leave Guard1\nresolve")
    assert [(e["card"], e["rule"]) for e in patrol.events("ActionCancelled")] == [("strike", "H14")]
    assert patrol.pool("Mira", "STR") == (0, 0, 4, 0)
    assert patrol.outcome("Mira", "sneak") == 0


def test_h14_ending_early_returns_unresolved_bids(duel):
    duel.round("play Mira move AGI 1").run("play Mira move AGI 2\npass all\nreveal\nend hand")
    assert duel.pool("Mira", "AGI") == (5, 0, 0, 0)
    duel.refuses("end hand", "H14")


def test_h14_an_open_hand_outlasts_its_session_and_keeps_its_address(duel):
    duel.run("end session\nsession").round("play Mira move AGI 1")
    assert duel.status()["hand"]["address"] == "1.1.2"
    duel.run("end hand\nhand Mira Brute")
    assert duel.status()["hand"]["address"] == "2.1.1"


def test_h14_a_maintained_card_aimed_at_a_leaver_is_cancelled_and_spent(patrol):
    patrol.round("play Mira grapple STR 4 at Guard1 maintain").run("leave Guard1")
    patrol.round("play Mira move AGI 1")
    assert [(e["card"], e["rule"]) for e in patrol.events("ActionCancelled")] == [
        ("grapple", "H14")
    ]
    assert (patrol.active("Mira"), patrol.pool("Mira", "STR")) == ([], (0, 0, 4, 0))


def test_h11_a_maintained_card_rests_while_its_target_is_elsewhere(patrol):
    patrol.run("end hand\nactivate Mira grapple STR 4 at Bystander\nhand Mira Guard")
    patrol.round("play Mira move AGI 1")
    assert (patrol.active("Mira"), patrol.events("ActionCancelled")) == (["grapple"], [])


def known(game):
    return {actor["name"] for actor in game.status("public")["actors"]}


def test_h1_a_hand_has_at_most_its_limit_of_seats(patrol, monkeypatch):
    monkeypatch.setattr("ledger.limits.ACTORS_IN_HAND", 5)
    patrol.refuses("join Bystander,Fire", error=LimitError)
    patrol.run("join Fire\nend hand").refuses("hand Mira Guard Bystander Fire", error=LimitError)


def test_h1_a_group_with_nobody_able_is_refused(patrol):
    patrol.run("group Idle Bystander").refuses("pass Idle", "H1")


def test_h1_only_the_first_who_is_awaited_and_those_who_withdrew_are_on_turn(patrol):
    assert [actor.name for actor in patrol.table.on_turn()] == ["Mira"]
    patrol.run("pass Mira\npass Guard1\nwithdraw Mira")
    assert [actor.name for actor in patrol.table.on_turn()] == ["Mira", "Guard2"]
    assert "Guard2's turn" in patrol.refuses("pass Guard3", "H1")
    patrol.run("play Guard2 move AGI 1\npass Guard3")
    assert [actor.name for actor in patrol.table.on_turn()] == ["Mira"]


@pytest.mark.parametrize(
    "lines",
    [
        "join Spy",
        "play Night darkness PRE 1",
        "pass Night",
        "activate Spy dodge AGI 1 veiled",
        "end hand\nactivate Mira grapple STR 1 at Spy",
        "play Mira sneak AGI 1 at Night\npass all\nreveal",
        "play Mira move AGI 1 helping Night\npass all\nreveal",
    ],
)
def test_h1_an_actor_becomes_known_when_it_is_part_of_something_public(field, lines):
    before = known(field)
    assert known(field.run(lines)) - before == {"Spy" if "Spy" in lines else "Night"}


def test_h2_a_hidden_card_makes_nobody_known_until_it_turns_up(field):
    field.run("actor Rat INT 1\nset Spy PRE 1\nend hand")
    field.run("activate Spy darkness PRE 1 at Mira,Rat hidden")
    assert known(field) == {"Mira", "Guard1", "Guard2", "Guard3"}
    assert {"Spy", "Rat"} < known(field.run("try Mira shoot at Guard1"))


def test_h2_no_card_goes_down_while_revealed_cards_wait(field):
    field.run("item Spy cloak\nplay Mira move AGI 1\npass all\nreveal")
    field.refuses("activate Spy cloak", "H2")
    field.refuses("activate Spy dodge AGI 1", "H2")


def test_h2_an_actor_who_acted_and_left_may_put_cards_down_again(field):
    field.run("pass Mira").refuses("activate Mira mail", "H2")
    assert field.run("leave Mira\nactivate Mira mail").active("Mira") == ["mail"]


def test_h2_a_card_put_down_is_held_to_the_rules_of_a_play(field):
    field.run("card hex relevant WIL ability maintainable\nability Mira hex 1")
    field.refuses("activate Mira hex WIL 2", "H4")
    field.refuses("activate Mira dodge AGI 6", "H4")
    field.refuses("activate Mira grapple STR 1 at Spy", "H5")
    field.run("item Mira net grapple +2\nactivate Mira grapple STR 5 AGI 1 at Guard1 with net")
    field.round("play Mira move AGI 1")
    assert (field.outcome("Mira", "grapple"), field.use("Mira", "grapple").phase) == (5 + 2 - 6, 4)


def test_h3_nobody_is_left_to_pass_once_all_have_acted(duel):
    duel.run("play Mira move AGI 1\npass all").refuses("pass all", "H3")
    duel.refuses("play Brute move AGI 1", "H3")


@pytest.mark.parametrize("line", ["play Mira dodge AGI 4", "activate Mira dodge AGI 4"])
def test_h4_a_refusal_does_not_tell_the_gm_how_many_points_lie_face_down(duel, line):
    duel.run("card leap relevant AGI maintainable\nactivate Mira leap AGI 2 hidden")
    assert "some of those points lie face down" in duel.refuses(line, "H4")
    assert "some of those" in duel.refuses(line.replace("4", "5"), "H4")
    assert "has 5 available" in duel.refuses(line.replace("4", "6"), "H4")
    assert "has 3 available" in duel.refuses(line, "H4", author="Ana")


def test_h4_a_secondary_bid_of_0_is_left_out(duel):
    duel.run("play Mira dodge QUI 0 AGI 1")
    assert told(duel, "BidPlaced")[0]["plays"][0]["bids"] == [{"stat": "AGI", "points": 1}]


def test_h4_withdrawing_the_only_play_of_the_environment_ends_a_hand_of_passes(patrol):
    patrol.run("play Fire strike STR 1 at Mira\npass all\nwithdraw Fire")
    assert patrol.status()["hand"] is None


def test_h5_an_active_item_is_neither_put_down_nor_armed_again(duel):
    duel.run("activate Mira dagger").refuses("activate Mira dagger", "H5")
    duel.refuses("play Mira arm AGI 1 with dagger", "H5")


def test_h5_an_item_armed_twice_in_a_sequence_is_active_once(duel):
    duel.run("end hand\nsequence Mira\n" + "play Mira arm AGI 1 with dagger\n" * 2)
    assert duel.run("reveal\nresolve\n" * 2).active("Mira") == ["dagger"]


def test_h5_every_member_of_a_group_must_hold_the_item(field):
    field.run("lose Guard2 spear")
    field.refuses("activate Guard spear", "H5")
    field.refuses("play Guard throw AGI 1 at Mira with spear", "H5")


@pytest.mark.parametrize("trait", ["area", "guards strike", "hinders strike", "countered-by move"])
def test_h5_only_four_traits_let_a_card_take_several_targets(field, trait):
    play = "play Mira hex WIL 1 at Guard1,Guard2"
    field.run("card hex relevant WIL companion maintainable damage mind").refuses(play, "H5")
    assert field.run(f"card hex relevant WIL {trait}\n{play}").pool("Mira", "WIL") == (3, 1, 0, 0)


@pytest.mark.parametrize("line", ["pass all", "pass Night", "play Night darkness PRE 1"])
def test_h7_nothing_is_played_or_passed_once_the_cards_are_up(field, line):
    field.run("play Mira move AGI 1\npass all\nreveal").refuses(line, "H7")


def test_h11_only_an_active_card_can_be_dropped_and_an_item_is_told_from_a_card(field):
    field.run("item Guard dodge\nactivate Guard1,Guard2 dodge\nactivate Guard1 dodge AGI 1")
    field.refuses("drop Guard1,Guard2 card dodge", "H11")
    field.run("drop Guard item dodge")
    assert rows([told(field, "CardDropped")[0]["showing"]]) == [
        (["Guard1", "Guard2"], "dodge", True, "up")
    ]
    assert (field.active("Guard1"), field.pool("Guard1", "AGI")) == (["dodge"], (2, 1, 0, 0))


def test_h11_a_card_resolves_again_only_with_a_target_and_an_owner_in_the_hand(field):
    field.run("activate Spy grapple STR 3 at Mira\nactivate Mira dodge AGI 1")
    field.run("activate Guard1 grapple STR 1 at Mira").round("play Guard2 move AGI 2")
    resolved = [event["outcome"]["actors"] for event in told(field, "ActionResolved")]
    assert resolved == [["Guard1"], ["Guard2"]]
    assert field.active("Guard1") == ["grapple"]  # although it failed


def test_h12_the_hand_ends_when_the_last_one_awaited_leaves(duel):
    assert duel.run("pass Mira\nleave Brute").status()["hand"] is None


def test_h12_a_hand_goes_on_if_the_only_player_leaves_after_the_reveal(duel):
    duel.run("play Mira move AGI 1\npass all\nreveal\nleave Mira")
    assert duel.run("resolve").status()["hand"]["address"] == "1.1.2"


def test_h13_a_bystander_is_refreshed_only_if_it_dropped_a_card_that_held_points(patrol):
    patrol.run("actor Idler AGI 2\nitem Idler hat\nactivate Idler hat\ndrop Idler hat")
    patrol.run("spend Idler AGI 1\nactivate Idler dodge AGI 1")
    patrol.run("activate Bystander dodge AGI 2 hidden\ndrop Bystander dodge")
    assert patrol.pool("Bystander", "AGI") == (0, 0, 2, 0)
    assert patrol.table_view("public").table.hand.owed == ()
    patrol.run("pass all")
    assert (patrol.pool("Bystander", "AGI"), patrol.pool("Idler", "AGI")) == (
        (2, 0, 0, 0),
        (0, 1, 1, 0),
    )


def test_h14_only_the_seated_can_leave(patrol):
    patrol.refuses("leave Bystander", "H14")


def test_h14_the_environment_cannot_retire_once_it_has_played(patrol):
    assert patrol.copy().run("retire Fire").table.named("Fire") is None
    patrol.run("play Fire strike STR 1 at Mira").refuses("retire Fire", "H14")
