"""Issuing, checking and revoking tokens, by way of the Seating aggregate."""

from collections.abc import Iterable
from typing import cast
from uuid import UUID

import msgspec
import sqlalchemy as sa
from eventsourcing.persistence import Mapper, StoredEvent

from ledger.errors import DamagedError
from ledger.seats.seating import SeatEvent, Seating, SeatRevoked, TokenIssued
from ledger.seats.tokens import Token
from ledger.store.application import OwnApplication
from ledger.store.bulk import insert_rows
from ledger.store.database import Database
from ledger.store.mappers import JsonTranscoder
from ledger.store.noticeboard import Noticeboard
from ledger.store.recorders import TableRecorder
from ledger.store.schema import seat_events, seat_tokens
from ledger.text import key_of

_TOPICS: dict[str, type[SeatEvent]] = {
    TokenIssued.TOPIC: TokenIssued,
    SeatRevoked.TOPIC: SeatRevoked,
}

_TOKENS = sa.select(*seat_tokens.c["digest", "seat"]).where(
    seat_tokens.c.campaign_id == sa.bindparam("campaign")
)


class _Mapper(Mapper[UUID]):
    def to_stored_event(self, domain_event: SeatEvent) -> StoredEvent:  # type: ignore[override]
        state = msgspec.structs.asdict(domain_event)
        place = state.pop("originator_id"), state.pop("originator_version")
        return StoredEvent(*place, domain_event.TOPIC, self.transcoder.encode(state))

    def to_domain_event(self, stored_event: StoredEvent) -> SeatEvent:
        row = stored_event
        place = {"originator_id": row.originator_id, "originator_version": row.originator_version}
        try:
            return msgspec.convert(self.transcoder.decode(row.state) | place, _TOPICS[row.topic])
        except (TypeError, msgspec.DecodeError):
            raise DamagedError(
                f"Row {row.originator_version} of the table seat_events cannot be read. Restore a "
                "backup, or export an archive and import it under another name."
            ) from None


class SeatRegister(OwnApplication):
    """Issues and revokes the tokens of seats, which are named as `seat_named` spells them.

    A change is announced on the campaign's channel, so every server ends a revoked stream.
    """

    def construct_mapper(self) -> Mapper[UUID]:
        return _Mapper(JsonTranscoder())

    def construct_recorder(self) -> TableRecorder:  # type: ignore[override]
        return TableRecorder(self.db, seat_events, list(_TOPICS))

    def seating(self, campaign: UUID) -> Seating:
        return Seating(campaign).apply(cast("Iterable[SeatEvent]", self.events.get(campaign)))

    def issue(self, campaign: UUID, name: str, *, by: Token | None = None) -> Token:
        """Issue one more token for the seat.

        Asked for `by` the GM's token, it is the same one each time until the seat is revoked, so
        the GM's page can show the players' links again though none is stored.
        """
        seat = key_of(name)
        with self.db.writing(campaign):
            seating = self.seating(campaign)
            label = f"{seating.revocations.get(seat, 0)}:{seat}"
            token = by.derive(label) if by else Token.new(campaign)
            if token.digest not in seating.tokens:
                self._record_for(seating, seating.issue(seat, token.digest))
        return token

    def revoke(self, campaign: UUID, name: str) -> int:
        """Revoke the seat's tokens, and return how many it had."""
        seat = key_of(name)
        with self.db.writing(campaign):
            seating = self.seating(campaign)
            if count := list(seating.tokens.values()).count(seat):
                self._record_for(seating, seating.revoke(seat))
        Noticeboard(self.db, campaign).nudge()  # the GM's pages have a new link to show
        return count

    def _record_for(self, seating: Seating, event: SeatEvent) -> None:
        self.save(event)
        self.index_tokens(seating.apply([event]))

    def index_tokens(self, seating: Seating) -> None:
        """Make the table of tokens that stand agree with the events."""
        campaign = seating.campaign
        self.db.execute(seat_tokens.delete().where(seat_tokens.c.campaign_id == campaign))
        rows = (
            {"campaign_id": campaign, "digest": d, "seat": s} for d, s in seating.tokens.items()
        )
        self.db.stage(insert_rows(seat_tokens), rows)


def seats_opened(db: Database, campaign: UUID) -> dict[str, str]:
    """Return the seat of each valid token, by the token's digest."""
    return {row.digest: row.seat for row in db.execute(_TOKENS, campaign=campaign)}
