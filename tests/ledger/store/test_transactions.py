"""One entry, one transaction; keys; and projections that keep their place."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import DamagedError, Ledger, RefusedError
from projections import CampaignView, keep_current, runner
from projections.audit.rebuild import rebuild
from tests.support.databases import backend_of, sql_row, sql_rows

pytestmark = pytest.mark.long


def test_a_file_is_all_or_nothing_and_its_error_gives_the_line(duel):
    before = duel.campaign
    with pytest.raises(RefusedError, match=r"^line:1202: Mira bid 9 AGI"):
        duel.run("note x\n" * 1200 + "undo\nplay Mira dodge AGI 9")
    assert duel.campaign == before
    assert duel.log(last=1)[0]["entry"] == before.entry


def test_a_failed_file_leaves_no_campaign_behind(ledger):
    with pytest.raises(RefusedError):
        ledger.run('campaign "Never Was" no-dice\nreveal')
    assert "Never Was" not in [each.title for each in ledger.campaigns(shelved=True)]


def test_an_entry_is_not_recorded_if_its_projection_fails(shared_url, duel):
    def failing(steps):
        other.db.flush()
        raise RuntimeError("projection failed")

    before = duel.campaign
    with Ledger(shared_url) as other:
        other.followers.append(failing)
        with pytest.raises(RuntimeError):
            other.record(duel.id, "note x")
        assert other.history.current(duel.id) == before


def test_a_repeated_key_returns_the_first_result_and_records_nothing(duel):
    first = duel.record("play Mira dodge AGI 1", key="k")
    entry = duel.run("pass Brute").campaign.entry
    again = duel.record("play  Mira dodge AGI 1 # resent", key="k", turn="stale")
    assert (again.repeated, [*again.steps], duel.campaign.entry) == (True, [*first.steps], entry)
    assert "another line" in duel.refuses("note other", key="k")


def test_a_key_belongs_to_its_campaign_and_author_and_a_refusal_does_not_use_it(duel, new_game):
    duel.refuses("reveal", key="k")
    results = [
        duel.record("note x", key="k"),
        duel.record("note x", key="k", author="Ana"),
        new_game().record("note x", key="k"),
    ]
    assert [result.repeated for result in results] == [False] * 3


def test_writers_to_one_campaign_queue_and_each_decides_on_the_latest_table(shared_url, duel):
    def spend(_):
        with keep_current(Ledger(shared_url)) as own:
            try:
                return own.record(duel.id, "spend Mira AGI 1").entries[0]
            except RefusedError:
                return None

    with ThreadPoolExecutor(8) as pool:
        entries = set(pool.map(spend, range(8)))
    assert len(entries - {None}) == 5
    assert duel.pool("Mira", "AGI") == (0, 0, 5, 0)


def test_a_locked_campaign_holds_up_no_other_and_no_reader(shared_url, duel, new_game):
    other_game = new_game()
    with Ledger(shared_url) as stalled, stalled.db.writing(duel.id):
        assert other_game.record("note x").entries == [2]
        assert duel.status()["hand"]["round"] == 1


def test_projections_that_are_behind_or_emptied_catch_up(shared_url, duel):
    with Ledger(shared_url) as without_projections:
        without_projections.run("play Mira dodge AGI 2\nnote a\nundo", duel.id)
    duel.run("pass Brute")
    assert duel.pool("Mira", "AGI") == (3, 2, 0, 0)
    log_before = duel.log(struck=True)
    assert [entry["struck_by"] for entry in log_before[-3:]] == [9, None, None]
    runner.clear(duel.ledger.db, duel.id)
    assert (duel.pool("Mira", "AGI"), duel.log(struck=True)) == ((3, 2, 0, 0), log_before)


def test_status_is_read_from_the_projections(duel):
    sql = "UPDATE actor_pools SET maximum = 50 WHERE campaign_id = %s AND stat = 'QUI'"
    sql_rows(duel.ledger, sql, duel.id)
    assert duel.pool("Mira", "QUI")[0] == 50
    rebuild(duel.ledger, duel.view().listing)
    assert duel.pool("Mira", "QUI")[0] == 2


def test_an_interrupted_rebuild_leaves_the_old_projections(duel):
    def interrupt(done, total):
        raise KeyboardInterrupt

    duel.run("note x\nundo")
    counts = "SELECT (SELECT count(*) FROM session_log), (SELECT count(*) FROM snapshots)"
    before = sql_row(duel.ledger, counts)
    with pytest.raises(KeyboardInterrupt):
        rebuild(duel.ledger, duel.view().listing, interrupt)
    assert sql_row(duel.ledger, counts) == before


def test_nothing_is_recorded_or_shown_on_top_of_a_history_that_lost_its_tail(url):
    with keep_current(Ledger(url)) as ledger:
        campaign = ledger.run("campaign Cut no-dice\nnote a\nnote b").campaign
        sql_rows(ledger, "SET session_replication_role = replica")
        sql_rows(ledger, "DELETE FROM events WHERE entry = 3")
        with pytest.raises(DamagedError, match="verify"):
            ledger.record(campaign, "note c")
        with pytest.raises(DamagedError, match="verify"):
            CampaignView(ledger, campaign).status()


def test_another_campaign_can_catch_up_in_the_middle_of_a_read(shared_url, duel, new_game):
    other = new_game()
    with Ledger(shared_url) as without_projections:
        without_projections.record(other.id, "scene Cellar")
    with duel.view().reading():
        assert CampaignView(duel.ledger, other.id).status()["scene"] == "Cellar"
        assert sql_row(duel.ledger, "SHOW transaction_isolation") == ("repeatable read",)


def test_a_connection_that_died_in_the_pool_is_replaced_but_not_by_asking_about_it(
    shared_url, duel
):
    with Ledger(shared_url) as own:
        assert own.db.is_connected()
        sql_row(duel.ledger, "SELECT pg_terminate_backend(%s, 9000)", backend_of(own))
        assert [own.db.is_connected(), own.db.is_connected()] == [False, False]
        assert own.history.head(duel.id).entry == duel.campaign.entry
        assert own.db.is_connected()
