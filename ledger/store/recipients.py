"""The seats that get messages: where to, how far each has been told, and when the next is due.

All times are the database's, so that several servers agree on them.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from ledger.core.secrets import GM
from ledger.store.database import Database
from ledger.store.noticeboard import Noticeboard
from ledger.store.schema import recipients

_GRACE = timedelta(seconds=8)  # for an open page to fetch the news first
_QUIET = timedelta(minutes=1)  # between two messages to a seat
_LEASE = timedelta(minutes=2)  # then a server that took a message is given up for dead
_RETRIES = (timedelta(seconds=15), timedelta(minutes=1), timedelta(minutes=5))

_c, _NOW = recipients.c, sa.func.now()


class Seen(NamedTuple):
    """What a seat has been shown or told: up to an entry, and the requests with these ids."""

    entry: int
    requests: list[str]


@dataclass(frozen=True)
class Recipient:
    """A seat with a URL. `is_due` is None while it has no news."""

    campaign: UUID
    seat: str
    url: str = field(repr=False)
    seen_entry: int
    seen_requests: list[str]
    reminded: bool  # a player of their turn, or the GM of a failure, and not yet told
    tries: int  # that the present message has failed
    has_failed: bool  # the last message was given up
    is_due: bool | None

    def has_seen(self, now: Seen) -> bool:
        return now.entry <= self.seen_entry and set(now.requests) <= set(self.seen_requests)


_COLUMNS = (
    *_c["campaign_id", "seat", "url", "seen_entry", "seen_requests"],
    *_c["reminded", "tries", "has_failed"],
    _c.due_at <= _NOW,
)
_ALL = sa.select(*_COLUMNS).order_by(_c.seat)
_OF_CAMPAIGN = _ALL.where(_c.campaign_id == sa.bindparam("campaign"))


def _is(campaign: UUID, seat: str) -> sa.ColumnElement[bool]:
    return (_c.campaign_id == campaign) & (_c.seat == seat)


def _row(recipient: Recipient) -> sa.Update:
    """Return an update of the recipient's row, unless its URL has been changed since."""
    is_same = _is(recipient.campaign, recipient.seat) & (_c.url == recipient.url)
    return recipients.update().where(is_same)


def _caught_up(seen: Seen) -> dict[str, object]:
    entry = sa.func.greatest(_c.seen_entry, seen.entry)
    return {"seen_entry": entry, "seen_requests": seen.requests, "due_at": None, "tries": 0}


class Recipients:
    """Reads and writes the recipients of every campaign."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Recipient]:
        return [Recipient(*row) for row in self._db.execute(_ALL)]

    def of(self, campaign: UUID) -> dict[str, Recipient]:
        """Return a campaign's recipients, by seat."""
        rows = self._db.execute(_OF_CAMPAIGN, campaign=campaign)
        return {row.seat: Recipient(*row) for row in rows}

    def set_url(self, campaign: UUID, seat: str, url: str | None, seen: Seen) -> None:
        """Send a seat's messages to this URL from now on, or with none stop them."""
        with self._db.writing(campaign):
            self._db.execute(recipients.delete().where(_is(campaign, seat)))
            if url is not None:
                row = recipients.insert().values(campaign_id=campaign, seat=seat, url=url)
                row = row.values(seen_entry=seen.entry, seen_requests=seen.requests)
                self._db.execute(row.values(reminded=False, tries=0, has_failed=False))
        Noticeboard(self._db, campaign).nudge()

    def remind(self, campaign: UUID, seat: str) -> bool:
        """Have a seat sent a reminder, and return whether it gets messages."""
        marking = recipients.update().where(_is(campaign, seat)).values(reminded=True)
        return bool(self._db.execute(marking.returning(_c.seat)))

    def catch_up(self, recipient: Recipient, seen: Seen) -> None:
        """Note that the seat needs no message about this much."""
        self._db.execute(_row(recipient).values(_caught_up(seen)))

    def schedule(self, recipient: Recipient) -> None:
        """Make a message due shortly, and no sooner than a minute after the last."""
        due_at = sa.func.greatest(_NOW + _GRACE, _c.sent_at + _QUIET)
        self._db.execute(_row(recipient).where(_c.due_at.is_(None)).values(due_at=due_at))

    def claim(self, recipient: Recipient) -> Recipient | None:
        """Take a message that is due. Of several servers, one gets it."""
        taking = _row(recipient).where(_c.due_at <= _NOW).values(due_at=_NOW + _LEASE)
        rows = self._db.execute(taking.returning(*_COLUMNS))
        return Recipient(*rows[0]) if rows else None

    def pass_over(self, claimed: Recipient, told: Seen) -> None:
        """Be done with what was claimed. A reminder that came meanwhile still stands."""
        done = _row(claimed).values(_caught_up(told))
        self._db.execute(done.values(reminded=False) if claimed.reminded else done)

    def settle(self, claimed: Recipient, told: Seen, *, arrived: bool) -> None:
        """Note how a message fared. One that failed is tried a few more times, and given up."""
        if not arrived and claimed.tries < len(_RETRIES):
            due_at = _NOW + _RETRIES[claimed.tries]
            self._db.execute(_row(claimed).values(due_at=due_at, tries=claimed.tries + 1))
            return
        self._db.execute(_row(claimed).values(sent_at=_NOW))
        self.pass_over(claimed, told)
        self.note_outcome(claimed, arrived=arrived)
        if not (arrived or claimed.has_failed or claimed.seat == GM):
            self.remind(claimed.campaign, GM)

    def note_outcome(self, recipient: Recipient, *, arrived: bool) -> None:
        """Show on the GM's page that a message has failed, or that they arrive again."""
        if recipient.has_failed == arrived:
            self._db.execute(_row(recipient).values(has_failed=not arrived))
            Noticeboard(self._db, recipient.campaign).nudge()
