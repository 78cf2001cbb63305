"""A roll's total, term by term."""

from ledger.core.event import Event
from ledger.core.values import Basis, Term
from ledger.games.two_d6.events.checks import DiceRolled
from ledger.games.two_d6.events.combat import InitiativeRolled
from ledger.games.two_d6.values import TARGET, Result, Side
from projections.games.two_d6 import words
from projections.narration.sums import Sum, SumRow

_SOURCES = {
    "score": "the modifier of {name}, a score",
    "skill": "{name}",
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


def sum_of(result: Result, deed: str | None) -> Sum:
    """Lay out a roll's dice, modifiers, total and damage."""
    first, *others = result.sides
    rows = [row for side in result.sides for row in _side_rows(side, opposed=bool(others))]
    outcome, chance = words.verdict(result), words.describe_chance(result)
    verdict, with_whose = f"{outcome}; {chance}", None
    if others:
        with_whose = f"{outcome}; {first.actor.name}'s {chance}"
        rows.append(SumRow("Margin", first.total - others[0].total, verdict, "C4", is_total=True))
    else:
        why = f"a natural {first.rolls[-1].natural}" if first.critical else f"needs {TARGET}"
        rows.append(SumRow("Total", first.total, f"{why}: {verdict}", result.rule, is_total=True))
    if result.blow:
        rows += [row_of("Blow", term) for term in result.blow]
        floored = sum(term.value for term in result.blow) < 0
        source = "never below 0" if floored else f"to {others[0].actor.name}"
        rows.append(SumRow("Damage", result.damage, source, "C7", "house" if floored else "game"))
    heading = words.describe_attempt(result, deed)
    return Sum(heading, first.success, tuple(rows), verdict=with_whose)


def _initiative(event: InitiativeRolled) -> Sum:
    one, other = event.sides
    rows = [row for side in event.sides for row in _side_rows(side, opposed=True, rule="G5")]
    verdict = f"{event.sides[event.first].actor.name}'s side acts first"
    rows.append(SumRow("Margin", one.total - other.total, verdict, "G5", is_total=True))
    return Sum(f"Initiative: {one.actor.name} against {other.actor.name}", True, tuple(rows))


def sums_of(event: Event) -> list[Sum]:
    """Return the sums behind an event, as far as the viewer may see them."""
    if isinstance(event, InitiativeRolled):
        return [_initiative(event)]
    if isinstance(event, DiceRolled) and event.result.value:
        return [sum_of(event.result.value, words.deed_of(event))]
    return []
