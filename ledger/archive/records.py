"""The three kinds of line in an archive. Their fields are the released format."""

from hashlib import sha256
from typing import Annotated, Any
from uuid import UUID

import msgspec

from ledger.core.values import Value
from ledger.limits import ENTRY_NUMBER
from ledger.store.chain import EventRow, canonical

FORMAT = "campaign-ledger-archive"
VERSION = 2  # which may hold events of format 1 too
LINE_BYTES = 64 * 1024 * 1024

Count = Annotated[int, msgspec.Meta(ge=1, le=ENTRY_NUMBER)]
Label = Annotated[str, msgspec.Meta(min_length=1, max_length=80)]


class Header(Value, tag_field="record", tag="header", forbid_unknown_fields=True):
    format: str
    version: int
    campaign: UUID
    title: Label
    system: Label
    viewer: Label
    session: Count | None  # it stops at the end of this one


class EventLine(Value, tag_field="record", tag="event", forbid_unknown_fields=True):
    version: Count
    entry: Count
    topic: Label
    time: Label
    state: Any
    hash: Label


class Closing(Value, tag_field="record", tag="end", forbid_unknown_fields=True):
    entries: Count
    events: Count
    receipt: str
    checksum: str

    @staticmethod
    def after(header: Header, last: EventRow) -> "Closing":
        """Return the record that closes an archive. Unlike the chain, it covers the header."""
        receipt = f"{last.entry}:{last.hash}"
        covered = {"header": msgspec.to_builtins(header), "receipt": receipt}
        checksum = sha256(canonical(covered)).hexdigest()
        return Closing(last.entry, last.originator_version, receipt, checksum)


def event_line(row: EventRow, canonical_state: bytes) -> bytes:
    state = msgspec.Raw(canonical_state)
    line = EventLine(row.originator_version, row.entry, row.topic, row.time, state, row.hash)
    return msgspec.json.encode(line)
