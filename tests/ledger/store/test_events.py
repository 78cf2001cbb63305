"""The events table, the chain, and how the library is used."""

import json
from datetime import UTC, datetime
from hashlib import sha256

import msgspec
import pytest
import rfc8785
from freezegun import freeze_time
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger import DamagedError, Ledger, NoDatabaseError
from ledger.core.event import Event, Withheld
from ledger.games import all_games, game_of
from ledger.store.chain import EventRow, canonical
from ledger.store.history import SNAPSHOT_EVERY
from ledger.store.mappers import EventMapper
from tests.support.databases import sql_row, sql_rows

ASCII_KEYS = st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=5)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**53) + 1, 2**53 - 1)
    | st.text(st.characters(exclude_categories=["Cs"])),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ASCII_KEYS, inner, max_size=3),
)


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(JSON)
def test_our_canonical_json_is_rfc_8785s(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_control_character_is_escaped_as_rfc_8785_does():
    text = "".join(map(chr, range(0x100))) + "\u2028\U0001f409"
    assert canonical(text) == rfc8785.dumps(text)


def stored(game, columns="version, entry, topic, state"):
    sql = f"SELECT {columns} FROM events WHERE campaign_id = %s ORDER BY version"
    return sql_rows(game.ledger, sql, game.id)


def test_each_step_of_a_round_is_an_event_of_its_own_type_that_sql_can_read(duel):
    start = duel.campaign.version
    duel.round(
        "pass Mira", "play Brute strike STR 6 at Mira", rulings=["ruling Brute strike modifier +1"]
    )
    rows = stored(duel.run("pass all"))[start:]
    assert " ".join(topic for _, _, topic, _ in rows) == (
        "TurnPassed BidPlaced CardsRevealed RulingMade ActionResolved DamageDealt BidsSpent "
        "RoundEnded RoundBegan TurnPassed HandEnded PoolsRefreshed"
    )
    assert [version for version, *_ in rows] == list(range(start + 1, start + 13))
    assert rows[4][3]["outcome"]["score"] == 2
    assert (rows[1][3]["line"]["value"], rows[1][3]["rules"]) == (
        "play Brute strike STR 6 at Mira",
        3,
    )


def test_a_sealed_part_has_its_audience_a_fresh_salt_and_a_digest(duel):
    duel.run("play Mira dodge AGI 1\nundo\nplay Mira dodge AGI 1")
    first, second = (state["plays"] for _, _, topic, state in stored(duel) if topic == "BidPlaced")
    assert first["audience"] == ["Ana"]
    assert first["salt"] != second["salt"]
    assert first.pop("digest") == sha256(rfc8785.dumps(first)).hexdigest()


@pytest.mark.parametrize(
    "sql", ["UPDATE events SET entry = 0", "DELETE FROM events", "TRUNCATE events"]
)
def test_events_are_append_only(url, sql):
    with Ledger(url) as ledger:
        ledger.create("Kept")
        with pytest.raises(NoDatabaseError, match="append-only"):
            sql_rows(ledger, sql)
        assert sql_row(ledger, "SELECT count(*), min(entry) FROM events") == (1, 1)


def test_an_entry_has_the_time_at_which_it_was_recorded(duel):
    with freeze_time("2031-03-04 20:15:00.25+01:00"):
        duel.run("note tick")
    assert duel.log(last=1)[0]["time"] == "2031-03-04T19:15:00.250000+00:00"
    assert stored(duel, "recorded_at")[-1] == (datetime(2031, 3, 4, 19, 15, 0, 250_000, UTC),)


def test_the_librarys_own_settings_are_ignored(shared_url, duel, monkeypatch):
    for name in ("CIPHER_KEY", "PERSISTENCE_MODULE", "COMPRESSOR_TOPIC", "IS_SNAPSHOTTING_ENABLED"):
        monkeypatch.setenv(name, "nonsense")
    with Ledger(shared_url) as other:
        other.record(duel.id, "note plain")
    assert stored(duel)[-1][3]["note"]["value"]["text"] == "plain"


def test_loading_reads_a_snapshot_and_its_tail_and_can_do_without_snapshots(shared_url, duel):
    duel.run("note x\n" * (SNAPSHOT_EVERY + 5) + "undo\nnote y\nundo to 100\nnote z")
    sql = "SELECT count(*) FROM snapshots WHERE campaign_id = %s"
    assert sql_row(duel.ledger, sql, duel.id) == (3,)
    with Ledger(shared_url) as other:
        decoded = []
        mapper = other.history.application.mapper
        decode = mapper.to_domain_event
        mapper.to_domain_event = lambda row: decoded.append(row) or decode(row)
        assert other.history.current(duel.id) == duel.campaign
        assert len(decoded) == 1
    sql_rows(duel.ledger, "DELETE FROM snapshots WHERE campaign_id = %s", duel.id)
    with Ledger(shared_url) as other:
        assert other.history.current(duel.id) == duel.campaign


def row(topic, state):
    return EventRow(None, 1, topic, json.dumps(state).encode(), 1, "")


def test_an_older_shape_is_upcast(monkeypatch):
    class Shouted(Event):
        TOPIC = "Shouted"
        class_version = 3
        words: list[str]

        @staticmethod
        def upcast_v1_v2(state):
            state["text"] = state.pop("word")

        @staticmethod
        def upcast_v2_v3(state):
            state["words"] = [state.pop("text")]

    game = msgspec.structs.replace(game_of("2d6"), events=(Shouted,))
    monkeypatch.setattr("ledger.store.mappers.game_of", lambda system: game)
    shapes = (
        {"word": "a"},
        {"text": "a", "class_version": 2},
        {"words": ["a"], "class_version": 3},
    )
    assert [
        EventMapper(lambda _: game_of("2d6")).to_domain_event(row("Shouted", s)).event
        for s in shapes
    ] == [Shouted(["a"])] * 3


def test_a_topic_is_never_taken_for_a_module_to_import():
    with pytest.raises(DamagedError, match="does not know"):
        EventMapper(lambda _: game_of("2d6")).to_domain_event(row("this:s", {}))


def test_every_event_leaves_the_entrys_own_fields_free():
    for kind in {kind for game in all_games() for kind in game.events}:
        fields = {field.name for field in msgspec.structs.fields(kind)}
        assert not fields & {"line", "author", "rules", "events", "class_version", "type"}
        assert set(kind.DERIVED) <= fields


def test_every_event_type_is_listed_by_a_game_under_a_topic_of_its_own():
    def leaves(kind):
        own = [each for each in kind.__subclasses__() if each.__module__.startswith("ledger.")]
        return {leaf for each in own for leaf in leaves(each)} or {kind}

    listed = {kind for game in all_games() for kind in game.events}
    assert leaves(Event) - listed == {Withheld}  # which is never stored
    for game in all_games():
        assert len({kind.TOPIC for kind in game.events}) == len(game.events)
