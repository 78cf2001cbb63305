"""A roll's total, term by term, and as rows of a chronicle's table."""

from collections.abc import Iterator

from ledger.core.event import Event
from ledger.core.values import Basis, Term
from ledger.games.two_d6.events.checks import DiceRolled
from ledger.games.two_d6.events.combat import InitiativeRolled
from ledger.games.two_d6.values import TARGET, Result, Side
from projections.games.two_d6 import words
from projections.narration.document import Dice, Worked
from projections.narration.sums import Sum, SumRow

_SOURCES = {
    "score": "the {name} modifier",
    "skill": "{name}",
    "unskilled": "{name}, unskilled",
    "background": "{whose} background",
    "situation": "the situation",
    "gear": "{name}, as gear",
    "broken": "{name}, which is broken",
    "condition": "the condition {name}",
    "attack": "{whose} total",
    "defence": "{whose} total",
    "armor": "{whose} {name}, as armor",
}
# A secret item or condition has no name in an open roll.
_UNNAMED = {
    "gear": "{whose} gear",
    "broken": "broken gear",
    "armor": "{whose} armor",
    "condition": "a secret condition",
}
_COLUMNS = ("Actor", "Dice", "Modifiers", "Total", "Against", "Chance", "Result")


def row_of(label: str, term: Term) -> SumRow:
    whose = f"{term.actor.name}'s" if term.actor else ""
    sources = _SOURCES if term.name else _SOURCES | _UNNAMED
    return SumRow.of(label, term, sources[term.kind].format(name=term.name, whose=whose))


def _side_rows(side: Side, *, opposed: bool, rule: str = "C4") -> list[SumRow]:
    rows: list[SumRow] = []
    for roll in side.rolls:
        how = "rolled by the ledger" if roll.by == "ledger" else "thrown at the table"
        source = f"{side.actor.name}'s {words.describe_roll(roll)}, {how}"
        last = len(rows) == len(side.rolls) - 1
        label, cited = ("Dice", "C9") if last else (f"Tie {len(rows) + 1}", rule)
        basis: Basis = "house" if last or roll.critical else "game"
        rows.append(SumRow(label, roll.natural, source, cited, basis, is_discarded=not last))
    rows += [row_of("Dice", term) for term in side.terms]
    if opposed:
        whose = f"{side.actor.name}'s total"
        rows.append(SumRow("Total", side.total, whose, rule, is_subtotal=True))
    return rows


def sum_of(event: DiceRolled) -> Sum:
    """Lay out a roll's dice, modifiers, total and damage."""
    result = event.result.open()
    first, *others = result.sides
    rows = [row for side in result.sides for row in _side_rows(side, opposed=bool(others))]
    outcome, chance = words.verdict(result), words.describe_chance(result)
    verdict = f"{outcome}; {chance}"
    if others:
        rows.append(SumRow("Margin", first.total - others[0].total, verdict, "C4", is_total=True))
    else:
        why = f"a natural {first.rolls[-1].natural}" if first.critical else f"needs {TARGET}"
        rows.append(SumRow("Total", first.total, f"{why}: {verdict}", result.rule, is_total=True))
    if result.blow:
        rows += [row_of("Blow", term) for term in result.blow]
        floored = sum(term.value for term in result.blow) < 0
        source = "never below 0" if floored else f"to {others[0].actor.name}"
        rows.append(SumRow("Damage", result.damage, source, "C7", "house" if floored else "game"))
    heading = words.describe_attempt(event)
    return Sum(heading, first.success, tuple(rows), verdict=_in_a_sentence(result))


def _totals(sides: tuple[Side, ...]) -> str:
    return " against ".join(f"{side.actor.name}'s {side.total}" for side in sides)


def _in_a_sentence(result: Result) -> str:
    """Return `Total 9 against 8: success. The chance was 58%.`"""
    first, *others = result.sides
    totals = _totals(result.sides) if others else f"Total {first.total} against {TARGET}"
    damage = f", for {result.damage} damage" if result.blow else ""
    whose = f"{first.actor.name}'s" if others and not first.success else "The"
    chance = f"{whose} chance was {words.percentage(result)}."
    return f"{totals}: {words.verdict(result)}{damage}. {chance}"


def _initiative(event: InitiativeRolled) -> Sum:
    one, other = event.sides
    rows = [row for side in event.sides for row in _side_rows(side, opposed=True, rule="G5")]
    verdict = f"{event.sides[event.first].actor.name}'s side acts first"
    rows.append(SumRow("Margin", one.total - other.total, verdict, "G5", is_total=True))
    heading = f"Initiative: {one.actor.name} against {other.actor.name}"
    return Sum(heading, True, tuple(rows), verdict=f"{_totals(event.sides)}: {verdict}.")


def sums_of(event: Event) -> list[Sum]:
    """Return the sums behind an event, as far as the viewer may see them."""
    if isinstance(event, InitiativeRolled):
        return [_initiative(event)]
    if isinstance(event, DiceRolled) and event.result.value:
        return [sum_of(event)]
    return []


def workings_of(event: Event) -> Iterator[Worked]:
    """Yield a roll as a chronicle folds it away: the dice, the modifiers and the chances."""
    if isinstance(event, InitiativeRolled):
        yield _worked_initiative(event)
    elif isinstance(event, DiceRolled) and event.result.value:
        yield _worked(event)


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


def _worked(event: DiceRolled) -> Worked:
    result = event.result.open()
    sides, chance = result.sides, float(words.chance_of(result))
    chances = zip(sides, (chance, 1 - chance), strict=False)
    against = sides[1].total if len(sides) > 1 else TARGET
    detail = [f"{sides[0].total} against {against}", f"{chance:.1%} chance"]
    if result.damage:
        detail.append(f"{result.damage} damage")
    rows = tuple(_row(sides, side, f"{its:.1%}", _outcome(result, side)) for side, its in chances)
    verdict = _verdict(result, sides[0]).capitalize()
    title, terms = words.describe_deed(event), sum_of(event)
    return Worked(title, ", ".join(detail), verdict, _COLUMNS, rows, terms, _dice(sides))


def _worked_initiative(event: InitiativeRolled) -> Worked:
    terms = _initiative(event)
    first, second = sides = event.sides
    places = ["first" if side.success else "second" for side in sides]
    rows = (
        _row(sides, s, "", f"side acts {place} (G5)")
        for s, place in zip(sides, places, strict=True)
    )
    return Worked(
        terms.heading,
        f"{first.total} against {second.total}",
        f"Acts {places[0]}",
        _COLUMNS,
        tuple(rows),
        terms,
        _dice(sides),
    )
