"""Points going to the Spent Stacks, and coming back."""

from msgspec.structs import replace

from ledger.core.event import PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, Shift, Taken, Value
from ledger.games.no_dice.table import NoDiceTable


class BidsSpent(PostingEvent[NoDiceTable]):
    """The revealed plays leave the table. The GM's pools are sealed, as they are on sheets."""

    TOPIC = "BidsSpent"
    ROUTINE = True
    ALSO_CALLED = ("spend",)
    DERIVED = ("gm_shifts",)
    shifts: tuple[Shift, ...]
    gm_shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        table = self.post(table)
        cleared = [
            replace(actor, laid=tuple(laid for laid in actor.laid if not laid.revealed))
            for actor in table.actors.values()
            if actor.laid
        ]
        return table.with_actors(*cleared)


class PoolsRefreshed(PostingEvent[NoDiceTable]):
    TOPIC = "PoolsRefreshed"
    ROUTINE = True
    DERIVED = ("gm_shifts", "unseen_shifts")
    shifts: tuple[Shift, ...]
    gm_shifts: Sealed[tuple[Shift, ...]]
    unseen_shifts: Sealed[tuple[Shift, ...]]


class Expense(Value):
    """Points that a `spend` or a `refund` line moves by hand."""

    actors: tuple[Ref, ...]
    stat: str
    points: int
    reason: str | None = None
    amends: int | None = None


class PointsSpent(PostingEvent[NoDiceTable]):
    TOPIC = "PointsSpent"
    ALSO_CALLED = ("spend",)
    DERIVED = ("taken",)
    expense: Sealed[Expense]
    taken: Sealed[tuple[Taken, ...]]


class PointsRefunded(PostingEvent[NoDiceTable]):
    TOPIC = "PointsRefunded"
    expense: Sealed[Expense]
