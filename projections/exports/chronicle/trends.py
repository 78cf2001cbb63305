"""Pools and damage over time, for the charts of a session or of the campaign."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import TypeVar

from msgspec.structs import astuple

from ledger.core.actor import Actor, Pool
from ledger.core.events.harm import Harm
from ledger.core.table import AnyTable, Table
from ledger.core.values import Ref, Value
from projections.exports.chronicle.boards import PoolCache
from projections.narration.document import Charts, DamageSeries, PoolSeries

MOST_MOMENTS = 60
MOST_SERIES = 12
V = TypeVar("V")


class Reading(Value):
    """What the viewer can see of one Actor, with all of its pools added together."""

    name: str
    played: bool
    pool: Pool | None


@dataclass
class _Track:
    """One Actor's numbers, at the moments when they changed."""

    now: Reading
    pools: dict[int, Pool | None]
    damage: dict[int, int] = field(default_factory=dict)
    changes: int = 0
    taken: int = 0
    healed: int = 0


def _sampled(changes: dict[int, V], moments: list[int], at_first: V) -> tuple[V, ...]:
    """Return the value that held at each of the moments."""
    times = sorted(changes)
    values = [at_first, *(changes[time] for time in times)]
    return tuple(values[bisect_right(times, moment)] for moment in moments)


class Trend:
    """Records each moment at which a pool changed or damage was dealt."""

    def __init__(self, readings: dict[str, Reading]) -> None:
        self._tracks = {each: _Track(now, {0: now.pool}) for each, now in readings.items()}
        self._moments: list[tuple[str, str | None]] = [("Start", None)]  # a label and a landmark
        self.landmark: str | None = None  # the session or the Hand that is under way

    def begin(self, landmark: str) -> None:
        """Give a landmark a moment of its own, so that it is marked even if nothing changes."""
        self.landmark = landmark
        self._moments.append((f"{landmark} begins", landmark))

    def heal(self, actor: Ref, points: int) -> None:
        """Count points that came back."""
        self._track(actor).healed += points

    def _track(self, actor: Ref) -> _Track:
        return self._tracks.setdefault(actor.id, _Track(Reading(actor.name, False, None), {}))

    def add(self, label: str, changed: dict[str, Reading | None], damage: Counter[Ref]) -> None:
        """Record new readings, and damage. An Actor whose reading is None has left the table."""
        moved = [
            track
            for each, now in changed.items()
            if now and now.pool and (track := self._tracks.get(each))
            if track.now.pool not in (None, now.pool)
        ]
        if moved or damage:
            self._moments.append((label, self.landmark))
        for track in moved:
            track.changes += 1
        moment = len(self._moments) - 1
        for actor, points in damage.items():
            track = self._track(actor)  # it may have come and gone since the last look
            track.damage[moment] = track.taken = track.taken + points
        for each, now in changed.items():
            if now is not None:
                track = self._tracks.setdefault(each, _Track(now, {}))
                track.now, track.pools[moment] = now, now.pool
            elif each in self._tracks:
                self._tracks[each].pools[moment + 1] = None

    def charts(self) -> Charts | None:
        """Return charts of the players' Actors, and of those to whom most happened."""
        tracks, last = self._tracks.values(), len(self._moments) - 1
        moved = sorted((t for t in tracks if t.changes), key=lambda t: (-t.now.played, -t.changes))
        hurt = sorted((t for t in tracks if t.taken), key=lambda t: (-t.now.played, -t.taken))
        if not (moved or hurt):
            return None
        stride = max(1, ceil(last / MOST_MOMENTS))
        drawn = [*range(0, last, stride), last]
        labels, landmarks = zip(*(self._moments[moment] for moment in drawn), strict=True)
        pools = (
            PoolSeries(t.now.name, _sampled(t.pools, drawn, None)) for t in moved[:MOST_SERIES]
        )
        damage = (
            DamageSeries(t.now.name, _sampled(t.damage, drawn, 0), t.healed)
            for t in hurt[:MOST_SERIES]
        )
        partial = max(len(moved), len(hurt)) > MOST_SERIES
        return Charts(labels, landmarks, stride, tuple(pools), tuple(damage), partial)


class TableWatcher:
    """Tells its trends what has changed from one table to the next."""

    def __init__(self, cache: PoolCache) -> None:
        self._cache = cache
        self._table: AnyTable = Table()
        self._damage: Counter[Ref] = Counter()
        self.readings: dict[str, Reading] = {}

    def hurt(self, harm: Harm) -> None:
        """Count damage towards the next moment."""
        for actor in harm.actors if harm.amount else ():
            self._damage[actor] += harm.amount

    def look(self, table: AnyTable, label: str, trends: Iterable[Trend]) -> None:
        """Compare the table with the last, and record any difference under the label."""
        old = self._table.actors
        # The story of a split party goes back in time, and its charts do not.
        table = self._table = max(table, self._table, key=lambda each: each.entry)
        touched = [each for each, actor in table.actors.items() if old.get(each) is not actor]
        changed: dict[str, Reading | None] = {}
        for each in touched:
            if (now := self._read(table.actors[each])) != self.readings.get(each):
                changed[each] = self.readings[each] = now
        for each in self.readings.keys() - table.actors.keys():
            changed[each] = None
            del self.readings[each]
        for trend in trends if changed or self._damage else ():
            trend.add(label, changed, self._damage)
        self._damage = Counter()

    def _read(self, actor: Actor) -> Reading:
        pools = self._cache.pools(actor).values()
        total = Pool(*map(sum, zip(*map(astuple, pools), strict=True))) if pools else None
        return Reading(actor.name, actor.player is not None, total)
