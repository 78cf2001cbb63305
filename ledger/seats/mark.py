"""A mark of what a table's pages share outside the history, for a page that hears no nudge."""

import hmac
import secrets
from uuid import UUID

import sqlalchemy as sa

from ledger.seats.seating import SeatRevoked
from ledger.store.database import Database
from ledger.store.schema import notices, recipients, requests, seat_events

_KEY = secrets.token_bytes()  # so that no guess at a secret can be checked against a mark
_campaign: sa.BindParameter[UUID] = sa.bindparam("campaign")
_SHARED = sa.union_all(
    sa.select(notices.c.name, notices.c.content.cast(sa.Text)).where(
        notices.c.campaign_id == _campaign
    ),
    sa.select(requests.c.id, requests.c.state).where(requests.c.campaign_id == _campaign),
    sa.select(recipients.c.seat, recipients.c.has_failed.cast(sa.Text)).where(
        recipients.c.campaign_id == _campaign
    ),
    sa.select(seat_events.c.topic, seat_events.c.version.cast(sa.Text)).where(
        seat_events.c.campaign_id == _campaign, seat_events.c.topic == SeatRevoked.TOPIC
    ),
)


def mark_of(db: Database, campaign: UUID) -> str:
    """Return a text that changes with the campaign's notices, requests, recipients and seats."""
    rows = sorted(map(tuple, db.execute(_SHARED, campaign=campaign)))
    return hmac.digest(_KEY, repr((campaign, rows)).encode(), "sha256").hex()
