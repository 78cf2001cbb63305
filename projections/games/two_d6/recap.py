"""The 2d6 game in a recap: a combat is a fight, and so are the other attacks of one scene."""

from collections.abc import Iterator

from ledger.core.actor import refs
from ledger.core.event import Event
from ledger.games.two_d6.events import checks
from ledger.games.two_d6.events.combat import CombatLeft
from ledger.games.two_d6.events.recovery import ActorSidelined, ActorsRecovered, FateDecided
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP, Result, Spell
from projections.exports.recap.parts import Words
from projections.exports.recap.recapper import (
    Attack,
    Attempt,
    Departure,
    Encounter,
    Happening,
    Incident,
    Recapper,
)
from projections.exports.recap.words import do, is_activity, who
from projections.games.two_d6.roll_sentences import describe_spell
from projections.narration.narrative import Quoted, for_reason

_RECOVERIES = {
    "treatment": ("is treated, and recovers", "are treated, and recover"),
    "check": ("recovers unaided", "recover unaided"),
}


class TwoD6Recapper(Recapper[TwoD6Table, TwoD6Actor]):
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
        elif isinstance(event, FateDecided):
            fate = (f"The fate of {who(event.actors)}: ", Quoted(event.text), ".")
            yield Incident(event.actors, fate, is_aftermath=True)
        elif isinstance(event, ActorsRecovered) and event.cause in _RECOVERIES:
            if rest := event.rest.value:
                yield Incident(rest.actors, (f"{do(rest.actors, *_RECOVERIES[event.cause])}.",))
        elif isinstance(event, ActorSidelined):
            yield Incident(
                (event.actor,),
                (f"{event.actor.name} fails to recover, and retires from the action.",),
            )
        elif isinstance(event, checks.MishapAdded):
            mishap = (f"{event.actor.name}'s magic goes awry: ", Quoted(event.text), ".")
            yield Incident((event.actor,), mishap)
        elif isinstance(event, checks.ActionAllowed):
            words = (f"{event.actor.name} needs no roll (", Quoted(event.text), ").")
            yield Attempt((event.actor,), words, has_purpose=True)
        elif isinstance(event, checks.DiceRolled) and (result := event.result.value):
            yield from _of_roll(event, result)

    def numbers(self, actor: TwoD6Actor) -> dict[str, int]:
        numbers = super().numbers(actor)
        if actor.scores:  # hit points follow a passing change of Shape, which is no gain or loss
            numbers[HP] += actor.lasting_hp - actor.unadjusted(HP, numbers[HP])
        return numbers | {each.name: each.value for each in (*actor.scores, *actor.modifiers)}

    def lacking(self, actor: TwoD6Actor) -> int:
        return UNSKILLED.value if actor.scores else 0

    def holds_on(self, actor: TwoD6Actor, table: TwoD6Table) -> list[str]:
        return ["retired from the action"] if actor.sidelined else []


def _of_roll(event: checks.DiceRolled, result: Result) -> Iterator[Happening]:
    first, *others = (side.actor for side in result.sides)
    if isinstance(event, checks.RecoveryRolled):
        return  # what comes of it is told
    if isinstance(event, checks.AdvancementRolled):
        if (skill := event.skill.value) and result.sides[0].success:
            verb = "improves at" if skill.value else "learns"
            yield Attempt((first,), (f"{first.name} {verb} {skill.name}.",), has_purpose=False)
    elif isinstance(event, checks.SpellCast):
        if (spell := event.spell.value) and (result.purpose or result.sides[0].critical):
            yield Attempt((first,), _casting(spell, result), has_purpose=bool(result.purpose))
    elif result.attack:
        yield Attack((first,), tuple(others))
    elif others or result.purpose or _skill(result):  # a bare roll tells nobody anything
        yield Attempt((first, *others), _attempt(result), has_purpose=bool(result.purpose))


def _casting(spell: Spell, result: Result) -> Words:
    (side,) = result.sides
    if side.success:
        verb = "brilliantly casts" if side.critical else "casts"
    else:
        verb = "botches" if side.critical else "fails to cast"
    return f"{side.actor.name} {verb} {describe_spell(spell)}", *for_reason(result.purpose)


def _attempt(result: Result) -> Words:
    first, *others = result.sides
    if others:
        verb = f"{'gets the better of' if first.success else 'loses to'} {others[0].actor.name}"
    elif first.success:
        verb = "succeeds brilliantly" if first.critical else "succeeds"
    else:
        verb = "fails badly" if first.critical else "fails"
    if result.purpose and is_activity(result.purpose):
        return f"{first.actor.name} {verb} at ", Quoted(result.purpose), "."
    skill = f" at {name}" if (name := _skill(result)) else ""
    return f"{first.actor.name} {verb}{skill}", *for_reason(result.purpose)


def _skill(result: Result) -> str | None:
    skills = (term.name for term in result.sides[0].terms if term.kind == "skill")
    return next((name for name in skills if name != UNSKILLED.name), None)
