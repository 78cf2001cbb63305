"""Dice that are rolled outside the rules of a game."""

from msgspec.structs import replace

from ledger.core.dice import Throw
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref, Value


class FreeRoll(Value):
    throw: Throw
    purpose: str | None = None
    actor: Ref | None = None
    against: int | None = None  # the total that succeeds

    @property
    def succeeds(self) -> bool:
        return self.against is not None and self.throw.total >= self.against


class DiceThrown(Event):
    TOPIC = "DiceThrown"
    STAYS_IN_VIEW = True
    roll: Sealed[FreeRoll]

    def apply(self, table: T) -> T:
        return replace(table, last_shown=table.entry)
