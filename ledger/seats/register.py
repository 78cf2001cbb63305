"""Issuing, checking and revoking tokens, and the SQL under the Seating aggregate."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Repository
from eventsourcing.persistence import (
    AggregateRecorder,
    EventStore,
    Mapper,
    NotSupportedError,
    StoredEvent,
)

from ledger.seats.seating import Seating, SeatRevoked, TokenIssued
from ledger.seats.tokens import Token
from ledger.store.database import Database
from ledger.store.mappers import JsonTranscoder
from ledger.text import key_of

_TOPICS = {TokenIssued.TOPIC: TokenIssued, SeatRevoked.TOPIC: SeatRevoked}


class _Mapper(Mapper[UUID]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        state = msgspec.structs.asdict(domain_event)
        place = state.pop("originator_id"), state.pop("originator_version")
        return StoredEvent(*place, domain_event.TOPIC, self.transcoder.encode(state))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        kind: Callable[..., Any] = _TOPICS[stored_event.topic]
        state = self.transcoder.decode(stored_event.state)
        return kind(stored_event.originator_id, stored_event.originator_version, **state)


class _Recorder(AggregateRecorder):
    def __init__(self, db: Database) -> None:
        self.db = db

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        for each in stored_events:
            self.db.stage(
                "INSERT INTO seat_events (campaign_id, version, topic, recorded_at, state) "
                "VALUES (%s, %s, %s, now(), %s::jsonb)",
                *(each.originator_id, each.originator_version, each.topic, each.state.decode()),
            )

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> list[StoredEvent]:
        if any(bounds.values()):
            raise NotSupportedError("a campaign's seats are only ever read whole")
        rows = self.db.rows(
            "SELECT version, topic, state::text FROM seat_events WHERE campaign_id = %s "
            "ORDER BY version",
            originator_id,
        )
        return [StoredEvent(originator_id, v, topic, state.encode()) for v, topic, state in rows]


class SeatRegister:
    """Seats are named as `seat_named` spells them.

    A change is announced on the campaign's channel, so every server ends a revoked stream.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._events = EventStore[UUID](_Mapper(JsonTranscoder()), _Recorder(db))

    def seating(self, campaign: UUID) -> Seating:
        def project(_: Any, events: Iterable[Any]) -> Any:
            return Seating(campaign).apply(events)

        seating: Seating = Repository(self._events).get(campaign, projector_func=project)
        return seating

    def issue(self, campaign: UUID, name: str, *, by: Token | None = None) -> Token:
        """One more token for the seat.

        Asked for `by` the GM's token, it is the same one each time until the seat is revoked,
        so the GM's page can show the players' links again though none is stored.
        """
        seat = key_of(name)
        with self._db.writing(campaign):
            seating = self.seating(campaign)
            label = f"{seating.revocations.get(seat, 0)}:{seat}"
            token = by.derive(label) if by else Token.new(campaign)
            if token.digest not in seating.tokens:
                self._append(seating.issue(seat, token.digest))
                self._db.stage(
                    "INSERT INTO seat_tokens (campaign_id, digest, seat) VALUES (%s, %s, %s)",
                    *(campaign, token.digest, seat),
                )
        return token

    def revoke(self, campaign: UUID, name: str) -> int:
        """Returns how many tokens the seat had."""
        seat = key_of(name)
        with self._db.writing(campaign):
            seating = self.seating(campaign)
            if count := list(seating.tokens.values()).count(seat):
                self._append(seating.revoke(seat))
                sql = "DELETE FROM seat_tokens WHERE campaign_id = %s AND seat = %s"
                self._db.stage(sql, campaign, seat)
        return count

    def _append(self, event: Any) -> None:
        self._events.put([event])


def seats_opened(db: Database, campaign: UUID, digests: Iterable[str]) -> dict[str, str]:
    """The seat of each digest whose token still stands."""
    sql = "SELECT digest, seat FROM seat_tokens WHERE campaign_id = %s AND digest = ANY(%s)"
    return dict(db.rows(sql, campaign, list(digests)))
