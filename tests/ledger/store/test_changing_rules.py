"""A rule can change, and the past stays as it was. D4's drop of maintained cards is the example."""

import msgspec
import pytest

from ledger import Ledger
from ledger.games import game_of
from ledger.games.no_dice.rules.damage import NoDiceHarm
from projections import keep_current
from projections.audit.rebuild import rebuild
from projections.audit.verify import verify
from projections.narration.lines import plain
from projections.queries.status import status_data
from tests.support.archives import imported
from tests.support.compatible import as_far_as
from tests.support.databases import sql_rows
from tests.support.game import Game
from tests.support.releases import RELEASE_1

FELLED = """
    actor Wendel player Ana AGI 3 INT 3
    activate Wendel observe INT 2
    damage Wendel body 3
"""


@pytest.fixture
def both_formats(url):
    """Release 1's campaign, in which several Actors go out, and then one more who does."""
    with keep_current(Ledger(url)) as ledger:
        game = imported(ledger, RELEASE_1.campaigns["corners"].archive)
        if game.table.hand:
            game.run(f"end {game.table.hand.kind}")
        yield game.run(FELLED)


def tables(game):
    return [status_data(step.after) for step in game.view("all").steps(1, game.campaign.entry)]


def rows(game):
    sql = "SELECT to_jsonb(t) FROM {} t ORDER BY actor_id, place"
    return [sql_rows(game.ledger, sql.format(name)) for name in ("actor_pools", "active_cards")]


def test_without_the_drop_no_past_table_changes_in_either_format(url, both_formats, monkeypatch):
    game, pinned = both_formats, RELEASE_1.campaigns["corners"].tables["all"]
    before = tables(game), rows(game)
    assert [as_far_as(plain(before[0][n - 1]), pinned[n]) for n in pinned] == [*pinned.values()]
    assert game.active("Wendel") == []

    monkeypatch.setattr(NoDiceHarm, "put_out", lambda *_: None)
    with Ledger(url) as later:
        game = Game(later, game.id)
        rebuild(later, game.view().listing)
        assert (tables(game), rows(game)) == before
        assert game.run(FELLED.replace("Wendel", "Ysolde")).active("Ysolde") == ["observe"]


def test_verify_refuses_a_changed_rule_until_it_keeps_its_old_way(both_formats, monkeypatch):
    game, drop = both_formats, NoDiceHarm.put_out
    monkeypatch.setattr(NoDiceHarm, "put_out", lambda *_: None)
    (finding,) = verify(game.ledger, game.view().listing).findings
    assert finding.entry < RELEASE_1.campaigns["corners"].entries
    assert ("`postings" in finding.fault, finding.rebuild_cures) == (True, False)

    next_version = game_of("no-dice").rules_version + 1

    def only_until_then(rules, draft, *more):
        if draft.rules < next_version:
            drop(rules, draft, *more)

    newer = msgspec.structs.replace(game_of("no-dice"), rules_version=next_version)
    monkeypatch.setattr("ledger.campaign.game_of", lambda system: newer)
    monkeypatch.setattr(NoDiceHarm, "put_out", only_until_then)
    assert game.run(FELLED.replace("Wendel", "Ysolde")).active("Ysolde") == ["observe"]
    audit = verify(game.ledger, game.view().listing)
    assert (audit.findings, audit.decided_again) == ([], game.campaign.entry)
