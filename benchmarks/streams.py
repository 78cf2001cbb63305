"""A play on its way to every open page, through a real `ledger serve` on loopback."""

import json
import re
import selectors
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from statistics import median
from time import sleep

from benchmarks.campaigns import PROGRAM, Game, Site, generate
from benchmarks.figures import Figure, in_turns, medians, percentile_95, seconds
from benchmarks.plan import Plan
from benchmarks.referee import HEROES
from ledger.core.secrets import GM, PUBLIC
from ledger.seats.register import SeatRegister

LOOPBACK = "127.0.0.1"
_PATIENCE_SECONDS = 30
_BETWEEN_PLAYS_SECONDS = 0.1  # to keep within a seat's limit on lines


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


class _Browser:
    """One seat's connection, which is kept open between requests as a browser's is."""

    def __init__(self, port: int, token: str) -> None:
        self._connection = HTTPConnection(LOOPBACK, port, timeout=_PATIENCE_SECONDS)
        self._headers = {"Authorization": f"Bearer {token}"}

    def send(self, line: str) -> None:
        body = json.dumps({"line": line}).encode()
        self._connection.request("POST", "/api/lines", body, self._headers)

    def ask_for_page(self, after: int) -> None:
        self._connection.request("GET", f"/api/page?after={after}", headers=self._headers)

    def await_answer(self) -> None:
        response = self._connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise RuntimeError(f"the server answered {response.status}: {body.decode()}")

    def close(self) -> None:
        self._connection.close()


def new_pages(site: Site, plan: Plan) -> Iterator[Figure]:
    """Time a play from its POST until the GM, the screen and six players have their pages."""
    with site.new_game(plan.short) as game, serving(site) as port, ExitStack() as stack:
        ledger, register = game.ledger, SeatRegister(game.ledger.db)
        unwatched = Game(ledger, generate(ledger, plan.short, "Unwatched"))
        tokens = [register.issue(game.id, seat).text for seat in (GM, PUBLIC, *HEROES.values())]
        streams = [stack.enter_context(_open_stream(port, token)) for token in tokens]
        senders = [tokens[0], register.issue(unwatched.id, GM).text]
        gm, lone_gm, *seats = (
            stack.enter_context(closing(_Browser(port, token))) for token in senders + tokens
        )
        heard = ledger.history.head(game.id).entry
        _await_entry(streams, heard)

        def refresh(entry: int) -> None:
            nonlocal heard
            _await_entry(streams, entry)
            for seat in seats:
                seat.ask_for_page(after=heard)
            for seat in seats:
                seat.await_answer()
            heard = entry

        def play_for_all(line: str) -> None:
            gm.send(line)
            refresh(heard + 1)
            gm.await_answer()

        def play_alone(line: str) -> None:
            lone_gm.send(line)
            lone_gm.await_answer()

        def watched_play() -> float:
            line = game.next_play()
            if (latest := ledger.history.head(game.id).entry) > heard:
                refresh(latest)
            sleep(_BETWEEN_PLAYS_SECONDS)
            return seconds(play_for_all, line)

        def unwatched_play() -> float:
            line = unwatched.next_play()
            sleep(_BETWEEN_PLAYS_SECONDS)
            return seconds(play_alone, line)

        site.settle()
        refreshed, alone = medians(plan.repeats, watched_play, unwatched_play)
    measure = f"A play's POST, until {len(seats)} seats have their new page"
    yield Figure(measure, refreshed, "the POST alone", alone, 8)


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
