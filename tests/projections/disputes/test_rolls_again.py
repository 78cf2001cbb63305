"""Replays, explanations and what-ifs of 2d6 rolls and combats."""

import pytest

from ledger import ForbiddenError, LedgerError, RefusedError
from ledger.games.two_d6.events.checks import DiceRolled
from projections.disputes.replay import PAUSE, explain_page, replay_page
from projections.disputes.what_if import what_if, what_if_page
from projections.visibility import LogFilter
from tests.support.game import text_of
from tests.support.random_play import play_randomly

CAST = """
    character Wren player Ana shape 5 agility 10 mind 8 soul 7 sword 3 stealth 2 magical 1
    character Pell player Bo shape 7 agility 7 mind 8 soul 8 cudgel 3 lore 2 climb 1
    creature Orc medium shape 4 agility 9 axe 2
    item Wren rope
    item Wren charm secret
    item Orc hide armor 1
    session
"""
FIGHT = """
    combat Wren Pell vs Orc roll 9 4
    attack Wren sword vs Orc agility roll 8 6
    attack Wren sword vs Orc agility roll 6 7
    next
    condition Wren winded agility -1 secret
    attack Orc axe vs Wren agility roll 9 7
"""
ROLLS = ("AttackRolled", "OppositionRolled", "CheckRolled", "SpellCast", "RecoveryRolled")
FIRST = 9  # the entry that follows CAST


@pytest.fixture(scope="module")
def fight(new_game):
    return new_game(CAST + FIGHT, "2d6")


def imagined(game, at, *lines, viewer="gm"):
    return [row["imagined"] for row in what_if_page(game.view(viewer), at, lines).data["results"]]


def applied(game, at, *lines):
    offer = what_if(game.view(), at, lines).offer
    if offer.line:
        game.record(offer.line)
    return offer.line


@pytest.fixture(scope="module")
def sneak(new_game):
    return new_game(CAST + "check Wren stealth hard with rope,charm roll 5", "2d6")


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (["easy"], "11, success"),
        (["average"], "9, success"),
        (["-1"], "8, success"),
        (["sword"], "8, success"),
        (["Wren agility,stealth"], "8, success"),
        (["Wr unskilled"], "4, failure"),
        (["with rope"], "6, failure"),
        (["with rope,charm,cloak", "item Wren cloak"], "8, success"),
        (["lose Wren charm"], "6, failure"),
        (["break Wren rope"], "6, failure"),
        (["set Wren stealth 4"], "9, success"),
        (["condition Wren muddy stealth -2"], "5, failure"),
        (["condition Wren bound no-action"], "not rolled, as Wren cannot act"),
        (["check Wren soul"], "5, failure"),
        (["check Wren soul roll 12"], "12, critical success"),
    ],
)
@pytest.mark.parametrize("viewer", ["gm", "Ana"])
def test_a_check_keeps_its_dice_and_all_that_is_not_named(sneak, lines, outcome, viewer):
    receipt = sneak.campaign.receipt
    assert imagined(sneak, "last", *lines, viewer=viewer) == [outcome]
    assert sneak.campaign.receipt == receipt


def test_another_player_keeps_a_secret_items_bonus_and_never_learns_its_name(sneak):
    page = what_if_page(sneak.view("Bo"), "last", ["easy"])
    assert page.data["results"][0]["imagined"] == "11, success"
    assert "Wren's gear" in text_of(page.lines)
    assert "charm" not in text_of(page.lines) + str(page.data)
    with pytest.raises(LedgerError, match="item of Wren"):
        what_if_page(sneak.view("Bo"), "last", ["with charm"])


@pytest.mark.parametrize(
    ("at", "line", "cause"),
    [
        ("10", "next", "A what-if takes a change to a roll"),
        ("10", "Pell easy", "Pell made no roll here"),
        ("10", "Wren", "Say what is different"),
        ("10", "Wren +3", "out of range"),
        ("10", "check Wren sword", "fits no roll here"),
        ("10", "attack Wren vs Orc roll ? ?", "rolls no dice"),
        ("1.1.1", "easy", "name the Actor first"),
        ("9", "Wren easy", "no initiative or advancement"),
        ("1.1.2", "Wren easy", "Nothing was played at 1.1.2"),
    ],
)
def test_what_cannot_be_imagined_is_refused_with_the_reason(fight, at, line, cause):
    with pytest.raises(LedgerError, match=cause):
        what_if_page(fight.view(), at, [line])


