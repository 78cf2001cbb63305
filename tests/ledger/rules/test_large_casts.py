"""The cast's indexes follow every change, and an Actor's items have a limit."""

import pytest

from ledger import RefusedError, limits
from ledger.errors import LimitError
from projections.audit.decisions import fault_in
from tests.support.memory import Memory

CYRILLIC_MIRA = "Mir\u0430"


@pytest.fixture
def game():
    return Memory("no-dice", "actor Mira STR 3\nactor Zoë STR 3\nactor Guard x2 STR 2")


@pytest.mark.parametrize("freeing", ["rename Mira Osric", "retire Mira"])
@pytest.mark.parametrize("name", ["mira", CYRILLIC_MIRA])
def test_a_name_is_taken_until_it_is_given_up_and_again_after_an_undo(game, freeing, name):
    line = f"actor {name} STR 1"
    with pytest.raises(RefusedError, match=r"already an Actor|looks the same"):
        game.decide(line)
    assert game.run(freeing).decide(line).events
    with pytest.raises(RefusedError, match=r"already an Actor|looks the same"):
        game.run("undo").decide(line)


def test_a_line_that_was_only_tried_leaves_no_name_behind(game):
    game.decide("actor Osric STR 1")
    assert game.campaign.table.named("Osric") is None
    assert game.run("actor Osric STR 1").campaign.table.named("osric").name == "Osric"


def test_late_arrivals_in_a_large_cast_are_found_and_go_on_their_series(game):
    game.run("actor Mob x200 STR 1")
    for number in range(201, 211):
        table = game.run("actor Mob x1 STR 1").campaign.table
        assert [table.named(f"mob{n}").name for n in (1, number)] == ["Mob1", f"Mob{number}"]
        assert table.named(f"mob{number + 1}") is None


@pytest.mark.parametrize("line", ["item Mira axe", "item Mira axe x2", "give Zoë axe to Mira"])
def test_a_full_sheet_takes_no_new_item_but_an_old_entry_still_verifies(game, line, monkeypatch):
    game.run("item Mira rope\nitem Mira lamp\nitem Zoë axe")
    earlier = game.copy().run(line)
    monkeypatch.setattr(limits, "ITEMS_ON_AN_ACTOR", 2)
    with pytest.raises(LimitError, match="limit is 2 different items on an Actor, and Mira"):
        game.decide(line)
    assert fault_in(earlier.steps[-1], earlier) is None
    assert earlier.decide("item Mira ROPE x5").events
    assert game.run("lose Mira lamp").decide(line).events
