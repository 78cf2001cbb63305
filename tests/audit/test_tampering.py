"""Someone with SQL alters the record, and `verify` says where."""

import re

import msgspec
import pytest

from ledger import Ledger
from ledger.campaign import NO_HASH
from ledger.games import game_of
from ledger.store import chain


@pytest.fixture
def record(cli, url):
    """The duel, then an undo (which takes a snapshot) and a note; 29 entries."""
    cli.example("duel")
    cli.lines("note a\nundo\nnote b")
    with Ledger(url) as ledger:
        ledger.db.execute("SET session_replication_role = replica")  # the owner can lift triggers
        yield Tamperer(cli, ledger)


class Tamperer:
    def __init__(self, cli, ledger):
        self.cli, self.ledger, self.sql = cli, ledger, ledger.db.execute
        self.receipt = cli("receipt").out.strip()

    def edit(self, entry, topic, path, value):
        self.sql(
            "UPDATE events SET state = jsonb_set(state, %s, %s::jsonb) "
            "WHERE version = (SELECT max(version) FROM events WHERE entry = %s AND topic = %s)",
            [path.split("."), msgspec.json.encode(value).decode(), entry, topic],
        )

    def rehash(self):
        previous = NO_HASH
        for row in list(self.ledger.history.rows(self.ledger.campaigns()[0].id)):
            state = msgspec.json.decode(row.state)
            for part in filter(chain.is_part, state.values()):
                part["digest"] = chain._digest(part)
            previous = chain.link(previous, row, state)
            self.sql(
                "UPDATE events SET state = %s::jsonb, hash = %s WHERE version = %s",
                [chain.canonical(state).decode(), previous, row.originator_version],
            )

    def verdict(self, *more):
        """The first bad entry, what is wrong, and whether a rebuild is named as the cure."""
        found = self.cli("verify --json", *more, status=1).json
        told = self.cli("verify", *more, status=1).words
        return found["first_bad_entry"], found["findings"][0]["fault"], "ledger rebuild" in told


def test_an_untouched_record_verifies_against_every_receipt(record):
    assert re.fullmatch(r"29:[0-9a-f]{64}\n", record.cli("receipt").out)
    ending = record.cli("session")
    printed = record.cli("end session").out.split()[-1]
    assert printed == record.cli("receipt").out.strip() not in ending.out
    early = record.cli("receipt --at 5").out.strip()
    found = record.cli("verify --json --receipt", printed, "--receipt", early).json
    assert (found["ok"], found["decided_again"], found["receipts_matched"]) == (True, 31, [5, 31])


@pytest.mark.parametrize(
    ("sql", "entry", "fault"),
    [
        ("UPDATE events SET recorded_at = recorded_at + '1 us' WHERE entry = 12", 12, "its hash"),
        ("UPDATE events SET topic = 'TurnPassed' WHERE entry = 12", 12, "its hash"),
        ("UPDATE events SET state = '[]' WHERE entry = 12", 12, "no readable state"),
        ("UPDATE events SET state = state #- '{plays,value}' WHERE entry = 12", 12, "digest"),
        ("DELETE FROM events WHERE entry = 12", 12, "missing"),
        ("DELETE FROM events WHERE entry = 14 AND topic = 'DamageDealt'", 14, "missing"),
        ("DELETE FROM events WHERE entry = 1", 1, "missing"),
        (
            "DELETE FROM events WHERE entry > 19 OR entry = 19 AND topic = 'RoundBegan'",
            19,
            "missing",
        ),
        ("DELETE FROM events WHERE entry > 24", 25, "cut short"),
        (
            "UPDATE events e SET state = o.state, hash = o.hash FROM events o "
            "WHERE e.entry IN (11, 12) AND o.entry = 23 - e.entry",
            11,
            "its hash",
        ),
    ],
)
def test_an_edit_a_deletion_a_swap_or_a_cut_is_found(record, sql, entry, fault):
    record.sql(sql)
    bad, why, rebuild = record.verdict()
    assert (bad, fault in why, rebuild) == (entry, True, False), why


def test_an_edited_bid_is_found_without_being_shown(record):
    record.edit(11, "BidPlaced", "plays.value.0.bids.0.points", 777)
    bad, why, _ = record.verdict()
    assert (bad, "`plays`" in why, "777" in why) == (11, True, False)


def test_a_rehashed_chain_is_found_by_deciding_again(record):
    record.edit(19, "ActionResolved", "outcome.score", -1)
    record.rehash()
    assert record.verdict()[:2] == (
        19,
        "`outcome.score` of its ActionResolved is not what its recorded line gives",
    )


def test_a_consistent_forgery_is_found_only_by_a_receipt(record):
    record.edit(29, "NoteAdded", "note.value.text", "forged")
    record.edit(29, "NoteAdded", "line.value", 'note "forged"')
    record.rehash()
    record.cli("rebuild")
    assert "Only --receipt" in record.cli("verify").words
    bad, why, rebuild = record.verdict("--receipt", record.receipt)
    assert (bad, "rewritten" in why, rebuild) == (29, True, False)


def test_a_cut_with_its_traces_removed_is_found_only_by_a_receipt(record):
    record.sql("DELETE FROM events WHERE entry > 24")
    record.cli("rebuild")
    record.cli("verify")
    bad, why, _ = record.verdict("--receipt", record.receipt)
    assert (bad, "cut short" in why) == (25, True)


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("UPDATE actor_pools SET available = 9 WHERE stat = 'FIT'", "actor_pools differs"),
        ("DELETE FROM active_cards WHERE name = 'club'", "active_cards is missing"),
        ("UPDATE actors SET sheet = '{}'", "actors differs"),
        ("UPDATE table_facts SET value = '7' WHERE name = 'session'", "table_facts differs"),
        ("UPDATE session_log SET struck_by = NULL", "`struck_by`"),
        ("DELETE FROM session_log WHERE entry = 9", "session_log is missing"),
        (
            "UPDATE snapshots SET state = replace(state::text, 'Brute', 'Ogre')::json",
            "snapshot differs from a full replay at `table.actors.3.1.name`",
        ),
        ("UPDATE snapshots SET state = '{}'", "snapshot cannot be read"),
    ],
)
def test_an_altered_projection_or_snapshot_is_found_and_rebuild_cures_it(record, sql, fault):
    record.sql(sql)
    _, why, rebuild = record.verdict()
    assert (fault in why, rebuild) == (True, True), why
    record.cli("rebuild")
    record.cli("verify --receipt", record.receipt)


def test_entries_of_an_older_rules_version_are_chain_checked_only(record, monkeypatch):
    newer = msgspec.structs.replace(game_of("no-dice"), rules_version=2)
    monkeypatch.setattr("ledger.campaign.game_of", lambda system: newer)
    record.cli("note c")
    assert "29 entries of another rules version: chain-checked only" in record.cli("verify").words
    assert record.cli("verify --json").json["decided_again"] == 1


def test_long_work_shows_progress_on_standard_error(record, monkeypatch):
    assert record.cli("verify").err == ""
    monkeypatch.setattr("commands.support.terminal._PROGRESS_AFTER_SECONDS", 0)
    assert "Verifying: " in record.cli("verify").err
    assert "Rebuilding: 100%" in record.cli("rebuild").err
