"""Rolls, chances and results in a few words."""

from fractions import Fraction

from ledger.games.two_d6.dice import chance_of_success, chance_of_winning
from ledger.games.two_d6.values import Result, Roll, Side


def chance_of(result: Result) -> Fraction:
    """The first side's chance, before the dice were rolled."""
    first, *others = result.sides
    if others:
        return chance_of_winning(first.bonus, others[0].bonus)
    return chance_of_success(first.bonus)


def describe_chance(result: Result) -> str:
    chance = chance_of(result)
    exact = str(chance) if len(result.sides) > 1 else f"{chance * 36}/36"
    return f"chance {exact}, {float(chance):.1%}"


def describe_roll(roll: Roll) -> str:
    return "+".join(map(str, roll.faces)) or str(roll.natural)


def describe_side(side: Side) -> str:
    skills = ", ".join(term.name or "" for term in side.terms if term.kind == "skill")
    return f"{side.actor.name} ({skills})" if skills else side.actor.name


def describe_attempt(result: Result) -> str:
    joint = " attacks " if result.attack else " against "
    purpose = f', for "{result.purpose}"' if result.purpose else ""
    return joint.join(map(describe_side, result.sides)) + purpose


def arithmetic(side: Side) -> str:
    faces = f" ({describe_roll(side.rolls[-1])})" * bool(side.rolls[-1].faces)
    bonus = f" {'+' if side.bonus > 0 else '-'} {abs(side.bonus)} = {side.total}" * bool(side.bonus)
    return f"{side.rolls[-1].natural}{faces}{bonus}"


def verdict(result: Result) -> str:
    first, *others = result.sides
    critical = [side for side in result.sides if side.critical]
    if not others:
        return f"{'critical ' * first.critical}{'success' if first.success else 'failure'}"
    winner = first if first.success else others[0]
    how = f", on a natural {critical[0].rolls[-1].natural}" if critical else ""
    return f"{winner.actor.name} wins{how}"
