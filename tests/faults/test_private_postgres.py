"""The private Postgres, killed under busy writers and in the middle of its first start."""

import shutil
import time
from collections import Counter
from contextlib import suppress

import psycopg
import pytest

from ledger import Ledger
from ledger.postgres import server
from ledger.postgres.cluster import DATABASE, Cluster
from tests.faults.processes import Command, Process, keep_noting
from tests.faults.rig import CRASHES, rounds, wait_until

pytestmark = pytest.mark.long


def test_busy_writers_start_it_again_and_lose_no_acknowledged_entry(rig, landed):
    for number in rounds(1, 24):
        victim, heard = CRASHES[number % len(CRASHES)], []
        rig.new_campaign()
        before, _ = rig.head()
        writers = [Process(keep_noting, rig.campaign, name) for name in "abc"]
        heard += [writer.hear() for writer in writers]
        time.sleep(rig.random.random() / 20)
        wait_until(lambda: rig.writers(waiting=True))
        rig.crash(victim)
        for writer in writers:
            # Until it tells of a request that began on one connection and ended on another.
            while heard.append(writer.hear()) or not heard[-1][2]:
                pass
            writer.pipe.send("stop")
        for writer in writers:
            heard += iter(writer.hear, None)
        found = rig.lines_after(before)
        assert max(Counter(found).values()) == 1
        for text, outcome, _ in heard:
            if isinstance(outcome, int):
                assert found[outcome - before - 1] == f'note "{text}"'
            else:
                assert "may or may not" in outcome or f'note "{text}"' not in found
        rig.check_sound()
        landed[f"Postgres killed under three busy writers, {victim}"] += 1


def is_migrating(cluster):
    with suppress(psycopg.Error):
        if connection := cluster.try_connect():
            with connection:
                return connection.execute(
                    "SELECT FROM pg_locks WHERE locktype = 'advisory'"
                ).rowcount
    return False


def stages(cluster):
    """What shows that a start has reached each stage."""
    drafts = set(cluster.folder.glob("new-*/global"))
    yield "initdb", lambda: set(cluster.folder.glob("new-*/global")) - drafts
    yield "the launch", cluster.data.exists
    yield "the server's start", lambda: server.running_server(cluster)
    yield "the migration", lambda: is_migrating(cluster)


def test_a_first_start_that_is_cut_short_is_finished_by_the_next(private_home, chance, landed):
    cluster = Cluster(private_home)
    for number in rounds(1, 9):
        server.stop(cluster)
        shutil.rmtree(cluster.folder, ignore_errors=True)
        for place, (stage, reached) in enumerate(stages(cluster)):
            strike = ("kill_with_children", "kill", "interrupt")[(number + place) % 3]
            command = Command("new", f"Cut{place}")
            wait_until(lambda: reached() or not command.is_alive())  # noqa: B023
            time.sleep(chance.random() / 200)
            with suppress(ProcessLookupError):
                getattr(command, strike)()
            assert command.finish().status in ("killed", 130, 0), command.err
            landed[f"a first start cut short, during {stage}"] += command.status != 0
        for command in [Command("new", name) for name in ("One", "Two")]:
            assert command.finish().status == 0, command.err
        with Ledger() as ledger:
            titles = [listing.title for listing in ledger.campaigns()]
        assert {"One", "Two"} <= set(titles)
        assert all(Command("verify", "--campaign", t).finish().status == 0 for t in titles)
    assert landed.total() >= 3 * len(rounds(1, 9))


def test_a_start_leaves_alone_a_server_that_came_up_while_it_was_looking(own_cluster, monkeypatch):
    """A start that is killed just after its launch leaves a server with no pid file yet."""
    prepare, launch, theirs = server._prepare, server._launch, []

    def slowly(cluster):
        theirs.append(launch(cluster, programs := prepare(cluster)))
        wait_until(lambda: cluster.lock_file_line(8) == "ready")
        return programs

    monkeypatch.setattr(server, "_prepare", slowly)
    try:
        server.connect(own_cluster).close()
        assert own_cluster.lock_file_line(1) == str(theirs[0].pid)
    finally:
        theirs[0].terminate()
        theirs[0].wait()


def test_a_start_waits_for_the_database_that_a_killed_one_is_still_creating(own_cluster):
    server.connect(own_cluster).close()
    with own_cluster.try_connect("postgres") as admin:
        admin.execute(f"DROP DATABASE {DATABASE}")
        waiting = "SELECT FROM pg_locks WHERE NOT granted"
        with admin.transaction():
            # Its lock on the template holds every CREATE DATABASE back.
            admin.execute("COMMENT ON DATABASE template0 IS 'held'")
            first = Command("new", "One")
            wait_until(lambda: admin.execute(waiting).rowcount == 1)
            first.kill()
            second = Command("new", "Two")
            wait_until(lambda: admin.execute(waiting).rowcount == 2)
    assert first.finish().status == "killed"
    assert second.finish().status == 0, second.err
