"""The 2d6 game's events as plain sentences, and as sums."""

from collections.abc import Iterator

from ledger.core.secrets import EVERYONE
from ledger.core.values import Basis, Term
from ledger.games.two_d6 import events
from ledger.games.two_d6.values import TARGET, Result, Side
from ledger.text import counted
from projections.games.two_d6 import words
from projections.text.lines import Line, names, quoted
from projections.text.story import Told, tell
from projections.text.sums import Sum, SumRow, sums_of

_SOURCES = {
    "skill": "{name}",
    "situation": "the situation",
    "gear": "{name}, as gear",
    "broken": "{name}, which is broken",
    "attack": "{whose} total",
    "defence": "{whose} total",
    "armor": "{whose} {name}, as armor",
}


@tell.register
def _(event: events.ModifierSet) -> Told:
    if skill := event.skill.value:
        yield Line(f"{names(skill.actors)}: {skill.modifier.name} is now {skill.modifier.value:+}.")


@tell.register
def _(event: events.ActionAllowed) -> Told:
    yield Line(f"Allowed, with no roll. {event.actor.name}: {quoted(event.text)}", "good")


@tell.register
def _(event: events.ActionDenied) -> Told:
    yield Line(f"Denied, with no roll. {event.actor.name}: {quoted(event.text)}", "bad")


@tell.register
def _(event: events.DiceRolled) -> Told:
    if (result := event.result.value) is None:
        return
    first, secret = result.sides[0], "In secret, " * (event.result.audience != EVERYONE)
    text = f"{secret}{words.describe_attempt(result)}: {words.verdict(result)}."
    yield Line(text, "good" if first.success else "bad")
    sums = [words.arithmetic(side) for side in result.sides]
    against = sums[1] if len(sums) > 1 else TARGET
    ties = f", after {counted(len(first.rolls) - 1, 'tie')}" * (len(first.rolls) > 1)
    detail = f"Rolled {sums[0]} against {against}{ties}; {words.describe_chance(result)}."
    yield Line(detail, "quiet")
    if result.blow and not result.damage:
        yield Line("The blow does no damage.", "quiet")


def _row(label: str, term: Term) -> SumRow:
    whose = f"{term.actor.name}'s" if term.actor else ""
    return SumRow.of(label, term, _SOURCES[term.kind].format(name=term.name, whose=whose))


def _side_rows(side: Side, result: Result) -> list[SumRow]:
    rows: list[SumRow] = []
    for roll in side.rolls:
        how = "rolled by the ledger" if roll.by == "ledger" else "thrown at the table"
        source = f"{side.actor.name}'s {words.describe_roll(roll)}, {how}"
        last = len(rows) == len(side.rolls) - 1
        label, rule = ("Dice", "C9") if last else (f"Tie {len(rows) + 1}", "C4")
        basis: Basis = "house" if last or roll.critical else "game"
        rows.append(SumRow(label, roll.natural, source, rule, basis))
    rows += [_row("Dice", term) for term in side.terms]
    if len(result.sides) > 1:
        rows.append(SumRow("Total", side.total, f"{side.actor.name}'s total", "C4"))
    return rows


@sums_of.register
def _(event: events.DiceRolled) -> Iterator[Sum]:
    if (result := event.result.value) is None:
        return
    first, *others = result.sides
    rows = [row for side in result.sides for row in _side_rows(side, result)]
    verdict = f"{words.verdict(result)}; {words.describe_chance(result)}"
    if others:
        rows.append(SumRow("Margin", first.total - others[0].total, verdict, "C4", is_total=True))
    else:
        why = f"a natural {first.rolls[-1].natural}" if first.critical else f"needs {TARGET}"
        rows.append(SumRow("Total", first.total, f"{why}: {verdict}", result.rule, is_total=True))
    if result.blow:
        rows += [_row("Blow", term) for term in result.blow]
        floored = sum(term.value for term in result.blow) < 0
        source = "never below 0" if floored else f"to {others[0].actor.name}"
        rows.append(SumRow("Damage", result.damage, source, "C7", "house" if floored else "game"))
    yield Sum(words.describe_attempt(result), first.success, tuple(rows))
