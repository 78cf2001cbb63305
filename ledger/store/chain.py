"""Sealing events and chaining their hashes. The manual's format page specifies both."""

import os
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any
from uuid import UUID

import msgspec
from msgspec.structs import replace

from ledger.campaign import NO_HASH
from ledger.core.secrets import may_see
from ledger.core.values import Value
from ledger.errors import DamagedError

# With ASCII keys and no floats, this is RFC 8785's canonical JSON. A test holds them equal.
canonical = msgspec.json.Encoder(order="sorted").encode

_PART = {"audience", "salt", "value", "digest"}
State = dict[str, Any]


class EventRow(Value):
    """An event as it is stored: the library's `StoredEvent`, with an entry, a time and a hash."""

    originator_id: UUID
    originator_version: int
    topic: str
    state: bytes  # JSON
    entry: int
    time: str  # RFC 3339 in UTC, to the microsecond
    hash: str = ""


class BrokenChainError(DamagedError):
    def __init__(self, entry: int, fault: str) -> None:
        super().__init__(f"Entry {entry}: {fault}.")
        self.entry = entry
        self.fault = fault


def is_part(member: object) -> bool:
    """Return whether a member of a state is a sealed part."""
    return type(member) is dict and "digest" in member


def _digest(part: State) -> str:
    opened = {"audience": part["audience"], "salt": part["salt"], "value": part["value"]}
    return sha256(canonical(opened)).hexdigest()


def redacted(state: State, viewer: str) -> State:
    """Return the state with a digest in place of each part that the viewer may not see."""
    return {
        name: {"digest": member["digest"]}
        if is_part(member) and not may_see(viewer, member["audience"])
        else member
        for name, member in state.items()
    }


def wholly_redacted(state: State) -> State:
    """Return the state with a digest in place of every sealed part."""
    return {k: {"digest": v["digest"]} if is_part(v) else v for k, v in state.items()}


def link(previous: str, row: EventRow, state: State) -> str:
    """Return the hash of a row that follows the hash `previous`."""
    covered = {
        "previous": previous,
        "campaign": row.originator_id,
        "version": row.originator_version,
        "entry": row.entry,
        "topic": row.topic,
        "time": row.time,
        "state": wholly_redacted(state),
    }
    return sha256(canonical(covered)).hexdigest()


def seal(part: State) -> None:
    """Add a salt and a digest to a secret part."""
    part["salt"] = os.urandom(16).hex()
    part["digest"] = _digest(part)


class Chain:
    """The growing end of a campaign's chain."""

    def __init__(self, last_hash: str) -> None:
        self.hash = last_hash

    def add(self, row: EventRow) -> EventRow:
        self.hash = link(self.hash, row, msgspec.json.decode(row.state))
        return replace(row, hash=self.hash)


class ChainChecker:
    """Checks a chain from its first row, one at a time, so that any length fits in memory."""

    def __init__(self) -> None:
        self.version, self.entry, self.hash = 0, 0, NO_HASH
        self.allow_redacted = False
        self.redactions = 0
        self._still_to_come = 0  # events of the current entry

    def check(self, row: EventRow, state: Any = None) -> None:
        """Check the next row. `state` saves decoding it, where the caller has it already."""
        state = msgspec.json.decode(row.state) if state is None else state
        entry = self.entry + (self._still_to_come == 0)
        if row.originator_version != self.version + 1:
            raise BrokenChainError(entry, f"event {self.version + 1} is missing or out of place")
        if row.entry != entry:
            raise BrokenChainError(entry, f"event {self.version + 1} belongs to entry {row.entry}")
        if type(state) is not dict:
            raise BrokenChainError(entry, f"event {self.version + 1} has no readable state")
        for name, member in state.items():
            if is_part(member):
                self._check_part(row, name, member)
        if link(self.hash, row, state) != row.hash:
            raise BrokenChainError(
                entry, f"event {row.originator_version} ({row.topic}) does not match its hash"
            )
        if self._still_to_come == 0:
            if type(count := state.get("events")) is not int or count < 1:
                raise BrokenChainError(entry, "its first event does not say how many it has")
            self._still_to_come = count
        self._still_to_come -= 1
        self.version, self.entry, self.hash = row.originator_version, entry, row.hash

    def _check_part(self, row: EventRow, name: str, part: State) -> None:
        if len(part) == 1 and self.allow_redacted:
            self.redactions += 1
        elif part.keys() != _PART or _digest(part) != part["digest"]:
            raise BrokenChainError(
                row.entry,
                f"the sealed part `{name}` of event {row.originator_version} ({row.topic}) does "
                "not match its digest",
            )

    @property
    def at_end_of_entry(self) -> bool:
        return self._still_to_come == 0

    def finish(self) -> None:
        if self._still_to_come:
            raise BrokenChainError(self.entry, f"its last {self._still_to_come} events are missing")

    def checked(self, rows: Iterable[EventRow]) -> Iterator[EventRow]:
        for row in rows:
            self.check(row)
            yield row
        self.finish()
