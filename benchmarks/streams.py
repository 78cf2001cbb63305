"""A play on its way to every open page, through a real `ledger serve` on loopback."""

import re
import selectors
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import median

from benchmarks.campaigns import PROGRAM, Game, Site, generate
from benchmarks.figures import Figure, in_turns, percentile_95, seconds
from benchmarks.plan import Plan
from benchmarks.referee import HEROES
from ledger.core.secrets import GM, PUBLIC
from ledger.seats.register import SeatRegister

LOOPBACK = "127.0.0.1"
_PATIENCE_SECONDS = 30


@contextmanager
def serving(site: Site) -> Iterator[int]:
    """Run `ledger serve`, and yield its port."""
    command, environment = [PROGRAM, "serve", "--port", "0"], site.environment()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (re.match(r"http://.*:(\d+)/#", line) for line in server.stdout or ())
            yield int(next(filter(None, links))[1])
        finally:
            server.terminate()


def _open_stream(port: int, token: str) -> socket.socket:
    stream = socket.create_connection((LOOPBACK, port), _PATIENCE_SECONDS)
    headers = f"Host: {LOOPBACK}:{port}\r\nAuthorization: Bearer {token}\r\n"
    stream.sendall(f"GET /api/stream HTTP/1.1\r\n{headers}\r\n".encode())
    return stream


def _await_entry(streams: list[socket.socket], entry: int) -> None:
    """Wait until every stream has the entry. Bare sockets leave the server its processors."""
    whole_event = re.compile(rb"\nid: %d\n(data: .*\n)?\n" % entry)
    received = dict.fromkeys(streams, b"")
    with selectors.DefaultSelector() as waiting:
        for stream in streams:
            waiting.register(stream, selectors.EVENT_READ, stream)
        while waiting.get_map():
            if not (ready := waiting.select(_PATIENCE_SECONDS)):
                raise TimeoutError(f"entry {entry} did not reach every stream")
            for key, _ in ready:
                if not (more := key.data.recv(1 << 16)):
                    raise ConnectionError(f"a stream ended after {received[key.data]!r}")
                received[key.data] += more
                if whole_event.search(received[key.data]):
                    waiting.unregister(key.data)


def fan_out(site: Site, plan: Plan) -> Iterator[Figure]:
    with site.new_game(plan.short) as game, serving(site) as port, ExitStack() as stack:
        ledger, seats = game.ledger, islice(cycle([GM, PUBLIC, *HEROES.values()]), plan.streams)
        unwatched = Game(ledger, generate(ledger, plan.short, "Unwatched"))
        tokens = [SeatRegister(ledger.db).issue(game.id, seat).text for seat in seats]
        streams = [stack.enter_context(_open_stream(port, token)) for token in tokens]
        heard = ledger.history.head(game.id)[1]
        _await_entry(streams, heard)

        def send(line: str) -> None:
            nonlocal heard
            (heard,) = ledger.record(game.id, line).entries
            _await_entry(streams, heard)

        def watched_play() -> float:
            line = game.next_play()
            if (latest := ledger.history.head(game.id)[1]) > heard:
                _await_entry(streams, latest)
            return seconds(send, line)

        def unwatched_play() -> float:
            return seconds(unwatched.record, unwatched.next_play())

        site.settle()
        reached, plays = in_turns(2 * plan.repeats, watched_play, unwatched_play)
    measure = f"A play reaching all of {plan.streams} streams, 95th percentile"
    yield Figure(measure, percentile_95(reached), "the median play", median(plays), 10)
