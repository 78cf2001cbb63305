"""Conditions and temporary adjustments. Stored inside events, so part of the format."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.secrets import ALL
from ledger.core.values import Bonus, Value
from ledger.text import key_of

Until = Literal["scene", "session"]
EVERY_ACTION = ALL  # as the name of a condition's modifier; no card or modifier can have it


class Condition(Value):
    name: str
    modifiers: tuple[Bonus, ...] = ()
    no_action: bool = False
    rounds: int | None = None
    until: Until | None = None
    secret: bool = False
    since: int = 0  # the table's `rounds_ended` when it was imposed
    counted: int = 0  # how many of its bearer's Rounds or turns have ended since then
    running: bool = False  # in 2d6: it was there when its bearer's present turn began

    def rounds_left(self, rounds_ended: int) -> int | None:
        if self.rounds is None:
            return None
        return self.rounds - self.counted - (rounds_ended - self.since)

    def after_a_round(self) -> "Condition":
        return replace(self, counted=self.counted + 1, running=False)

    def bonus_to(self, *names: str) -> int:
        """Return what it adds to an Action or check with these cards, Stats or modifiers."""
        keys = {EVERY_ACTION, *map(key_of, names)}
        return sum(each.value for each in self.modifiers if key_of(each.name) in keys)


class Adjustment(Value):
    """A number on the sheet that was raised or lowered, and will be put back."""

    name: str
    change: int
    until: Until
