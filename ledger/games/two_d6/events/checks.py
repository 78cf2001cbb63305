"""Rolls of two dice, and actions that were settled without one."""

from typing import Self

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus, Ref
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import Result, Spell


class DiceRolled(Event[TwoD6Table]):
    STAYS_IN_VIEW = True
    result: Sealed[Result]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        sides = (side for each in self.unpacked() for side in each.result.open().sides)
        changed = [replace(table.actors[side.actor.id], last_check=side) for side in sides]
        return replace(table.with_actors(*changed), last_shown=table.entry)

    def unpacked(self) -> tuple[Self, ...]:
        if (first := self.result.value) is None or not first.others:
            return (self,)
        results = (replace(first, others=()), *first.others)
        return tuple(replace(self, result=replace(self.result, value=each)) for each in results)


class CheckRolled(DiceRolled):
    TOPIC = "CheckRolled"


class OppositionRolled(DiceRolled):
    TOPIC = "OppositionRolled"
    ALSO_CALLED = ("oppose",)


class AttackRolled(DiceRolled):
    TOPIC = "AttackRolled"


class RecoveryRolled(DiceRolled):
    TOPIC = "RecoveryRolled"


class AdvancementRolled(DiceRolled):
    TOPIC = "AdvancementRolled"
    ALSO_CALLED = ("advance",)
    skill: Sealed[Bonus]  # with the level that it was to reach


class SpellCast(DiceRolled):
    TOPIC = "SpellCast"
    spell: Sealed[Spell]


class MishapAdded(Event[TwoD6Table]):
    TOPIC = "MishapAdded"
    actor: Ref
    text: str


class ActionAllowed(Event[TwoD6Table]):
    TOPIC = "ActionAllowed"
    actor: Ref
    text: str


class ActionDenied(Event[TwoD6Table]):
    TOPIC = "ActionDenied"
    actor: Ref
    text: str
