"""Damage, healing and changes to a Stat's maximum. Hit points are a Stat called hp."""

from msgspec.structs import replace

from ledger.core.actor import Stat
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref, Shift, Taken, Value


class Harm(Value):
    """Damage or healing as the whole table hears of it."""

    actors: tuple[Ref, ...]
    to: str  # a Stat, a group of Stats, or hp
    amount: int
    by: tuple[Ref, ...] = ()
    card: str | None = None
    reason: str | None = None
    amends: int | None = None
    toggled: tuple[Ref, ...] = ()  # who went out from this damage, or came back from healing


def _with_damage(table: T, shifts: tuple[Shift, ...], sign: int) -> T:
    for shift in shifts:
        actor = table.actors[shift.actor.id]
        stat = actor.stats[shift.stat]
        stat = replace(stat, damage=stat.damage + sign * shift.points)
        table = table.with_actors(actor.with_stat(shift.stat, stat))
    return table


def _toggling(table: T, actors: tuple[Ref, ...]) -> T:
    for actor in table.present(actors):
        table = table.with_out(actor, not actor.out)
    return table


class DamageDealt(Event):
    TOPIC = "DamageDealt"
    DERIVED = ("shifts", "taken")
    harm: Sealed[Harm]
    shifts: Sealed[tuple[Shift, ...]]
    taken: Sealed[tuple[Taken, ...]]

    def apply(self, table: T) -> T:
        table = _with_damage(table.without_points(self.taken.open()), self.shifts.open(), +1)
        return _toggling(table, self.harm.open().toggled)


class DamageHealed(Event):
    TOPIC = "DamageHealed"
    DERIVED = ("shifts",)
    harm: Sealed[Harm]
    shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: T) -> T:
        return _toggling(_with_damage(table, self.shifts.open(), -1), self.harm.open().toggled)


class Maximum(Value):
    actors: tuple[Ref, ...]
    stat: str
    maximum: int
    toggled: tuple[Ref, ...] = ()


class StatSet(Event):
    TOPIC = "StatSet"
    DERIVED = ("taken",)
    change: Sealed[Maximum]
    taken: Sealed[tuple[Taken, ...]]

    def apply(self, table: T) -> T:
        change = self.change.open()
        table = table.without_points(self.taken.open()).changing(
            change.actors,
            lambda a: a.with_stat(change.stat, resized(a.stats.get(change.stat), change.maximum)),
        )
        return _toggling(table, change.toggled)


def resized(stat: Stat | None, maximum: int) -> Stat:
    stat = stat or Stat(0)
    return replace(stat, maximum=maximum, damage=min(stat.damage, maximum))  # D5
