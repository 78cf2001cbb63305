"""Entries as server-sent events, read once and written once for each viewer."""

from collections.abc import Collection, Iterable

import msgspec

from ledger.campaign import Campaign
from ledger.core.values import Value
from ledger.seats.register import seats_opened
from ledger.seats.seating import viewer_at
from ledger.service import Ledger
from ledger.store.entries import Step
from projections.reports.log import Logged, entry_data

PAGE = 100  # entries


def frames_of(steps: Iterable[Step], viewer: str) -> bytes:
    return b"".join(
        b"id: %d\ndata: %b\n\n" % (step.entry.number, _data(step, viewer)) for step in steps
    )


def _data(step: Step, viewer: str) -> bytes:
    text = msgspec.json.encode(entry_data(Logged.of(step, viewer)) | {"turn": step.after.turn})
    # JSON leaves these bare, and some clients take them for the end of a line.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark.encode(), b"\\u%04x" % ord(mark))
    return text


class News(Value):
    """What has happened to a campaign since entry `after`."""

    after: int
    campaign: Campaign
    frames: dict[str, bytes] = {}  # by seat; with none, each stream reads for itself
    revoked: frozenset[str] = frozenset()
    rewritten: bool = False  # the database was restored, and what was sent may be gone


def news_since(ledger: Ledger, known: Campaign, digests: Collection[str]) -> News:
    history = ledger.history
    version, entry, head_hash = history.head(known.id)
    # After the head, so that nothing recorded after a revocation reaches the revoked.
    seats = seats_opened(ledger.db, known.id, digests)
    revoked = frozenset(digests) - seats.keys()
    if head_hash == known.hash:
        return News(known.entry, known, revoked=revoked)
    if entry - known.entry > PAGE:
        return News(known.entry, history.at(known.id, entry), revoked=revoked)
    rows = list(history.rows(known.id, known.version - 1, version))
    if not rows or rows[0].hash != known.hash:
        return News(known.entry, history.current(known.id), rewritten=True)
    steps = list(history.steps(known, rows[1:]))
    campaign = steps[-1].after
    frames = {seat: frames_of(steps, viewer_at(seat, campaign.table)) for seat in {*seats.values()}}
    return News(known.entry, campaign, frames, revoked)
