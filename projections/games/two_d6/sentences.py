"""Sentences for the 2d6 game's events."""

from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event
from ledger.core.values import Ref
from ledger.games.two_d6.events import characters, checks, combat
from ledger.games.two_d6.table import TwoD6Arrival
from ledger.games.two_d6.values import HP
from ledger.text import join_words
from projections.games.two_d6 import words
from projections.games.two_d6.roll_sentences import tell_roll
from projections.narration import sentences as shared
from projections.narration.lines import some_of
from projections.narration.narrative import (
    Actors,
    Heading,
    Quoted,
    Rank,
    Reason,
    Reference,
    Sentence,
    Telling,
    detail,
    log,
    record,
    reference,
    say,
)
from projections.narration.narrator import Narrator
from projections.narration.words import does

_ACTS = {"move": "moves", "defend": "defends", "special": "uses a special ability"}
_HOUSE_RULES = {
    ("recovery", "full"): "all who stand recover fully after a combat",
    ("recovery", "none"): "wounds outlast a combat",
}
_RECOVERIES = {
    "combat": ("is at full strength after the combat", "are at full strength after the combat"),
    "treatment": ("is treated, and is back in action", "are treated, and are back in action"),
    "check": ("recovers unaided", "recover unaided"),
}


class TwoD6Wording(shared.Wording):
    """Adds hit points and modifiers to the shared sentences."""

    HIT_POINTS = HP
    HOUSE_RULES = _HOUSE_RULES

    def sheet(self, arrival: Arrival) -> list[str]:
        modifiers = arrival.modifiers if isinstance(arrival, TwoD6Arrival) else ()
        return words.describe_modifiers(modifiers) + super().sheet(arrival)


@singledispatch
def tell(event: Event) -> Telling:
    """Yield the sentences of any event in a 2d6 campaign."""
    return shared.tell(event, TwoD6Wording())


tell.register(tell_roll)
NARRATOR = Narrator(tell, blows=(checks.AttackRolled,))


@tell.register
def _(event: characters.ModifierSet) -> Telling:
    if skill := event.skill.value:
        has = does(skill.actors, "now has", "now have")
        yield record(has, f" {skill.modifier.name} {skill.modifier.value:+}.")


@tell.register
def _(event: checks.ActionAllowed) -> Telling:
    yield say(event.actor, " needs no roll", Reason(event.text), ".", style="good", rank=Rank.EVENT)


@tell.register
def _(event: checks.ActionDenied) -> Telling:
    denied = "The GM rules this impossible for ", event.actor
    yield say(denied, ": ", Quoted(event.text), ".", style="bad")


@tell.register
def _(event: characters.ScoresGiven) -> Telling:
    if (new := event.making.value) is None:
        return
    alike: dict[tuple[str, ...], list[Ref]] = {}
    for sheet in new.sheets:
        scores = [words.describe_score(score.name, score.value) for score in sheet.scores]
        alike.setdefault((*scores, f"{HP} {sheet.hp}"), []).append(sheet.actor)
    size = f" ({new.size})" if new.size else ""
    for numbers, who in alike.items():
        has = "each have" if who[1:] else "has"
        yield record(Actors(who), f"{size} {has} {join_words(numbers)}.")
    rolled = new.sheets[0].scores
    if dice := [f"{s.name.capitalize()} on {s.throw.formula}" for s in rolled if s.throw]:
        yield log(f"The ledger rolled {join_words(dice)}.", style="quiet")
    if new.background:
        yield _background(tuple(sheet.actor for sheet in new.sheets), new.background)


def _background(who: tuple[Ref, ...], text: str) -> Sentence:
    return record(does(who, "has", "have"), " the background ", Quoted(text), ".")


@tell.register
def _(event: characters.BackgroundSet) -> Telling:
    if change := event.change.value:
        yield _background(change.actors, change.text)


@tell.register
def _(event: characters.ScoreSet) -> Telling:
    if change := event.change.value:
        score = words.describe_score(change.score.name, change.score.value)
        yield record(does(change.actors, "now has", "now have"), f" {score}.")


@tell.register
def _(event: checks.MishapAdded) -> Telling:
    awry = event.actor, "'s magic goes awry: ", Quoted(event.text), "."
    yield say(awry, style="bad", rank=Rank.FORTUNE)


@tell.register
def _(event: combat.CombatBegan) -> Telling:
    title, (one, other) = f"Combat {event.address}", event.sides
    sides = f"{some_of(one)} against {some_of(other)}"
    yield Heading("hand", title, address=event.address, summary=sides)
    fights = does(one, "fights", "fight"), " ", Actors(other), "."
    yield say(detail(Reference(title, "A combat"), " begins: "), fights, style="heading")


@tell.register
def _(event: combat.InitiativeRolled) -> Telling:
    winner, loser = event.sides[event.first], event.sides[1 - event.first]
    ties = words.after_ties(winner)
    rolled = f": {words.arithmetic(winner)} against {words.arithmetic(loser)}{ties}"
    yield say(winner.actor, "'s side has the initiative", detail(rolled), ".")


@tell.register
def _(event: combat.TurnBegan) -> Telling:
    if event.actors:
        yield log("The turn goes to ", Actors(event.actors), ".", style="quiet")


@tell.register
def _(event: combat.TurnYielded) -> Telling:
    if event.actors:
        rest = detail(" for the rest of this turn")
        yield say(does(event.actors, "holds", "hold"), " back", rest, ".")
    else:
        yield log("The turn ends.")


@tell.register
def _(event: combat.ActionTaken) -> Telling:
    yield say(event.actor, f" {_ACTS[event.kind]}", Reason(event.text), ".")


@tell.register
def _(event: combat.ActionSpent | combat.CombatRoundEnded) -> Telling:
    """Say nothing: what is left shows in the status, and the next Round announces itself."""
    return iter(())


@tell.register
def _(event: combat.CombatJoined) -> Telling:
    beside = (", beside ", event.beside) if event.beside else ()
    joins = does(event.actors, "joins", "join"), " the fight", beside, "."
    yield say(joins, rank=Rank.VITAL, concern="party")


@tell.register
def _(event: combat.CombatLeft) -> Telling:
    if not event.died:
        yield say(does(event.actors, "leaves", "leave"), " the fight.")


@tell.register
def _(event: combat.CombatEnded) -> Telling:
    won = (", and ", does(event.victors, "holds", "hold"), " the field") if event.victors else ()
    yield say("The fight", reference(event.address), " is over", won, ".", style="heading")


@tell.register
def _(event: combat.FateDecided) -> Telling:
    fate = "The fate of ", Actors(event.actors), ": ", Quoted(event.text), "."
    yield say(fate, style="notice", rank=Rank.FORTUNE)


@tell.register
def _(event: combat.ActorsRecovered) -> Telling:
    if (rest := event.rest.value) is None:
        return
    recovers = does(rest.actors, *_RECOVERIES[event.cause])
    if event.cause == "combat":
        yield say(recovers, ".", style="good")
        yield from shared.harm.tell_back_in_action(rest.toggled)
    else:
        half = detail(", with half of their hit points")
        yield say(recovers, half, ".", style="good", rank=Rank.FORTUNE)


@tell.register
def _(event: combat.ActorSidelined) -> Telling:
    retires = " is too badly hurt to go on, and retires from the action."
    yield say(event.actor, retires, style="bad", rank=Rank.FORTUNE)
