"""Conditions, and numbers that are raised or lowered, coming and going."""

from msgspec.structs import replace

from ledger.core.actor import A
from ledger.core.conditions import Adjustment, Condition, Until
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref, Value


def _others(actor: A, condition: Condition) -> tuple[Condition, ...]:
    held = actor.condition(condition.name)
    return tuple(each for each in actor.conditions if each is not held)


class ConditionChange(Value):
    actors: tuple[Ref, ...]
    condition: Condition


class ConditionImposed(Event):
    """Actors get a condition, which replaces any of the same name."""

    TOPIC = "ConditionImposed"
    affliction: Sealed[ConditionChange]

    def apply(self, table: T) -> T:
        affliction = self.affliction.open()
        new = affliction.condition
        return table.with_changed(
            affliction.actors, lambda actor: replace(actor, conditions=(*_others(actor, new), new))
        )


class ConditionEnded(Event):
    affliction: Sealed[ConditionChange]

    def apply(self, table: T) -> T:
        affliction = self.affliction.open()
        return table.with_changed(
            affliction.actors, lambda a: replace(a, conditions=_others(a, affliction.condition))
        )


class ConditionLifted(ConditionEnded):
    TOPIC = "ConditionLifted"


class ConditionExpired(ConditionEnded):
    TOPIC = "ConditionExpired"
    UNPROMPTED = True


class NumberChange(Value):
    actors: tuple[Ref, ...]
    name: str
    change: int
    until: Until | None = None


class SheetAdjusted(Event):
    """A `raise` or a `lower`. The events after it hold the new values."""

    TOPIC = "SheetAdjusted"
    ALSO_CALLED = ("raise", "lower")
    adjusting: Sealed[NumberChange]

    def apply(self, table: T) -> T:
        adjusting = self.adjusting.open()
        if adjusting.until is None:
            return table
        new = Adjustment(adjusting.name, adjusting.change, adjusting.until)
        return table.with_changed(
            adjusting.actors, lambda actor: replace(actor, adjustments=(*actor.adjustments, new))
        )


class AdjustmentExpired(Event):
    """Temporary changes to one number end. Its `change` is their sum."""

    TOPIC = "AdjustmentExpired"
    UNPROMPTED = True
    adjusting: Sealed[NumberChange]

    def apply(self, table: T) -> T:
        adjusting = self.adjusting.open()

        def put_back(actor: A) -> A:
            ended = (adjusting.name, adjusting.until)
            kept = (each for each in actor.adjustments if (each.name, each.until) != ended)
            return replace(actor, adjustments=tuple(kept))

        return table.with_changed(adjusting.actors, put_back)
