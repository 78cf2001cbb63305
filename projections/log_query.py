"""Finding entries in the session log."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.core.event import TOPICS
from ledger.core.values import Value
from ledger.errors import DamagedError
from ledger.games import all_games
from ledger.notation.lexer import check_storable
from ledger.notation.words import match_name
from projections.reports.log import Logged
from projections.session_log import actor_tags, id_tag, name_tag
from projections.view import View

_PAGE = 500
_COLUMNS = ("entry", "session", "hand", "round", "struck_by")
# Words that a GM would try, where the event's name does not simply contain them.
_ALSO = {
    "bid": "BidPlaced",
    "play": "BidPlaced",
    "damage": "DamageDealt",
    "resolution": "ActionResolved",
    "spend": "Spent",
    "try": "ActionTried",
    "undo": "EntriesStruck",
    "oppose": "OppositionRolled",
}


class LogFilter(Value):
    session: int | None = None
    actor: str | None = None
    types: Sequence[str] = ()
    last: int | None = None
    struck: bool = False  # include the entries that an undo struck
    after: int = 0  # only entries with a higher number
    upto: int | None = None


def topics_matching(word: str) -> list[str]:
    all_games()  # so that every event type is registered
    wanted = re.sub("[-_ .]", "", word).lower()
    if exact := [topic for topic in TOPICS if topic.lower() == wanted]:
        return exact
    part = _ALSO.get(wanted, wanted).lower()
    matching = [topic for topic in TOPICS if part and part in topic.lower()]
    return matching or [match_name(word, TOPICS, "an event type", exact=True)]


def read_log(view: View, wanted: LogFilter) -> Iterator[Logged]:
    """Entries in order. They are fetched a page at a time, as they are asked for."""
    with view.reading():
        latest = view.latest_entry()
    if wanted.upto is None or wanted.upto > latest:
        wanted = replace(wanted, upto=latest)
    tag = None if wanted.actor is None else _tag_for(view, check_storable(wanted.actor), wanted)
    topics = [topic for word in wanted.types for topic in topics_matching(word)]
    if wanted.last is None:
        return _matching(view, wanted, tag, topics, backwards=False)
    found = islice(_matching(view, wanted, tag, topics, backwards=True), min(wanted.last, latest))
    return reversed(list(found))


def _tag_for(view: View, name: str, wanted: LogFilter) -> str:
    moment = view.moment()
    if actor := moment.table.named(name):
        return id_tag(actor.id)
    # It may have retired. Only what the viewer can see may say so.
    anywhere = LogFilter(last=1, struck=True, upto=wanted.upto)
    if next(_matching(view, anywhere, name_tag(name), [], backwards=True), None):
        return name_tag(name)
    return id_tag(moment.actor(name).id)


def _matching(
    view: View, wanted: LogFilter, tag: str | None, topics: list[str], *, backwards: bool
) -> Iterator[Logged]:
    import sqlalchemy as sa  # kept off the path of commands that only fetch known entries

    from projections.schema import session_log

    log = session_log.c
    query = sa.select(*(log[name] for name in _COLUMNS)).where(log.campaign_id == view.id)
    if wanted.session is not None:
        query = query.where(log.session == min(wanted.session, 2**31 - 1))
    if not wanted.struck:
        query = query.where(log.struck_by.is_(None))
    if tag is not None:
        query = query.where(log.actors.contains([tag]))
    if topics:
        query = query.where(log.topics.overlap(topics))
    size = _PAGE if wanted.last is None else max(20, min(wanted.last, _PAGE))
    query = query.order_by(log.entry.desc() if backwards else log.entry).limit(size)
    low, high = min(wanted.after, limits.ENTRY_NUMBER), wanted.upto or 0
    while rows := view.db.query(query.where(log.entry > low, log.entry <= high)):
        page = logged_from(view, rows)
        # The index knows of secret mentions too, so the filtered entry has the last word.
        yield from (x for x in page if tag is None or tag in actor_tags(x.entry.events))
        low, high = (low, rows[-1][0] - 1) if backwards else (rows[-1][0], high)


def logged_where(view: View, where: str, *values: Any) -> list[Logged]:
    """The entries that meet a condition on the session log. Call it inside `view.reading()`."""
    sql = f"SELECT {', '.join(_COLUMNS)} FROM session_log WHERE campaign_id = %s AND {where}"
    return logged_from(view, view.db.execute(sql, (view.id, *values), prepare=False).fetchall())


def logged_from(view: View, rows: list[tuple[Any, ...]]) -> list[Logged]:
    numbers = [row[0] for row in rows]
    entries = {entry.number: entry for entry in view.entries(numbers)}
    if len(entries) < len(numbers):
        raise DamagedError("The session log lists entries that are gone. Run `ledger verify`.")
    amendments = _amendments(view, numbers)
    return [
        Logged(
            entries[n],
            view.listing.system,
            session,
            hand and f"{hand}.{round_}",
            struck,
            amendments.get(n, ()),
        )
        for n, session, hand, round_, struck in rows
    ]


def _amendments(view: View, numbers: list[int]) -> dict[int, tuple[int, ...]]:
    rows = view.db.rows(
        "SELECT entry FROM session_log WHERE campaign_id = %s AND amends = ANY(%s::bigint[]) "
        "AND struck_by IS NULL",
        view.id,
        numbers,
    )
    found: dict[int, tuple[int, ...]] = {}
    for entry in view.entries([number for (number,) in rows]) if rows else ():
        # A secret amendment leaves no mark for those who may not see it.
        if amended := next(filter(None, (event.amended_entry() for event in entry.events)), None):
            found[amended] = (*found.get(amended, ()), entry.number)
    return found
