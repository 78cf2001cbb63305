"""Finding entries in the session log."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice

import sqlalchemy as sa

from ledger import limits
from ledger.errors import DamagedError
from ledger.games import all_games
from ledger.notation.names import match_name
from ledger.notation.shared_verbs import ADDRESS
from ledger.store.catalog import Listing
from ledger.store.database import Rows
from ledger.store.history import History
from ledger.store.timeline import Timeline
from projections.schema import WORDS_INDEX, session_log
from projections.session_log import actor_tags, verdict_tag
from projections.visibility import LogEntry, LogFilter

_log = session_log.c
_Query = sa.Select[int, int, str, int, int]
_Condition = sa.ColumnElement[bool]
_OF_CAMPAIGN = _log.campaign_id == sa.bindparam("campaign")
# They are not prepared, as the best plan depends on the values.
_ROWS = (
    sa.select(*_log["entry", "session", "hand", "round", "struck_by"])
    .where(_OF_CAMPAIGN)
    .execution_options(prepare=False)
)
_AMENDING = _ROWS.where(
    _log.entry > sa.bindparam("first"),
    _log.amends.overlap(sa.bindparam("numbers")),
    _log.struck_by.is_(None),
)
# Every page asks for these, and a query takes longer to build than to run.
_STANDS = _log.struck_by.is_(None)
_HAS_TOPIC = _log.topics.overlap(sa.bindparam("topics"))
_CORRECTIONS = [_OF_CAMPAIGN & column.is_not(None) for column in (_log.amends, _log.about)]
_PAGE = 500
_SHORT_LOG = 2_000  # entries
_TRIGRAM = re.compile("[a-z0-9]{3}")  # other letters count only in some locales


@lru_cache
def topics_matching(word: str) -> Sequence[str]:
    wanted = re.sub("[-_ .]", "", word).lower()
    topics = {kind.TOPIC: kind.ALSO_CALLED for game in all_games() for kind in game.events}
    return (
        [topic for topic, also in topics.items() if wanted in (topic.lower(), *also)]
        or [topic for topic in topics if wanted and wanted in topic.lower()]
        or [match_name(word, topics, "an event type", exact=True)]
    )


@lru_cache
def _page_query(*conditions: _Condition, backwards: bool) -> _Query:
    """Return the query for up to `most` entries above `low`, as far as `high`."""
    within = (_log.entry > sa.bindparam("low"), _log.entry <= sa.bindparam("high"))
    query = _ROWS.where(*conditions, *within).limit(sa.bindparam("most", type_=sa.Integer))
    return query.order_by(_log.entry.desc() if backwards else _log.entry)


def _among(query: _Query, *alternatives: _Condition) -> _Query:
    """Return the query, made to look only at the rows that one of these conditions finds first.

    Without statistics, the planner would sooner walk the campaign's whole key than use their
    indexes. The rows found take the table's name, and so stand in for it.
    """
    found = sa.union(*(sa.select(session_log).where(each) for each in alternatives))
    return query.add_cte(found.cte(session_log.name).prefix_with("MATERIALIZED"))


def _address(hand: str | None, round_number: int | None) -> str | None:
    if hand is None:
        return None
    if not ADDRESS.fullmatch(address := f"{hand}.{round_number}"):
        raise DamagedError("The session log cannot be read. Run `ledger rebuild`.")
    return address


class LogReader:
    """Finds entries, and filters them for a viewer. The projections must have reached `latest`."""

    def __init__(self, history: History, listing: Listing, viewer: str, latest: int) -> None:
        self._history, self._listing, self._viewer, self._latest = history, listing, viewer, latest
        self._execute = partial(history.db.execute, campaign=listing.id)

    def read(self, wanted: LogFilter, tag: str | None) -> Iterator[LogEntry]:
        """Yield entries in order. They are fetched a page at a time, as they are asked for."""
        query = _page_query(*self._conditions(wanted, tag), backwards=wanted.last is not None)
        lookups = list(self._lookups(wanted))
        indexed = [condition for condition, by_index in lookups if by_index]
        if wanted.corrections:
            query = _among(query, *(sa.and_(kind, *indexed) for kind in _CORRECTIONS))
        elif indexed:
            query = _among(query, sa.and_(*indexed))
        if others := [condition for condition, by_index in lookups if not by_index]:
            query = query.where(*others)
        found = self._pages(query, wanted, tag, few=bool(lookups) or wanted.corrections)
        if wanted.last is None:
            return found
        return reversed(list(islice(found, min(wanted.last, self._latest))))

    def _conditions(self, wanted: LogFilter, tag: str | None) -> Iterator[_Condition]:
        if wanted.session is not None:
            yield self._in_session(min(wanted.session, 2**31 - 1), wanted)
        if tag is not None:
            yield _log.actors.contains([tag])
        if wanted.types:
            yield _HAS_TOPIC
        if wanted.struck_by is not None:
            yield _log.struck_by == wanted.struck_by
        elif not wanted.struck:
            yield _STANDS
        if wanted.numbers is not None:
            yield _log.entry.in_(wanted.numbers)

    def _lookups(self, wanted: LogFilter) -> Iterator[tuple[_Condition, bool]]:
        """Yield the conditions that few rows meet, each with whether to find them by its index."""
        if wanted.address is not None:
            session, hand, *round_number = wanted.address.split(".")
            yield _OF_CAMPAIGN & (_log.hand == f"{session}.{hand}"), True
            yield from ((_log.round == int(number), True) for number in round_number)
        if wanted.disputing is not None:
            yield _OF_CAMPAIGN & _log.about.in_(wanted.disputing), True
        if wanted.settling is not None:
            yield _OF_CAMPAIGN & _log.about.in_(list(map(verdict_tag, wanted.settling))), True
        is_long = self._latest >= _SHORT_LOG  # these two indexes hold every campaign's rows
        if wanted.subjects is not None:
            yield _log.subjects.overlap(list(wanted.subjects)), is_long
        if wanted.words:
            holds = sa.and_(*(_log.words.contains(w, autoescape=True) for w in wanted.words))
            yield holds, is_long and self._has_trigrams(wanted.words)

    def _has_trigrams(self, words: Sequence[str]) -> bool:
        index = sa.select(sa.func.to_regclass(WORDS_INDEX).is_not(None))
        return any(map(_TRIGRAM.search, words)) and self._history.db.execute(index)[0][0]

    def _in_session(self, session: int, wanted: LogFilter) -> _Condition:
        during = _log.session == session
        timeline = Timeline(self._history.db, self._listing.id)
        if wanted.during_session or not (extent := timeline.session(session, self._latest)):
            return during
        # A session that was undone and played again has struck entries before its beginning.
        ((first,),) = self._execute(_ROWS.with_only_columns(sa.func.min(_log.entry)).where(during))
        following = _log.session.is_(None) & (_log.entry > extent.first)
        return (during | following) & _log.entry.between(first, extent.last)

    def _pages(
        self, query: _Query, wanted: LogFilter, tag: str | None, *, few: bool
    ) -> Iterator[LogEntry]:
        backwards = wanted.last is not None
        size = min(wanted.last or _PAGE, _PAGE) if tag is None else _PAGE // 10
        topics = {topic for word in wanted.types for topic in topics_matching(word)}
        low = min(wanted.after, limits.ENTRY_NUMBER)
        high = self._latest if wanted.upto is None else min(wanted.upto, self._latest)
        while True:
            most = None if few else size  # or each page would look them all up again
            rows = self._execute(query, topics=list(topics), low=low, high=high, most=most)
            batches = (rows[start : start + _PAGE] for start in range(0, len(rows), _PAGE))
            for logged in chain.from_iterable(map(self._logged, batches)):
                # The index knows of secret mentions too, so the filtered entry has the last word.
                events = logged.entry.events
                if topics and not any(event.TOPIC in topics for event in events):
                    continue
                if wanted.keep and not wanted.keep(logged):
                    continue
                if tag is None or tag in actor_tags(events):
                    yield logged
            if few or len(rows) < size:
                return
            low, high = (low, rows[-1][0] - 1) if backwards else (rows[-1][0], high)

    def _logged(self, rows: Rows) -> list[LogEntry]:
        numbers, system = [row[0] for row in rows], self._listing.system
        entries = {e.number: e for e in self._history.entries(self._listing.id, numbers)}
        if len(entries) < len(numbers):
            raise DamagedError("The session log lists entries that are gone. Run `ledger verify`.")
        amendments = self._amendments(numbers)
        return [
            LogEntry(
                entries[n].seen_by(self._viewer, struck=struck is not None),
                system,
                session,
                _address(hand, round_),
                struck,
                amendments.get(n, ()),
                self._viewer,
            )
            for n, session, hand, round_, struck in rows
        ]

    def _amendments(self, numbers: list[int]) -> dict[int, tuple[int, ...]]:
        if (first := min(numbers)) == self._latest:
            return {}
        amending = self._execute(_AMENDING, first=first, numbers=numbers)
        standing = [row[0] for row in amending]
        found: dict[int, tuple[int, ...]] = {}
        for entry in self._history.entries(self._listing.id, standing) if standing else ():
            # A secret amendment leaves no mark for those who may not see it.
            for amended in entry.seen_by(self._viewer).amended_entries():
                found[amended] = (*found.get(amended, ()), entry.number)
        return found
