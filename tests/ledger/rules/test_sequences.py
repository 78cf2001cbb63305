"""S1 to S6."""

import pytest

from projections.queries.status import status_lines
from tests.support.game import text_of

STEP = "reveal\nresolve\n"


@pytest.fixture
def chase(new_game):
    return new_game("""
        actor Mira player Ana STR 3 AGI 9 FIT 3 QUI 3 INT 5
        actor Archer STR 3 AGI 12 FIT 3 QUI 3 INT 1
        sequence Mira Archer
    """)


def due(game, actor, viewer="all"):
    return [play["phase"] for play in game.sheet(actor, viewer)["plays"]]


def test_s1_actions_queue_one_after_another_with_no_turns(chase):
    chase.run("play Archer move AGI 2\nplay Mira move AGI 4 FIT 1\nplay Mira dodge AGI 1 QUI 3")
    assert (due(chase, "Archer"), due(chase, "Mira")) == ([2], [3, 4])
    chase.refuses("play Mira move AGI 5", "H4")
    chase.refuses("pass Mira", "S1")
    chase.refuses("withdraw Mira", "S1")
    chase.run(f"{STEP}play Archer move AGI 3")
    assert due(chase, "Archer") == [5]


def test_s1_a_waiting_action_and_its_phase_are_secret(chase):
    chase.run("play Mira move AGI 7\nplay Archer move AGI 2")
    assert due(chase, "Mira", "Ana") == [7]
    assert due(chase, "Mira", "gm") == due(chase, "Archer", "Ana") == []
    timeline = text_of(status_lines(chase.table_view("gm")))
    assert "Mira          |  ? 1 play face down" in timeline
    assert "Archer        |-----o  move" in timeline


def test_s2_a_reveal_turns_up_only_what_is_next_due_and_spends_it_at_once(chase):
    chase.refuses("reveal", "S2")
    chase.run("play Mira move AGI 3\nplay Mira move AGI 1\nplay Archer move AGI 3\nreveal")
    assert chase.status()["hand"]["timeline"] == 3
    assert len(chase.events("CardsRevealed")[0]["plays"]) == 2
    chase.refuses("play Archer move AGI 1", "S2")
    assert chase.run("resolve").pool("Mira", "AGI") == (5, 1, 3, 0)


def test_s2_actions_due_together_are_simultaneous(chase):
    chase.run(f"play Mira dodge AGI 3\nplay Archer shoot AGI 6 QUI 3 at Mira\n{STEP}")
    assert chase.outcome("Archer", "shoot") == 6 - 9


def test_s3_pause_takes_a_phase_and_no_bid_and_returns_one_stat(chase):
    chase.refuses("play Mira pause AGI 1", "S3")
    chase.refuses("play Mira pause WIL", "S3")
    chase.run(f"play Mira move AGI 3 FIT 1\nplay Mira pause AGI\n{STEP * 2}")
    assert chase.use("Mira", "pause").phase == 3
    assert (chase.pool("Mira", "AGI"), chase.pool("Mira", "FIT")) == ((9, 0, 0, 0), (2, 0, 1, 0))


def test_s4_aborting_returns_the_bids_and_loses_the_time(chase):
    chase.refuses("abort Mira", "S4")
    chase.run("play Mira move AGI 5\nplay Mira move AGI 1\nplay Archer move AGI 4\nreveal")
    chase.refuses("abort Mira", "S4")
    assert chase.run("resolve\nabort Mira").pool("Mira", "AGI") == (9, 0, 0, 0)
    assert due(chase.run("play Mira move AGI 5"), "Mira") == [9]


def test_s5_a_guard_lasts_until_its_owners_next_action_resolves(chase):
    chase.run("play Mira dodge AGI 1\nplay Mira move AGI 3")
    outcomes = []
    chase.run(STEP)
    for bid in (1, 2, 1):  # due before, with and after Mira's move
        chase.run(f"play Archer shoot AGI {bid} at Mira\n{STEP}")
        outcomes.append(chase.outcome("Archer", "shoot") - (bid - 9))
    assert outcomes == [-1, -1, 0]


def test_s5_a_maintained_guard_lasts_on(chase):
    chase.run(f"play Mira dodge AGI 2 maintain\nplay Mira move AGI 1\n{STEP * 2}")
    assert chase.run(f"play Archer shoot AGI 9 at Mira\n{STEP}").outcome("Archer", "shoot") == -2


@pytest.mark.parametrize(("bid", "difficulty"), [(1, 5), (2, 2), (3, 2)])
def test_s5_a_counter_counts_from_the_phase_in_which_it_is_due(chase, bid, difficulty):
    chase.run(f"play Mira observe INT 2\nplay Archer sneak AGI {bid} at Mira")
    chase.run(STEP * (1 if bid == 2 else 2))
    assert chase.use("Archer", "sneak").difficulty == difficulty


