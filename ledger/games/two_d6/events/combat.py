"""A combat from its initiative to its end, and what becomes of the hurt and the fallen."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.harm import DamageMended
from ledger.core.events.sessions import RoundsEnded
from ledger.core.values import Ref, ids_of
from ledger.games.two_d6.table import Combat, TwoD6Table
from ledger.games.two_d6.values import Side

ActionKind = Literal["move", "defend", "special"]


def _after_a_turn(table: TwoD6Table) -> TwoD6Table:
    """Count the turn that is ending, for the conditions that were there when it began."""
    side = table.side(table.open_combat.acting)
    return table.with_timed_conditions(
        side, lambda each: each.after_a_round() if each.running else each
    )


class CombatBegan(Event[TwoD6Table]):
    """A combat begins. All who fight are known, so none of its turns is sealed."""

    TOPIC = "CombatBegan"
    address: str
    sides: tuple[tuple[Ref, ...], ...]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        combat = Combat(address=self.address, sides=tuple(map(ids_of, self.sides)))
        return replace(table, combat=combat, hands=table.hands + 1)


class InitiativeRolled(Event[TwoD6Table]):
    TOPIC = "InitiativeRolled"
    STAYS_IN_VIEW = True
    ROUTINE = True
    sides: tuple[Side, ...]  # each has the Actor whose Agility counted
    first: int

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return replace(table.with_combat(first=self.first), last_shown=table.entry)


class TurnBegan(Event[TwoD6Table]):
    TOPIC = "TurnBegan"
    ROUTINE = True
    side: int
    actors: tuple[Ref, ...]  # those of the side who are not out

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        if self.side != table.open_combat.first:
            table = _after_a_turn(table)
        table = table.with_timed_conditions(
            table.side(self.side), lambda each: replace(each, running=True)
        )
        return table.with_combat(acting=self.side, spent=())


class TurnYielded(Event[TwoD6Table]):
    TOPIC = "TurnYielded"
    ROUTINE = True
    ALSO_CALLED = ("next",)
    actors: tuple[Ref, ...]  # those who still had an action


class ActionTaken(Event[TwoD6Table]):
    """An Actor takes an action that needs no roll."""

    TOPIC = "ActionTaken"
    ROUTINE = True
    actor: Ref
    kind: ActionKind
    text: str | None = None


class ActionSpent(Event[TwoD6Table]):
    TOPIC = "ActionSpent"
    ROUTINE = True
    actor: Ref
    left: int

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_combat(spent=(*table.open_combat.spent, self.actor.id))


class CombatRoundEnded(Event[TwoD6Table]):
    TOPIC = "CombatRoundEnded"
    ROUTINE = True
    address: str

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        table = _after_a_turn(table).after_a_round()
        return table.with_combat(round=table.open_combat.round + 1)


class CombatJoined(Event[TwoD6Table]):
    TOPIC = "CombatJoined"
    ALSO_CALLED = ("join",)
    actors: tuple[Ref, ...]
    side: int
    beside: Ref | None  # one who is on that side already

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_combat(sides=table.open_combat.sides_with(ids_of(self.actors), self.side))


class CombatLeft(Event[TwoD6Table]):
    TOPIC = "CombatLeft"
    ALSO_CALLED = ("leave",)
    actors: tuple[Ref, ...]
    died: bool = False

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        combat, gone = table.open_combat, ids_of(self.actors)
        return table.with_combat(sides=combat.sides_without(gone), left=(*combat.left, *gone))


class CombatEnded(RoundsEnded[TwoD6Table]):
    TOPIC = "CombatEnded"
    address: str
    victors: tuple[Ref, ...] = ()  # those who still stand, if nobody stands against them

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return replace(_after_a_turn(table).after_a_round(), combat=None, turn=table.entry)


Cause = Literal["combat", "treatment", "check"]


class FateDecided(Event[TwoD6Table]):
    TOPIC = "FateDecided"
    actors: tuple[Ref, ...]
    text: str

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_changed(self.actors, lambda actor: replace(actor, fate=self.text))


class ActorsRecovered(DamageMended):
    TOPIC = "ActorsRecovered"
    ALSO_CALLED = ("treat",)
    cause: Cause


class ActorSidelined(Event[TwoD6Table]):
    """An Actor fails to recover and retires from the action, but stays on the table."""

    TOPIC = "ActorSidelined"
    actor: Ref

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_changed([self.actor], lambda actor: replace(actor, sidelined=True))
