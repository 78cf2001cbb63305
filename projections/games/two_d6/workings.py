"""A roll as a chronicle folds it away: the dice, the modifiers and the chances."""

from collections.abc import Iterator

from ledger.core.event import Event
from ledger.games.two_d6.events.checks import DiceRolled
from ledger.games.two_d6.events.combat import InitiativeRolled
from ledger.games.two_d6.values import TARGET, Result, Side
from projections.games.two_d6 import words
from projections.games.two_d6.sums import sums_of
from projections.narration.document import Dice, Worked
from projections.narration.sums import Sum

_COLUMNS = ("Actor", "Dice", "Modifiers", "Total", "Against", "Chance", "Result")


def workings_of(event: Event) -> Iterator[Worked]:
    for terms in sums_of(event):
        if isinstance(event, InitiativeRolled):
            yield _initiative(event, terms)
        elif isinstance(event, DiceRolled) and (result := event.result.value):
            yield _worked(words.describe_deed(event, result), result, terms)


def _verdict(result: Result, side: Side) -> str:
    if len(result.sides) > 1:
        return "wins" if side.success else "loses"
    return words.verdict(result)


def _row(sides: tuple[Side, ...], side: Side, chance: str, outcome: str) -> tuple[str, ...]:
    other = next((each for each in sides if each is not side), None)
    return (
        side.actor.name,
        ", then ".join(map(words.describe_roll, side.rolls)),
        words.describe_terms(side),
        str(side.total),
        f"{other.total} ({other.actor.name})" if other else str(TARGET),
        chance,
        outcome,
    )


def _outcome(result: Result, side: Side) -> str:
    dealt = f", {result.damage} damage" if result.damage and side.success else ""
    return f"{_verdict(result, side)}{dealt} ({result.rule})"


def _dice(sides: tuple[Side, ...]) -> tuple[Dice, ...]:
    return tuple(Dice(s.actor.name, s.rolls[-1].natural, s.rolls[-1].faces, s.bonus) for s in sides)


def _worked(title: str, result: Result, terms: Sum) -> Worked:
    sides, chance = result.sides, float(words.chance_of(result))
    chances = zip(sides, (chance, 1 - chance), strict=False)
    against = sides[1].total if len(sides) > 1 else TARGET
    detail = [f"{sides[0].total} against {against}", f"{chance:.1%} chance"]
    if result.damage:
        detail.append(f"{result.damage} damage")
    rows = tuple(_row(sides, side, f"{its:.1%}", _outcome(result, side)) for side, its in chances)
    verdict = _verdict(result, sides[0]).capitalize()
    return Worked(title, ", ".join(detail), verdict, _COLUMNS, rows, terms, _dice(sides))


def _initiative(event: InitiativeRolled, terms: Sum) -> Worked:
    first, second = sides = event.sides
    places = ["first" if side.success else "second" for side in sides]
    rows = (
        _row(sides, s, "", f"side acts {place} (G5)")
        for s, place in zip(sides, places, strict=True)
    )
    return Worked(
        f"Initiative: {first.actor.name} against {second.actor.name}",
        f"{first.total} against {second.total}",
        f"Acts {places[0]}",
        _COLUMNS,
        tuple(rows),
        terms,
        _dice(sides),
    )
