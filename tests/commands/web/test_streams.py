"""Streams, races, and servers that share nothing but Postgres."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from msgspec.structs import replace

from commands.web.hub import frames_of
from ledger import Ledger
from ledger.postgres import server as postgres
from ledger.postgres.cluster import Cluster
from projections.log.news import News
from tests.support.databases import sql_row, sql_rows
from tests.support.game import Game
from tests.support.serving import Seat, serving

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def second(shared_url, new_game):
    with serving(shared_url, new_game().id) as started:
        yield started


def numbers(stream, how_many):
    return [entry["entry"] for entry in islice(stream, how_many)]


def at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda each: each[0].post(*each[1:]), requests))


def test_a_stream_sends_each_entry_as_the_log_has_it(server, party):
    start = party.campaign.entry
    with server.seat(party, "Bo").stream() as stream:
        party.record("play Mira dodge AGI 2")
        party.run('pass all\nreveal\nnote "one\u2028line"\nresolve')
        sent = list(islice(stream, 5))
    assert sent[-1]["turn"] == party.campaign.turn
    assert [e | {"turn": ""} for e in sent] == [e | {"turn": ""} for e in party.log("Bo")[start:]]


def test_a_stream_resumes_with_no_gap_and_no_repeat(server, new_game):
    game = new_game("note old\n" * 229)
    with server.seat(game, "public").stream(after=3) as stream:
        game.record("note meanwhile")
        assert numbers(stream, 228) == list(range(4, 232))
        game.run("note many\n" * 150)
        game.record("undo")
        assert numbers(stream, 151) == list(range(232, 383))


def test_a_stream_from_beyond_the_end_starts_at_the_end(server, party):
    with server.seat(party, "gm").stream(after=9999) as stream:
        recorded = party.record("note next")
        assert numbers(stream, 1) == recorded.entries


def test_an_entry_that_was_never_announced_still_arrives(server, party, monkeypatch):
    with server.seat(party, "gm").stream() as stream:
        party.record("note announced")
        next(stream)
        monkeypatch.setattr("ledger.store.database.CHANNEL", "elsewhere")
        party.record("note unannounced")
        assert next(stream)["line"] == 'note "unannounced"'


@pytest.mark.parametrize("change", [{"hash": "another course"}, {"version": 999, "hash": "lost"}])
def test_a_restored_database_is_noticed(party, ledger, change):
    known = replace(party.campaign, **change)
    party.record("note afterwards")
    news = News(known.entry, known).next(ledger, [], frames_of)
    assert (news.rewritten, news.told) == (True, {})


def test_two_servers_share_one_table(server, second, party):
    ana, bo = server.seat(party, "Ana"), second.seat(party, "Bo")
    gm, start = second.seat(party, "gm"), party.campaign.entry
    with ana.stream() as hers, bo.stream() as his:
        ana.send("play Mira strike STR 4 at Brute", "hers")
        assert ana.at(second).send("play Mira strike STR 4 at Brute", "hers")["repeated"]
        bo.send("pass Tom")
        party.record("pass Brute")
        gm.send("reveal")
        gm.at(server).send("resolve")
        assert numbers(hers, 5) == numbers(his, 5) == list(range(start + 1, start + 6))
    assert ana.get("status") == ana.at(second).get("status")


def test_revoking_ends_the_seats_streams_on_every_server(server, second, party):
    ana, bo = server.seat(party, "Ana"), server.seat(party, "Bo")
    with ana.stream() as one, ana.at(second).stream() as other, bo.stream() as his:
        server.seat(party, "gm").http.delete("/api/seats?seat=ana").raise_for_status()
        party.record("note afterwards")
        assert list(one) == list(other) == []
        assert next(his)["line"] == 'note "afterwards"'
    ana.at(second).send("pass Mira", status=401)


def test_six_bids_at_once_with_one_resent_then_two_resolves(server, second, new_game):
    sheets = "".join(f"actor A{n} player P{n} AGI 5\n" for n in range(6))
    game = new_game(f"{sheets}rule turn-order free\nhand A0 A1 A2 A3 A4 A5")
    seats = [(server, second)[n % 2].seat(game, f"P{n}") for n in range(6)]
    bids = [(seat, f"play A{n} move AGI 2", "key") for n, seat in enumerate(seats)]
    answers = at_once(*bids, (seats[0].at(second), *bids[0][1:]))
    assert [answer.status_code for answer in answers] == [200] * 7
    assert answers[0].json()["entry"] == answers[6].json()["entry"]
    assert len(game.events("BidPlaced")) == 6

    gm = server.seat(game, "gm")
    gm.send("reveal")
    answers = at_once((gm, "resolve"), (gm.at(second), "resolve"))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert len(game.events("RoundEnded")) == 1


def test_a_stalled_campaign_holds_up_no_reader_and_no_other_campaign(
    server, shared_url, party, duel
):
    gm, other = server.seat(party, "gm"), server.seat(duel, "gm")
    with ThreadPoolExecutor(20) as pool, Ledger(shared_url) as staller:
        with staller.db.writing(party.id):
            waiting = [pool.submit(gm.post, f"note n{n}") for n in range(20)]
            wait_for_a_waiter(staller)
            assert gm.get("table")["entry"] == len(gm.get("log"))
            other.send("note elsewhere")
            assert not any(each.done() for each in waiting)
        assert {each.result().status_code for each in waiting} == {200}


def wait_for_a_waiter(ledger):
    blocked = "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    for tries in count():
        if sql_rows(ledger, blocked):
            return
        assert tries < 3000, "nobody asked for the lock"
        sql_row(ledger, "SELECT pg_sleep(0.02)")


def test_ctrl_c_ends_a_server_with_open_streams_and_a_stalled_writer(shared_url, party):
    with serving(shared_url, party.id) as own, Ledger(shared_url) as staller:
        gm, before = Seat(own.url, own.token), party.campaign
        with gm.stream() as stream, ThreadPoolExecutor() as pool, staller.db.writing(party.id):
            stalled = pool.submit(gm.post, "note late")
            wait_for_a_waiter(staller)
            assert own.stop() == 0
            assert list(stream) == []
            assert stalled.result().status_code == 503
        assert own.token not in own.errors
    assert party.campaign == before


def test_a_server_outlives_a_restart_of_the_database(private_home):
    with Ledger() as ledger:
        game = Game(ledger, ledger.create("Restart").campaign)
        with serving(None, game.id, home=private_home) as own:
            gm = Seat(own.url, own.token)
            with gm.stream() as stream:
                postgres.stop(Cluster(private_home))
                game.record("note afterwards")
                assert next(stream)["line"] == 'note "afterwards"'
            assert gm.send("note again")["entry"] == 3
