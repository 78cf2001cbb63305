"""Browsers at a table, each behind a relay that keeps every byte that the server sends it."""

import re
import socket
import time
from contextlib import suppress
from threading import Event, Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.serving import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SCREEN = {"viewport": {"width": 1280, "height": 720}}

_IS_SHOWN = "([where, text]) => document.querySelector(where)?.textContent.includes(text)"

_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_REQUEST_LINE = re.compile(r"(?:GET|POST|DELETE) (\S+) HTTP/1.1")

expect.set_options(timeout=PATIENCE * 1000)


def _is_stream(asked):
    return _REQUEST_LINE.findall(asked.decode(errors="replace"))[-1] == "/api/stream"


class Relay:
    """While `losing_answers`, a line reaches the server and its answer does not come back."""

    def __init__(self, server_url):
        self._server = ("127.0.0.1", urlsplit(server_url).port)
        self._listening = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listening.getsockname()[1]}"
        self.losing_answers = False
        self.open_streams, self._held, self._flowing = 0, None, Event()
        self._sockets, self._up, self._down = [], [], []
        Thread(target=self._accept, daemon=True).start()

    @property
    def received(self):
        return b"\n".join(self._down).decode()

    @property
    def sent(self):
        return b"\n".join(self._up).decode()

    @property
    def paths(self):
        """What the browser has asked for, in no order."""
        return _REQUEST_LINE.findall(self.sent)

    def hold_streams(self, part):
        """As some tunnels do, from the "headers" or the "body" on, until `let_go`."""
        self._flowing.clear()
        self._held = part

    def let_go(self):
        self._held = None
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, server = (
                    self._listening.accept()[0],
                    socket.create_connection(self._server),
                )
                self._sockets += [browser, server]
                up, down = bytearray(), bytearray()
                self._up.append(up)
                self._down.append(down)
                for ends in ((browser, server, up, None), (server, browser, down, up)):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink, kept, asked):
        streams = 0
        with suppress(OSError):
            while data := source.recv(65536):
                if asked and self.losing_answers and asked.rfind(b"POST /") > asked.rfind(b"GET /"):
                    break
                kept += data
                if data.startswith(b"GET /api/stream"):
                    streams += 1
                    self.open_streams += 1
                if asked and self._held and _is_stream(asked):
                    if self._held == "body" and data.startswith(b"HTTP/"):
                        head, gap, data = data.partition(b"\r\n\r\n")
                        sink.sendall(head + gap)
                    self._flowing.wait()
                sink.sendall(data)
        self.open_streams -= streams
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.let_go()
        for each in (self._listening, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


class Device:
    """Finds controls by role and name, as a screen reader does."""

    def __init__(self, context, link, relay=None):
        self.context, self.relay, self.faults = context, relay, []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self._touch = self.page.viewport_size == PHONE["viewport"]
        # As on a LAN, where a plain-HTTP page is no secure context.
        self.page.add_init_script("delete Crypto.prototype.randomUUID")
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._heard)
        self.page.goto(link)

    @classmethod
    def relayed(cls, context, server, token, holding=None):
        """Each relay is an origin of its own, so pages that share a context share no storage."""
        relay = Relay(server.url)
        relay.hold_streams(holding)
        return cls(context, f"{relay.url}/#{token}", relay)

    def _heard(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def button(self, name, group=None):
        scope = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        return scope.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( |$)"))

    def tap(self, *names, group=None):
        for name in names:
            button = self.button(name, group)
            button.tap() if self._touch else button.click()
        return self

    def open(self, tab):
        self.page.get_by_role("navigation").get_by_role("link", name=tab, exact=True).click()
        return self

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()
        return self

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        return self

    def fill(self, fields, where=".desk"):
        """By label: a text is typed, a list is picked, and True is switched on."""
        form = self.page.locator(where)
        for label, value in fields.items():
            if isinstance(value, str):
                form.get_by_label(label, exact=True).fill(value)
                continue
            expect(form.locator("form")).to_have_attribute("aria-busy", "false")
            if (dropdown := form.get_by_role("combobox", name=label, exact=True)).count():
                dropdown.select_option(label=value[0])
                continue
            group = form if value is True else form.get_by_role("group", name=label, exact=True)
            for name in [label] if value is True else value:
                chip = group.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first
                if chip.get_attribute("aria-pressed") == "false":
                    chip.click()
                expect(chip).to_have_attribute("aria-pressed", "true")
        return self

    def record(self, opener, fields, section=None, verb="Record"):
        """Open a form, fill it in and send it."""
        if section:
            self.tap(section, group="Kinds of form")
        self.page.get_by_role("button", name=opener, exact=True).first.click()
        self.fill(fields)
        self.page.locator(".desk").get_by_role("button", name=verb, exact=True).click()
        expect(self.page.locator(".desk")).to_have_count(0)
        return self

    def follow(self, link):
        self.page.get_by_role("link", name=link, exact=True).first.click()
        return self

    def download(self, button):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button, exact=True).first.click()
        return download.value

    def upload(self, label, name, contents):
        file = {"name": name, "mimeType": "text/plain", "buffer": contents}
        self.page.get_by_label(label).set_input_files(file)
        return self

    def shows(self, text, where="main"):
        # `expect` looks again at ever longer intervals, and so is up to half a second late.
        deadline = time.monotonic() + 3
        while not self.page.evaluate(_IS_SHOWN, [where, text]) and time.monotonic() < deadline:
            time.sleep(0.02)
        expect(self.page.locator(where)).to_contain_text(text)
        return self

    def set_hidden(self, hidden):
        """As when the phone is locked, or unlocked."""
        self.page.evaluate(_SET_HIDDEN, hidden)
        return self

    def close(self):
        # Chromium takes a picture that is drawn as a page closes for a beacon, and complains.
        self.page.remove_listener("console", self._heard)
        self.page.close()
        self.context.set_offline(False)
        if self.relay:
            self.relay.close()
