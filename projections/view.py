"""One campaign as one viewer may see it. Nothing reaches an output except through here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from uuid import UUID

from msgspec.structs import replace

from ledger.archive.records import FORMAT, VERSION, Closing, Header
from ledger.archive.writer import archive_lines
from ledger.core.accounts import CAMPAIGN
from ledger.core.entry import Entry
from ledger.core.events.sessions import RoundBegan
from ledger.core.rules.corrections import check_entry
from ledger.core.secrets import GM, PUBLIC, RESERVED_NAMES
from ledger.core.table import AnyTable
from ledger.errors import DamagedError, RefusedError, TypingHint
from ledger.notation.lexer import check_storable
from ledger.notation.names import match_name
from ledger.seats.seating import viewer_at
from ledger.service import Ledger, Recorded
from ledger.store.catalog import Listing
from ledger.store.chain import EventRow
from ledger.store.timeline import Extent, Timeline
from projections.accounts import AccountsView
from projections.active_cards import ActiveCardsView
from projections.games import read_side_of
from projections.log.index_terms import id_tag, name_tag
from projections.log.query import LogReader
from projections.pools import PoolsView
from projections.progress import Progress
from projections.runner import caught_up
from projections.visibility import (
    LogEntry,
    LogFilter,
    SeenResult,
    SeenStep,
    TableView,
    Undone,
    ViewerFilter,
)


class View:
    """The tables, entries and archive of one campaign, each filtered for one viewer."""

    def __init__(self, ledger: Ledger, campaign: Listing | UUID | str, viewer: str = GM) -> None:
        self._ledger, self._history = ledger, ledger.history
        self._latest: int | None = None  # while reading
        self._present: TableView | None = None  # likewise
        self.listing = campaign if isinstance(campaign, Listing) else ledger.catalog.find(campaign)
        self.id = self.listing.id
        # The list of campaigns is outside the chain, so the first event says which game it is.
        with suppress(DamagedError):  # `list` must work even if that event is lost
            game = self._history.application.game_played(self.id)
            self.listing = replace(self.listing, system=game.system)
        self.read_side = read_side_of(self.listing.system)
        self.presenter = self.read_side.presenter
        self.timeline = Timeline(ledger.db, self.id)  # it tells only of public things
        self.viewer = viewer.lower()
        if self.viewer not in RESERVED_NAMES:
            viewers = [*self.players(), *RESERVED_NAMES]
            self.viewer = match_name(viewer, viewers, "a viewer", exact=True)

    @staticmethod
    def at_seat(ledger: Ledger, campaign: Listing | UUID, seat: str) -> "View":
        view = View(ledger, campaign, PUBLIC)
        view.viewer = viewer_at(seat, view.players())
        return view

    def others_of_its_game(self) -> list[Listing]:
        """Return the campaigns that the GM can spawn from. Any other viewer knows of none."""
        return self._ledger.bestiary_for(self.id).offered() if self.viewer == GM else []

    def as_viewer(self, viewer: str) -> "View":
        """Return another viewer's view of the same moment. Only the GM's may ask."""
        view = View(self._ledger, self.listing, viewer)
        view._latest = self._latest
        return view

    def of(self, listing: Listing) -> "View":
        """Return a view of another campaign, for the same viewer."""
        return View(self._ledger, listing, self.viewer)

    @cached_property
    def _filter(self) -> ViewerFilter:
        return ViewerFilter(self.listing.title, self.viewer)

    def _undone(self, after: int) -> Undone | None:
        """Return what has been struck since an entry, unless the viewer sees that too."""
        return None if self._filter.sees_struck else Undone(self._history, self.id, after)

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Open a transaction in which all reads see one moment, and give the latest entry."""
        if self._latest is not None:
            yield self._latest
            return
        with caught_up(self._history, self.id) as latest:
            self._latest = latest
            try:
                yield latest
            finally:
                self._latest = self._present = None

    def players(self) -> tuple[str, ...]:
        return self._history.current(self.id).table.players

    @cached_property
    def sympathies(self) -> tuple[frozenset[str], frozenset[str]]:
        """Whom a page's colours side with: the viewer's own Actors, and then the party."""
        party = [actor for actor in self.table_view().table.actors.values() if actor.is_with_party]
        own = frozenset(actor.id for actor in party if actor.player == self.viewer)
        return own, frozenset(actor.id for actor in party)

    def latest_entry(self) -> int:
        return self._latest or self._history.head(self.id).entry

    def check_entry(self, entry: int) -> None:
        check_entry(entry, self.latest_entry())

    def has_rounds(self) -> bool:
        """Return whether a log needs a column of addresses. A 2d6 game has none before a combat."""
        return self.presenter.ROUND_AT_ONCE or bool(self.timeline.latest_with(RoundBegan.TOPIC, 1))

    def receipt(self, at: int | None = None) -> str:
        if at is not None:
            self.check_entry(at)
        head = None if at is None else self._history.recorder.head_after(self.id, at)
        return (head or self._history.head(self.id)).receipt

    def table_view(self, at: int | None = None) -> TableView:
        """Return the present table, or the one just after an entry."""
        if at is not None:
            self.check_entry(at)
            return TableView(self._history.at(self.id, at), self._filter, self._undone(at))
        with self.reading():
            if self._present is None:
                self._present = TableView(self._history.current(self.id), self._filter)
            return self._present

    def status_view(self, at: int | None = None) -> TableView:
        """Return the table for a status or a sheet. Today's balances come from the projections."""
        if at is not None:
            return self.table_view(at)
        with self.reading():
            campaign = self._history.current(self.id)
            pools = PoolsView.read(self._history.db, self.id)
            cards = ActiveCardsView.read(self._history.db, self.id)
            accounts = AccountsView.read(self._history.db, self.id)
        actors = {
            actor.id: replace(
                actor,
                stats={name: each.stat for name, each in pools.get(actor.id, {}).items()},
                active=cards.get(actor.id, ()),
                accounts=accounts.get(actor.id, ()),
            )
            for actor in campaign.table.actors.values()
        }
        table = replace(campaign.table, actors=actors, clocks=accounts.get(CAMPAIGN.id, ()))
        return TableView(replace(campaign, table=table), self._filter)

    def in_hindsight(self, entry: int) -> AnyTable:
        """Return the table before an entry, with whatever that entry then made public."""
        step = next(self._history.steps_between(self.id, entry, entry))
        table = step.before.table
        for event in step.entry.events:
            table = event.disclose(table)
        seen = self._filter.table(table)
        # One whom the entry gave away must be given away again, or it would count too early (H17).
        concealed = (actor.ref for actor in step.before.table.actors.values() if actor.concealed)
        return seen.with_actors(
            *(replace(actor, known=False, concealed=True) for actor in seen.present(concealed))
        )

    def steps(self, first: int, last: int) -> Iterator[SeenStep]:
        """Replay these entries, struck or not."""
        return self._filter.steps(
            self._history.steps_between(self.id, first, last), self._undone(first - 1)
        )

    def result(self, recorded: Recorded) -> SeenResult:
        undone = self._undone(recorded.entries[0] - 1) if recorded.repeated else None
        return SeenResult(lambda: self._filter.steps(recorded.steps, undone), recorded.expectations)

    def extent(self, session: int | None) -> Extent:
        """Return the entries of a session, or of the whole campaign."""
        latest = self.latest_entry()
        if session is None:
            return Extent(1, latest, latest)
        if extent := self.timeline.session(session, latest):
            return extent
        played = self._history.current(self.id).table.session
        known = f"the latest is {played}" if played else "none has begun"
        raise RefusedError(
            f"There is no session {session}: {known}.",
            TypingHint("Leave out --session for the whole campaign."),
        )

    def log(self, wanted: LogFilter) -> Iterator[LogEntry]:
        reader = self._log_reader()
        tag = None if wanted.actor is None else self._tag_for(check_storable(wanted.actor), reader)
        return reader.read(wanted, tag)

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        """Return entries in order, for a caller who knows that they stand."""
        return [entry.seen_by(self.viewer) for entry in self._history.entries(self.id, numbers)]

    def logged(self, entry: int) -> LogEntry:
        """Return one entry, struck or not."""
        self.check_entry(entry)
        for logged in self.log(LogFilter(numbers=[entry], struck=True)):
            return logged
        raise DamagedError(f"The session log has lost entry {entry}. Run `ledger rebuild`.")

    def _log_reader(self) -> LogReader:
        with self.reading() as latest:
            return LogReader(self._history, self.listing, self.viewer, latest)

    def _tag_for(self, name: str, reader: LogReader) -> str:
        table_view = self.table_view()
        if actor := table_view.table.named(name):
            return id_tag(actor.id)
        # It may have retired. Only what the viewer can see may say so.
        if any(reader.read(LogFilter(last=1, struck=True), name_tag(name))):
            return name_tag(name)
        return id_tag(table_view.actor(name).id)

    def has(self, closing: Closing) -> bool:
        """Return whether the archive that ends with this record is a prefix of the campaign."""
        head = self._history.recorder.head_at(self.id, closing.events)
        return head is not None and head.receipt == closing.receipt

    def archive_header(self, session: int | None) -> Header:
        title, system = self.listing.title, self.listing.system
        return Header(FORMAT, VERSION, self.id, title, system, self.viewer, session)

    def archive(
        self, session: int | None, progress: Progress, *, check: bool = True
    ) -> Iterator[str]:
        """Yield an archive's lines.

        A session comes with all before it, so its chain can be checked.
        """
        last = self._history.version_after(self.id, self.extent(session).end)
        header, rows = self.archive_header(session), self._history.rows(self.id, 0, last)
        lines = archive_lines(header, rows, check=check, is_withdrawn=self._withdrawal())
        for done, line in enumerate(lines):
            progress(min(done, last), last)
            yield line

    def _withdrawal(self) -> Callable[[EventRow], bool]:
        """Return a test of whether an undo has withdrawn a stored event from the viewer."""
        undone = self._undone(0)

        @lru_cache(1)
        def topics_in_view(number: int) -> set[str]:
            (entry,) = self._history.entries(self.id, [number])
            seen = entry.seen_by(self.viewer, struck=entry.is_strikable)
            return {event.TOPIC for event in seen.events}

        return lambda row: bool(
            undone and undone.may_hold(row.entry) and row.topic not in topics_in_view(row.entry)
        )
