"""Reading an archive, trusting none of it. It needs no database, and keeps one line in memory."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import msgspec

from ledger.archive import screening
from ledger.archive.records import (
    FORMAT,
    LINE_BYTES,
    VERSION,
    Closing,
    EventLine,
    Header,
    event_line,
)
from ledger.core.events.sessions import CampaignCreated
from ledger.core.secrets import ALL
from ledger.errors import DamagedError, MalformedError, RefusedError
from ledger.store.chain import BrokenChainError, ChainChecker, EventRow, State, canonical
from ledger.text import UNPRINTABLE

_decode = msgspec.json.Decoder(
    Header | EventLine | Closing, float_hook=screening.no_fractions
).decode
_UNREADABLE = (ValueError, RecursionError)  # msgspec's errors and Unicode's are ValueErrors
_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zX", b"BZh", b"\x28\xb5\x2f\xfd")


class BadArchiveError(DamagedError):
    """An archive that was cut or altered."""

    def __init__(self, fault: str, line: int, entry: int | None) -> None:
        sentence = f"Entry {entry}: {fault}" if entry else fault[0].upper() + fault[1:]
        super().__init__(f"{sentence}. Nothing was imported; use another copy of the archive.")
        self.fault, self.line, self.entry = fault, line, entry


def _line_reader(stream: BinaryIO) -> Callable[[], bytes]:
    """Return a function that reads a line as UTF-8. Windows PowerShell writes UTF-16."""
    buffered: Any = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    if not buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return lambda: buffered.readline(LINE_BYTES + 3)
    text = io.TextIOWrapper(buffered, "utf-16", errors="replace")
    return lambda: text.readline(LINE_BYTES + 3).encode()


class ArchiveReader:
    """Reads and checks an archive. Trust nothing of it until `events` has run to its end."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name = name
        self.line = 0
        self.bytes_read = 0
        self.chain = ChainChecker()
        self._read_line = _line_reader(stream)
        self._line_ended = True
        self.header = self._header()
        self.chain.allow_redacted = self.header.viewer != ALL

    @property
    def place(self) -> str:
        return f"{self.name}:{self.line}"

    def _bad(self, fault: str, entry: int | None = None) -> BadArchiveError:
        return BadArchiveError(fault, self.line, entry).at(self.place)

    def _next_line(self) -> bytes | None:
        while raw := self._read_line():
            self.line += 1
            self.bytes_read += len(raw)
            self._line_ended = raw.endswith(b"\n")
            if len(raw) > LINE_BYTES + 2:
                raise self._bad(f"this line is longer than the limit of {LINE_BYTES:,} bytes")
            if line := raw.removeprefix(codecs.BOM_UTF8).strip(b" \t\r\n\x1a"):
                return line
        return None

    def _header(self) -> Header:
        line = self._next_line() or b""
        try:
            fields = msgspec.json.decode(line)
        except _UNREADABLE:
            fields = None
        if not (isinstance(fields, dict) and fields.get("format") == FORMAT):
            if fields is not None or FORMAT.encode() not in line[:200]:
                raise MalformedError(_what_it_is(line)).at(self.name)
        elif type(version := fields.get("version")) is int and version > VERSION:
            raise RefusedError(
                f"This archive is in format {str(version)[:20]}, which is newer than this "
                f"program's ({VERSION}). Install a newer campaign-ledger."
            ).at(self.place)
        header = self._record(line)
        if not isinstance(header, Header) or not 1 <= header.version <= VERSION:
            raise self._bad("this line is not the header of an archive")
        if UNPRINTABLE.search(header.title + header.system + header.viewer):
            raise self._bad("the header holds a control character")
        return header

    def _record(self, line: bytes) -> Header | EventLine | Closing:
        try:
            record: Header | EventLine | Closing = _decode(line)
            if not isinstance(record, EventLine):
                screening.check_names_once(line)
        except screening.UnfitError as error:
            raise self._bad(f"this line {error}") from None
        except msgspec.ValidationError as error:
            raise self._bad(f"this line is no record of an archive ({str(error)[:120]})") from None
        except RecursionError:
            raise self._bad("this line is nested too deeply") from None
        except ValueError:
            if not self._line_ended:
                raise self._bad("the archive is cut short in the middle of this line") from None
            raise self._bad("this line is not JSON in UTF-8") from None
        return record

    def events(self) -> Iterator[tuple[EventRow, State]]:
        """Yield each event as soon as its hash holds, with its state decoded."""
        row = None
        try:
            while line := self._next_line():
                record = self._record(line)
                if not isinstance(record, EventLine):
                    return self._close(record, row)
                yield (row := self._checked(record, line)), record.state
        except BrokenChainError as error:
            raise self._bad(error.fault, error.entry) from None
        raise self._bad("the archive is cut short: it ends here, without its closing record")

    def _checked(self, event: EventLine, line: bytes) -> EventRow:
        state = event.state
        try:
            screening.check_time(event.time)
            screening.check_state(state, encoded := canonical(state))
            place = (self.header.campaign, event.version)
            row = EventRow(*place, event.topic, encoded, event.entry, event.time, event.hash)
            if line != event_line(row, encoded):
                screening.check_names_once(line)
        except screening.UnfitError as error:
            raise self._bad(f"this line {error}", event.entry) from None
        except RecursionError:
            raise self._bad("this line is nested too deeply", event.entry) from None
        self.chain.check(row, state)
        if (event.topic == CampaignCreated.TOPIC) != (event.version == 1):
            raise self._bad("a history begins with its campaign's creation, and has one", row.entry)
        if event.version == 1 and state.get("system") != self.header.system:
            raise self._bad("the header names another game than the campaign's", row.entry)
        return row

    def _close(self, record: Header | Closing, last: EventRow | None) -> None:
        if last is None or isinstance(record, Header):
            raise self._bad("an event should stand here")
        self.chain.finish()
        expected = Closing.after(self.header, last)
        if record.events > expected.events:
            raise self._bad("it is missing, though the closing record counts it", last.entry + 1)
        if msgspec.structs.replace(record, checksum=expected.checksum) != expected:
            raise self._bad("the closing record does not match the events before it")
        if record != expected:
            raise self._bad("the header, or the checksum that covers it, was altered")
        if self._next_line():
            raise self._bad("something follows the closing record")


def _what_it_is(first_line: bytes) -> str:
    if not first_line:
        return "This file is empty, so it is not an archive."
    if first_line.startswith(_PACKED):
        return "This file is compressed. Unpack it first."
    if first_line.startswith((b"#", b"campaign ")):
        return (
            "This is not an archive. If it is a file of notation, record it with: ledger run FILE"
        )
    return (
        "This is not an archive: its first line is not a whole header. One is written by: "
        "ledger export -o NAME.jsonl"
    )
