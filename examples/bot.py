"""Print what happens at a table, and record what is typed: python bot.py SEAT_LINK"""

import json
import re
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from threading import Thread
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

SERVER, _, TOKEN = sys.argv[-1].partition("/#")
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a note must not steer the terminal


def call(route: str, headers: dict[str, str], body: bytes | None = None) -> Any:
    """Return the open answer, trying until there is one. A refusal raises ValueError."""
    request = Request(f"{SERVER}/api/{route}", body, headers | {"Authorization": f"Bearer {TOKEN}"})
    while True:
        try:
            return urlopen(request, timeout=30)  # a live stream is never silent for so long
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code in (400, 401, 403, 409, 413, 500):
                raise ValueError(json.load(error)["error"]) from None
            print(f"Trying again: {error}", file=sys.stderr)
        time.sleep(2)


def follow(last: int) -> None:
    """Tell each entry after `last` once, however often the connection is lost."""
    while True:
        with suppress(OSError, HTTPException), call("stream", {"Last-Event-ID": str(last)}) as feed:
            for line in feed:
                if line.startswith(b"data:") and line.endswith(b"\n"):  # else it was cut short
                    entry = json.loads(line.removeprefix(b"data:"))
                    print(CONTROLS.sub(" ", "\n".join(entry["text"])), flush=True)  # or post it
                    last = entry["entry"]
        time.sleep(1)


def send_lines() -> None:
    """Record each line of standard input once. In a chat, the message's id makes a good key."""
    for line in filter(None, map(str.strip, sys.stdin)):
        try:
            call("lines", {"Idempotency-Key": uuid4().hex}, json.dumps({"line": line}).encode())
        except ValueError as refusal:
            print(refusal, file=sys.stderr)  # for the sender alone, as it may tell of their cards


try:
    latest = json.load(call("status", {}))["entry"] if TOKEN else sys.exit(__doc__)
    Thread(target=send_lines, daemon=True).start()
    follow(latest)
except (ValueError, KeyboardInterrupt) as reason:
    sys.exit(str(reason))
