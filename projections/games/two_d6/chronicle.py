"""The 2d6 game in a chronicle: checks, with their dice and their chances."""

from ledger.core.secrets import EVERYONE
from ledger.games.two_d6 import events
from ledger.games.two_d6.checks import UNSKILLED
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import TARGET, Result, Side
from ledger.text import counted, join_words
from projections.exports.chronicle.blocks import Quoted, Throw, Worked
from projections.exports.chronicle.prose import (
    Chronicler,
    Telling,
    do,
    narrate,
    record,
    say,
    the,
)
from projections.games.two_d6 import words
from projections.text.sums import Sum, sums_of

_COLUMNS = ("Actor", "Dice", "Modifiers", "Total", "Against", "Chance", "Result")
_SITUATIONS = {2: "an easy", -2: "a hard"}


class TwoD6Chronicler(Chronicler):
    GAME = "2d6"

    def talents(self, actor: TwoD6Actor) -> tuple[str, ...]:
        return tuple(f"{each.name} {each.value:+}" for each in actor.modifiers)


CHRONICLER = TwoD6Chronicler


@narrate.register
def _(event: events.ModifierSet) -> Telling:
    if skill := event.skill.value:
        has = do(skill.actors, "now has", "now have")
        yield record(f"{has} {skill.modifier.name} {skill.modifier.value:+}.")


@narrate.register
def _(event: events.ActionAllowed) -> Telling:
    yield say(f"{event.actor.name} needs no roll for this: ", Quoted(event.text), ".")


@narrate.register
def _(event: events.ActionDenied) -> Telling:
    yield say(f"The GM rules this impossible for {event.actor.name}: ", Quoted(event.text), ".")


def _skills(side: Side) -> str:
    named = (term.name or "" for term in side.terms if term.kind == "skill")
    return join_words("untrained effort" if name == UNSKILLED.name else name for name in named)


def _gear(side: Side) -> str:
    gear = join_words(the(term.name or "") for term in side.terms if term.kind == "gear")
    return f" with {gear}" if gear else ""


def _attempt(result: Result) -> str:
    first, *others = result.sides
    name, skills = first.actor.name, _skills(first)
    if not others:
        situation = sum(term.value for term in first.terms if term.kind == "situation")
        check = f"{_SITUATIONS.get(situation, 'a')} check" + f" of {skills}" * bool(skills)
        return f"{name} makes {check}{_gear(first)}"
    other, theirs = others[0].actor.name, _skills(others[0])
    if result.attack:
        return f"{name} attacks {other}{_gear(first)}"
    if skills and theirs:
        return f"{name} pits {skills} against {other}'s {theirs}"
    return f"{name} contends with {other}"


def _ending(result: Result) -> str:
    first, *others = result.sides
    critical = next((side for side in result.sides if side.critical), None)
    how = ""
    if critical:
        whose = "a" if critical is first else f"{critical.actor.name}'s"
        how = f" on {whose} natural {critical.rolls[-1].natural}"
    if not others:
        return f", and succeeds{how}." if first.success else f", but fails{how}."
    ties = f" after {counted(len(first.rolls) - 1, 'tie')}" * (len(first.rolls) > 1)
    won, lost = ("hits", "misses") if result.attack else ("wins", "loses")
    harmless = ", though the blow does no damage" * bool(result.blow and not result.damage)
    return f", and {won}{how}{ties}{harmless}." if first.success else f", but {lost}{how}{ties}."


def _verdict(result: Result, side: Side) -> str:
    if len(result.sides) > 1:
        return "wins" if side.success else "loses"
    return words.verdict(result)


def _row(result: Result, side: Side, chance: float) -> tuple[str, ...]:
    other = next((each for each in result.sides if each is not side), None)
    modifiers = (f"{term.name or 'situation'} {term.value:+}" for term in side.terms)
    dealt = f", {result.damage} damage" * bool(result.damage and side.success)
    return (
        side.actor.name,
        ", then ".join(map(words.describe_roll, side.rolls)),
        ", ".join(modifiers),
        str(side.total),
        f"{other.total} ({other.actor.name})" if other else str(TARGET),
        f"{chance:.1%}",
        f"{_verdict(result, side)}{dealt} ({result.rule})",
    )


def _worked(result: Result, worked_out: Sum) -> Worked:
    first, chance = result.sides[0], float(words.chance_of(result))
    chances = zip(result.sides, (chance, 1 - chance), strict=False)
    against = result.sides[1].total if len(result.sides) > 1 else TARGET
    detail = [f"{first.total} against {against}", f"{chance:.1%} chance"]
    detail += [f"{result.damage} damage"] * bool(result.damage)
    return Worked(
        (" attacks " if result.attack else " against ").join(
            map(words.describe_side, result.sides)
        ),
        ", ".join(detail),
        _verdict(result, first).capitalize(),
        _COLUMNS,
        tuple(_row(result, side, its_chance) for side, its_chance in chances),
        worked_out,
        tuple(
            Throw(s.actor.name, s.rolls[-1].natural, s.rolls[-1].faces, s.bonus)
            for s in result.sides
        ),
    )


@narrate.register
def _(event: events.DiceRolled) -> Telling:
    if result := event.result.value:
        secret = "In secret, " * (event.result.audience != EVERYONE)
        purpose = (" (", Quoted(result.purpose), ")") if result.purpose else ()
        yield say(secret + _attempt(result), *purpose, _ending(result))
        yield from (_worked(result, each) for each in sums_of(event))
