"""The server's pool of connections."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commands.web.ledgers import Ledgers
from ledger import Ledger, NoDatabaseError
from ledger.store import connect
from tests.faults.rig import wait_until
from tests.support.databases import backend_of, sql_row

pytestmark = pytest.mark.long


OTHERS = "FROM pg_stat_activity WHERE datname = %s"


@pytest.fixture
def pooled_url(url, monkeypatch):
    monkeypatch.setenv("LEDGER_DATABASE_URL", url)
    with Ledger() as ledger:
        ledger.create("Pooled")
    return url


@pytest.fixture
def ledgers(pooled_url):
    with closing(Ledgers()) as opened:
        yield opened


def database_name(ledgers):
    return asyncio.run(ledgers.read(lambda ledger: sql_row(ledger, "SELECT current_database()")))[0]


def note(ledgers):
    def work(ledger):
        return ledger.record("Pooled", "note x").entries[0]

    return asyncio.run(ledgers.write("Pooled", work))


def test_the_cached_campaign_and_the_connection_outlive_a_request(ledgers):
    def look(ledger):
        return ledger.history.current(ledger.catalog.find("Pooled").id), backend_of(ledger)

    seen = [asyncio.run(ledgers.read(look)) for _ in range(20)]
    assert len({(id(campaign), backend) for campaign, backend in seen}) == 1


def test_lost_connections_fail_no_request_and_none_is_left_open(ledgers, databases):
    name = database_name(ledgers)
    with databases.cluster.try_connect() as admin:
        for entry in (2, 4, 6):
            assert note(ledgers) == entry
            admin.execute(f"SELECT pg_terminate_backend(pid, 9000) {OTHERS}", [name])
            assert note(ledgers) == entry + 1
        ledgers.close()
        wait_until(lambda: not admin.execute(f"SELECT {OTHERS}", [name]).rowcount)
    with pytest.raises(NoDatabaseError, match="stopping"):
        note(ledgers)


def test_a_database_that_stays_away_is_reported_and_found_again(ledgers, databases, monkeypatch):
    monkeypatch.setattr(connect, "_RESTART_SECONDS", 0)
    name = database_name(ledgers)
    with databases.cluster.try_connect() as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(f"SELECT pg_terminate_backend(pid, 9000) {OTHERS}", [name])
        with pytest.raises(NoDatabaseError, match="Cannot reach"):
            note(ledgers)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert note(ledgers) == 2


def test_closing_cancels_a_writer_that_waits_for_its_campaign(ledgers):
    waiting = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with Ledger() as holder, ThreadPoolExecutor() as thread:
        campaign = holder.catalog.find("Pooled").id
        with holder.db.writing(campaign):
            sent = thread.submit(note, ledgers)
            own = "AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            wait_until(lambda: sql_row(holder, f"{waiting} {own}"))
            ledgers.close()
            with pytest.raises(NoDatabaseError, match="nothing was recorded"):
                sent.result()
        assert holder.history.head(campaign).entry == 1
