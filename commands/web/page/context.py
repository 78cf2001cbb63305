"""What the sections of a page's answer share: the table, and the Actors that are sent."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar, cast

from eventsourcing.application import LRUCache

from commands.web.access import SeatContext
from ledger.core.actor import Actor
from ledger.core.events.amendments import EntriesAmended
from ledger.core.events.sessions import SceneSet, SessionEnded
from ledger.core.table import Group
from ledger.text import key_of
from projections.queries.presenter import Turns

V = TypeVar("V")
MOST_OTHERS = 24  # Actors, or groups, that are sent though nothing calls for them
LOOK_BACK = 500  # entries, for the latest results
CLEARS_RESULTS = (SceneSet.TOPIC, SessionEnded.TOPIC)
_KEPT: "LRUCache[Hashable, tuple[Hashable, Any]]" = LRUCache(maxsize=128)


class PageContext:
    """One request for a page: the Actors and groups it `named`, and its last entry, `after`."""

    def __init__(self, seat: SeatContext, named: Sequence[str], after: int) -> None:
        self.seat, self.view, self.after = seat, seat.view, after
        self.named = {key_of(name) for name in named}
        self.table_view = self.view.table_view()
        self.table = self.table_view.table

    def kept(self, work: Callable[["PageContext"], V]) -> V:
        """Do work once for each viewer, until a result, scene, session's end, undo or amendment.

        It may depend on nothing else, apart from whose side the viewer is on.
        """
        key = (work, self.view.id, self.view.viewer)
        with suppress(KeyError):
            as_of, answer = _KEPT.get(key)
            if as_of == self._as_of:
                return cast(V, answer)
        _KEPT.put(key, (self._as_of, answer := work(self)))
        return answer

    @cached_property
    def _as_of(self) -> Hashable:
        view, now = self.view, self.table_view
        topics = [*CLEARS_RESULTS, EntriesAmended.TOPIC]
        topics += (kind.TOPIC for kind in view.presenter.DECISIVE)
        latest = view.timeline.latest_hash(topics, after=now.entry - LOOK_BACK)
        return latest or now.receipt, view.sympathies

    @cached_property
    def in_play(self) -> list[Actor]:
        return self.view.presenter.in_play(self.table)

    @cached_property
    def turns(self) -> Turns:
        return self.view.presenter.turns(self.table)

    @cached_property
    def actors(self) -> dict[str, Actor]:
        """Return by id those in play, the players', those asked for, and the newest others."""
        everyone: list[Actor] = [each for each in self.table.actors.values() if not each.stash]
        wanted = {actor.id for actor in self.in_play}
        wanted |= {actor.id for actor in everyone if actor.player or actor.key in self.named}
        for group in self.table.groups.values():
            if key_of(group.name) in self.named:
                wanted.update(group.members[:MOST_OTHERS])
        wanted.update([actor.id for actor in everyone if actor.id not in wanted][-MOST_OTHERS:])
        return {actor.id: actor for actor in everyone if actor.id in wanted}

    @cached_property
    def groups(self) -> list[Group]:
        """Return the groups with a member among `actors`, and the newest."""
        groups = list(self.table.groups.values())
        newest = {group.name for group in groups[-MOST_OTHERS:]}
        return [group for group in groups if group.name in newest or self.members(group)]

    def members(self, group: Group) -> list[Actor]:
        """Return the group's members who are among `actors`."""
        return [self.actors[member] for member in group.members if member in self.actors]
