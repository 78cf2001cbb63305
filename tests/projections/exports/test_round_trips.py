"""Whatever is played comes back whole, from an archive and from the notation."""

from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ledger import Ledger, LedgerError
from projections import keep_current
from projections.audit.verify import verify
from tests.support.archives import exported, imported
from tests.support.game import EXAMPLES, Game
from tests.support.random_play import RandomPlayer, play_randomly

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def elsewhere(databases):
    with databases.fresh() as url, keep_current(Ledger(url)) as ledger:
        yield ledger


def play_on_with_seats(game, seed, lines):
    """Each line is sent by a player, if one of them may."""
    player, before = RandomPlayer(seed), game.campaign.entry
    for _ in range(lines):
        line = player.line(game.campaign)
        for author in ("Ana", "Bo", "gm"):
            try:
                game.record(line, author=author)
                break
            except LedgerError:
                continue
    assert game.campaign.entry > before


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
@settings(max_examples=4, deadline=None, database=None, phases=["generate"])
@given(seed=st.integers(0, 2**32), lines=st.integers(0, 120))
def test_both_round_trips(new_game, elsewhere, system, seed, lines):
    game = play_randomly(new_game(system=system), seed, lines)
    listing = imported(elsewhere, exported(game, "archive")).view().listing
    assert verify(elsewhere, listing).findings == []
    play_on_with_seats(game, seed + 1, 90)
    check_round_trips(game, elsewhere)


def test_the_three_sessions_of_the_example_come_back_whole(new_game, elsewhere):
    lines = (EXAMPLES / "salt-bell.ledger").read_text("utf-8").split("no-dice\n", 1)[1]
    check_round_trips(new_game(lines).run("roll 4d6kh3\nspawn Vell x2"), elsewhere)


def test_a_players_all_is_their_own_actors_in_an_export_too(new_game, elsewhere):
    game = new_game(
        "actor Borin player Ben STR 3\nactor Isa player Ana\nitem Borin,Isa maul strike +2"
    )
    game.record("activate all gear", author="Ben")
    check_round_trips(game, elsewhere)


def check_round_trips(game, elsewhere):
    copy = imported(elsewhere, archive := exported(game, "archive"))
    assert copy.campaign == game.campaign
    assert copy.log(struck=True) == game.log(struck=True)
    assert copy.status() == game.status()
    assert exported(copy, "archive") == archive
    listing = copy.view().listing
    assert verify(elsewhere, listing).findings == []

    elsewhere.catalog.change(replace(listing, title=uuid4().hex))  # frees the title
    rerun = Game(elsewhere, elsewhere.run(text := exported(game, "ledger")).campaign)
    # A player's secret note has become the GM's, and so a prepared one.
    assert {*game.table.prepared_notes} <= {*rerun.table.prepared_notes}
    assert replace(rerun.table, prepared_notes=game.table.prepared_notes) == game.table
    assert rerun.status() == game.status()
    assert exported(rerun, "ledger") == text
