"""The session log: a row for each entry, saying where it belongs and whom it concerns.

It is an index. What an entry says is always read from its events, through the viewer's filter.
"""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection

from ledger.core.entry import CampaignEvent
from ledger.core.event import Event, actors_named
from ledger.core.events.corrections import (
    UNSTRIKABLE,
    DisputeRaised,
    DisputeSettled,
    EntriesRestored,
    EntriesStruck,
)
from ledger.store.bulk import insert_rows
from ledger.store.database import Database, Row
from projections.log.index_terms import id_tag, name_tag, subject_tags, words_of
from projections.log.session_and_round import SessionAndRound, session_and_round_of
from projections.schema import session_log
from projections.tracking import ProjectedTable


def actor_tags(events: Sequence[Event]) -> set[str]:
    return {tag for ref in actors_named(events) for tag in (id_tag(ref.id), name_tag(ref.name))}


def verdict_tag(dispute: int) -> str:
    return f"dispute {dispute}"


def row_of(
    entry: int, events: Sequence[Event], before: SessionAndRound, after: SessionAndRound
) -> Row:
    first, place = events[0], session_and_round_of(events, before, after)
    hand, _, round_number = (place.address or "").rpartition(".")
    about = None
    if isinstance(first, DisputeRaised):
        about = first.about
    elif isinstance(first, DisputeSettled):
        about = verdict_tag(first.dispute)
    return {
        "entry": entry,
        "session": place.session,
        "hand": hand or None,
        "round": int(round_number) if hand else None,
        "topics": list(dict.fromkeys([event.TOPIC for event in events])),
        "actors": sorted(actor_tags(events)),
        "amends": next(filter(None, (list(event.amended_entries()) for event in events)), None),
        "about": about,
        "struck_by": None,
        "next_session": after.session,
        "next_address": after.address,
        "words": words_of(events),
        "subjects": sorted(subject_tags(events)) or None,
    }


def _strikable_after(campaign: UUID, entry: int) -> sa.ColumnElement[bool]:
    log = session_log.c
    standing = log.struck_by.is_(None) & ~log.topics.overlap(list(UNSTRIKABLE))
    return sa.and_(log.campaign_id == campaign, log.entry > entry, standing)


class SessionLogView(ProjectedTable):
    NAME, TABLE, LOOKUP = "log", session_log, "entry"

    def add(self, row: Row) -> None:
        self.db.stage(insert_rows(self.TABLE), [{"campaign_id": self.campaign, **row}])

    def strike(self, undo: int, to: int) -> None:
        struck = _strikable_after(self.campaign, to) & (session_log.c.entry < undo)
        self.db.execute(session_log.update().where(struck).values(struck_by=undo))

    def restore(self, redo: EntriesRestored) -> None:
        log = session_log.c
        span = (log.campaign_id == self.campaign) & log.entry.between(redo.after, redo.to)
        struck = session_log.update().where(span, log.struck_by == redo.undo)
        self.db.execute(struck.values(struck_by=None))

    def open_after(self, entry: int) -> SessionAndRound:
        rows = self.select(self.db, self.campaign, (entry, entry))
        return (
            SessionAndRound(rows[0]["next_session"], rows[0]["next_address"])
            if rows
            else SessionAndRound()
        )

    @staticmethod
    def strikable_after(db: Database, campaign: UUID, entry: int) -> tuple[int, int]:
        """Return how many entries an undo to this one would strike, and the first of them."""
        query = sa.select(sa.func.count(), sa.func.min(session_log.c.entry))
        ((count, first),) = db.execute(query.where(_strikable_after(campaign, entry)))
        return count, first

    @staticmethod
    def last_entry(db: Database, campaign: UUID) -> int:
        log = session_log.c
        ((last,),) = db.execute(
            sa.select(sa.func.max(log.entry)).where(log.campaign_id == campaign)
        )
        return last or 0


class SessionLog(Projection[SessionLogView]):
    def __init__(self, view: SessionLogView) -> None:
        super().__init__(view)
        self._open: SessionAndRound | None = None  # after the last whole entry, once that is known
        self._events: list[Event] = []
        self._expected = 0

    def process_event(self, domain_event: CampaignEvent, tracking: Tracking) -> None:
        self.view.insert_tracking(tracking)
        if domain_event.heading is not None:
            self._events, self._expected = [], domain_event.heading.events
        self._events.append(domain_event.event)
        if len(self._events) == self._expected:
            self._add_entry(domain_event.entry, self._events)

    def _add_entry(self, entry: int, events: list[Event]) -> None:
        before = place = self._open or self.view.open_after(entry - 1)
        if isinstance(undo := events[0], EntriesStruck):
            self.view.strike(entry, undo.to)
            place = self.view.open_after(undo.to)
        elif isinstance(redo := events[0], EntriesRestored):
            self.view.restore(redo)
            place = self.view.open_after(redo.to)
        for event in events:
            place = place.after(event)
        self.view.add(row_of(entry, events, before, place))
        self._open = place
