"""One run of a file tells all of its bad lines."""

import pytest

from ledger.errors import LedgerError
from tests.support.game import DUEL

PREPARATION = """actor Ogre STR lots
item Ogre club strike +2
actor Imp x3 STR 2
itm Imp1 fork
item Imp2 knife strke +1
note "unclosed
actor Imp1 STR 2
gain Nobody gold 5
gain Nobody gold 6
group Foes Ogre,Imp
hand Foes
reveal
expect Imp1 STR available 9
activate Imp2 knife
"""


def refusal_of(ledger, game, text, **options):
    before = game.campaign.entry
    with pytest.raises(LedgerError) as raised:
        ledger.run(text, game.id, **options)
    assert game.campaign.entry == before
    return raised.value


def places(error):
    return [int(each.place[5:]) for each in (error, *error.further) if each.place]


def test_each_bad_line_is_told_but_none_that_follows_from_another(ledger, new_game):
    error = refusal_of(ledger, new_game(), PREPARATION)
    assert places(error) == [1, 4, 5, 6, 8, 9]
    assert error.exit_status == 2
    assert str(error).endswith("\nThat is 6 problems. Nothing was recorded.")


def test_a_refusal_by_the_rules_is_told_if_no_bad_line_named_its_subject(ledger, new_game):
    text = "actor Imp STR 2\nactor Ogre STR lots\nactor Imp STR 3"
    assert places(refusal_of(ledger, new_game(), text)) == [2, 3]


def test_only_so_many_are_told(ledger, new_game):
    error = refusal_of(ledger, new_game(), "frobnicate\n" * 40)
    assert places(error) == list(range(1, 31))
    assert "the first 30 problems" in error.lines()[-1]


@pytest.mark.parametrize("check", [False, True])
def test_nothing_is_told_past_a_line_that_could_show_a_players_card(ledger, new_game, check):
    game = new_game(DUEL).run("play Mira strike STR 1 at Brute\npass all")
    error = refusal_of(ledger, game, "frobnicate\nreveal\nresolve\nfrobnicate", check=check)
    assert places(error) == [1]
