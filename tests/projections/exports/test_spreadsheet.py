"""The `csv` format."""

import csv
import io

import pytest

from ledger.notation.lexer import quote
from tests.support.archives import exported


def rows(game, viewer="public", session=None):
    text = exported(game, "csv", viewer, session)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:]), strict=True))


def cells(row, columns):
    return [row[column] for column in columns.split()]


def test_a_row_for_each_resolved_action(duel):
    duel.run('scene "The bridge"\nactivate Brute club')
    duel.round("play Mira climb AGI 1 at Brute", "play Brute strike STR 4 at Mira with club")
    columns = "viewer scene hand round phase actor target bid strength difficulty outcome success"
    assert [cells(row, f"{columns} damage") for row in rows(duel)] == [
        ["public", "The bridge", "1", "1", "1", "Mira", "Brute", "1", "1", "4", "-3", "0", "0"],
        ["public", "The bridge", "1", "1", "4", "Brute", "Mira", "4", "7", "5", "2", "1", "2"],
    ]
    assert "Strength +3: Brute's club [R1]" in rows(duel)[1]["terms"]
    assert ",-3," in exported(duel, "csv")  # a negative number is neither quoted nor guarded
    duel.run('undo "a misdeal"')
    assert rows(duel) == []


def test_a_check_keeps_its_meaning(new_game):
    game = new_game(
        """
        actor Ulf player Bo melee +6
        actor Orc melee +6 hp 9
        check Ulf melee roll 1+1 for "the gate"
        attack Ulf melee vs Orc melee roll 7 7 roll 9 5
        """,
        "2d6",
    )
    check, attack = rows(game)
    columns = "purpose natural die_1 modifiers total success critical rule"
    assert cells(check, columns) == ["the gate", "2", "1", "melee +6", "8", "0", "1", "C3"]
    columns = "kind opponent tied_rolls opponent_natural against margin chance damage"
    assert cells(attack, columns) == ["attack", "Orc", "rolled 7", "5", "11", "4", "0.5", "4"]


def test_secrets_and_other_sessions_are_left_out(new_game):
    game = new_game("actor Ulf hp 3\nscene Dusk\ncheck Ulf secret\nsession\ncheck Ulf", "2d6")
    assert [row["secret"] for row in rows(game, "gm")] == ["1", "0"]
    assert [cells(row, "session scene") for row in rows(game)] == [["2", ""]]
    assert [cells(row, "entry scene") for row in rows(game, "gm", 1)] == [["4", "Dusk"]]


def test_a_file_with_no_rows_still_names_its_viewer(duel):
    assert exported(duel, "csv", "Ana").endswith(',"no rows for the viewer Ana"\n')


GUARDED = ["=1+1", "+1 sword", "-x", "@SUM(A1)", " =1", "\n=1", "\uff1d1", "007", "3/4", "1e5"]
GUARDED += ["May 5", "5 pm", "50%", "TRUE"]
AS_TYPED = ["Mara1", "E1", "3rd", "May", "a;=1+1", 'a "b",\n\nc', "Zoë \U0001f409"]


@pytest.fixture(scope="module")
def purposes(new_game):
    texts = [*GUARDED, *AS_TYPED, "\x1b[31m\r"]
    lines = ["actor Ulf hp 3", *(f"check Ulf for {quote(text)}" for text in texts)]
    return new_game("\n".join(lines), "2d6")


def test_users_text_stays_text(purposes):
    assert [row["purpose"] for row in rows(purposes)] == [
        *(f"'{text}" for text in GUARDED),
        *AS_TYPED,
        "\\u001b[31m\\u000d",
    ]
    assert '"a;=1+1"' in exported(purposes, "csv")
