"""The session log: a row for each entry, saying where it belongs and whom it concerns.

It is an index. What an entry says is always read from its events, through the viewer's filter.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from ledger.core.event import Event
from ledger.core.events.corrections import DisputeRaised, DisputeSettled, EntriesStruck
from ledger.core.events.sessions import SessionEnded
from ledger.core.values import Ref
from ledger.store.database import Database
from ledger.store.entries import Step
from ledger.text import key_of
from projections.stored.rows import RowTable

LOG = RowTable(
    "session_log",
    {"entry": "bigint"},
    {
        "session": "int",
        "hand": "text",
        "round": "int",
        "topics": "text[]",
        "actors": "text[]",
        "amends": "bigint",
        "about": "text",
        "struck_by": "bigint",
    },
)
UNSTRIKABLE = [kind.TOPIC for kind in (EntriesStruck, DisputeRaised, DisputeSettled)]

# Quotes in users' text are escaped, so only a real Ref can match.
_REF = re.compile(rb'\{"id":"[0-9.]+","name":"(?:[^"\\]|\\.)*"\}')


@lru_cache(maxsize=4096)
def _tags(ref_json: bytes) -> tuple[str, str]:
    ref = msgspec.json.decode(ref_json, type=Ref)
    return id_tag(ref.id), name_tag(ref.name)


def id_tag(actor_id: str) -> str:
    return f"#{actor_id}"


def name_tag(name: str) -> str:
    """Finds an Actor that has since been renamed or retired."""
    return f"={key_of(name)}"


def actor_tags(events: Sequence[Event]) -> set[str]:
    """Scanning the JSON is many times faster than walking the events."""
    return {tag for ref in set(_REF.findall(msgspec.json.encode(events))) for tag in _tags(ref)}


def place_of(step: Step) -> tuple[int | None, str | None]:
    """The session and the Round that an entry belongs to."""
    before, after, first = step.before.table, step.after.table, step.entry.events[0]
    session = after.session if after.in_session or isinstance(first, SessionEnded) else None
    if first.STRIKABLE:
        return session, before.address or after.address
    return session, after.address if isinstance(first, EntriesStruck) else None


def row_of(step: Step, struck_by: int | None = None) -> tuple[Any, ...]:
    events, (session, address) = step.entry.events, place_of(step)
    hand, _, round_number = (address or "").rpartition(".")
    first = events[0]
    about = None
    if isinstance(first, DisputeRaised):
        about = first.about
    elif isinstance(first, DisputeSettled):
        about = f"dispute {first.dispute}"
    return (
        step.entry.number,
        session,
        hand or None,
        int(round_number) if hand else None,
        list(dict.fromkeys([event.TOPIC for event in events])),
        sorted(actor_tags(events)),
        first.amended_entry(),
        about,
        struck_by,
    )


def follow(db: Database, steps: Sequence[Step]) -> None:
    campaign = steps[0].after.id
    rows: list[tuple[Any, ...]] = []
    for step in steps:
        if isinstance(undo := step.entry.events[0], EntriesStruck):
            # Staged writes cannot see each other, so what it strikes has to go first.
            if step is not steps[0]:
                LOG.insert(db, campaign, rows)
                db.flush()
                rows = []
            db.stage(
                "UPDATE session_log SET struck_by = %s WHERE campaign_id = %s AND entry > %s "
                "AND entry < %s AND struck_by IS NULL AND NOT topics && %s::text[]",
                *(step.entry.number, campaign, undo.to, step.entry.number, UNSTRIKABLE),
            )
        rows.append(row_of(step))
    LOG.insert(db, campaign, rows)
