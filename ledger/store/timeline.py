"""Which entries stand, and where sessions and Rounds begin and end, from the events alone.

Rules, readers and the audit all ask here. The session log only keeps the answers as an index.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

import msgspec
import sqlalchemy as sa

from ledger.core.events.actors import ActorsRetired
from ledger.core.events.corrections import PUTTING_BACK, UNSTRIKABLE, DisputeRaised, DisputeSettled
from ledger.core.events.sessions import RoundBegan, SessionEnded, SessionStarted
from ledger.core.values import Ref
from ledger.limits import ENTRY_NUMBER
from ledger.store.database import Database
from ledger.store.schema import (
    ROUND_ADDRESS,
    SESSION_NUMBER,
    UNDO_CANCELLED,
    UNDO_TARGET,
    events,
    topic_is,
)

_RETIREMENTS = 500  # the latest ones, so that a misspelt name is soon refused


def _as_jsonb(parameter: str) -> sa.ColumnElement[object]:
    return sa.func.to_jsonb(sa.bindparam(parameter, type_=sa.BigInteger))


def _entries(*topics: str) -> sa.Select[int]:
    c = events.c
    query = sa.select(c.entry).where(c.campaign_id == sa.bindparam("campaign"))
    return query.where(topic_is(*topics)) if topics else query


@cache
def _undos_and_redos() -> sa.Select[int, int, int]:
    entry = events.c.entry
    query = _entries(*PUTTING_BACK).add_columns(UNDO_TARGET, UNDO_CANCELLED).order_by(entry)
    return query.where(entry > sa.bindparam("after"), entry <= sa.bindparam("last"))


@cache
def _first_undo_past() -> sa.Executable:
    return _undos_and_redos().where(_as_jsonb("after") > UNDO_TARGET).limit(1)


@cache
def _latest_event(*but: str) -> sa.Executable:
    c = events.c
    query = _entries().add_columns(c.topic, UNDO_TARGET)
    query = query.where(c.entry <= sa.bindparam("last"), *(c.topic != topic for topic in but))
    return query.order_by(c.entry.desc(), c.version.desc()).limit(1)


@cache
def _latest_about(topic: str) -> sa.Executable:
    entry = events.c.entry
    about = _as_jsonb("about") == SESSION_NUMBER
    if topic == RoundBegan.TOPIC:
        about = sa.bindparam("about") == ROUND_ADDRESS
    query = _entries(topic).where(about, entry < sa.bindparam("before"))
    return query.order_by(entry.desc()).limit(1)


@cache
def _latest_with(topic: str) -> sa.Executable:
    return _entries(topic).order_by(events.c.entry.desc()).limit(sa.bindparam("most"))


@cache
def _latest_hash(*topics: str) -> sa.Executable:
    c = events.c
    query = _entries(*topics).with_only_columns(c.hash).where(c.entry > sa.bindparam("after"))
    return query.order_by(c.entry.desc(), c.version.desc()).limit(sa.literal_column("1"))


@cache
def _latest_retirements() -> sa.Executable:
    c = events.c
    query = _entries(ActorsRetired.TOPIC).add_columns(c.state["actors"]["value"])
    query = query.where(c.entry < sa.bindparam("before"))
    return query.order_by(c.entry.desc(), c.version.desc()).limit(_RETIREMENTS)


class Extent(NamedTuple):
    """A session's entries."""

    first: int
    end: int  # the one that ended it, or the latest while it is open
    last: int  # the last of those that follow it before the next session


