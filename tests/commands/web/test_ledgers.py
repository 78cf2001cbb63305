"""The server's pools of connections."""

import asyncio
from contextlib import closing, suppress

import pytest

from commands.web import ledgers as module
from commands.web.ledgers import Ledgers
from ledger import Ledger, NoDatabaseError
from tests.faults.rig import wait_until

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


def note(ledgers):
    def work(ledger):
        return ledger.record("Pooled", "note x").entries[0]

    return asyncio.run(ledgers.write("Pooled", work))


def test_a_connection_keeps_its_cache_and_gathers_nothing(ledgers):
    def look(ledger):
        campaign = ledger.history.current(ledger.catalog.find("Pooled").id)
        return campaign, len(ledger.db.connection._notice_handlers)

    seen = [asyncio.run(ledgers.read(look)) for _ in range(20)]
    assert len({(id(campaign), handlers) for campaign, handlers in seen}) <= 2


def test_lost_connections_fail_no_request_and_none_is_left_open(ledgers, databases):
    name = asyncio.run(ledgers.read(lambda ledger: ledger.db.connection.info.dbname))
    with databases.cluster.try_connect() as admin:
        for entry in (2, 4, 6):
            assert note(ledgers) == entry
            admin.execute(f"SELECT pg_terminate_backend(pid, 9000) {OTHERS}", [name])
            assert note(ledgers) == entry + 1
        ledgers.close()
        wait_until(lambda: not admin.execute(f"SELECT {OTHERS}", [name]).rowcount)
    with pytest.raises(NoDatabaseError, match="stopping"):
        note(ledgers)


def test_a_database_that_stays_away_is_reported_and_found_again(pooled_url, databases, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_SECONDS", 0.2)
    monkeypatch.setenv("LEDGER_DATABASE_URL", databases.cluster.url("missing"))
    with closing(Ledgers()) as ledgers:
        with pytest.raises(NoDatabaseError, match="Cannot reach"):
            note(ledgers)
        monkeypatch.setenv("LEDGER_DATABASE_URL", pooled_url)

        def recorded():
            with suppress(NoDatabaseError):
                return note(ledgers) == 2

        wait_until(recorded)
