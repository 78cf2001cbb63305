"""The example bot, as a process of its own against a real server."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue
from threading import Thread, Timer

import httpx
import pytest

from ledger.seats.register import SeatRegister
from tests.support.cli import spawn
from tests.support.game import EXAMPLES
from tests.support.serving import PATIENCE, serving

pytestmark = pytest.mark.long

BOT = [sys.executable, "-S", EXAMPLES / "bot.py"]  # -S leaves only the standard library
CAST = "actor Mira player Ana AGI 5\nactor Brute STR 9\nhand Mira Brute\nnote slip\nundo"


@contextmanager
def running_bot(link):
    """A bot that hangs is killed, which ends its output and so fails the test."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    settings = os.environ | {"no_proxy": "*", "PYTHONUTF8": "1"}
    with subprocess.Popen([*BOT, link], **pipes, encoding="utf-8", bufsize=1, env=settings) as bot:
        watchdog = Timer(3 * PATIENCE, bot.kill)
        watchdog.start()
        try:
            yield bot
        finally:
            watchdog.cancel()
            bot.kill()


def read_until(pipe, text):
    lines = []
    for line in pipe:
        lines.append(line.removesuffix("\n"))
        if text in line:
            return lines
    raise AssertionError(f"the bot ended without {text!r}: {lines}")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
def test_the_bot_tells_and_sends_everything_once_across_a_restart(shared_url, new_game, ending):
    game = new_game(CAST)
    with (
        serving(shared_url, game.id) as first,
        running_bot(first.seat(game, "Ana").link) as bot,
    ):
        bot.stdin.write("play Mira dodge AGI 6\n\nplay Mira dodge AGI 2\nnote Zoë waves\n")
        assert "Mira bid 6 AGI but has 5 available (H4)" in bot.stderr.readline()
        told = read_until(bot.stdout, "Zoë waves")

        first.process.send_signal(ending)
        first.process.wait(PATIENCE)
        game.run("play Brute strike STR 8 at Mira\nnote 'missed while away'")
        bot.stdin.write("note typed while away\n")
        read_until(bot.stderr, "Trying again")

        with serving(shared_url, game.id, port=httpx.URL(first.url).port):
            told += read_until(bot.stdout, "typed while away")
            game.record("note the\x1b[2Jend")  # which would clear a terminal
            assert read_until(bot.stdout, "end") == ['Note: "the [2Jend"']
            SeatRegister(game.ledger.db).revoke(game.id, "Ana")
            assert bot.wait(PATIENCE) == 1

        entries = game.log("Ana")[5:-1]
        assert [entry["author"] for entry in entries].count("Ana") == 3
        assert told == [line for entry in entries for line in entry["text"]]
        assert "strike" not in "".join(told).lower()
        assert bot.stdout.read() == ""
        assert "link" in bot.stderr.read().splitlines()[-1]


def test_the_bot_keeps_a_lines_key_until_it_is_answered_and_drops_half_an_entry():
    """A real server cannot be made to fail at these very moments."""
    keys, statuses = Queue(), iter([None, 503, 429, 200, 200])
    streams = {
        "4": b'data: {"entry": 5, "text": ["five"]}\n\ndata: {"entry": 6, "te',
        "5": b': ping\n\nid: 6\ndata: {"entry": 6, "text": ["six"]}\n\n',
        "6": b"",
        None: b'{"entry": 4}',  # the status
    }

    class Failing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(streams[self.headers["Last-Event-ID"]])

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            keys.put(self.headers["Idempotency-Key"])
            if status := next(statuses):
                self.send_response(status)
                self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Failing) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with running_bot(f"http://127.0.0.1:{server.server_port}/#token") as bot:
            bot.stdin.write("note again\nnote again\n")
            assert read_until(bot.stdout, "six") == ["five", "six"]
            *tries, second = (keys.get(timeout=PATIENCE) for _ in range(5))
        server.shutdown()
    assert len(set(tries)) == 1
    assert second not in tries


def test_the_bot_is_short_and_asks_for_a_link():
    assert len(BOT[-1].read_text("utf-8").splitlines()) < 60
    assert "SEAT_LINK" in spawn(program=BOT, status=1).err
