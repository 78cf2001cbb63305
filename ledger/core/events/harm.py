"""Damage, healing, rest, and changes to a Stat's maximum."""

from msgspec.structs import replace

from ledger.core.event import PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref, Shift, Taken, Value


class Harm(Value):
    """Damage or healing as the whole table hears of it."""

    actors: tuple[Ref, ...]
    to: str  # a Stat, or a group of Stats
    amount: int
    by: tuple[Ref, ...] = ()
    card: str | None = None
    reason: str | None = None
    amends: int | None = None
    toggled: tuple[Ref, ...] = ()  # who went out from this damage, or came back from healing


def toggle_out(table: T, actors: tuple[Ref, ...]) -> T:
    """Return the table with these Actors out if they were in, and in if they were out."""
    return table.with_changed(actors, lambda a: replace(a, out=not a.out))


class DamageDealt(PostingEvent):
    TOPIC = "DamageDealt"
    ALSO_CALLED = ("damage",)
    DERIVED = ("shifts", "taken")
    harm: Sealed[Harm]
    shifts: Sealed[tuple[Shift, ...]]
    taken: Sealed[tuple[Taken, ...]]

    def apply(self, table: T) -> T:
        return toggle_out(self.post(table), self.harm.open().toggled)


class DamageHealed(PostingEvent):
    TOPIC = "DamageHealed"
    DERIVED = ("shifts",)
    harm: Sealed[Harm]
    shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: T) -> T:
        return toggle_out(self.post(table), self.harm.open().toggled)


class Rest(Value):
    actors: tuple[Ref, ...]
    toggled: tuple[Ref, ...] = ()  # who is no longer out


class DamageMended(PostingEvent):
    """Healing with no amount for the table to hear, as that would tell what is on a sheet."""

    DERIVED = ("shifts",)
    rest: Sealed[Rest]
    shifts: Sealed[tuple[Shift, ...]]

    def apply(self, table: T) -> T:
        return toggle_out(self.post(table), self.rest.open().toggled)


class ActorsRested(DamageMended):
    TOPIC = "ActorsRested"


class MaximumChange(Value):
    actors: tuple[Ref, ...]
    stat: str
    maximum: int
    toggled: tuple[Ref, ...] = ()
    removed: bool = False  # the Stat leaves the sheet


class StatSet(PostingEvent):
    TOPIC = "StatSet"
    DERIVED = ("taken",)
    change: Sealed[MaximumChange]
    taken: Sealed[tuple[Taken, ...]]

    def apply(self, table: T) -> T:
        return toggle_out(self.post(table), self.change.open().toggled)
