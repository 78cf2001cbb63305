"""Replay, explain, what-if, and the table at a past moment."""

import pytest


@pytest.fixture
def bridge(cli):
    cli.example("duel")
    return cli


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_replay_tells_the_round_from_the_table_before_to_the_table_after(bridge):
    bridge('dispute 1.1.2 "the rail"')
    bridge('settle last rejected "it stands"')
    assert in_order(
        bridge("replay 1.1.2").words,
        "The table before",
        "FIT 1/2",
        "Mira plays face down",
        "The cards turn up",
        "The GM rules",
        "Phase 1 Mira: arm",
        "Phase 6 Brute: strike",
        "Outcome 3 succeeds",
        "The table after",
        "FIT 0/2",
        'disputes 1.1.2: "the rail"',
        "Rejected in entry 28",
    )
    assert 'the rail"' not in bridge("replay 1.1.1").words


def test_a_replay_is_of_a_round_a_hand_an_entry_or_the_last(bridge):
    def rounds(reference):
        return [each["address"] for each in bridge(f"replay {reference} --json").json["rounds"]]

    assert rounds("1.1") == ["1.1.1", "1.1.2", "1.1.3", "1.1.4"]
    assert (rounds("last"), rounds("16")) == (["1.1.3"], ["1.1.2"])
    for nothing in ("1.1.5", "1.2", "99", "1.1.99999999999"):
        bridge(f"replay {nothing}", status=1)
    bridge.example("rooftops")
    assert len(rounds("1.1")) == 5
    bridge.example("mansion")
    assert "attack Guard melee vs Sasha" in bridge("replay last").words


def test_a_replay_shows_the_try_that_stands(bridge):
    bridge.lines("undo to 19 oops\nplay Mira move AGI 1\npass all\nreveal\nresolve")
    told = bridge("replay 1.1.3").words
    assert in_order(told, "first try was seen", "Mira: move")
    assert "strike STR 2" not in told


def test_step_waits_before_each_phase(bridge):
    stepped = bridge("replay 1.1.1 --step", stdin="\n\n\n")
    assert stepped.err.count("Enter") == 2
    assert stepped.out == bridge("replay 1.1.1").out == bridge("replay 1.1.1 --step").out


def test_any_past_moment_can_be_shown(bridge):
    assert bridge("status --at 12 --json").json["actors"][1]["pools"]["STR"]["bid"] == 6
    assert bridge("sheet Mira --at 14 --json").json["pools"]["FIT"]["damage"] == 1
    assert bridge("sheet Mira --at 11 --json").json["plays"] == []  # face down at the time
    bridge("sheet Brute --at 7 --as Ana", status=1)


def test_explain_gives_every_term_with_its_source_and_rule(bridge):
    assert bridge("explain 19").out.split("Phase 6  ")[1].splitlines()[:10] == [
        "Brute: strike at Mira",
        "  Strength      6  Brute's STR bid                             R1",
        "               +3  Brute's club                                R1",
        '               +2  modifier: "she is backed against the rail"  R1 (GM ruling)',
        "  Difficulty   -5  Mira's Current AGI                          R2",
        "  Active       -1  Mira's charm, as armor                      R3 (house)",
        "               -2  Mira's dodge guards                         R3 (house)",
        "  Outcome       3  succeeds                                    R4",
        "  Damage        3  the Outcome Score                           D1 (house)",
        "  Mira takes 3 body damage (FIT 1 and STR 2).",
    ]
    assert bridge("explain 1.1.2 --json").json == bridge("explain 19 --json").json


def test_explain_shows_a_counter_and_a_2d6_attack(cli):
    cli.example("city-wall")
    assert in_order(cli("explain last").words, "-3 Guard1's observe R5", "R6 (house)", "2 notice")
    cli.example("mansion")
    assert in_order(
        cli("explain 12").words,
        "Tie 1 7 Guard's 7, thrown at the table C4",
        "+1 melee C1",
        "Total 7 Sasha's total",
        "Guard wins; chance 439/1158",
        "-1 Sasha's leathers, as armor C6",
        "Damage 3 to Sasha C7",
    )
    assert "a natural 2: critical failure" in cli("explain 10").words


def test_a_sheets_history_accounts_for_each_point(bridge):
    history = bridge("sheet Mira --history --json").json["history"]
    fit = [(m["entry"], m["type"]) for m in history for c in m["changes"] if c["stat"] == "FIT"]
    assert fit == [(2, "ActorsAdded"), (14, "DamageDealt"), (19, "DamageDealt")]
    assert "FIT: available 2 \u2192 1, damage 0 \u2192 1" in bridge("sheet Mira --history").words
    assert bridge("sheet Brute --history --json --as Ana").json["history"] == []


@pytest.mark.parametrize("viewer", ["gm", "Ana", "public"])
@pytest.mark.parametrize(
    ("lines", "imagined"),
    [
        (["ruling Brute strike modifier -2"], "Phase 6: -1, fails"),
        (["ruling Brute strike void"], None),
        (["play Brute strike STR 3 at Mira"], "Phase 3: 0, succeeds"),
        (["play Brute strike STR 3 at Mira with nothing"], "Phase 3: -3, fails"),
        (["drop Mira dodge", "pass Mira"], "Phase 6: 5, succeeds"),
        (["card dodge relevant AGI guards shoot"], "Phase 6: 5, succeeds"),
    ],
)
def test_a_what_if_decides_again_and_records_nothing(bridge, viewer, lines, imagined):
    receipt = bridge("receipt").out
    results = bridge(f"whatif 1.1.2 --json --as {viewer}", *lines).json["results"]
    strike = next(each for each in results if each["what"] == "Brute: strike at Mira")
    assert (strike["real"], strike["imagined"]) == ("Phase 6: 3, succeeds", imagined)
    assert bridge("receipt").out == receipt


def test_a_what_if_shows_both_results_side_by_side(cli):
    cli.example("dispute")
    shown = cli("whatif last rule ties reactions-first").words
    assert "Ferryman: strike at Mira Phase 2: 2, succeeds Phase 2: -1, fails *" in shown
    assert "Damage to Mira 2 body - *" in shown
    assert "H4" in cli("whatif last", "play Mira dodge AGI 9", status=1).err
    for refused in (
        "last reveal",
        "last 'expect Mira AGI bid 1'",
        "1.1.2 pass Mira",
        "1.1 pass Mira",
    ):
        cli(f"whatif {refused}", status=1)


def test_a_what_if_in_a_sequence_keeps_the_phase(cli):
    cli.example("rooftops")
    results = cli("whatif 1.1.4 --json", "play Archer shoot AGI 1 at Mira").json["results"]
    assert results[0]["imagined"] == "Phase 6: -7, fails"
