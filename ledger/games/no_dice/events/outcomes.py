"""The results of Actions: resolved, tried, cancelled or paused."""

from functools import reduce
from typing import Literal, Self

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Ref
from ledger.games.no_dice.actor import CardUse
from ledger.games.no_dice.cards import PAUSE
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, total


def _with_use(table: NoDiceTable, actors: tuple[Ref, ...], card: str, use: CardUse) -> NoDiceTable:
    return table.with_changed(actors, lambda actor: replace(actor, uses={**actor.uses, card: use}))


def _with_outcome(table: NoDiceTable, outcome: Outcome) -> NoDiceTable:
    damage = outcome.damage.value if outcome.damage else 0
    use = CardUse(table.entry, outcome.phase, -total(outcome.difficulty), outcome.score, damage)
    return _with_use(table, outcome.actors, outcome.card, use)


class ActionResolved(Event[NoDiceTable]):
    TOPIC = "ActionResolved"
    STAYS_IN_VIEW = True
    ROUTINE = True
    ALSO_CALLED = ("resolution",)
    outcome: Outcome

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return _with_outcome(table, self.outcome)


class WatchResolved(ActionResolved):
    """The Action that has just resolved, with concealed watchers counted too (H17)."""

    TOPIC = "WatchResolved"


class ActionTried(Event[NoDiceTable]):
    """An Action is resolved automatically, in a Scene."""

    TOPIC = "ActionTried"
    STAYS_IN_VIEW = True
    ALSO_CALLED = ("try",)
    outcome: Sealed[Outcome]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        first = self.outcome.open()
        return reduce(_with_outcome, (first, *first.others), table)

    def unpacked(self) -> tuple[Self, ...]:
        if (first := self.outcome.value) is None or not first.others:
            return (self,)
        outcomes = (replace(first, others=()), *first.others)
        return tuple(replace(self, outcome=replace(self.outcome, value=each)) for each in outcomes)


class ActionCancelled(Event[NoDiceTable]):
    TOPIC = "ActionCancelled"
    ROUTINE = True
    actors: tuple[Ref, ...]
    card: str
    phase: int
    cause: Literal["void", "out", "stopped", "no-target"]
    rule: str

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return _with_use(table, self.actors, self.card, CardUse(table.entry, self.phase))


class PauseTaken(Event[NoDiceTable]):
    TOPIC = "PauseTaken"
    ROUTINE = True
    actor: Ref
    stat: str
    phase: int

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return _with_use(table, (self.actor,), PAUSE, CardUse(table.entry, self.phase))
