"""Rolls, chances and results in a few words."""

from fractions import Fraction

from ledger.core.values import Bonus
from ledger.games.two_d6.dice import chance_of_success, chance_of_winning
from ledger.games.two_d6.events.checks import (
    AdvancementRolled,
    DiceRolled,
    RecoveryRolled,
    SpellCast,
)
from ledger.games.two_d6.scores import modifier_of
from ledger.games.two_d6.values import Result, Roll, Side
from ledger.text import counted


def chance_of(result: Result) -> Fraction:
    """Return the first side's chance, before the dice were rolled."""
    first, *others = result.sides
    if others:
        return chance_of_winning(first.bonus, others[0].bonus)
    return chance_of_success(first.bonus)


def describe_chance(result: Result) -> str:
    """Return `chance 21/36, 58.3%`."""
    chance = chance_of(result)
    exact = str(chance) if len(result.sides) > 1 else f"{chance * 36}/36"
    return f"chance {exact}, {float(chance):.1%}"


def percentage(result: Result) -> str:
    """Return the first side's chance as a page gives it: `58%`."""
    return f"{float(chance_of(result)):.0%}"


def describe_modifiers(modifiers: tuple[Bonus, ...]) -> list[str]:
    return [f"{each.name} {each.value:+}" for each in modifiers]


def describe_terms(side: Side) -> str:
    """List a side's terms. A secret item or condition has no name, and goes by its kind."""
    return ", ".join(
        f"{term.name or term.kind}{' (unskilled)' * (term.kind == 'unskilled')} {term.value:+}"
        for term in side.terms
    )


def describe_score(name: str, score: int) -> str:
    return f"{name.capitalize()} {score} ({modifier_of(score):+})"


def describe_roll(roll: Roll) -> str:
    return "+".join(map(str, roll.faces)) or str(roll.natural)


def modifiers_named(side: Side) -> list[str]:
    """List the scores, skills and background that a side adds."""
    kinds = ("score", "skill", "background", "unskilled")
    return [term.name or "" for term in side.terms if term.kind in kinds]


def _describe_side(side: Side) -> str:
    skills = ", ".join(modifiers_named(side))
    return f"{side.actor.name} ({skills})" if skills else side.actor.name


def describe_deed(event: DiceRolled) -> str:
    """Return who rolls, and at what: `Sasha (stealth) against Guard (perception)`."""
    result = event.result.open()
    sides = (" attacks " if result.attack else " against ").join(map(_describe_side, result.sides))
    if isinstance(event, SpellCast) and (spell := event.spell.value):
        return f"{sides} casts {spell.focus} {spell.locus}"
    if isinstance(event, AdvancementRolled) and (skill := event.skill.value):
        return f"{sides} tries to {'advance' if skill.value else 'learn'} {skill.name}"
    return f"{sides} tries to recover" if isinstance(event, RecoveryRolled) else sides


def describe_attempt(event: DiceRolled) -> str:
    """Return who rolls, at what and what for, as the heading of a sum."""
    purpose = event.result.open().purpose
    return describe_deed(event) + (f', for "{purpose}"' if purpose else "")


def after_ties(side: Side) -> str:
    """Return `, after 2 ties`, or nothing if the first roll decided."""
    return f", after {counted(len(side.rolls) - 1, 'tie')}" if side.rolls[1:] else ""


def arithmetic(side: Side) -> str:
    """Return `9 (4+5) + 1 = 10`."""
    roll = side.rolls[-1]
    text = f"{roll.natural} ({describe_roll(roll)})" if roll.faces else str(roll.natural)
    if side.bonus:
        text += f" {'+' if side.bonus > 0 else '-'} {abs(side.bonus)} = {side.total}"
    return text


def verdict(result: Result) -> str:
    """Return `success`, `critical failure` or `Sasha wins`."""
    first, *others = result.sides
    critical = [side for side in result.sides if side.critical]
    if not others:
        ending = "success" if first.success else "failure"
        return f"critical {ending}" if first.critical else ending
    winner = first if first.success else others[0]
    how = f", on a natural {critical[0].rolls[-1].natural}" if critical else ""
    return f"{winner.actor.name} wins{how}"
