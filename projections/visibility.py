"""What a viewer is given: tables and entries that have passed the filter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from uuid import UUID

from msgspec.structs import replace

from ledger.campaign import Campaign, Step
from ledger.core.actor import Actor
from ledger.core.entry import Entry
from ledger.core.events.corrections import EntriesStruck
from ledger.core.secrets import GM, GM_ONLY, may_see
from ledger.core.table import AnyTable, Group
from ledger.core.values import Value
from ledger.errors import Remark
from ledger.notation.names import beginning_with, match_name
from ledger.store.history import History
from ledger.store.timeline import Timeline
from projections.games import read_side_of
from projections.log.session_and_round import SessionAndRound, session_and_round_of
from projections.narration.lines import Line
from projections.narration.narrator import SEALED


class LogEntry(Value):
    """An entry as its viewer may see it, with its place in the story."""

    entry: Entry
    system: str
    session: int | None
    address: str | None
    struck_by: int | None = None
    amended_by: tuple[int, ...] = ()
    viewer: str = GM

    @property
    def is_passed_over(self) -> bool:
        """Whether a player's log leaves it out.

        A sealed line would show when a concealed foe acts.
        """
        return not may_see(self.viewer, GM_ONLY) and self.story() == [SEALED]

    def story(self) -> list[Line]:
        return read_side_of(self.system).narrator.story_of(self.entry.events)

    def brief_story(self) -> list[Line]:
        return read_side_of(self.system).narrator.brief_story_of(self.entry.events)

    def summary(self) -> str:
        """Return the entry's line or, if that is sealed, the first sentence of its story."""
        return self.entry.line.value or self.brief_story()[0].text


class LogFilter(Value):
    """Which entries of the session log to read. Each condition that is given must hold."""

    session: int | None = None
    actor: str | None = None
    types: Sequence[str] = ()  # topics, or words that are part of one
    last: int | None = None
    struck: bool = False  # include the entries that an undo struck
    after: int = 0  # only entries with a higher number
    upto: int | None = None
    during_session: bool = False  # leave out what follows the session's end
    numbers: Sequence[int] | None = None
    address: str | None = None  # of a Round or a Hand
    struck_by: int | None = None
    corrections: bool = False  # amendments, disputes and verdicts
    disputing: Sequence[str] | None = None  # disputes about these entries and addresses
    settling: Sequence[int] | None = None  # the verdicts on these disputes
    keep: Callable[[LogEntry], bool] | None = None  # asked before `last` counts an entry
    # These two go by the whole entry, so the caller must look again at the viewer's copy.
    words: Sequence[str] = ()  # perhaps holding all of these, which are already folded
    subjects: Sequence[str] | None = None  # perhaps about one of these tags


class Undone:
    """The entries that the undos after some entry have struck, and withdrawn from the players."""

    def __init__(self, history: History, campaign: UUID, after: int) -> None:
        self._undos = Timeline(history.db, campaign).undos(after)
        self._table_after: Callable[[int], AnyTable] = lru_cache(1)(
            lambda entry: history.at(campaign, entry).table
        )

    def may_hold(self, entry: int) -> bool:
        """Return whether the entry is struck, given that it can be."""
        return self._undos.striking(entry) is not None

    def holds(self, entry: Entry) -> bool:
        return entry.is_strikable and self.may_hold(entry.number)

    def in_place_of(self, table: AnyTable) -> AnyTable:
        """Return the table itself, or if it was undone the standing one that it was put back to."""
        entry = table.entry
        while undo := self._undos.striking(entry):
            entry = self._undos.targets[undo]
        return table if entry == table.entry else self._table_after(entry)


