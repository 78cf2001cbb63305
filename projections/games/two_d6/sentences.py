"""The 2d6 game's events, each in both voices."""

from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event
from ledger.games.two_d6 import events
from ledger.games.two_d6.checks import UNSKILLED
from ledger.games.two_d6.table import TwoD6Arrival
from ledger.games.two_d6.values import HP, TARGET, Result, Side
from ledger.text import counted, join_words
from projections.games.two_d6 import words
from projections.text import sentences as shared
from projections.text.lines import Line, names, quoted
from projections.text.narrative import Quoted, record, say
from projections.text.narrator import Narrator, Telling
from projections.text.words import does, few, in_secret, the

_SITUATIONS = {2: "an easy", -2: "a hard"}


class TwoD6Wording(shared.Wording):
    HIT_POINTS = HP

    def sheet(self, arrival: Arrival) -> list[str]:
        modifiers = arrival.modifiers if isinstance(arrival, TwoD6Arrival) else ()
        return words.describe_modifiers(modifiers) + super().sheet(arrival)


@singledispatch
def tell(event: Event) -> Telling:
    return shared.tell(event, TwoD6Wording())


NARRATOR = Narrator(tell)


@tell.register
def _(event: events.ModifierSet) -> Telling:
    if skill := event.skill.value:
        name, value = skill.modifier.name, skill.modifier.value
        yield Line(f"{names(skill.actors)}: {name} is now {value:+}.")
        yield record(f"{does(few(skill.actors), 'now has', 'now have')} {name} {value:+}.")


@tell.register
def _(event: events.ActionAllowed) -> Telling:
    yield Line(f"Allowed, with no roll. {event.actor.name}: {quoted(event.text)}", "good")
    yield say(f"{event.actor.name} needs no roll for this: ", Quoted(event.text), ".")


@tell.register
def _(event: events.ActionDenied) -> Telling:
    yield Line(f"Denied, with no roll. {event.actor.name}: {quoted(event.text)}", "bad")
    yield say(f"The GM rules this impossible for {event.actor.name}: ", Quoted(event.text), ".")


@tell.register
def _(event: events.DiceRolled) -> Telling:
    if (result := event.result.value) is None:
        return
    first, *others = result.sides
    opening, harmless = in_secret(event.result.audience), bool(result.blow) and not result.damage
    ties = f" after {counted(len(first.rolls) - 1, 'tie')}" if len(first.rolls) > 1 else ""

    text = f"{opening}{words.describe_attempt(result)}: {words.verdict(result)}."
    yield Line(text, "good" if first.success else "bad")
    rolled = f"{words.arithmetic(first)} against {words.arithmetic(*others) if others else TARGET}"
    if ties:
        rolled += f",{ties}"
    yield Line(f"Rolled {rolled}; {words.describe_chance(result)}.", "quiet")
    if harmless:
        yield Line("The blow does no damage.", "quiet")

    purpose = (" (", Quoted(result.purpose), ")") if result.purpose else ()
    though = ", though the blow does no damage" if harmless and first.success else ""
    yield say(opening + _attempt(result), *purpose, f", {_ending(result)}{ties}{though}.")


def _skills(side: Side) -> str:
    named = (term.name or "" for term in side.terms if term.kind == "skill")
    return join_words("untrained effort" if name == UNSKILLED.name else name for name in named)


def _gear(side: Side) -> str:
    gear = join_words(the(term.name) for term in side.terms if term.kind == "gear" and term.name)
    return f" with {gear}" if gear else ""


def _attempt(result: Result) -> str:
    first, *others = result.sides
    name, skills = first.actor.name, _skills(first)
    if not others:
        situation = sum(term.value for term in first.terms if term.kind == "situation")
        check = f"check of {skills}" if skills else "check"
        return f"{name} makes {_SITUATIONS.get(situation, 'a')} {check}{_gear(first)}"
    other, theirs = others[0].actor.name, _skills(others[0])
    if result.attack:
        return f"{name} attacks {other}{_gear(first)}"
    if skills and theirs:
        return f"{name} pits {skills} against {other}'s {theirs}"
    return f"{name} contends with {other}"


def _ending(result: Result) -> str:
    first, *others = result.sides
    won, lost = ("wins", "loses") if others else ("succeeds", "fails")
    if result.attack:
        won, lost = "hits", "misses"
    ending = f"and {won}" if first.success else f"but {lost}"
    if critical := next((side for side in result.sides if side.critical), None):
        whose = "a" if critical is first else f"{critical.actor.name}'s"
        return f"{ending} on {whose} natural {critical.rolls[-1].natural}"
    return ending
