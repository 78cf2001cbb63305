"""Pools as bars, and how they changed between two moments."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.core.actor import Actor, Pool
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value
from projections.text.lines import Json, Line, names

GLYPHS = {"available": "\u2588", "bid": "\u2592", "spent": "\u00b7", "damage": "x"}
_BAR = 12
_EMPTY = Pool(0, 0, 0, 0, 0)


def legend(places: tuple[str, ...]) -> Line:
    return Line("  ".join(f"{GLYPHS[place]} {place}" for place in places), "pools")


def bar(pool: Pool) -> str:
    counts = [getattr(pool, place) for place in GLYPHS]
    if pool.maximum > _BAR:  # scaled, with at least one cell for any place that holds a point
        counts = [count and max(1, count * _BAR // pool.maximum) for count in counts]
        counts[counts.index(max(counts))] += _BAR - sum(counts)
    return "".join(glyph * count for glyph, count in zip(GLYPHS.values(), counts, strict=True))


def pool_lines(actor: Actor) -> list[Line]:
    cells = [
        f"{name:<3} {f'{pool.available}/{pool.maximum}':>5} {bar(pool):<{_BAR}}"
        for name, pool in actor.pools().items()
    ]
    rows = (cells[start : start + 3] for start in range(0, len(cells), 3))
    return [Line("  ".join(row).rstrip(), "pools") for row in rows]


class PoolChange(Value):
    actor: Ref
    stat: str
    before: Pool
    after: Pool

    def data(self) -> Json:
        pools = {"before": asdict(self.before), "after": asdict(self.after)}
        return {"actor": self.actor.name, "stat": self.stat, **pools}

    def text(self) -> str:
        before, after = asdict(self.before), asdict(self.after)
        moved = (place for place in before if before[place] != after[place])
        return ", ".join(f"{place} {before[place]} \u2192 {after[place]}" for place in moved)


def changes_of(before: Actor | None, after: Actor) -> Iterator[PoolChange]:
    old = before.pools() if before else {}
    for stat, pool in after.pools().items():
        if pool != (was := old.get(stat, _EMPTY)):
            yield PoolChange(after.ref, stat, was, pool)


def pool_changes(before: AnyTable, after: AnyTable, viewer: str) -> list[PoolChange]:
    """Takes unfiltered tables, to filter only the few Actors that changed."""
    changes: list[PoolChange] = []
    for actor_id, actor in after.actors.items():
        old = before.actors.get(actor_id)
        if old is not None and old is not actor and not (was := old.seen_by(viewer)).masked:
            changes += changes_of(was, actor.seen_by(viewer))
    return changes


def change_lines(changes: list[PoolChange]) -> list[Line]:
    alike: dict[tuple[str, str], list[Ref]] = {}
    for change in changes:
        alike.setdefault((change.stat, change.text()), []).append(change.actor)
    return [Line(f"{names(who)} {stat}: {text}", "quiet") for (stat, text), who in alike.items()]
