"""A write that is made to fail: at each table that an entry writes, at once or at the commit."""

import pytest

from ledger import NoDatabaseError
from tests.faults.rig import rounds
from tests.support.databases import sql_rows

pytestmark = pytest.mark.long

TABLES = (
    *("events", "idempotency_keys", "snapshots", "projection_positions", "session_log"),
    *("actor_pools", "active_cards"),
)
DISK_FULL = """
    CREATE FUNCTION disk_full() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION 'No space left on device' USING ERRCODE = 'disk_full'; END $$
"""
TIMINGS = {"at once": "NOT DEFERRABLE", "at COMMIT": "DEFERRABLE INITIALLY DEFERRED"}
# The undo takes a snapshot, and the rest reaches every projection.
EVERY_TABLE = """
    note "struck"
    undo
    actor {name} STR 3 INT 3
    activate {name} observe INT 1
"""


def test_a_write_that_fails_records_nothing_and_says_so(rig, landed):
    sql_rows(rig.ledger, DISK_FULL)
    for number in rounds(len(TABLES), 180):
        table, timing = TABLES[number % len(TABLES)], list(TIMINGS)[number % 2]
        rig.next_request()
        rig.ledger.record(rig.campaign, rig.legal_line())
        text, before = EVERY_TABLE.format(name=f"Witness{number}"), rig.head()
        if (hand := rig.ledger.history.current(rig.campaign).table.hand) and hand.revealed:
            text = f"end {hand.kind}\n{text}"
        sql_rows(
            rig.ledger,
            f"CREATE CONSTRAINT TRIGGER full_up AFTER INSERT OR UPDATE ON {table} "
            f"{TIMINGS[timing]} FOR EACH ROW EXECUTE FUNCTION disk_full()",
        )
        try:
            rig.ledger.run(text, rig.campaign, key=str(number))
        except NoDatabaseError as error:
            told = str(error)
        else:
            told = f"nothing failed at {table}"
        sql_rows(rig.ledger, f"DROP TRIGGER full_up ON {table}")
        assert "nothing was recorded: No space left on device" in told
        assert rig.head() == before
        rig.check_sound()
        # The same connection, its cache and the key are all still good.
        again = rig.ledger.run(text, rig.campaign, key=str(number))
        assert (again.entries[0], again.repeated) == (before[0] + 1, False)
        rig.check_sound()
        landed[f"a write that fails at one of seven tables, {timing}"] += 1