def test_hit_points_are_carried_through_a_round(fight):
    assert imagined(fight, "1.1.1", "Wren easy") == [
        *("13 to 7, hits for 5", "11 to 8, hits for 2", "11 to 9, hits for 2"),
    ]
    assert imagined(fight, "1.1", "lose Orc hide", "Wren easy") == [
        *("13 to 7, hits for 6", "11 to 8, hits for 3, and out", "not rolled, as Orc is out"),
    ]


def test_a_tie_needs_more_dice_and_dice_that_no_longer_tie_are_left(fight, new_game):
    answer = what_if(fight.view(), "11", ["Wren -1"])
    assert answer.page().data["results"][0]["imagined"] == "a tie, to be rolled again"
    assert answer.offer.obstacle
    again = "attack Wren sword -1 vs Orc agility roll 6 7 roll 3 9"
    assert imagined(fight, "11", again) == ["5 to 10, misses"]
    tied = new_game(CAST + "oppose Wren vs Pell roll 7 7 roll 3 9", "2d6")
    assert imagined(tied, "last", "Wren +1") == ["8 to 7, wins"]


def test_a_player_imagines_from_what_the_rolls_showed(fight):
    assert imagined(fight, "1.1", "Wren easy", viewer="Bo") == imagined(fight, "1.1", "Wren easy")
    assert imagined(fight, "10", "lose Orc hide", viewer="Bo") == ["11 to 7, hits for 4"]
    with pytest.raises(ForbiddenError, match="Only the GM sees Orc's numbers"):
        imagined(fight, "10", "lower Orc agility 2", viewer="Bo")
    assert what_if(fight.view("Bo"), "10", ["easy"]).offer.line is None


def test_a_spell_and_a_recovery_follow_the_sheet(new_game):
    game = new_game(CAST + "cast Pell feel time roll 7\ndamage Wren 10\nrecover Wren roll 8", "2d6")
    assert imagined(game, str(FIRST), "set Pell magical 1") == ["8, success"]
    assert imagined(game, "last", "raise Wren shape 1") == ["8, success"]


def test_applying_moves_the_hit_points_once(new_game):
    game = new_game(CAST + FIGHT, "2d6")
    assert applied(game, "1.1.1", "Wren easy").endswith('"heal Wren hp 2" "damage Orc hp 4"')
    assert applied(game, "1.1.1", "Wren easy") is None
    assert applied(game, "10", "Wren +1").endswith('today "heal Orc hp 1"')
    game.run("expect Wren hp 8\nexpect Orc hp 2\nend combat")
    assert applied(game, "14", "Orc easy").endswith("today none")


def test_a_check_that_goes_the_other_way_is_amended_once_and_as_secretly(new_game):
    game = new_game(CAST + "check Orc axe roll 5 secret", "2d6")
    assert applied(game, "last", "easy") == f'amend {FIRST} "Orc easy" secret today none'
    assert applied(game, str(FIRST), "easy") is None
    assert [entry["passed_over"] for entry in game.log("Ana", last=2)] == [True, True]
    with pytest.raises(RefusedError, match="cannot read the line") as refusal:
        imagined(game, str(FIRST), "easy", viewer="Ana")
    assert refusal.value.kind == "refused"
    with pytest.raises(RefusedError, match="shows no result"):
        imagined(game, "2", "easy")


@pytest.mark.parametrize("seed", range(2))
def test_a_what_if_that_changes_nothing_gives_every_viewer_the_real_rolls(new_game, seed):
    game, tried = play_randomly(new_game(system="2d6"), seed, 120), 0
    for viewer in ("gm", "Ana", "public"):
        view = game.view(viewer)
        for logged in list(view.log(LogFilter(types=ROLLS))):
            event = next(each for each in logged.entry.events if isinstance(each, DiceRolled))
            if result := event.result.value:
                line = f'item "{result.sides[0].actor.name}" unused'
                data = what_if_page(view, str(logged.entry.number), [line]).data
                assert (data["changed"], data["sums"]) == (False, []), logged.entry.line
                tried += 1
    assert tried > 10


