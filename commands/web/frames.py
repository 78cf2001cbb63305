"""Entries as server-sent events."""

from collections.abc import Iterable

import msgspec

from projections.queries.log import entry_data
from projections.visibility import SeenStep


def frames_of(steps: Iterable[SeenStep]) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % (step.entry.number, _data(step)) for step in steps)


def _data(step: SeenStep) -> bytes:
    text = msgspec.json.encode(entry_data(step) | {"turn": step.after.turn})
    # JSON leaves these bare, and some clients take them for the end of a line.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark.encode(), b"\\u%04x" % ord(mark))
    return text
