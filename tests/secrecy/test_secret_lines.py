"""What is said of a secret line as it is recorded, logged and exported."""

import pytest

from projections.exports.notation import notation_chunks
from projections.progress import no_progress
from projections.queries.entry_report import line_report_data


def test_a_secret_blow_at_a_player_is_announced_without_its_source(new_game):
    game = new_game(
        "actor Sasha player Bo hp 9\nactor Lurker\nattack Lurker vs Sasha roll 9 5 secret", "2d6"
    )
    (entry,) = game.log("Bo", last=1)
    assert entry["text"][-1] == "Sasha takes 4 damage."
    assert "Lurker" not in str(entry)


def test_printing_what_was_recorded_shows_no_secret(new_game):
    game = new_game("actor Lurker STR 9")
    recorded = game.record('note "the butler" secret')
    printed = f"{recorded} {recorded.steps} {list(recorded.steps)} {recorded.steps.entries}"
    assert "[3]" in str(recorded)
    assert "butler" not in printed
    assert "Lurker" not in printed


@pytest.mark.parametrize(
    "line",
    [
        *("condition {} poisoned STR -1", "item {} ring", "item {} darts x3"),
        *("counter {} taint 1", "ability {} hex 1"),
    ],
)
def test_the_answer_names_the_player_who_reads_a_secret(new_game, line):
    game = new_game("actor Brann player Bo STR 3\nactor Orc STR 3\ncard hex relevant WIL ability")
    view = game.view()

    def remarks(line):
        return line_report_data(view, view.result(game.record(line)))["remarks"]

    assert remarks(f"{line.format('Orc')} secret") == remarks('note "psst" to Bo') == []
    (remark,) = remarks(f"{line.format('Brann')} secret")
    assert "Bo" in remark


def test_an_export_adds_open_to_a_players_note_that_names_a_concealed_actor(new_game):
    game = new_game("actor Mira player Ana STR 3\nactor Spy STR 3\nhide Spy")
    game.record('note "a spy did it"', author="Ana")
    lines = "".join(notation_chunks(game.view("all"), None, no_progress)).partition("no-dice")[2]
    assert "a spy did it" in str(new_game(lines).log("public"))


def test_a_payment_from_a_secret_counter_does_not_name_its_sender(new_game):
    game = new_game("actor Hob player Bo STR 3\ncounter Hob bribes 4 secret\nstash Cart")
    game.record("pay Hob bribes 1 to Cart", author="Bo")
    assert [game.log(viewer, last=1)[0]["author"] for viewer in ("public", "gm")] == [None, "Bo"]
