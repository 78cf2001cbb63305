"""The 2d6 game in a recap: a combat is a fight, and so are the other attacks of one scene."""

from collections.abc import Iterator

from ledger.core.actor import refs
from ledger.core.event import Event
from ledger.games.two_d6.events import checks
from ledger.games.two_d6.events.combat import (
    ActorSidelined,
    ActorsRecovered,
    CombatLeft,
    FateDecided,
)
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP
from projections.exports.recap.recapper import Attack, Departure, Encounter, Happening, Recapper


class TwoD6Recapper(Recapper[TwoD6Table, TwoD6Actor]):
    DEEDS = (
        checks.DiceRolled,
        checks.ActionAllowed,
        checks.MishapAdded,
        ActorsRecovered,
        ActorSidelined,
        FateDecided,
    )
    AFTERMATH = (FateDecided,)

    def encounter(self, table: TwoD6Table) -> Encounter | None:
        if (combat := table.combat) is None:
            return None
        sides = (refs(table.side(0)), refs(table.side(1)))
        begun = bool(combat.spent) or combat.acting != combat.first
        return Encounter(
            "combat", combat.address, sides[0] + sides[1], combat.round - 1, begun, sides
        )

    def happenings(self, event: Event) -> Iterator[Happening]:
        if isinstance(event, CombatLeft):
            yield Departure(event.actors)
        elif isinstance(event, checks.DiceRolled) and (roll := event.result.value) and roll.attack:
            attacker, defender = roll.sides
            yield Attack((attacker.actor,), (defender.actor,))

    def numbers(self, actor: TwoD6Actor) -> dict[str, int]:
        numbers = super().numbers(actor)
        if actor.scores:  # hit points follow a passing change of Shape, which is no gain or loss
            numbers[HP] += actor.lasting_hp - actor.unadjusted(HP, numbers[HP])
        return numbers | {each.name: each.value for each in (*actor.scores, *actor.modifiers)}

    def lacking(self, actor: TwoD6Actor) -> int:
        return UNSKILLED.value if actor.scores else 0

    def holds_on(self, actor: TwoD6Actor, table: TwoD6Table) -> list[str]:
        return ["retired from the action"] if actor.sidelined else []