class TableView:
    """The campaign just after one entry, less what the viewer may not see."""

    def __init__(
        self, campaign: Campaign, viewer_filter: "ViewerFilter", undone: Undone | None = None
    ) -> None:
        self._stored, self._filter, self._undone = campaign.table, viewer_filter, undone
        self.title, self.viewer, self.system = (
            viewer_filter.title,
            viewer_filter.viewer,
            campaign.system,
        )
        self.entry, self.turn, self.receipt = campaign.entry, campaign.turn, campaign.receipt
        self.open_disputes, self.can_redo = campaign.open_disputes, bool(campaign.redoable)

    @cached_property
    def _table(self) -> AnyTable:
        if self._undone is None or self._filter.sees_struck:
            return self._stored
        return self._undone.in_place_of(self._stored)

    @cached_property
    def table(self) -> AnyTable:
        return self._filter.table(self._table)

    @property
    def own_scene(self) -> str | None:
        """The scene in play, or for a player with no Actor in its contest, that of their own."""
        table = self.table
        own = {a.id for a in table.actors.values() if a.player == self.viewer and not a.dead}
        if not own or (table.contest and own.intersection(table.contest.members)):
            return table.scene
        theirs = self._table.in_scene_of(own)
        return None if theirs.scene_is_secret else theirs.scene

    def actor(self, name: str) -> Actor:
        actors: dict[str, Actor] = {actor.name: actor for actor in self.table.actors.values()}
        return actors[match_name(name, actors, "an Actor", exact=False)]

    def actor_or_group(self, name: str) -> Actor | Group:
        """Return the Actor with this name or the start of it, or else the group."""
        actors = [actor.name for actor in self.table.actors.values()]
        if self.table.named(name) or len(beginning_with(name, actors)) == 1:
            return self.actor(name)
        groups = {group.name: group for group in self.table.groups.values()}
        found = match_name(name, [*actors, *groups], "an Actor or a group", exact=False)
        return groups.get(found) or self.actor(found)

    def changed_since(
        self, earlier: "TableView", ids: Iterable[str] | None = None
    ) -> Iterator[tuple[Actor, Actor]]:
        """Yield the open sheets that may differ, then and now, among these Actors or among all."""
        olds, news = earlier._table.actors, self._table.actors  # noqa: SLF001
        for each in news if ids is None else ids:
            if each in olds and each in news and olds[each] is not news[each]:
                was, now = olds[each].seen_by(self.viewer), news[each].seen_by(self.viewer)
                if not (was.masked or now.masked):
                    yield was, now


class SeenStep(LogEntry, kw_only=True):
    """An entry, with the table before and after it."""

    before: TableView
    after: TableView
    remarks: tuple[Remark, ...] = ()


class ViewerFilter:
    """One viewer's filter. It remembers its last table's Actors, as the next shares most."""

    def __init__(self, title: str, viewer: str) -> None:
        self.title, self.viewer = title, viewer
        self.sees_struck = may_see(viewer, GM_ONLY)
        self._last: dict[str, tuple[Actor, Actor]] = {}

    def table(self, table: AnyTable) -> AnyTable:
        last, self._last = self._last, {}

        def seen(actor: Actor) -> Actor:
            pair = last.get(actor.id)
            if pair is None or pair[0] is not actor:
                pair = actor, actor.seen_by(self.viewer)
            self._last[actor.id] = pair
            return pair[1]

        return table.seen_by(self.viewer, seen)

    def steps(self, steps: Iterable[Step], undone: Undone | None = None) -> Iterator[SeenStep]:
        """Filter the steps. Leave out `undone` only for those that have just been recorded."""
        for step in steps:
            before, after = step.before, step.after
            at = session_and_round_of(
                step.entry.events, SessionAndRound.at(before.table), SessionAndRound.at(after.table)
            )
            entry = step.entry.seen_by(
                self.viewer, struck=bool(undone and undone.holds(step.entry))
            )
            if isinstance(entry.events[0], EntriesStruck) and not self.sees_struck:
                before = replace(before, table=after.table)  # the difference is what it withdraws
            yield SeenStep(
                entry,
                after.system,
                at.session,
                at.address,
                viewer=self.viewer,
                before=TableView(before, self, undone),
                after=TableView(after, self, undone),
                remarks=tuple(filter(None, (r.seen_by(self.viewer).value for r in step.remarks))),
            )


class SeenResult(Value):
    """What a request recorded, or would have."""

    steps: Callable[[], Iterator[SeenStep]]  # one at a time, as each holds a table
    expectations: int
