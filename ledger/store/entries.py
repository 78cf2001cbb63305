"""Entries as they are read back, and what each did to its campaign."""

from collections.abc import Sequence

import msgspec

from ledger.campaign import Campaign
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Value
from ledger.errors import DamagedError
from ledger.store.chain import EventRow


class Record(Value):
    """An event in its place in the stream: the library's "domain event"."""

    originator_id: object
    originator_version: int
    row: EventRow
    event: Event


class _Heading(Value):
    line: Sealed[str]
    author: Sealed[str]
    rules: int


_read_heading = msgspec.json.Decoder(_Heading).decode


class Entry(Value):
    number: int
    time: str
    events: tuple[Event, ...]
    line: Sealed[str]
    author: Sealed[str]
    rules: int
    hash: str

    @staticmethod
    def of(records: Sequence[Record]) -> "Entry":
        first, events = records[0].row, tuple([record.event for record in records])
        try:
            heading = _read_heading(first.state)
        except msgspec.DecodeError as error:
            raise DamagedError(
                f"Entry {first.entry} cannot be read ({error}). Run `ledger verify`."
            ) from None
        line, author, last = heading.line, heading.author, records[-1].row
        return Entry(first.entry, first.time, events, line, author, heading.rules, last.hash)

    def seen_by(self, viewer: str) -> "Entry":
        """The entry less all that the viewer may not see. Every output starts here."""
        return msgspec.structs.replace(
            self,
            events=tuple(event.seen_by(viewer) for event in self.events),
            line=self.line.seen_by(viewer),
            author=self.author.seen_by(viewer),
        )


class Step(Value):
    entry: Entry
    before: Campaign
    after: Campaign
