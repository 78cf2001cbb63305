"""Work must not grow with history. Postgres counts the rows that it reads, so nothing is timed."""

import pytest

from benchmarks.campaigns import generate, open_ledger
from ledger.store import recorders
from ledger.store.timeline import Timeline
from projections.log import query
from projections.view import View
from projections.visibility import LogFilter
from tests.support.databases import sql_row, sql_rows

pytestmark = pytest.mark.long


EVENTS = 3_000
ROWS_READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = '{}'
"""


@pytest.fixture(scope="module", params=["none", "stale"])
def long(request, databases):
    """A campaign that the planner's statistics know nothing of, as just after an import."""
    with databases.fresh() as url, open_ledger(url) as ledger:
        for table in ("events", "session_log"):
            sql_rows(ledger, f"ALTER TABLE {table} SET (autovacuum_enabled = off)")
        if request.param == "stale":
            generate(ledger, 300, "Another")
            sql_rows(ledger, "ANALYZE events, session_log")
        campaign = generate(ledger, EVENTS)
        sql_rows(ledger, "DISCARD PLANS")
        yield ledger, campaign


def rows_read(ledger, work, table="events"):
    with ledger.db.reading():
        (before,) = sql_row(ledger, ROWS_READ.format(table))
        work()
        return sql_row(ledger, ROWS_READ.format(table))[0] - before


def test_a_whole_history_is_read_once_however_many_pages_it_has(long, monkeypatch):
    ledger, campaign = long
    monkeypatch.setattr(recorders, "_PAGE", 100)
    rows = []
    assert rows_read(ledger, lambda: rows.extend(ledger.history.rows(campaign))) < 1.1 * EVENTS
    last = ledger.history.head(campaign)[0]
    assert [row.originator_version for row in rows] == list(range(1, last + 1))


def test_chosen_entries_are_read_without_the_rest(long):
    ledger, campaign = long
    found = []
    assert rows_read(ledger, lambda: found.extend(ledger.history.entries(campaign, [9, 3, 9]))) < 20
    assert [entry.number for entry in found] == [3, 9]


def test_an_undo_finds_its_target_without_reading_the_rest(long):
    ledger, campaign = long
    past, latest = Timeline(ledger.db, campaign), ledger.history.head(campaign)[1]
    assert rows_read(ledger, lambda: past.standing_after(latest)) < 50


def test_an_old_entry_is_known_to_stand_without_reading_the_undos_since(long):
    ledger, campaign = long
    past = Timeline(ledger.db, campaign)
    undos = list(past.undos().targets)
    assert len(undos) > 5
    assert rows_read(ledger, lambda: past.is_struck(2, before=undos[-1] + 1)) < 3


def test_rows_beyond_a_gap_of_several_pages_are_still_read(url, monkeypatch):
    monkeypatch.setattr(recorders, "_PAGE", 5)
    with open_ledger(url) as ledger:
        campaign = generate(ledger, 40)
        sql_rows(ledger, "ALTER TABLE events DISABLE TRIGGER USER")
        sql_rows(ledger, "DELETE FROM events WHERE version BETWEEN 4 AND 31")
        versions = [row.originator_version for row in ledger.history.rows(campaign)]
        assert versions == [1, 2, 3, *range(32, ledger.history.head(campaign)[0] + 1)]


@pytest.mark.parametrize(
    "wanted",
    [
        LogFilter(address="1.1.2", struck=True, after=1),
        LogFilter(types=["DisputeRaised"], corrections=True, disputing=["1.1.2", "1.1", "190"]),
        LogFilter(corrections=True, after=5),
        LogFilter(settling=[190]),
        LogFilter(subjects=["#160.4"]),
        LogFilter(words=["nowhere"]),
    ],
    ids=["round", "disputes", "corrections", "verdicts", "subject", "word"],
)
def test_a_lookup_in_the_log_does_not_read_the_rest(long, wanted, monkeypatch):
    ledger, campaign = long
    monkeypatch.setattr(query, "_SHORT_LOG", 100)

    def look_up():
        sql_rows(ledger, "SET LOCAL enable_seqscan = off")  # a log this short is soon scanned
        list(View(ledger, campaign).log(wanted))

    assert rows_read(ledger, look_up, "session_log") < 100
