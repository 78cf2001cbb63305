"""Points going to the Spent Stacks, and coming back."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, Shift, Taken, Value
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import NoDiceTable


def _spending(
    table: NoDiceTable, shifts: Iterable[Shift], sign: int, *, unseen: bool = False
) -> NoDiceTable:
    changed: dict[str, NoDiceActor] = {}
    for shift in shifts:
        actor = changed.get(shift.actor.id) or table.actors[shift.actor.id]
        changed[actor.id] = actor.spending(shift.stat, sign * shift.points, unseen=unseen)
    return table.with_actors(*changed.values()) if changed else table


class BidsSpent(Event):
    """The revealed plays leave the table. The GM's pools are sealed, as they are on sheets."""

    TOPIC = "BidsSpent"
    DERIVED = ("gm_shifts",)
    shifts: tuple[Shift, ...]
    gm_shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        cleared = [
            replace(actor, laid=tuple(laid for laid in actor.laid if not laid.revealed))
            for actor in table.actors.values()
            if actor.laid
        ]
        return _spending(table.with_actors(*cleared), self.shifts + self.gm_shifts.open(), +1)


class PoolsRefreshed(Event):
    TOPIC = "PoolsRefreshed"
    DERIVED = ("gm_shifts", "unseen_shifts")
    shifts: tuple[Shift, ...]
    gm_shifts: Sealed[tuple[Shift, ...]]
    unseen_shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        table = _spending(table, self.shifts + self.gm_shifts.open(), -1)
        return _spending(table, self.unseen_shifts.open(), -1, unseen=True)


class Expense(Value):
    actors: tuple[Ref, ...]
    stat: str
    points: int
    reason: str | None = None
    amends: int | None = None

    def shifts(self) -> list[Shift]:
        return [Shift(actor, self.stat, self.points) for actor in self.actors]


class PointsSpent(Event):
    TOPIC = "PointsSpent"
    DERIVED = ("taken",)
    expense: Sealed[Expense]
    taken: Sealed[tuple[Taken, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return _spending(table.without_points(self.taken.open()), self.expense.open().shifts(), +1)


class PointsRefunded(Event):
    TOPIC = "PointsRefunded"
    expense: Sealed[Expense]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return _spending(table, self.expense.open().shifts(), -1)
