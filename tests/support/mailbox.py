"""A messaging service on loopback, which keeps what it is sent."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from threading import Event, Thread

from tests.support.serving import PATIENCE


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        self.server.received.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.answering.wait(PATIENCE)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass


class Mailbox(ThreadingHTTPServer):
    """It answers with `status`, and only while `answering` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.status, self.answering = SimpleQueue(), 200, Event()
        self.answering.set()
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"json://{self.address}/hunter2"

    def taken(self):
        """All that has come since the last look."""
        return [self.received.get() for _ in range(self.received.qsize())]


@contextmanager
def open_mailbox():
    with Mailbox() as mailbox:
        Thread(target=mailbox.serve_forever, args=[0.01], daemon=True).start()
        yield mailbox
        mailbox.answering.set()
        mailbox.shutdown()
