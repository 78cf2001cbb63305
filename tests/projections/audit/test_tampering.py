"""Someone with SQL alters the record, and `verify` says where."""

import re
from functools import partial

import msgspec
import pytest

from ledger import Ledger, NoDatabaseError
from ledger.campaign import NO_HASH
from ledger.core.rules.notes import AddNote
from ledger.games import game_of
from ledger.store import chain
from tests.support.databases import sql_rows

pytestmark = pytest.mark.long


@pytest.fixture
def record(cli, url):
    """The duel, then an undo (which takes a snapshot) and a note; 29 entries."""
    cli.example("duel")
    cli.lines("note a\nundo\nnote b")
    with Ledger(url) as ledger:
        sql_rows(ledger, "SET session_replication_role = replica")  # the owner can lift triggers
        yield Tamperer(cli, ledger)


class Tamperer:
    def __init__(self, cli, ledger):
        self.cli, self.ledger, self.sql = cli, ledger, partial(sql_rows, ledger)
        self.receipt = cli("receipt").out.strip()

    def edit(self, entry, topic, path, value):
        self.sql(
            "UPDATE events SET state = jsonb_set(state, %s, %s::jsonb) "
            "WHERE version = (SELECT max(version) FROM events WHERE entry = %s AND topic = %s)",
            path.split("."),
            msgspec.json.encode(value).decode(),
            entry,
            topic,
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
                chain.canonical(state).decode(),
                previous,
                row.originator_version,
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
        ("UPDATE active_cards SET card = '{}'", "active_cards differs"),
        ("UPDATE campaigns SET system = '2d6'", "another game"),
        ("UPDATE campaigns SET system = 'chess'", "another game"),
        ("UPDATE campaigns SET title_key = 'other'", "another title"),
        ("UPDATE session_log SET next_address = '9.9.9'", "`next_address`"),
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


def test_entries_of_an_older_rules_version_are_decided_again_by_that_version(record, monkeypatch):
    newer, asked = msgspec.structs.replace(game_of("no-dice"), rules_version=4), []
    monkeypatch.setattr("ledger.campaign.game_of", lambda system: newer)
    record.cli("note c")
    decide = AddNote.decide
    monkeypatch.setattr(AddNote, "decide", lambda note, d: asked.append(d.rules) or decide(note, d))
    assert record.cli("verify --json").json["decided_again"] == 30
    assert asked == [3, 3, 4]


def test_claiming_an_unknown_rules_version_escapes_nothing(record):
    record.edit(29, "NoteAdded", "rules", 99)
    record.rehash()
    assert record.verdict()[:2] == (
        29,
        "it claims a version of the rules that this program does not have",
    )


FORGE = """
    INSERT INTO events SELECT campaign_id, %s, entry, topic, recorded_at,
        jsonb_set(state, '{outcome,score}', '99'), hash
    FROM events WHERE entry = 14 AND topic = 'ActionResolved' LIMIT 1
"""


@pytest.mark.parametrize("version", [0, -1])
def test_the_database_refuses_an_event_before_the_first(record, version):
    with pytest.raises(NoDatabaseError, match="events_count_from_one"):
        record.sql(FORGE, version)


@pytest.mark.parametrize("version", [0, -1, 2**53, 2**63 - 1])
def test_an_event_outside_the_count_is_found(record, version):
    record.sql("ALTER TABLE events DROP CONSTRAINT events_count_from_one")
    record.sql(FORGE, version)
    bad, why, rebuild = record.verdict("--receipt", record.receipt)
    assert (bad, "outside the chain" in why, rebuild) == (14, True, False)


def test_an_event_added_to_an_old_entry_is_found(record):
    record.sql(FORGE, 9_999)
    assert record.verdict("--receipt", record.receipt)[0] == 30


def test_a_forged_posting_is_found(record):
    record.edit(14, "DamageDealt", "postings.value.0.transfers.0.points", 0)
    record.rehash()
    assert "`postings.value[0].transfers[0].points`" in record.verdict()[1]


def test_a_token_moved_to_another_seat_is_found_and_rebuild_moves_it_back(record):
    record.cli("seat public")
    record.sql("UPDATE seat_tokens SET seat = 'gm'")
    assert record.verdict()[1:] == (
        "the tokens that open seats are not those that were issued",
        True,
    )
    record.cli("rebuild")
    assert record.sql("SELECT seat FROM seat_tokens") == [("public",)]


@pytest.mark.parametrize("state", ["[]", "{}"])
def test_an_unreadable_seat_event_is_found(record, state):
    record.cli("seat public")
    record.sql("UPDATE seat_events SET state = %s::jsonb", state)
    assert record.verdict()[1:] == ("a row of the table seat_events cannot be read", False)
    for command in ("seat gm", "rebuild"):
        assert "seat_events cannot be read" in record.cli(command, status=1).err


@pytest.mark.parametrize("system", ["2d6", "chess"])
def test_readers_take_the_game_from_the_events_and_not_from_its_label(record, system):
    readings = ("status", "log", "explain 14", "export --format ledger", "export --format archive")
    before = [record.cli(each).out for each in readings]
    record.sql("UPDATE campaigns SET system = %s", system)
    assert [record.cli(each).out for each in readings] == before


def test_a_campaign_with_no_beginning_is_still_listed(record):
    record.sql("DELETE FROM events WHERE entry = 1")
    assert "29 entries" in record.cli("list").out


@pytest.mark.parametrize(
    ("sql", "command"),
    [
        ("DELETE FROM session_log", "replay 1.1"),
        ("UPDATE session_log SET round = NULL", "export --format csv"),
    ],
)
def test_a_reader_that_meets_a_damaged_session_log_names_the_cure(record, sql, command):
    record.sql(sql)
    assert "ledger rebuild" in record.cli(command, status=1).err
    record.cli("rebuild")
    record.cli(command)


@pytest.mark.parametrize("which", ["projection = 'log'", "true"])
def test_lowering_a_position_hides_no_edit_and_doubles_no_posting(record, which):
    record.cli("spend Brute STR 1")
    status = record.cli("status --json").json
    record.sql("UPDATE session_log SET struck_by = 28 WHERE entry = 14")
    record.sql(f"UPDATE projection_positions SET version = version - 1 WHERE {which}")
    assert record.verdict()[2]
    assert record.cli("status --json").json == status
    assert 14 in [entry["entry"] for entry in record.cli("log --json").json]
    record.cli("verify")


def test_projections_that_are_behind_are_audited_as_far_as_they_go(record):
    record.ledger.record(record.ledger.campaigns()[0].id, "undo to 5 why")
    assert "The projections hold 29 entries" in record.cli("verify").words
    record.sql("UPDATE actor_pools SET spent = spent + 1")
    assert "actor_pools differs" in record.verdict()[1]


def test_long_work_shows_progress_on_standard_error(record, monkeypatch):
    assert record.cli("verify").err == ""
    monkeypatch.setattr("commands.terminal._PROGRESS_AFTER_SECONDS", 0)
    assert "Verifying: " in record.cli("verify").err
    assert "Rebuilding: 100%" in record.cli("rebuild").err
