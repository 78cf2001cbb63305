"""The program in processes that can be killed. They are forked, as a soak starts thousands."""

import contextlib
import io
import json
import multiprocessing
import os
import signal
import traceback
from itertools import count

import sqlalchemy as sa

from commands import main
from commands.current_campaign import open_ledger
from ledger import LedgerError

PATIENCE_SECONDS = 120
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", "commands.main"])


def _enter(pipe, settings, job, arguments):
    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.clear()
    os.environ.update(settings)
    job(pipe, *arguments)


def run_command(pipe, *arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main.run(arguments)
        except Exception:
            status = "crashed"
            traceback.print_exc()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe.send((status, out.getvalue(), err.getvalue()))


def keep_noting(pipe, campaign, name):
    """Record numbered notes until told to stop, and tell what became of each."""
    with open_ledger() as ledger:
        connections = []
        sa.event.listen(ledger.db.engine, "connect", lambda *_: connections.append(1))
        for number in count():
            if pipe.poll():
                return
            text, before = f"{name}-{number}", len(connections)
            try:
                outcome = ledger.record(campaign, f"note {text}").entries[0]
            except LedgerError as error:
                outcome = str(error)
            pipe.send((text, outcome, len(connections) > before))


class Process:
    def __init__(self, job, *arguments, **settings):
        self.pipe, theirs = _FORKS.Pipe()
        self._process = _FORKS.Process(
            target=_enter, args=(theirs, {**os.environ, **settings}, job, arguments), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        theirs.close()

    def hear(self):
        """What it says next, or None once it has ended."""
        assert self.pipe.poll(PATIENCE_SECONDS), "the process hangs"
        with contextlib.suppress(EOFError, ConnectionError):
            return self.pipe.recv()
        self._process.join()
        return None

    def is_alive(self):
        return self._process.is_alive()

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def kill_with_children(self):
        os.killpg(self.pid, signal.SIGKILL)

    def interrupt(self):
        """As Ctrl-C does."""
        os.killpg(self.pid, signal.SIGINT)


class Command(Process):
    """`ledger ... --json`."""

    def __init__(self, *arguments, **settings):
        super().__init__(run_command, *map(str, arguments), "--json", **settings)

    def finish(self):
        self.status, out, self.err = self.hear() or ("killed", "", "")
        self._process.join()
        assert self.status != "crashed", self.err
        self.answer = json.loads(out) if self.status == 0 else None
        return self
