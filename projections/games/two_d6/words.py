"""Rolls, chances, results and the turn in a few words."""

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


def describe_sides(result: Result) -> str:
    """Return `Sasha (stealth) against Guard (perception)`."""
    joint = " attacks " if result.attack else " against "
    return joint.join(map(_describe_side, result.sides))


def deed_of(event: DiceRolled) -> str | None:
    """Return what the Actor does, where the roll is more than a check or a contest."""
    if isinstance(event, SpellCast) and (spell := event.spell.value):
        return f"casts {spell.focus} {spell.locus}"
    if isinstance(event, AdvancementRolled) and (skill := event.skill.value):
        return f"tries to {'advance' if skill.value else 'learn'} {skill.name}"
    return "tries to recover" if isinstance(event, RecoveryRolled) else None


def describe_deed(result: Result, deed: str | None) -> str:
    """Return who rolls, and at what, as the title of a sum."""
    return describe_sides(result) + (f" {deed}" if deed else "")


def describe_attempt(result: Result, deed: str | None) -> str:
    """Return who rolls, at what and what for, as the heading of a sum."""
    purpose = f', for "{result.purpose}"' if result.purpose else ""
    return describe_deed(result, deed) + purpose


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
