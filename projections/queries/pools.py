"""Pools as bars, and how they changed between two moments."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from ledger.core.actor import EMPTY_POOL, Actor, Pool
from ledger.core.event import Event, postings_of
from ledger.core.events.actors import PlayerSet
from ledger.core.events.corrections import TablePutBack
from ledger.core.values import Ref, Value, collected
from projections.narration.document import BAR_WIDTH, bar_cells
from projections.narration.lines import Json, Line, names
from projections.visibility import SeenStep

_GLYPHS = {"available": "\u2588", "bid": "\u2592", "spent": "\u00b7", "damage": "x"}


def legend(places: tuple[str, ...]) -> Line:
    return Line("  ".join(f"{_GLYPHS[place]} {place}" for place in places), "pools")


def _bar(pool: Pool) -> str:
    return "".join(_GLYPHS[place] * cells for place, cells in bar_cells(pool).items())


def pool_lines(actor: Actor) -> list[Line]:
    cells = [
        f"{name:<3} {f'{pool.available}/{pool.maximum}':>5} {_bar(pool):<{BAR_WIDTH}}"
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


def changes_of(actor: Ref, before: dict[str, Pool], after: dict[str, Pool]) -> Iterator[PoolChange]:
    for stat, pool in after.items():
        if pool != (was := before.get(stat, EMPTY_POOL)):
            yield PoolChange(actor, stat, was, pool)


def _actors_posted_to(events: Sequence[Event]) -> list[str] | None:
    """Return the ids of those whose pools may have changed, oldest first, or None for anyone."""
    if any(isinstance(event, TablePutBack | PlayerSet) for event in events):
        return None  # an undo's postings are sealed, and a handover changes what can be seen
    postings = (posting for event in events for posting in postings_of(event))
    ids = {posting.actor.id for posting in postings if posting.transfers}
    return sorted(ids, key=lambda each: [int(number) for number in each.split(".")])


def pool_changes(step: SeenStep) -> list[PoolChange]:
    """Return each pool that the viewer sees this entry change."""
    ids = _actors_posted_to(step.entry.events)
    return [
        change
        for was, now in step.after.changed_since(step.before, ids)
        for change in changes_of(now.ref, was.pools(), now.pools())
    ]


def change_lines(changes: list[PoolChange]) -> list[Line]:
    alike = collected(((change.stat, change.text()), change.actor) for change in changes)
    return [Line(f"{names(who)} {stat}: {text}", "quiet") for (stat, text), who in alike.items()]


def left_lines(changes: list[PoolChange]) -> list[Line]:
    """Say in one sentence what remains in each pool that changed."""
    pools = collected((c.actor, f"{c.stat} {c.after.available}/{c.after.maximum}") for c in changes)
    alike = collected((", ".join(left), actor) for actor, left in pools.items())
    text = "; ".join(f"{names(who)} {left}" for left, who in alike.items())
    return [Line(f"Available: {text}.", "quiet")] if alike else []
