"""The list of sessions."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime

from ledger.core.entry import Entry
from ledger.core.event import actors_named
from ledger.core.events.actors import ActorsAdded, PlayerSet
from ledger.core.events.descriptions import Described
from ledger.core.events.sessions import NoteAdded, SessionEnded, SessionStarted
from ledger.core.secrets import RESERVED_NAMES
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import DamagedError
from ledger.text import join_words
from projections.narration.lines import Line, Page, indented, plain, quoted
from projections.narration.words import long_date, session_heading
from projections.progress import Progress, no_progress
from projections.view import View
from projections.visibility import LogEntry, LogFilter


class Session(Value):
    number: int
    title: str | None
    date: str  # YYYY-MM-DD
    players: tuple[str, ...]  # who took part
    first_entry: int
    last_entry: int
    receipt: str | None  # None while it is open


class SessionHeading(Value):
    number: int
    heading: str  # `Session 2: The price of a boat`
    day: str  # `Friday 17 May 2024`


def session_headings(view: View) -> Iterator[SessionHeading]:
    """Yield each session's title and day, which is much quicker than to sum it up."""
    for logged in view.log(LogFilter(types=[SessionStarted.TOPIC])):
        for started in logged.entry.events:
            if isinstance(started, SessionStarted):
                day = long_date(date.fromisoformat(session_date(started, logged.entry)))
                yield SessionHeading(started.session, session_heading(started), day)


def session_date(started: SessionStarted, entry: Entry) -> str:
    """Return the day that the GM gave, or else the local day on which it was begun."""
    return started.date or datetime.fromisoformat(entry.time).astimezone().date().isoformat()


def session_of(view: View, number: int) -> Session:
    """Look a session up in the log."""
    first, end, _ = view.extent(number)
    played = view.log(LogFilter(number, after=first - 1, upto=end, during_session=True))
    opening, closing = view.logged(first).entry, view.logged(end).entry
    return session_from(view, opening, closing, view.table_view(first).table, played)


def session_from(
    view: View, opening: Entry, closing: Entry, table: AnyTable, played: Iterable[LogEntry]
) -> Session:
    """Sum a session up, from its entries and the table after the first."""
    started = next((each for each in opening.events if isinstance(each, SessionStarted)), None)
    if started is None:
        raise DamagedError("A session has lost its beginning. Run `ledger verify`.")
    number, day = started.session, session_date(started, opening)
    ended = any(isinstance(e, SessionEnded) and e.session == number for e in closing.events)
    players, receipt = _taking_part(view, table, played), closing.receipt if ended else None
    return Session(number, started.title, day, players, opening.number, closing.number, receipt)


def _taking_part(view: View, table: AnyTable, played: Iterable[LogEntry]) -> tuple[str, ...]:
    """Return the players who sent a line, or whose Actors were more than written about."""
    players = view.players()
    owners = {actor.id: actor.player for actor in table.actors.values()}
    found: set[str | None] = set(RESERVED_NAMES)
    for logged in played:
        found.add(logged.entry.author.value)
        for event in logged.entry.events:
            if isinstance(event, ActorsAdded) and (arrival := event.arrival.value):
                owners |= {actor.id: arrival.player for actor in arrival.actors}
            elif isinstance(event, PlayerSet) and (handover := event.handover.value):
                owners |= {actor.id: handover.player for actor in handover.actors}
            if not (event.UNPROMPTED or isinstance(event, NoteAdded | Described)):
                found.update(owners.get(actor.id) for actor in actors_named([event]))
        if found.issuperset(players):
            break
    return tuple(player for player in players if player in found)


def sessions_of(view: View, progress: Progress = no_progress) -> list[Session]:
    sessions = []
    with view.reading():
        played = view.table_view().table.session
        for number in range(1, played + 1):
            sessions.append(session_of(view, number))
            progress(number, played)
    return sessions


def _lines(session: Session) -> Iterator[Line]:
    title = f": {quoted(session.title)}" if session.title else ""
    yield Line(f"Session {session.number}{title}", "heading")
    players = f", with {join_words(session.players)}" if session.players else ""
    entries = f"Entries {session.first_entry} to {session.last_entry}"
    receipt = f"Receipt {session.receipt}" if session.receipt else "Still open."
    yield from indented([Line(f"{session.date}{players}. {entries}."), Line(receipt, "quiet")])


def sessions_page(sessions: list[Session]) -> Page:
    lines = [line for session in sessions for line in _lines(session)]
    none = Line("No session has begun. Start one with: session [TITLE]", "quiet")
    return Page(plain(sessions), lines or [none])