class Undos:
    """A campaign's undos and redos.

    An undo strikes the entries after its target that still stood, unless a redo cancelled it.
    """

    def __init__(self, targets: dict[int, int], redos: dict[int, int]) -> None:
        self.targets = targets  # of undos and redos, by their own entries, in order
        self.cancelled = {*redos, *redos.values()}  # each redo, and its undo
        self._entries = [entry for entry in targets if entry not in self.cancelled]
        in_force = [targets[entry] for entry in self._entries]
        self._lowest_from = list(accumulate(reversed(in_force), min))[::-1]

    def striking(self, entry: int) -> int | None:
        """Return the undo that struck an entry, given that the entry can be struck."""
        place = bisect_right(self._entries, entry)
        if place == len(self._entries) or self._lowest_from[place] >= entry:
            return None
        while self.targets[self._entries[place]] >= entry:
            place += 1
        return self._entries[place]


class Timeline:
    """Queries one campaign's undos, sessions and Rounds."""

    def __init__(self, db: Database, campaign: UUID) -> None:
        self._execute = partial(db.execute, campaign=campaign)

    def undos(self, after: int = 0, last: int = ENTRY_NUMBER) -> Undos:
        rows = self._execute(_undos_and_redos(), after=after, last=last)
        return Undos(
            {entry: to for entry, to, _ in rows if type(to) is int},
            {entry: undo for entry, _, undo in rows if type(undo) is int},
        )

    def is_struck(self, entry: int, *, before: int = ENTRY_NUMBER) -> bool:
        if not self._execute(_first_undo_past(), after=entry, last=before - 1):
            return False
        ((_, topic, _),) = self._execute(_latest_event(), last=entry)
        return topic not in UNSTRIKABLE and bool(self.undos(entry, before - 1).striking(entry))

    def standing_after(self, entry: int) -> int:
        """Return the latest entry that stood, just after the given one."""
        not_a_dispute = _latest_event(DisputeRaised.TOPIC, DisputeSettled.TOPIC)
        for number, topic, to in self._execute(not_a_dispute, last=entry):
            return int(to if topic in PUTTING_BACK else number)
        return 0

    def latest_with(self, topic: str, most: int) -> list[int]:
        """Return the last entries that hold such an event, struck or not."""
        return sorted({entry for (entry,) in self._execute(_latest_with(topic), most=most)})

    def latest_hash(self, topics: Iterable[str], *, after: int) -> str | None:
        """Return the hash of the last such event, undo or redo, if one follows this entry."""
        rows = self._execute(_latest_hash(*topics, *PUTTING_BACK), after=after)
        return rows[0][0] if rows else None

    def retirements(self, *, before: int = ENTRY_NUMBER) -> list[tuple[int, Ref]]:
        """Return each Actor whom a standing entry retired, after that entry, the latest last."""
        rows = list(self._execute(_latest_retirements(), before=before))[::-1]
        undos = self.undos(rows[0][0] if rows else before, before - 1)
        return [
            (entry, actor)
            for entry, actors in rows
            if undos.striking(entry) is None
            for actor in msgspec.convert(actors, list[Ref])
        ]

    def round_began(self, address: str, *, before: int = ENTRY_NUMBER) -> int | None:
        """Return the entry that began the standing Round at an address. An undo frees one."""
        return self._standing(RoundBegan.TOPIC, address, before)

    def session_ended(self, number: int, *, before: int = ENTRY_NUMBER) -> int | None:
        """Return the standing entry that ended a session."""
        return self._standing(SessionEnded.TOPIC, number, before)

    def session(self, number: int, latest: int) -> Extent | None:
        """Return a session's entries. One that ends a session and begins the next is in both."""
        number, before = max(0, min(number, ENTRY_NUMBER)), latest + 1
        if (first := self._standing(SessionStarted.TOPIC, number, before)) is None:
            return None
        end = self.session_ended(number, before=before) or latest
        following = self._standing(SessionStarted.TOPIC, number + 1, before)
        return Extent(first, end, latest if following is None else max(end, following - 1))

    def _standing(self, topic: str, about: str | int, before: int) -> int | None:
        """Return the latest entry that began or ended a session or Round, unless it is struck."""
        for (entry,) in self._execute(_latest_about(topic), about=about, before=before):
            return None if self.is_struck(entry, before=before) else int(entry)
        return None
