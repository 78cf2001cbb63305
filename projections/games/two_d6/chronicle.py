"""The 2d6 game in a chronicle and a recap. A combat is a fight, as are a scene's other attacks."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.event import Event
from ledger.games.two_d6.events import checks, combat
from ledger.games.two_d6.events.characters import ModifierSet, ScoreSet
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP
from projections.exports.chronicle.chronicler import (
    Attempt,
    BoardWanted,
    Chronicler,
    Departure,
    Encounter,
    Happening,
    Passage,
)
from projections.games.two_d6.sums import workings_of
from projections.narration.document import Fact
from projections.narration.lines import quoted
from projections.narration.narrator import Narrator


class TwoD6Chronicler(Chronicler[TwoD6Table, TwoD6Actor]):
    GAME = "2d6"
    HAND_WORD = "combat"
    NEW_VALUES = (*Chronicler.NEW_VALUES, ModifierSet, ScoreSet)
    DEEDS = (
        checks.DiceRolled,
        checks.ActionAllowed,
        checks.MishapAdded,
        combat.ActorsRecovered,
        combat.ActorSidelined,
        combat.FateDecided,
    )
    AFTERMATH = (combat.FateDecided,)

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(narrator)
        self._acted: set[str] = set()  # in this turn

    def resume(self, table: TwoD6Table) -> None:
        self._acted = set(table.open_combat.spent)

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        """Tell the events, and then ask for a board, after whatever ran out or was mended."""
        yield from super().tell(events)
        for event in events:
            if isinstance(event, combat.CombatBegan):
                yield BoardWanted("At the start")
            elif isinstance(event, combat.CombatRoundEnded):
                yield BoardWanted(f"After Round {event.address.rpartition('.')[2]}")
            elif isinstance(event, combat.CombatEnded):
                # The same entry heals all who stand, which would hide what the fight cost.
                yield BoardWanted("At the end, before recovery", closing=True, as_it_was=True)

    def narrate(self, event: Event) -> Iterator[Passage]:
        """Tell an event. Only one who does nothing at all in a turn is said to hold back."""
        if isinstance(event, combat.TurnBegan):
            self._acted.clear()
        elif isinstance(event, combat.ActionSpent):
            self._acted.add(event.actor.id)
        elif isinstance(event, combat.TurnYielded):
            event = replace(event, actors=tuple(a for a in event.actors if a.id not in self._acted))
        return super().narrate(event)

    def mechanics(self, event: Event) -> Iterator[Passage]:
        return workings_of(event)

    def fate(self, actor: TwoD6Actor) -> tuple[Fact, ...]:
        fates = [quoted(actor.fate)] if actor.fate else []
        fates += ["retired from the action"] if actor.sidelined else []
        return (Fact("Fate", tuple(fates)),)

    def encounter(self, table: TwoD6Table) -> Encounter | None:
        if (fight := table.combat) is None:
            return None
        sides = (refs(table.side(0)), refs(table.side(1)))
        begun = bool(fight.spent) or fight.acting != fight.first
        return Encounter(
            "combat", fight.address, sides[0] + sides[1], fight.round - 1, begun, sides
        )

    def happenings(self, event: Event, table: TwoD6Table) -> Iterator[Happening]:
        if isinstance(event, combat.CombatLeft):
            yield Departure(event.actors)
        elif isinstance(event, checks.DiceRolled) and (roll := event.result.value) and roll.attack:
            attacker, defender = roll.sides
            yield Attempt("fight", (attacker.actor,), (defender.actor,))

    def numbers(self, actor: TwoD6Actor) -> dict[str, int]:
        numbers = super().numbers(actor)
        if actor.scores:  # hit points follow a passing change of Shape, which is no gain or loss
            numbers[HP] += actor.lasting_hp - actor.unadjusted(HP, numbers[HP])
        return numbers | {each.name: each.value for each in (*actor.scores, *actor.modifiers)}

    def lacking(self, actor: TwoD6Actor) -> int:
        return UNSKILLED.value if actor.scores else 0

    def holds_on(self, actor: TwoD6Actor, table: TwoD6Table) -> list[str]:
        return ["retired from the action"] if actor.sidelined else []
