"""Properties that hold whatever is played."""

import os
from collections import Counter

import pytest

from ledger import Ledger
from ledger.campaign import Campaign
from projections.audit.rebuild import rebuild
from projections.audit.verify import verify
from projections.disputes.replay import replay_page
from projections.disputes.what_if import what_if_page
from projections.queries.log import log_lines
from projections.queries.pool_history import pool_history
from projections.queries.status import status_lines
from projections.view import View
from projections.visibility import LogFilter
from tests.support.databases import sql_rows
from tests.support.random_play import play_randomly

pytestmark = pytest.mark.long


EMPTY_POOL = dict.fromkeys(("maximum", "available", "bid", "spent", "damage"), 0)
SEEDS = 8 if os.environ.get("LEDGER_TEST_SOAK") == "1" else 4
GAMES = [("no-dice", seed) for seed in range(SEEDS)] + [("2d6", seed) for seed in range(2)]


def check_points(game):
    """P2, on the stored columns, against what lies on the cards."""
    sql = """
        SELECT actor_id, stat, maximum, available, bid, spent, damage, unseen FROM actor_pools
        WHERE campaign_id = %s
    """
    on_cards = Counter()
    for actor in game.table.actors.values():
        for holder in (*getattr(actor, "laid", ()), *actor.active):
            for each in holder.points:
                assert each.points >= 0
                on_cards[actor.id, each.stat] += each.points
    for actor, stat, *counts in sql_rows(game.ledger, sql, game.id):
        maximum, available, bid, spent, damage, unseen = counts
        assert min(available, bid, spent - unseen, damage, unseen) >= 0
        assert bid == on_cards.pop((actor, stat), 0)
        assert maximum == available + bid + spent + damage
    assert not any(on_cards.values())


def check_counters(game):
    """The stored balances are the sums of the stored postings, as Postgres adds them up."""
    posted = """
        SELECT posting -> 'actor' ->> 'id', change ->> 'kind', change ->> 'name',
            sum((change ->> 'amount')::bigint)
        FROM events, jsonb_array_elements(state -> 'postings' -> 'value') AS posting,
            jsonb_array_elements(posting -> 'accounts') AS change
        WHERE campaign_id = %s GROUP BY 1, 2, 3
    """
    stored = "SELECT actor_id, kind, name, balance FROM accounts WHERE campaign_id = %s"
    sums, balances = (
        Counter({tuple(key): amount for *key, amount in sql_rows(game.ledger, sql, game.id)})
        for sql in (posted, stored)
    )
    assert sums == balances
    assert len(sums) > 3


def replayed(ledger, campaign):
    return list(ledger.history.steps(Campaign(campaign)))[-1].after


@pytest.mark.parametrize(("system", "seed"), GAMES)
def test_every_way_of_reading_a_campaign_agrees(new_game, shared_url, system, seed):
    game, refusals = new_game(system=system), []

    def after_each(before, refusal):
        check_points(game)
        assert game.campaign.entry == before.entry + (refusal is None)
        if refusal:
            refusals.append(refusal)
            assert game.campaign == before

    live = play_randomly(game, seed, 450, after_each=after_each).campaign
    check_counters(game)
    assert len(refusals) > 40
    assert live.entry > 150
    with Ledger(shared_url) as other:
        assert other.history.current(game.id) == live  # a snapshot and its tail
        assert replayed(other, game.id) == live
        assert View(other, game.id, "all").status_view().table == live.table.seen_by("all")
        audit = verify(other, other.catalog.find(game.id))
        assert audit.findings == []
        assert audit.decided_again == live.entry
        log = game.log(struck=True)
        rebuild(other, other.catalog.find(game.id))
        assert View(other, game.id, "all").status_view().table == live.table.seen_by("all")
        assert game.log(struck=True) == log


@pytest.mark.parametrize(("system", "seed"), [("no-dice", 20), ("no-dice", 21), ("2d6", 22)])
def test_an_undo_to_any_standing_entry_gives_the_table_of_that_entry(new_game, system, seed):
    game, tables = new_game(system=system), {}

    def after_each(before, refusal):
        tables[game.campaign.entry] = game.table

    play_randomly(game, seed, 200, after_each=after_each)
    standing = [
        n for entry in game.log() if (n := entry["entry"]) in tables and tables[n].entry == n
    ]
    undone = 0
    for entry in reversed(standing):
        if tables[entry] != game.table:
            game.record(f'undo to {entry} "testing"')
            undone += 1
        assert game.table == tables[entry]
        assert game.view("all").status_view().table == tables[entry].seen_by("all")
    assert undone > 40
    assert replayed(game.ledger, game.id) == game.campaign


@pytest.mark.parametrize("seed", range(30, 33))
def test_histories_add_up_and_an_empty_what_if_changes_nothing(new_game, seed):
    game = play_randomly(new_game(), seed, 350)
    for viewer in ("all", "gm", "Ana", "public"):
        view = game.view(viewer)
        table_view = view.status_view()
        assert status_lines(table_view)
        assert len(whole := list(view.log(LogFilter(struck=True)))) == table_view.entry
        assert len(list(log_lines(whole))) >= sum(not each.is_passed_over for each in whole)
        for actor in table_view.table.actors.values():
            pools = {}
            for movement in pool_history(view, actor, table_view.entry).data:
                for change in movement["changes"]:
                    assert (
                        not any(change["before"].values())
                        or pools[change["stat"]] == change["before"]
                    )
                    pools[change["stat"]] = change["after"]
            sheet = game.sheet(actor.name, viewer).get("pools", {})
            taken_off = dict.fromkeys(pools.keys() - sheet.keys(), EMPTY_POOL)
            assert pools == sheet | taken_off
        rounds = game.log(types=["RoundEnded"])
        assert rounds
        for ended in rounds:
            address = ended["address"]
            assert replay_page(view, address).data["rounds"][0]["entries"]
            page = what_if_page(view, address, ["card unused relevant STR"])
            assert not page.data["changed"], (viewer, page.data["results"])
