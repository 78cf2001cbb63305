"""The 2d6 game's events. Their topics and fields are the stored format."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.actors import ActorsAdded
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus, Ref, Value
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Arrival, TwoD6Table
from ledger.games.two_d6.values import Result


class TwoD6ActorsAdded(ActorsAdded):
    arrival: Sealed[TwoD6Arrival]


class Skill(Value):
    actors: tuple[Ref, ...]
    modifier: Bonus


class ModifierSet(Event[TwoD6Table]):
    TOPIC = "ModifierSet"
    skill: Sealed[Skill]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        skill = self.skill.open()

        def changed(actor: TwoD6Actor) -> TwoD6Actor:
            by_name = {modifier.name: modifier for modifier in (*actor.modifiers, skill.modifier)}
            return replace(actor, modifiers=tuple(by_name.values()))

        return table.changing(skill.actors, changed)


class DiceRolled(Event[TwoD6Table]):
    result: Sealed[Result]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        sides = self.result.open().sides
        changed = [replace(table.actors[side.actor.id], last_check=side) for side in sides]
        return replace(table.with_actors(*changed), last_shown=table.entry)


class CheckRolled(DiceRolled):
    TOPIC = "CheckRolled"


class OppositionRolled(DiceRolled):
    TOPIC = "OppositionRolled"
    ALSO_CALLED = ("oppose",)


class AttackRolled(DiceRolled):
    TOPIC = "AttackRolled"


class ActionAllowed(Event[TwoD6Table]):
    TOPIC = "ActionAllowed"
    actor: Ref
    text: str


class ActionDenied(Event[TwoD6Table]):
    TOPIC = "ActionDenied"
    actor: Ref
    text: str
