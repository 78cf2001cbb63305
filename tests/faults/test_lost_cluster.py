"""The cluster is deleted in mid-session, on a clock that the test holds."""

import io
import shutil
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psutil
import pytest
from freezegun import freeze_time

from commands import main
from commands.backups import background
from commands.backups.files import backups_in, first_folder
from commands.backups.schedule import INTERVAL, is_due
from commands.web import server as web
from ledger import Ledger
from ledger.postgres import server
from ledger.seats.register import SeatRegister
from ledger.seats.tokens import StartToken
from tests.faults.rig import is_gone, rounds, wait_until
from tests.support.cli import Cli
from tests.support.serving import Seat

pytestmark = pytest.mark.long


class Evening:
    """Notes at uneven times, and then the loss of the cluster."""

    def __init__(self, cluster, clock, chance, cli):
        self.cluster, self.clock, self.chance, self.cli = cluster, clock, chance, cli
        self.title = f"Mill{chance.getrandbits(32)}"
        cli.lines(f"campaign {self.title} 2d6\nsession")
        self.campaign = next(e["id"] for e in cli("list --json").json if e["current"])
        self.times = {}  # of each note, by its entry

    def notes(self):
        for entry in range(3, self.chance.randint(15, 25)):
            self.clock.tick(self.chance.randint(20, 200))
            self.times[entry] = self.clock()
            yield f"note number {entry}"

    def saved(self):
        backups = [b for b in backups_in(first_folder()) if str(b.campaign) == self.campaign]
        return max((each.entries for each in backups if not each.is_draft), default=0)

    def let_the_background_work(self):
        """The clock waits for it, as real minutes would."""
        wait_until(lambda: not is_due(self.campaign) or self.saved() == max(self.times))

    def note_from_elsewhere_before_a_quiet_spell(self):
        with Ledger() as ledger:
            (entry,) = ledger.record(self.title, "note the last word").entries
        self.times[entry] = self.clock()
        self.clock.tick(INTERVAL)
        wait_until(lambda: self.saved() == entry)

    def lose_the_cluster(self):
        postmaster = server.running_server(self.cluster)
        processes = [postmaster, *postmaster.children()]
        postmaster.send_signal(signal.SIGQUIT)
        wait_until(lambda: all(map(is_gone, processes)))
        shutil.rmtree(self.cluster.folder)

    def check_restored(self):
        self.cli("db restore")
        restored = self.cli("receipt --json --campaign", self.title).json["entry"]
        lost = [time for entry, time in self.times.items() if entry > restored]
        assert not lost or self.clock() - lost[0] < INTERVAL
        self.cli("verify --campaign", self.title)


def one_shot_commands(evening, _quiet, _monkeypatch):
    for line in evening.notes():
        evening.cli(line)
    evening.lose_the_cluster()


def the_shell(evening, quiet, monkeypatch):
    def typing():
        for line in evening.notes():
            yield f"{line}\n"
            evening.let_the_background_work()
        if quiet:
            evening.note_from_elsewhere_before_a_quiet_spell()
        evening.lose_the_cluster()
        yield ""

    keyboard = io.StringIO()
    keyboard.readline = typing().__next__
    monkeypatch.setattr(sys, "stdin", keyboard)
    assert main.run(["shell"]) == 0


def the_server(evening, quiet, monkeypatch):
    with Ledger() as ledger:
        token = SeatRegister(ledger.db).issue(ledger.catalog.find(evening.title).id, "gm")
    # Its listener or its notifier would make a new cluster while the old one is being deleted.
    monkeypatch.setattr(web.Hub, "open", lambda hub: None)
    monkeypatch.setattr(web.Notifier, "open", lambda notifier: None)

    def play(port):
        try:
            gm = Seat(f"http://127.0.0.1:{port}", token.text)
            for line in evening.notes():
                gm.send(line)
                evening.let_the_background_work()
            if quiet:
                evening.note_from_elsewhere_before_a_quiet_spell()
            evening.lose_the_cluster()
        finally:
            psutil.Process().send_signal(signal.SIGINT)

    playing, handler = [], signal.signal(signal.SIGINT, signal.default_int_handler)
    with socket.create_server(("127.0.0.1", 0)) as listening, ThreadPoolExecutor() as pool:
        port = listening.getsockname()[1]
        web.run(
            listening, None, StartToken(), None, lambda: playing.append(pool.submit(play, port))
        )
    signal.signal(signal.SIGINT, handler)
    playing[0].result()


@pytest.mark.parametrize(
    ("way_in", "quiet"),
    [(one_shot_commands, False), *((w, q) for w in (the_shell, the_server) for q in (False, True))],
)
def test_a_lost_cluster_costs_at_most_ten_minutes(
    own_cluster, capsys, monkeypatch, chance, landed, way_in, quiet
):
    monkeypatch.setattr(background, "POLL", timedelta(seconds=0.05))
    # Only the date is held, as waiting for a process needs real time.
    real_time = [
        "asyncio",
        "ledger.postgres",
        "ledger.store.connect",
        "psycopg",
        "tests.faults.rig",
    ]
    with freeze_time("2027-05-17 19:30", ignore=real_time, real_asyncio=True) as clock:
        for _ in rounds(1, 6):
            evening = Evening(own_cluster, clock, chance, Cli(capsys, monkeypatch))
            way_in(evening, quiet, monkeypatch)
            evening.check_restored()
            landed[f"the cluster deleted in an open session, under {way_in.__name__}"] += 1


def test_the_shell_backs_up_before_it_stops_the_database(own_cluster, capsys, monkeypatch):
    cli = Cli(capsys, monkeypatch)
    cli("new Mill")
    cli("shell", stdin="note one\ndb stop")
    assert [each.entries for each in backups_in(first_folder())] == [2]
    assert server.running_server(own_cluster) is None
