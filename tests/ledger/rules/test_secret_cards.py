"""A secret card is the GM's and its holders', until it is played in the open."""

import pytest

from tests.support.memory import Memory

CAST = """
    card curse relevant WIL opposing WIL ability maintainable hinders climb secret
    actor Mira player Ana AGI 5 WIL 3
    actor Tomas player Bo AGI 3 WIL 2
    actor Lich WIL 6
    ability Lich curse 3
    rule turn-order free
"""


@pytest.fixture
def game():
    return Memory(lines=CAST)


def knows(game, viewer):
    return "curse" in game.table_view(viewer).table.cards


def is_told(game, viewer):
    return "curse" in str([game.log(viewer), game.status(viewer), game.table_view(viewer).table])


def test_only_the_gm_and_a_holder_know_a_secret_card(game):
    assert "kept secret" in game.record("ability Mira curse 1").remarks[0].value
    assert [v for v in ("gm", "all", "Ana", "Bo", "public") if knows(game, v)] == [
        "gm",
        "all",
        "Ana",
    ]
    assert not is_told(game, "Bo")
    assert not knows(game.run("ability Mira curse 0"), "Ana")
    assert not is_told(game, "Bo")


@pytest.mark.parametrize(
    ("quietly", "openly"),
    [
        ("hand Lich Mira\nplay Lich curse WIL 2 at Mira\npass Mira", "reveal"),
        ("try Lich curse at Mira secret", "try Lich curse at Mira"),
        ("activate Lich curse WIL 1 hidden\ndrop Lich curse", "activate Lich curse WIL 1"),
        ("", "activate Lich curse WIL 1 veiled"),
        ("activate Lich curse WIL 1 hidden", "try Mira climb difficulty 1"),
    ],
)
def test_it_is_shown_by_the_entry_that_first_names_it_in_the_open(game, quietly, openly):
    assert not is_told(game.run(quietly), "public")
    game.run(openly)
    (shown,) = game.events("CardShown", "public")
    assert (shown["card"]["name"], list(shown["card"]["hinders"])) == ("curse", ["climb"])
    assert knows(game, "public")
    assert not knows(game.run('undo "too soon"'), "public")


@pytest.mark.parametrize("line", ["play Mira curse WIL 1", "play Mira curs WIL 1", "play curse 1"])
def test_a_players_refusal_is_as_if_there_were_no_such_card(game, line):
    without = Memory(lines=CAST.replace("curse", "blight"))
    one, other = (each.run("hand Mira Lich") for each in (game, without))
    assert one.refuses(line, error=Exception, author="Ana") == other.refuses(
        line, error=Exception, author="Ana"
    )


def test_a_holder_can_play_it(game):
    game.run("ability Mira curse 2\nhand Mira Lich")
    assert game.record("play Mira cur WIL 2", author="Ana").line.value == "play Mira curse WIL 2"


def test_an_item_does_not_give_it_away_even_face_up(game):
    game.run(
        "item Lich staff curse +2 strike +1\nactivate Lich staff open\nitem Mira wand curse +1"
    )
    assert not is_told(game, "Bo")
    assert game.table.named("Lich").bonus("staff", "curse") == 2
    assert game.table_view("Bo").table.named("Lich").bonus("staff", "strike") == 1


def test_another_card_does_not_give_it_away(game):
    ward = "card ward relevant WIL maintainable guards curse,strike"
    assert "Add `secret`" in game.refuses(ward)
    game.run(f"{ward} secret\nactivate Lich ward WIL 1")
    assert not is_told(game, "public")
    assert game.table_view("public").table.cards["ward"].guards == ("strike",)
    assert game.table.cards["ward"].guards == ("curse", "strike")


def test_redefining_it_keeps_it_secret(game):
    assert game.record("card curse relevant INT ability").line.audience == ("gm",)
    assert not is_told(game, "public")


def test_a_known_card_cannot_become_secret(game):
    assert "already know the card strike" in game.refuses("card strike relevant STR secret")
