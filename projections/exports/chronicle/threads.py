"""Putting a split party's entries in the order in which they are told: one thread at a time.

A thread is a contest, or a scene for part of the party with the contests that begin in it. Threads
are told in the order in which their contests end, so that help arrives after its own fight.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ledger.core.event import actors_named
from ledger.core.events.corrections import DisputeRaised
from ledger.core.events.deaths import ActorsDied
from ledger.core.events.sessions import RoundsEnded, SceneSet, SessionEnded, SessionStarted
from ledger.core.table import AnyTable
from ledger.core.values import Value, ids_of
from projections.visibility import SeenStep

_ELSEWHERE = SceneSet("Meanwhile")  # heads a thread that has no scene, after one that had


class PlacedStep(Value):
    """An entry, in its place in the telling."""

    step: SeenStep
    contest: str | None = None  # the address of the one that it is told as part of
    returns_to: SceneSet | None = None  # a scene to head it, as another was told in between


@dataclass(eq=False)
class _Thread:
    scene: SceneSet | None  # in which it begins
    order: int  # the latest entry of its contests, or else its first
    contest: str | None = None  # while that is open
    leads: bool = False  # its first entry began the session
    steps: list[tuple[SeenStep, str | None]] = field(default_factory=list)


def attending_to(table: AnyTable, contest: str | None) -> AnyTable:
    """Return the table with that contest in play, or with none if it is not open."""
    wanted = next((each for each in table.contests if each.address == contest), None)
    return table if wanted is table.contest else table.with_contest(wanted)


def thread_by_thread(steps: Iterable[SeenStep]) -> Iterator[PlacedStep]:
    """Yield standing entries so that each contest is whole within its session."""
    threads = _Threads()
    for step in steps:
        yield from threads.follow(step)
    yield from threads.release()


def _scene_set_by(step: SeenStep) -> SceneSet | None:
    return next((event for event in step.entry.events if isinstance(event, SceneSet)), None)


def _contest_of(step: SeenStep) -> str | None:
    return step.address.rpartition(".")[0] if step.address else None


def _is_contests_own(step: SeenStep) -> bool:
    """Return whether the entry can only be a part of the contest that is in play."""
    if not (step.address and step.entry.is_strikable):
        return False
    return step.before.turn != step.after.turn or any(e.ROUTINE for e in step.entry.events)


class _Threads:
    """Holds entries back, each in its thread, for as long as the party may be apart."""

    def __init__(self) -> None:
        self._threads: list[_Thread] = []
        self._current: _Thread | None = None  # it gets whatever names nobody
        self._by_actor: dict[str, _Thread] = {}  # those who have a scene of their own
        self._died_in: dict[str, _Thread] = {}  # what is taken from them is told after it
        self._unclaimed: list[SeenStep] = []  # a scene for all, until a contest is played in it
        self._common_scene: SceneSet | None = None
        self._told_scene: SceneSet | None = None

    def follow(self, step: SeenStep) -> Iterator[PlacedStep]:
        """Take the next entry, and yield any whose place is now known."""
        events, scene = step.entry.events, _scene_set_by(step)
        is_for_all = scene is not None and not scene.actors
        is_boundary = any(isinstance(event, SessionStarted | SessionEnded) for event in events)
        if is_boundary or (is_for_all and not step.after.table.contests):
            yield from self.release()
        if is_boundary:
            self._take_up(step)
        if is_for_all:
            self._common_scene = scene
            self._by_actor.clear()

        if _is_contests_own(step):
            self._add_to_contest(step).leads |= is_boundary
        elif scene and scene.actors:
            self._add_scene_for_some(step, scene).leads |= is_boundary
        elif is_boundary or self._current is None or self._would_open_unseen(step):
            self._told_scene = scene or self._told_scene
            yield PlacedStep(step)
        elif is_for_all or self._unclaimed:
            self._unclaimed.append(step)
        else:
            self._current = self._thread_concerned(step) or self._current
            self._current.steps.append((step, self._current.contest))

        if self._current and any(isinstance(event, ActorsDied) for event in events):
            self._died_in |= {actor.id: self._current for actor in actors_named(events)}
        if self._threads and not (self._by_actor or any(t.contest for t in self._threads)):
            yield from self.release()

    def _would_open_unseen(self, step: SeenStep) -> bool:
        """Return whether a sealed entry would be a thread's first, and so cause it to be told."""
        return bool(self._current and not self._current.steps and step.is_passed_over)

    def _take_up(self, step: SeenStep) -> None:
        """Take up the scene and the contests that go on, as a session begins or ends."""
        title = step.before.table.scene
        goes_on = title and title == step.after.table.scene
        self._common_scene = self._told_scene = SceneSet(title or "") if goes_on else None
        for contest in step.before.table.contests:
            self._current = self._thread_of(contest.address, step)

    def release(self) -> Iterator[PlacedStep]:
        """Yield all that is held back."""
        if self._current:
            self._claim_for(self._current)
        begun = (thread for thread in self._threads if thread.steps)
        for thread in sorted(begun, key=lambda thread: (not thread.leads, thread.order)):
            returns_to = None
            if thread.scene != self._told_scene and not _scene_set_by(thread.steps[0][0]):
                returns_to, self._told_scene = thread.scene or _ELSEWHERE, thread.scene
            for step, contest in thread.steps:
                yield PlacedStep(step, contest, returns_to)
                returns_to, self._told_scene = None, _scene_set_by(step) or self._told_scene
        self._threads, self._current, self._by_actor, self._died_in = [], None, {}, {}

    def _new_thread(self, step: SeenStep, scene: SceneSet | None) -> _Thread:
        self._threads.append(_Thread(scene, step.entry.number))
        return self._threads[-1]

    def _thread_of(self, contest: str, step: SeenStep) -> _Thread:
        """Return a contest's thread. At first, that is the scene of one who is in it, if any."""
        if thread := next((each for each in self._threads if each.contest == contest), None):
            return thread
        opened = attending_to(step.after.table, contest).contest
        opened = opened or attending_to(step.before.table, contest).contest
        members = opened.members if opened else ()
        own = next((self._by_actor[each] for each in members if each in self._by_actor), None)
        if own is None or own.contest:
            own = self._new_thread(step, own.scene if own else self._common_scene)
        own.contest = contest
        return own

    def _claim_for(self, thread: _Thread) -> None:
        thread.steps += [(step, thread.contest) for step in self._unclaimed]
        self._unclaimed = []

    def _add_to_contest(self, step: SeenStep) -> _Thread:
        thread = self._current = self._thread_of(_contest_of(step) or "", step)
        # What led up to a contest is no part of it.
        if self._unclaimed and not attending_to(step.before.table, thread.contest).contest:
            thread.steps += [(each, None) for each in self._unclaimed]
            self._unclaimed = []
        self._claim_for(thread)
        thread.steps.append((step, thread.contest))
        thread.order = step.entry.number
        # Whoever is in it has left their own scene. A table is slow to filter, so it is asked last.
        if self._by_actor and (joined := step.after.table.contest):
            self._by_actor |= dict.fromkeys(self._by_actor.keys() & joined.members, thread)
        if any(isinstance(event, RoundsEnded) for event in step.entry.events):
            thread.contest = None
        return thread

    def _add_scene_for_some(self, step: SeenStep, scene: SceneSet) -> _Thread:
        if self._current:
            self._claim_for(self._current)
        contest = self._contest_among(ids_of(scene.actors), step)
        thread = self._thread_of(contest, step) if contest else self._new_thread(step, scene)
        thread.steps.append((step, thread.contest))
        self._by_actor |= dict.fromkeys(ids_of(scene.actors), thread)
        self._current = thread
        return thread

    def _contest_among(self, actors: Iterable[str], step: SeenStep) -> str | None:
        """Return a contest that any of the Actors is in or joins, if possible the one in play."""
        ids, contests = (
            set(actors),
            reversed(step.before.table.contests + step.after.table.contests),
        )
        return next((each.address for each in contests if ids.intersection(each.members)), None)

    def _thread_concerned(self, step: SeenStep) -> _Thread | None:
        """Return the thread of whoever or whatever the entry names, if that is clear."""
        event = step.entry.events[0]
        if isinstance(event, DisputeRaised):
            about = ".".join(event.about.split(".")[:2])
            return next((each for each in self._threads if each.contest == about), None)
        if not step.entry.is_strikable:  # its table may be one that was undone
            return None
        named = {actor.id for actor in actors_named(step.entry.events)}
        for actor in step.before.table.actors.values() if self._died_in else ():
            if actor.dead and actor.id in named & self._died_in.keys():
                return self._died_in[actor.id]
        if contest := named and self._contest_among(named, step):
            return self._thread_of(contest, step)
        theirs = {self._by_actor[each] for each in named if each in self._by_actor}
        return theirs.pop() if len(theirs) == 1 else None
