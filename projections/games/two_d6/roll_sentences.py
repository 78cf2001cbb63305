"""A roll of two dice, in both voices."""

from ledger.games.two_d6.events.checks import (
    AdvancementRolled,
    DiceRolled,
    RecoveryRolled,
    SpellCast,
)
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.values import TARGET, Result, Side, Spell
from ledger.text import counted, join_words
from projections.games.two_d6 import words
from projections.narration.lines import Line, quoted
from projections.narration.narrative import Quoted, say
from projections.narration.narrator import Telling
from projections.narration.words import in_secret, the

_SITUATIONS = {2: "an easy", -2: "a hard"}
_COUNTABLE_LOCI = ("mind", "body", "soul")


def describe_spell(spell: Spell) -> str:
    article = "a " if spell.locus in _COUNTABLE_LOCI else ""
    return f"a spell to {spell.focus} {article}{spell.locus}"


def describe_deed(event: DiceRolled, result: Result) -> str:
    """Who rolls, and at what."""
    name = result.sides[0].actor.name
    if isinstance(event, SpellCast) and (spell := event.spell.value):
        return f"{name} casts {describe_spell(spell)}"
    if isinstance(event, AdvancementRolled) and (skill := event.skill.value):
        return f"{name} rolls to {'advance' if skill.value else 'learn'} {skill.name}"
    if isinstance(event, RecoveryRolled):
        return f"{name} rolls Shape to recover"
    return words.describe_sides(result)


def tell_roll(event: DiceRolled) -> Telling:
    if (result := (sealed := event.result).value) is None:
        return
    first, *others = result.sides
    opening, harmless = in_secret(sealed.audience), bool(result.blow) and not result.damage
    ties = f" after {counted(len(first.rolls) - 1, 'tie')}" if len(first.rolls) > 1 else ""

    aim = f", for {quoted(result.purpose)}" if result.purpose else ""
    text = f"{opening}{describe_deed(event, result)}{aim}: {words.verdict(result)}."
    yield Line(text, "good" if first.success else "bad")
    rolled = f"{words.arithmetic(first)} against {words.arithmetic(*others) if others else TARGET}"
    if ties:
        rolled += f",{ties}"
    yield Line(f"Rolled {rolled}; {words.describe_chance(result)}.", "quiet")
    if harmless:
        yield Line("The blow does no damage.", "quiet")

    purpose = (" (", Quoted(result.purpose), ")") if result.purpose else ()
    though = ", though the blow does no damage" if harmless and first.success else ""
    attempt, won, lost = _story(event, result)
    yield say(opening + attempt, *purpose, f", {_ending(result, won, lost)}{ties}{though}.")


def _story(event: DiceRolled, result: Result) -> tuple[str, str, str]:
    """What is tried, and the words for it going well and badly."""
    first, *others = result.sides
    name = first.actor.name
    if isinstance(event, SpellCast):
        return describe_deed(event, result) + _gear(first), "it works", "it fails"
    if isinstance(event, AdvancementRolled) and (skill := event.skill.value):
        if skill.value:
            return f"{name} trains in {skill.name}", "improves", "gets no better"
        return f"{name} takes up {skill.name}", "learns the basics", "makes nothing of it"
    if isinstance(event, RecoveryRolled):
        return f"{name} struggles to recover unaided", "pulls through", "cannot"
    if result.attack:
        return _attempt(result), "hits", "misses"
    return _attempt(result), *(("wins", "loses") if others else ("succeeds", "fails"))


def _skills(side: Side) -> str:
    named = words.modifiers_named(side)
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


def _ending(result: Result, won: str, lost: str) -> str:
    first = result.sides[0]
    ending = f"and {won}" if first.success else f"but {lost}"
    if critical := next((side for side in result.sides if side.critical), None):
        whose = "a" if critical is first else f"{critical.actor.name}'s"
        return f"{ending} on {whose} natural {critical.rolls[-1].natural}"
    return ending
