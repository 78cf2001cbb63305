"""A redo cancels an undo, so that the very same entries stand again."""

import random

import pytest

from ledger import ForbiddenError, MalformedError
from projections import CampaignView
from projections.audit.verify import verify
from projections.disputes.verdicts import disputes_page
from projections.queries.entry_report import report_lines
from projections.queries.stats import stats_data
from tests.support.chronicles import markdown_of
from tests.support.game import text_of
from tests.support.random_play import play_randomly

pytestmark = pytest.mark.long


def test_undos_stack_and_are_redone_from_the_latest(duel):
    tables = [duel.table, duel.run("spend Mira AGI 2").table, duel.run("note a").table]
    view = duel.run("undo\nundo").view()
    told = text_of(report_lines(view, view.result(duel.record("redo"))))
    assert "Redid 7: spend Mira AGI 2" in told
    assert "Mira AGI: available 5 \u2192 3" in told
    assert duel.table == tables[1]
    assert [entry["struck_by"] for entry in duel.log(struck=True)[6:8]] == [None, 9]
    assert duel.run("redo").table == tables[2]
    assert "nothing to redo" in duel.refuses("redo")
    assert duel.run("undo\nundo").table == tables[0]


@pytest.mark.parametrize("line", ["note b", "dispute 2 why"])
def test_a_line_recorded_since_the_undo_rules_out_a_redo(duel, line):
    duel.run("undo").refuses("redo", author="Ana", error=ForbiddenError)
    duel.refuses("redo 6", error=MalformedError)
    assert "until another line is recorded" in duel.run(line).refuses("redo")


def test_a_redo_leaves_struck_what_an_earlier_undo_struck(duel):
    duel.run("note a\nundo\nnote b\nundo to 5\nredo")
    assert [entry["struck_by"] for entry in duel.log(struck=True)[5:9]] == [None, 8, None, None]
    assert "undone" in duel.refuses("note c amends 7")
    duel.run("note c amends 9")


def test_an_undo_to_an_entry_can_name_the_latest_too(duel):
    assert "is 7, not 6" in duel.run("note a").refuses("undo 6 to 4")
    assert duel.run("undo 7 to 4").table.entry == 4
    assert duel.run("undo 4 to be safe").events("EntriesStruck")[-1]["reason"] == "to be safe"


def readings(game, upto):
    """Return what each viewer is shown, less the numbers that any new entry changes."""
    read = {"table": game.table}
    for viewer in ("all", "gm", "Ana", "public"):
        api, view = CampaignView(game.ledger, game.id, viewer), game.view(viewer)
        read[viewer] = {
            "projections": view.status_view().table,
            "log": list(api.log(struck=True))[:upto],
            "recaps": [api.recap(session=each["number"]) for each in api.sessions()],
            "stats": stats_data(view),
            "disputes": disputes_page(view).data,
        }
    chronicle = markdown_of(game).splitlines()
    return read | {"chronicle": [line for line in chronicle if game.campaign.hash not in line]}


@pytest.mark.parametrize(("system", "seed"), [("no-dice", 60), ("2d6", 61)])
def test_an_undo_and_then_a_redo_change_nothing(new_game, system, seed):
    game = play_randomly(new_game(system=system), seed, 160).run("note last")
    upto, chance = game.campaign.entry, random.Random(seed)
    before = readings(game, upto)
    standing = [x["entry"] for x in game.log() if game.view().logged(x["entry"]).entry.is_strikable]
    for depth in (1, 3):
        for target in sorted(chance.sample(standing[:-1], depth), reverse=True):
            game.record(f'undo to {target} "testing"')
        assert game.table != before["table"]
        assert readings(game.run("redo\n" * depth), upto) == before
    assert verify(game.ledger, game.ledger.catalog.find(game.id)).findings == []
