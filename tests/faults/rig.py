"""A private Postgres to do harm to, and what must hold after each fault."""

import os
import time
from contextlib import suppress

import psutil

from ledger import Ledger, MalformedError, RefusedError
from ledger.notation.lexer import quote, split
from ledger.postgres import server
from projections import keep_current
from projections.audit.verify import verify
from projections.runner import positions
from tests.faults.processes import PATIENCE_SECONDS, Command
from tests.faults.proxy import MIDWAY, MOMENTS, Trap
from tests.support.databases import sql_rows
from tests.support.random_play import SETUP, RandomPlayer

SOAK = os.environ.get("LEDGER_TEST_SOAK") == "1"
CRASHES = ("all of Postgres", "the postmaster", "one backend")
_REQUESTS_TO_A_CAMPAIGN = 25  # each check replays the whole of it


def rounds(short, soak):
    return range(soak if SOAK else short)


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.001)
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Rig:
    def __init__(self, cluster, proxy, random):
        self.cluster, self.proxy, self.random = cluster, proxy, random
        self.ledger = keep_current(Ledger())
        self.campaign = None
        self._player = RandomPlayer(random.random())
        self._requests = 0

    def new_campaign(self, lines=SETUP["no-dice"]):
        title = f"Game{self.random.getrandbits(48)}"
        self.campaign = self.ledger.run(f"campaign {title} no-dice\n{lines}").campaign
        return self.campaign

    def legal_line(self, campaign=None):
        campaign = campaign or self.campaign
        while True:
            line = self._player.line(self.ledger.history.current(campaign))
            with suppress(RefusedError, MalformedError):
                entries = self.ledger.run(line, campaign, check=True).steps.entries
                recorded = entries[0].line.value if entries else None
                # A backup is no part of an entry, and only a file may repeat the ledger's dice.
                if recorded and line != "end session" and " is ?" not in recorded:
                    return recorded

    def next_request(self):
        """A command's arguments, and the lines that it records: one, or a file's worth."""
        if self._requests % _REQUESTS_TO_A_CAMPAIGN == 0:
            self.new_campaign(SETUP["no-dice"] + "hand Mira Brute Guard")
        self._requests += 1
        line, there = self.legal_line(), ["--campaign", str(self.campaign)]
        if self.random.random() < 0.8:
            return [*(quote(w.text) if w.quoted else w.text for w in split(line)), *there], [line]
        lines = [line, *(f'note "{self._requests}.{n}"' for n in range(3))]
        (path := self.cluster.home / "request.ledger").write_text("\n".join(lines), "utf-8")
        return ["run", path, *there], lines

    def trap(self, number, moments=MOMENTS):
        """Each moment in turn, with the place in the transaction left to chance."""
        table_view = moments[number % len(moments)]
        message = self.random.randrange(max(self.proxy.longest, 3)) if table_view == MIDWAY else 0
        return Trap(table_view, message=message, delay=self.random.choice([0, 0, 0.0003, 0.002]))

    def suffer(self, fault, trap, arguments):
        """Run a command through the proxy, and strike it. Returns once everything is still."""
        started = []

        def crash():
            self.crash(fault.removeprefix("kill -9 of "))
            server.connect(self.cluster).close()

        trap.strike = {
            "kill -9 of the command": lambda: wait_until(lambda: started)[0].kill(),
            "Ctrl-C": lambda: wait_until(lambda: started)[0].interrupt(),
            "a dropped connection": lambda: None,
        }.get(fault, crash)
        trap.cuts, self.proxy.trap = fault != "Ctrl-C", trap
        started.append(Command(*arguments, LEDGER_DATABASE_URL=self.proxy.url))
        command = started[0].finish()
        assert self.proxy.trap is None, f"the fault never landed: {command.err}"
        assert trap.over.wait(PATIENCE_SECONDS)
        wait_until(lambda: not self.writers())
        return command

    def writers(self, *, waiting=False):
        """The backends that hold a campaign's lock, or wait for one."""
        sql = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted = %s"
        return [pid for (pid,) in sql_rows(self.ledger, sql, not waiting)]

    def crash(self, victim):
        """Only ever the processes of this test's own cluster."""
        postmaster = server.running_server(self.cluster)
        ((own,),) = sql_rows(self.ledger, "SELECT pg_backend_pid()")
        backends, writers = postmaster.children(), self.writers()
        victims = {
            "all of Postgres": [postmaster, *backends],
            "the postmaster": [postmaster],
            "one backend": [b for b in backends if b.pid == [*writers, own][0]],
        }[victim]
        for process in victims:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: all(map(is_gone, [*victims, *backends])))

    def head(self, campaign=None):
        return self.ledger.history.head(campaign or self.campaign)[1:]

    def lines_after(self, entry):
        numbers = range(entry + 1, self.head()[0] + 1)
        return [each.line.value for each in self.ledger.history.entries(self.campaign, numbers)]

    def check_sound(self, campaign=None):
        """On a new connection, so that nothing comes from a cache."""
        campaign = campaign or self.campaign
        with Ledger() as fresh:
            audit = verify(fresh, fresh.catalog.find(campaign))
            version, entry, _ = fresh.history.head(campaign)
            assert (audit.findings, audit.decided_again) == ([], entry)
            # `verify` lets a projection be behind, and a fault must not leave one so.
            assert positions(fresh.db, campaign) == {version}