def test_explain_gives_each_roll_of_a_round_with_its_scores_skills_and_conditions(fight):
    page = explain_page(fight.view(), "1.1.1")
    assert [each["entry"] for each in page.data["entries"]] == [9, 10, 11, 14]
    words = " ".join(text_of(page.lines).split())
    for row in (
        "Margin 5 Wren's side acts first G5",
        "+3 sword G3 Total 11 Wren's total C4",
        "+1 the agility modifier G1 -1 a secret condition E5 (house)",
    ):
        assert row in words


def test_a_replay_waits_before_each_roll(fight, cli):
    page = replay_page(fight.view("Bo"), "1.1")
    assert sum(line is PAUSE for line in page.lines) == 4
    (only,) = page.data["rounds"]
    assert [each.actors[0].hp for each in (only["before"], only["after"])] == [10, 6]
    cli.lines(f"campaign Steps 2d6\n{CAST}")
    assert "   8  Session 1" in cli("log").out
    cli.lines(FIGHT)
    assert "  10  1.1.1    Wren" in cli("log").out
    assert "Enter for the next roll" in cli("replay 1.1.1 --step").err


MOB = """
    actor Hob player Bo agility +1 hp 12
    actor Leech x3 bite +1 hp 3
    combat Hob vs Leech roll 9 4
    attack Hob at Leech1 roll 8 6
    next
    attack Leech bite at Hob roll 9 6 roll 5 8 roll 8 6
"""


def test_each_roll_of_one_line_is_decided_again_and_amendments_add_up(new_game):
    game = new_game(MOB, "2d6").run("expect Hob hp 7")
    assert imagined(game, "last", "Leech2 +2", "Hob -2") == [
        *("10 to 5, hits for 5", "8 to 7, hits for 1", "9 to 5, hits for 4")
    ]
    applied(game, "7", "Leech1 none")
    game.run("expect Hob hp 10")
    applied(game, "7", "attack Leech2-3 bite at Hob roll 9 6 roll 8 5")
    game.run("expect Hob hp 6")
    for viewer in ("gm", "Bo"):
        assert imagined(game, "7", "Leech3 -1", viewer=viewer) == [
            *("not rolled", "10 to 7, hits for 3", "8 to 6, hits for 2")
        ]


def test_an_attacker_who_would_have_been_out_stays_out_of_the_amended_line(new_game):
    game = new_game(MOB, "2d6")
    applied(game, "1.1.1", "attack Hob easy at Leech1")
    game.run("expect Hob hp 10\nexpect Leech1 out")
    assert imagined(game, "7", "Leech3 +1")[0] == "not rolled"


def test_a_secret_check_by_several_is_explained_and_supposed_with_a_skill_learnt(new_game):
    game = new_game(CAST + "check Wren,Pell stealth roll 7 8 secret", "2d6")
    assert "stealth, unskilled" in text_of(explain_page(game.view(), "last").lines)
    assert imagined(game, "last", "set Pell stealth 1") == ["9, success", "9, success"]


@pytest.mark.parametrize(("rule", "played", "amended"), [("none", 7, 10), ("full", 12, 12)])
def test_g8_the_end_of_a_combat_absorbs_a_difference_only_if_it_heals(
    new_game, rule, played, amended
):
    game = new_game(f"{MOB}rule recovery {rule}\nend combat\nexpect Hob hp {played}", "2d6")
    applied(game, "7", "Leech1 none")
    game.run(f"expect Hob hp {amended}")


def test_the_gm_is_told_that_a_player_will_not_read_their_amended_secret_check(new_game):
    game = new_game(CAST, "2d6")
    game.record("check Wren stealth secret", author="Ana")
    left = what_if(game.view(), "last", ["Wren easy"]).not_amended
    assert ["will not read" in str(each) for each in left] == [True]
