"""The 2d6 game's events, each in both voices."""

from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event
from ledger.core.values import Ref
from ledger.games.two_d6.events import characters as sheets
from ledger.games.two_d6.events import checks, combat, recovery
from ledger.games.two_d6.table import TwoD6Arrival
from ledger.games.two_d6.values import HP
from ledger.text import counted, join_words
from projections.games.two_d6 import words
from projections.games.two_d6.roll_sentences import tell_roll
from projections.narration import sentences as shared
from projections.narration.lines import Line, because, names, quoted
from projections.narration.narrative import Heading, Quoted, for_reason, record, say
from projections.narration.narrator import Narrator, Telling
from projections.narration.words import does, few, some_of

_ACTS = {"move": "moves", "defend": "defends", "special": "uses a special ability"}
_RECOVERIES = {
    "combat": ("is at full strength after the combat", "are at full strength after the combat"),
    "treatment": ("is treated, and is back in action", "are treated, and are back in action"),
    "check": ("is back in action", "are back in action"),
}


class TwoD6Wording(shared.Wording):
    HIT_POINTS = HP

    def sheet(self, arrival: Arrival) -> list[str]:
        modifiers = arrival.modifiers if isinstance(arrival, TwoD6Arrival) else ()
        return words.describe_modifiers(modifiers) + super().sheet(arrival)


@singledispatch
def tell(event: Event) -> Telling:
    return shared.tell(event, TwoD6Wording())


NARRATOR = Narrator(tell, blows=(checks.AttackRolled,))


@tell.register
def _(event: sheets.ModifierSet) -> Telling:
    if skill := event.skill.value:
        name, value = skill.modifier.name, skill.modifier.value
        yield Line(f"{names(skill.actors)}: {name} is now {value:+}.")
        yield record(f"{does(few(skill.actors), 'now has', 'now have')} {name} {value:+}.")


@tell.register
def _(event: checks.ActionAllowed) -> Telling:
    yield Line(f"Allowed, with no roll. {event.actor.name}: {quoted(event.text)}", "good")
    yield say(f"{event.actor.name} needs no roll for this: ", Quoted(event.text), ".")


@tell.register
def _(event: checks.ActionDenied) -> Telling:
    yield Line(f"Denied, with no roll. {event.actor.name}: {quoted(event.text)}", "bad")
    yield say(f"The GM rules this impossible for {event.actor.name}: ", Quoted(event.text), ".")


@tell.register
def _(event: sheets.ScoresGiven) -> Telling:
    if (making := event.making.value) is None:
        return
    alike: dict[tuple[str, ...], list[Ref]] = {}
    for sheet in making.sheets:
        scores = [words.describe_score(score.name, score.value) for score in sheet.scores]
        alike.setdefault((*scores, f"{HP} {sheet.hp}"), []).append(sheet.actor)
    size = f" ({making.size})" if making.size else ""
    rolled = [score for score in making.sheets[0].scores if score.throw]
    for numbers, who in alike.items():
        yield Line(f"{names(who)}{size}: {', '.join(numbers)}.")
        has = "each have" if who[1:] else "has"
        yield record(f"{some_of(who)}{size} {has} {join_words(numbers)}.")
    if dice := [f"{s.name.capitalize()} on {s.throw.formula}" for s in rolled if s.throw]:
        yield Line(f"The ledger rolled {join_words(dice)}.", "quiet")
    if making.background:
        yield from _tell_background(tuple(s.actor for s in making.sheets), making.background)


def _tell_background(who: tuple[Ref, ...], text: str) -> Telling:
    yield Line(f"{does(who, 'has', 'have')} the background {quoted(text)}.")
    yield record(f"{does(few(who), 'has', 'have')} the background ", Quoted(text), ".")


@tell.register
def _(event: sheets.BackgroundSet) -> Telling:
    if change := event.change.value:
        yield from _tell_background(change.actors, change.text)


@tell.register
def _(event: sheets.ScoreSet) -> Telling:
    if change := event.change.value:
        score = words.describe_score(change.score.name, change.score.value)
        yield Line(f"{does(change.actors, 'now has', 'now have')} {score}.")
        yield record(f"{does(few(change.actors), 'now has', 'now have')} {score}.")


