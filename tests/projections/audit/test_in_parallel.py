"""A long campaign is verified in stretches, with the same answers as in one pass."""

import multiprocessing
from functools import partial

import pytest

from ledger import Ledger
from projections import keep_current
from projections.audit import parallel
from projections.audit.findings import Receipt
from projections.audit.verify import verify
from projections.progress import no_progress

pytestmark = pytest.mark.long

NOTES = "note a\n" * 300
# The undo goes back past a cut.
LINES = f"campaign Road no-dice\nactor Mira STR 5\n{NOTES}undo to 200\n{NOTES}{NOTES}"


class LongRecord:
    def __init__(self, ledger, url, monkeypatch):
        self.ledger, self.url, self.sql = ledger, url, ledger.db.execute
        self.listing = ledger.catalog.with_id(ledger.run(LINES).campaign)
        self.starts = []  # of the passes that this process makes
        monkeypatch.setattr(parallel.os, "cpu_count", lambda: 3)
        monkeypatch.setattr(parallel, "SHORTEST_STRETCH", 200)
        monkeypatch.setattr(parallel, "verify", self._verify)
        self.sql("SET session_replication_role = replica")  # the owner can lift triggers

    def _verify(self, ledger, listing, receipts, progress, start=None):
        self.starts.append(start and start.version)
        return verify(ledger, listing, receipts, progress, start)

    def receipt(self, entry):
        return Receipt.read(self.ledger.history.recorder.head_after(self.listing.id, entry).receipt)

    def audit(self, *receipts, url=None):
        open_again = partial(Ledger, url or self.url)
        audit = parallel.verify_in_parallel(
            self.ledger, open_again, self.listing, receipts, no_progress
        )
        assert audit == verify(self.ledger, self.listing, receipts)
        assert not multiprocessing.active_children()
        return audit


@pytest.fixture
def record(url, monkeypatch, capfd):
    with keep_current(Ledger(url)) as ledger:
        yield LongRecord(ledger, url, monkeypatch)
    assert capfd.readouterr().err == ""


def test_a_sound_campaign_is_gone_through_once_and_matches_receipts_in_every_stretch(record):
    assert parallel._cuts(record.ledger.history, record.listing.id) == [303, 750]
    entries = (1, 303, 304, 750, 751, 903)
    audit = record.audit(*map(record.receipt, entries))
    assert (audit.ok, audit.entries, audit.receipts_matched) == (True, 903, entries)
    assert record.starts == [750]


def in_the_snapshot(version, old, new):
    state = f"replace(state::text, '{old}', '{new}')::json"
    return f"UPDATE snapshots SET state = {state} WHERE version = {version}"


@pytest.mark.parametrize(
    ("sql", "entry"),
    [
        ("UPDATE events SET recorded_at = now() WHERE entry = 12", 12),
        ("UPDATE events SET recorded_at = now() WHERE entry = 304", 304),
        ("UPDATE events SET recorded_at = now() WHERE entry = 800", 800),
        ("DELETE FROM events WHERE entry = 751", 751),
        ("DELETE FROM events WHERE entry = 750", 750),
        ("UPDATE session_log SET session = 9 WHERE entry = 400", 400),
        ("UPDATE actor_pools SET spent = 1", None),
        (in_the_snapshot(303, "Mira", "Myra"), 303),
        (in_the_snapshot(750, "Mira", "Myra"), 750),
        (in_the_snapshot(750, '"entry":750', f'"entry":{10**19}'), 750),
        (in_the_snapshot(750, '"version":750', '"version":904'), 750),
        ("UPDATE snapshots SET state = '[]' WHERE version = 750", 750),
    ],
)
def test_a_fault_is_found_in_any_stretch_and_at_any_cut(record, sql, entry):
    record.sql(sql)
    assert record.audit().findings[0].entry == entry


@pytest.mark.parametrize(("entry", "named"), [(0, 0), (303, 303), (500, 500), (999, 904)])
def test_a_wrong_receipt_is_found_in_any_stretch(record, entry, named):
    assert [each.entry for each in record.audit(Receipt(entry, "0" * 64)).findings] == [named]


def test_projections_that_are_behind_are_compared_in_one_pass(record):
    with Ledger(record.url) as unprojected:
        unprojected.record(record.listing.id, "note b")
    assert record.audit().ok
    assert record.starts == [None]


def test_a_process_that_gets_no_connection_costs_only_time(record):
    assert record.audit(url=f"{record.url}&dbname=absent").ok
    assert record.starts == [750, None]
