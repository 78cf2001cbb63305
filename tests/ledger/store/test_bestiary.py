"""`spawn` from another campaign, and of a retired Actor (E8)."""

from ledger.notation.lexer import quote
from tests.support.memory import Memory

WITCH = """
    card curse relevant WIL opposing WIL damage spirit ability
    card ward relevant WIL maintainable guards curse
    card curse relevant WIL opposing WIL damage spirit ability countered-by ward
    card unused relevant STR
    actor Witch STR 2 WIL 6
    ability Witch curse 3
    item Witch wand curse +1
    describe wand "Of yew."
    damage Witch WIL 2
"""


def title_of(game):
    return quote(game.status()["campaign"])


def test_a_sheet_brings_its_cards_in_secret_and_its_line_stands_alone(new_game):
    bestiary, game = new_game(WITCH), new_game("actor Mira player Ana STR 3")
    game.record(f"spawn wit x2 from {title_of(bestiary)}")
    assert game.pool("Witch2", "WIL") == (6, 0, 0, 0)
    for card in ("curse", "ward"):
        assert game.table.cards[card] == bestiary.table.cards[card]
    assert "unused" not in game.table.cards
    for word in ("Witch", "curse", "ward", "yew"):
        assert word not in str([game.log("Ana"), game.status("Ana")])
    alone = Memory("no-dice", "\n".join(entry["line"] for entry in game.log()[1:]))
    assert alone.table == game.table


def test_the_campaigns_own_card_is_kept(new_game):
    bestiary, game = new_game(WITCH), new_game("card Curse relevant PRE ability")
    game.run(f"spawn Witch from {title_of(bestiary)}")
    assert game.table.cards["Curse"].relevant == "PRE"
    assert game.table.named("Witch").bonus("wand", "Curse") == 1


def test_a_bestiary_is_another_campaign_of_the_same_game(new_game):
    other, game = new_game("actor Orc hp 5", "2d6"), new_game("actor Orc STR 1")
    assert "same game" in game.refuses(f"spawn Orc from {title_of(other)}")
    assert "Leave out `from`" in game.refuses(f"spawn Orc from {title_of(game)}")


def test_a_retired_sheet_is_spawned_as_it_last_stood(new_game):
    game = new_game("actor Guard x2 STR 3\nretire Guard\nactor Guard x2 STR 5\nretire Guard")
    assert game.run("spawn Guard x3").pool("Guard3", "STR") == (5, 0, 0, 0)
    game.run("actor Ghost STR 1\nretire Ghost\nundo\nundo").refuses("spawn Ghost", "E8")
