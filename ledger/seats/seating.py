"""The Seating aggregate: which tokens open which of one campaign's seats.

A seat is `gm`, `public`, or the key of a player's name. It may have many tokens, because a
stored one cannot be shown again, and a new link must not lock out the phone that has the old.
"""

from collections.abc import Iterable
from typing import ClassVar
from uuid import UUID

from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.notation.lexer import check_storable
from ledger.notation.names import match_name
from ledger.text import key_of


class SeatEvent(Value):
    TOPIC: ClassVar[str]

    originator_id: UUID
    originator_version: int
    seat: str


class TokenIssued(SeatEvent):
    TOPIC = "TokenIssued"
    digest: str


class SeatRevoked(SeatEvent):
    TOPIC = "SeatRevoked"


class Seating(Value):
    campaign: UUID
    version: int = 0
    tokens: dict[str, str] = {}  # the seat that each digest opens
    revocations: dict[str, int] = {}

    def issue(self, seat: str, digest: str) -> TokenIssued:
        return TokenIssued(self.campaign, self.version + 1, seat, digest)

    def revoke(self, seat: str) -> SeatRevoked:
        return SeatRevoked(self.campaign, self.version + 1, seat)

    def apply(self, events: Iterable[SeatEvent]) -> "Seating":
        version, tokens, revocations = self.version, dict(self.tokens), dict(self.revocations)
        for event in events:
            version = event.originator_version
            if isinstance(event, TokenIssued):
                tokens[event.digest] = event.seat
            else:
                tokens = {digest: seat for digest, seat in tokens.items() if seat != event.seat}
                revocations[event.seat] = revocations.get(event.seat, 0) + 1
        return Seating(self.campaign, version, tokens, revocations)


def seat_named(name: str, players: Iterable[str]) -> str:
    """Return a seat's own spelling. A link gives secrets away, so the name must be whole."""
    return match_name(check_storable(name), [*players, GM, PUBLIC], "a seat", exact=True)


def viewer_at(seat: str, players: Iterable[str]) -> str:
    """Return a seat's viewer, which is never `all`. A player whose arrival was undone is public."""
    return GM if seat == GM else next((p for p in players if key_of(p) == seat), PUBLIC)
