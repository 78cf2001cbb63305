"""Pools and damage over time, in a bounded number of moments however long the campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import TypeVar

from ledger.core.actor import Actor, Pool
from ledger.core.events.harm import Harm
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value
from projections.narration.document import Charts, DamageSeries, PoolSeries

MOST_MOMENTS = 60
MOST_SERIES = 12
V = TypeVar("V")


class Reading(Value):
    """What the viewer can see of one Actor, with all of its pools added together."""

    name: str
    played: bool
    pool: Pool | None

    @staticmethod
    def of(actor: Actor) -> "Reading":
        pools = [(p.maximum, p.available, p.bid, p.spent, p.damage) for p in actor.pools().values()]
        total = Pool(*map(sum, zip(*pools, strict=True))) if pools else None
        return Reading(actor.name, actor.player is not None, total)


@dataclass
class _Track:
    """Sparse: a value is kept only for the moments at which it changed."""

    now: Reading
    pools: dict[int, Pool | None]
    damage: dict[int, int] = field(default_factory=dict)
    changes: int = 0
    taken: int = 0
    healed: int = 0


def _filled(changes: dict[int, V], moments: int, value: V) -> Iterator[V]:
    for table_view in range(moments):
        yield (value := changes.get(table_view, value))


class Trend:
    """When the moments run out, each two become one, and the later of the two is kept."""

    def __init__(self, readings: dict[str, Reading]) -> None:
        self._tracks = {each: _Track(now, {0: now.pool}) for each, now in readings.items()}
        self._gone: list[_Track] = []
        self._labels: dict[int, tuple[str, str | None]] = {0: ("Start", None)}
        self._count, self._stride = 0, 1
        self.landmark: str | None = None
        self._partial = False

    def begin(self, landmark: str) -> None:
        """Gives it a moment of its own, so that it has a mark even if nothing changes in it."""
        self.landmark = landmark
        self._advance(f"{landmark} begins")

    def heal(self, actor: Ref, points: int) -> None:
        self._track(actor).healed += points

    def _track(self, actor: Ref) -> _Track:
        return self._tracks.setdefault(actor.id, _Track(Reading(actor.name, False, None), {}))

    def add(self, label: str, changed: dict[str, Reading | None], damage: Counter[Ref]) -> None:
        moved = [
            track
            for each, now in changed.items()
            if now and now.pool and (track := self._tracks.get(each))
            if track.now.pool not in (None, now.pool)
        ]
        if moved or damage:
            self._advance(label)
        for track in moved:
            track.changes += 1
        table_view = len(self._labels) - 1
        for each, now in changed.items():
            if now is not None:
                track = self._tracks.setdefault(each, _Track(now, {}))
                track.now, track.pools[table_view] = now, now.pool
        for actor, points in damage.items():
            track = self._track(actor)  # it may have come and gone since the last look
            track.damage[table_view] = track.taken = track.taken + points
        for each in [each for each, now in changed.items() if now is None]:
            if gone := self._tracks.pop(each, None):
                self._retire(gone, table_view)

    def _advance(self, label: str) -> None:
        self._count += 1
        if self._count > MOST_MOMENTS * self._stride:
            self._stride *= 2
            self._labels = _halved(self._labels)
            for track in self._all():
                track.pools, track.damage = _halved(track.pools), _halved(track.damage)
        self._labels[ceil(self._count / self._stride)] = (label, self.landmark)

    def _retire(self, track: _Track, table_view: int) -> None:
        track.pools[table_view + 1] = None
        self._gone.append(track)
        if len(self._gone) > 4 * MOST_SERIES:
            kept = {id(each): each for tracks in self._leaders(self._gone) for each in tracks}
            self._gone = list(kept.values())

    def _all(self) -> list[_Track]:
        return [*self._tracks.values(), *self._gone]

    def _leaders(self, tracks: list[_Track]) -> tuple[list[_Track], list[_Track]]:
        """The players' Actors come first, and then those to whom most happened."""
        moved = sorted((t for t in tracks if t.changes), key=lambda t: (-t.now.played, -t.changes))
        hurt = sorted((t for t in tracks if t.taken), key=lambda t: (-t.now.played, -t.taken))
        self._partial |= max(len(moved), len(hurt)) > MOST_SERIES
        return moved[:MOST_SERIES], hurt[:MOST_SERIES]

    def charts(self) -> Charts | None:
        (moved, hurt), moments = self._leaders(self._all()), len(self._labels)
        if not (moved or hurt):
            return None
        return Charts(
            tuple(label for label, _ in self._labels.values()),
            tuple(landmark for _, landmark in self._labels.values()),
            self._stride,
            tuple(PoolSeries(t.now.name, tuple(_filled(t.pools, moments, None))) for t in moved),
            tuple(
                DamageSeries(t.now.name, tuple(_filled(t.damage, moments, 0)), t.healed)
                for t in hurt
            ),
            self._partial,
        )


def _halved(by_moment: dict[int, V]) -> dict[int, V]:
    return {(table_view + 1) // 2: by_moment[table_view] for table_view in sorted(by_moment)}


class Watch:
    """Tells its trends what has changed from one table to the next."""

    def __init__(self) -> None:
        self._actors: dict[str, Actor] = {}
        self._damage: Counter[Ref] = Counter()
        self.readings: dict[str, Reading] = {}

    def hurt(self, harm: Harm) -> None:
        for actor in harm.actors if harm.amount else ():
            self._damage[actor] += harm.amount

    def look(self, table: AnyTable, label: str, trends: Iterable[Trend]) -> None:
        old, self._actors = self._actors, table.actors
        touched = [each for each, actor in table.actors.items() if old.get(each) is not actor]
        changed: dict[str, Reading | None] = {}
        for each in touched:
            if (now := Reading.of(table.actors[each])) != self.readings.get(each):
                changed[each] = self.readings[each] = now
        arrived = sum(each not in old for each in touched)
        if len(old) + arrived > len(table.actors):  # someone has gone
            for each in [each for each in self.readings if each not in table.actors]:
                changed[each] = None
                del self.readings[each]
        changed |= {actor.id: None for actor in self._damage if actor.id not in table.actors}
        for trend in trends if changed or self._damage else ():
            trend.add(label, changed, self._damage)
        self._damage = Counter()
