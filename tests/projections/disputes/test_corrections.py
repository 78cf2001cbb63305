"""Undo, amendments and disputes."""

import pytest

from projections.disputes.verdicts import disputes_page
from projections.queries.entry_report import report_lines
from tests.support.game import text_of


def test_undo_says_what_it_undid_and_can_be_repeated(duel):
    start = duel.table
    duel.run("spend Mira AGI 2\nplay Mira dodge AGI 1")
    view = duel.view()
    told = [text_of(report_lines(view, view.result(duel.record("undo")))) for _ in range(2)]
    assert "Undid 8: Mira plays face down." in told[0]
    assert "Undid 7: spend Mira AGI 2" in told[1]
    assert "Mira AGI: available 3 \u2192 5" in told[1]
    assert duel.table == start


def test_undo_n_strikes_only_that_entry(duel):
    duel.run("note a\nnote b")
    assert "is 8, not 7" in duel.refuses("undo 7")
    assert duel.run("undo 8\nundo 7").table.entry == 6


def test_an_undo_to_a_struck_entry_or_past_the_creation_is_refused(new_game):
    game = new_game("note a\nnote b\nundo to 1")
    assert "undone" in game.refuses("undo to 2")
    assert "Nothing stands" in game.refuses("undo to 1")
    assert "no entry 9" in game.refuses("undo to 9")
    for line in ("undo", "undo 1", "undo to 0"):
        assert "creation" in game.refuses(line)


def test_crossing_a_reveal_needs_a_reason_and_the_log_shows_both_tries(duel):
    duel.round("play Mira dodge AGI 1").run("undo")
    assert "Give a reason" in duel.refuses("undo")
    duel.refuses("undo to 6")
    duel.refuses('undo "why"', author="Ana")
    duel.run('undo to 6 "misheard the bid"').round("play Mira dodge AGI 3")
    story = [text for entry in duel.log("public") for text in entry["text"]]
    assert 'Undo, back to just after entry 6: "misheard the bid".' in story
    assert any("first try was seen" in text for text in story)
    assert [e["plays"][0]["phase"] for e in duel.events("CardsRevealed", "public")] == [3]
    tries = duel.log("public", types=["reveal"], struck=True)
    assert [entry["struck_by"] for entry in tries] == [12, None]


def test_crossing_a_roll_needs_a_reason(new_game):
    game = new_game("actor Sasha\ncheck Sasha\nnote x\nundo", "2d6")
    game.refuses("undo")
    assert game.run('undo "cocked die"').events("EntriesStruck")[-1]["seen"]


def test_an_amendment_marks_the_old_entry_and_rewrites_nothing(duel):
    duel.run("damage Mira FIT 2\nspend Mira AGI 1")
    later = duel.log(last=1)
    duel.run('heal Mira FIT 1 "it was 1" amends 7\nnote "hush" secret amends 7')
    assert duel.log()[7:8] == later
    assert (duel.log("gm")[6]["amended_by"], duel.log("public")[6]["amended_by"]) == ([9, 10], [9])
    assert duel.run("undo to 8").log()[6]["amended_by"] == []
    assert "undone" in duel.refuses("note x amends 9")
    duel.refuses("note x amends 99")


def test_disputes_and_verdicts_are_never_struck(duel):
    duel.round("play Mira dodge AGI 1")
    duel.record('dispute 1.1.1 "too slow"', author="Ana")
    duel.run('dispute 7 "misheard"\nsettle 11 upheld "so it was"\nundo to 6 "upheld"')
    first, second = disputes_page(duel.view("public")).data
    assert (first["author"], first["verdict"], first["settled_by"]) == ("Ana", "upheld", 13)
    assert (second["about"], second["verdict"]) == ("7", None)
    assert duel.status()["open_disputes"] == [12]
    assert [entry["entry"] for entry in duel.log()][5:] == [6, 11, 12, 13, 14]
    assert duel.run("undo").table.entry == 5


@pytest.mark.parametrize(
    "line",
    ["dispute 1.1.2 x", "dispute 2.1 x", "dispute 99 x", "settle 3 upheld x", "settle 7 upheld x"],
)
def test_a_dispute_or_verdict_about_nothing_is_refused(duel, line):
    duel.run("dispute 1.1 x\nsettle last rejected y\ndispute 1 z").refuses(line)


def test_crossing_a_hidden_card_that_turned_up_needs_a_reason(duel):
    duel.run("activate Mira dodge AGI 3 hidden").round(
        "pass Mira", "play Brute strike STR 5 at Mira"
    )
    assert "Give a reason" in duel.refuses("undo")
