"""`search`."""

import pytest

from projections.log import query
from projections.queries import search as searching


@pytest.fixture(scope="module")
def game(new_game):
    return new_game("""
        actor "Zoë D'Arcy" player Ana AGI 5
        actor Brute STR 9 AGI 2
        item Brute lantern
        note "The TOLL is 100%, \\"or\\" a_b\\nelse. Straße 龍"
        note "The toll-keeper lies." secret
        hand "Zoë D'Arcy" Brute
        play "Zoë D'Arcy" dodge AGI 2
        note "A slip about the toll."
        undo
    """)


def found(game, text, viewer="gm", **options):
    return [x.logged.entry.number for x in searching.search(game.view(viewer), text, **options)]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("toll", [5, 6]),
        ("lantern", [4]),
        ("ana", [2]),
        ("zoe d\u2019arcy", [2, 7, 8]),
        ("ZOE\u0308", [2, 7, 8]),
        ("strasse", [5]),
        ("龍", [5]),
        ('"or" a_b else', [5]),
        ("%", [5]),
        ("t_ll", []),
        ("t.*l", []),
        ("NoteAdded", []),
        ("digest", []),
    ],
)
def test_a_text_is_taken_literally_but_for_case_accents_and_spacing(game, text, entries):
    assert found(game, text) == entries


def test_only_what_the_viewer_may_see_is_searched(game):
    assert found(game, "toll", "public") == [5]
    assert found(game, "lantern", "Ana") == []
    assert [found(game, "dodge", viewer) for viewer in ("gm", "Ana")] == [[], [8]]


def test_struck_entries_sessions_and_pages(game, monkeypatch):
    monkeypatch.setattr(query, "_PAGE", 2)
    assert found(game, "toll", struck=True) == [5, 6, 9]
    assert found(game, "brute", session=1) == [7]


def test_the_command(cli):
    cli.example("duel")
    assert '"she is backed against the rail"' in cli("search against the RAIL").words
    assert cli("search rail --json").json[0]["matches"] == ["she is backed against the rail"]
    assert cli("search unheard --json").json == []
    assert "nothing to search for" in cli("search", " ", status=2).err


@pytest.fixture(scope="module")
def notebook(new_game):
    return new_game("""
        actor Søren STR 3
        note "Łódź, Æsir, Đorđe, Þór, Œil, Iş\u0131k, Ħal, \ufb01ord"
        note "He has a brother." about Søren
        describe Søren "A ferryman." secret
        condition Søren soaked
        gain Søren crowns 5
        clock Floodwater 4 secret
    """)


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        *((word, [3]) for word in ("lodz", "aesir", "dorde", "thor", "oeil", "isik", "hal fiord")),
        ("ÆSIR łodz", [3]),
        ("brother soren", [4]),
        ("rother øre", [4]),
        ("brother ferryman", []),
        ("ferry", [5]),
        ("soaked", [6]),
        ("crown", [7]),
        ("flood", [8]),
    ],
)
def test_all_of_the_words_in_any_order_and_any_spelling(notebook, text, entries):
    assert found(notebook, text) == entries


def test_a_secret_word_does_not_complete_a_match(notebook, game):
    assert found(notebook, "ferry", "public") == found(notebook, "flood", "public") == []
    assert [found(game, "zoe dodge", viewer) for viewer in ("gm", "Ana")] == [[], [8]]