def test_s6_the_gm_ends_it_and_all_points_return(chase):
    chase.run(f"play Mira dodge AGI 2\nplay Mira move AGI 3\n{STEP}")
    chase.refuses("end hand", "H14")
    chase.run("end sequence")
    assert (chase.pool("Mira", "AGI"), chase.active("Mira")) == ((9, 0, 0, 0), [])
    chase.refuses("end sequence", "S6")


def test_s1_a_companion_that_is_due_later_is_seen_to_be_waiting(chase):
    chase.run("play Mira sneak AGI 1 at Archer and move AGI 5")
    assert chase.sheet("Mira", "gm")["face_down"] == 1
    assert chase.run(STEP).status("gm")["next"] == "queue more Actions, or reveal."


def test_s5_a_maintained_guard_weakens_with_its_points(chase):
    chase.run(f"play Mira dodge AGI 4 maintain\n{STEP}damage Mira AGI 8")
    assert (
        chase.run(f"play Archer shoot AGI 5 at Mira\n{STEP}").outcome("Archer", "shoot")
        == 5 - 1 - 1
    )


def test_h5_a_guard_that_still_lasts_is_dropped_before_it_is_played_again(chase):
    chase.run(f"play Mira dodge AGI 1\n{STEP}").refuses("play Mira dodge AGI 1", "H5")
    assert due(chase.run("drop Mira dodge\nplay Mira dodge AGI 1"), "Mira") == [2]


def test_h5_a_card_that_waits_to_be_maintained_cannot_be_queued_again(chase):
    chase.run("play Mira dodge AGI 1\nplay Mira dodge AGI 1 maintain")
    for again in ("dodge AGI 1", "dodge AGI 1 maintain"):
        assert "waiting to be kept up" in chase.refuses(f"play Mira {again}", "H5")
    assert due(chase.run("play Mira move AGI 1"), "Mira") == [1, 2, 3]


def test_r6_a_joint_action_is_due_when_its_slowest_member_is(chase):
    chase.run("actor Door environment AGI 1\nplay Mira move AGI 3")
    chase.run("play Mira,Archer strike STR 1 at Door\nplay Mira move AGI 1")
    chase.run("play Mira,Archer move AGI 1")
    assert (due(chase, "Mira"), due(chase, "Archer")) == ([3, 4, 5, 6], [4, 5])


def test_s1_a_sequence_may_have_one_actor_and_outlasts_all_but_the_last_leaver(chase):
    assert chase.run("leave Archer").status()["hand"] is not None
    assert chase.run("leave Mira").status()["hand"] is None
    assert chase.run("sequence Mira").status()["hand"] is not None


def test_s2_a_second_reveal_waits_for_the_resolution_and_only_what_is_up_is_ruled(chase):
    chase.run("play Mira move AGI 1\nplay Mira dodge AGI 1\nreveal").refuses("reveal", "S2")
    chase.refuses("ruling Mira dodge void", "R2")


def test_s3_pause_is_played_alone_with_a_stat_and_can_only_be_voided(chase):
    for play in ("pause", "pause AGI and sneak AGI 1"):
        chase.refuses(f"play Mira {play}", "S3")
    chase.run("spend Mira AGI 1\nplay Mira pause AGI\nreveal")
    chase.refuses("ruling Mira pause modifier +1", "S3")
    assert chase.run("ruling Mira pause void\nresolve").pool("Mira", "AGI") == (8, 0, 1, 0)


def test_s4_a_hand_has_nothing_to_abort(duel):
    duel.run("play Mira move AGI 1").refuses("abort Mira", "S4")


def test_s5_a_maintained_card_does_not_resolve_again(chase):
    chase.run(f"activate Mira grapple STR 1 at Archer\nplay Archer move AGI 1\n{STEP}")
    assert [event["outcome"]["card"] for event in chase.events("ActionResolved")] == ["move"]


def test_s5_only_a_guard_a_hindrance_or_a_counter_lasts(chase):
    assert chase.run(f"play Mira move AGI 1\n{STEP}").active("Mira") == []


def test_s5_a_guard_is_not_ended_by_its_own_companion(chase):
    chase.run("rule ties reactions-first\nplay Mira dodge AGI 1 and sneak AGI 1 at Archer")
    assert chase.run(STEP).active("Mira") == ["dodge"]


def test_s5_a_guard_that_was_queued_twice_takes_its_own_place(chase):
    chase.run(f"play Mira dodge AGI 1\nplay Mira dodge AGI 2\n{STEP * 2}")
    assert chase.run(f"play Archer shoot AGI 9 at Mira\n{STEP}").outcome("Archer", "shoot") == -2


def test_s5_a_guard_with_a_target_is_ruled_on_only_to_void_it(chase):
    chase.run(f"play Mira dodge AGI 1 at Archer\n{STEP}play Archer move AGI 1\nreveal")
    chase.refuses("ruling Mira dodge modifier +1", "R2")


def test_s1_passing_and_withdrawing_point_to_what_a_sequence_has_instead(chase):
    assert "`play`, or move on with `reveal`" in chase.refuses("pass Mira", "S1")
    assert "with: abort ACTOR" in chase.refuses("withdraw Mira", "S1")