@tell.register
def _(event: checks.DiceRolled) -> Telling:
    return tell_roll(event)


@tell.register
def _(event: checks.MishapAdded) -> Telling:
    yield Line(f"A mishap for {event.actor.name}: {quoted(event.text)}", "bad")
    yield say(f"{event.actor.name}'s magic goes awry: ", Quoted(event.text), ".")


@tell.register
def _(event: combat.CombatBegan) -> Telling:
    sides = " against ".join(map(some_of, event.sides))
    title = f"Combat {event.address}"
    yield Line(f"{title} begins: {' against '.join(map(names, event.sides))}.", "heading")
    yield Heading("hand", title, address=event.address, summary=sides)
    yield say(f"{does(few(event.sides[0]), 'fights', 'fight')} {some_of(event.sides[1])}.")


@tell.register
def _(event: combat.InitiativeRolled) -> Telling:
    winner, loser = event.sides[event.first], event.sides[1 - event.first]
    ties = f", after {counted(len(winner.rolls) - 1, 'tie')}" if winner.rolls[1:] else ""
    rolled = f"{words.arithmetic(winner)} against {words.arithmetic(loser)}{ties}"
    yield Line(f"{winner.actor.name}'s side has the initiative: {rolled}.")
    yield say(f"{winner.actor.name}'s side is the quicker.")


@tell.register
def _(event: combat.TurnBegan) -> Telling:
    if event.actors:
        yield Line(f"The turn goes to {names(event.actors)}.", "quiet")


@tell.register
def _(event: combat.TurnYielded) -> Telling:
    who = event.actors
    yield Line(f"{does(who, 'does', 'do')} no more in this turn." if who else "The turn ends.")
    if who:
        yield say(f"{does(few(who), 'holds', 'hold')} back.")


@tell.register
def _(event: combat.ActionTaken) -> Telling:
    deed = f"{event.actor.name} {_ACTS[event.kind]}"
    yield Line(f"{deed}{because(event.text)}.")
    yield say(deed, *for_reason(event.text))


@tell.register(combat.ActionSpent)
@tell.register(combat.CombatRoundEnded)
def _(event: Event) -> Telling:
    """What is left shows in the status, and the next Round announces itself."""
    return iter(())


@tell.register
def _(event: combat.CombatJoined) -> Telling:
    beside = f", beside {event.beside.name}" if event.beside else ""
    yield Line(f"{does(event.actors, 'joins', 'join')} the combat{beside}.")
    yield say(f"{does(few(event.actors), 'joins', 'join')} the fight{beside}.")


@tell.register
def _(event: combat.CombatLeft) -> Telling:
    yield Line(f"{does(event.actors, 'leaves', 'leave')} the combat.")
    yield say(f"{does(few(event.actors), 'breaks', 'break')} away.")


@tell.register
def _(event: combat.CombatEnded) -> Telling:
    won = f", and {does(few(event.victors), 'holds', 'hold')} the field" if event.victors else ""
    yield Line(f"Combat {event.address} is over{won}.", "heading")
    yield say(f"The fight is over{won}.")


@tell.register
def _(event: recovery.FateDecided) -> Telling:
    yield Line(f"The fate of {names(event.actors)}: {quoted(event.text)}", "notice")
    yield say(f"The victors decide the fate of {some_of(event.actors)}: ", Quoted(event.text), ".")


@tell.register
def _(event: recovery.ActorsRecovered) -> Telling:
    if rest := event.rest.value:
        phrases = _RECOVERIES[event.cause]
        half = "" if event.cause == "combat" else ", with half of their hit points"
        yield Line(f"{does(rest.actors, *phrases)}{half}.", "good")
        yield say(f"{does(few(rest.actors), *phrases)}.")


@tell.register
def _(event: recovery.ActorSidelined) -> Telling:
    yield Line(f"{event.actor.name} stays out, and is retired from the action.", "bad")
    yield say(f"{event.actor.name} is too badly hurt to go on, and retires from the action.")
