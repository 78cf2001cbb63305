"""The exact chances of a roll before it is made. Every way that the dice can fall is counted."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

from msgspec import to_builtins

from ledger.core.draft import Intent
from ledger.errors import RefusedError
from ledger.games.two_d6.dice import WAYS, chance_of_success, chance_of_winning, rank, succeeds
from ledger.games.two_d6.game import GAME
from ledger.games.two_d6.rules.checks import CastSpell, Check, Oppose, damage_of, damage_terms
from ledger.games.two_d6.rules.group_rolls import GroupRoll
from ledger.games.two_d6.rules.recovery import Recover
from ledger.games.two_d6.rules.rolling import Attempt
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import Roll
from ledger.intents import read_line
from ledger.notation.lexer import Word
from ledger.text import join_words
from projections.disputes.versions import verb_of
from projections.games.two_d6.sums import row_of
from projections.narration.lines import BLANK, Json, Line, Page
from projections.narration.sums import Sum, SumRow, sum_lines

ROLL_VERBS = ("check", "oppose", "attack", "cast", "recover")
_FRACTION = re.compile(r" \([\d/]+\)(?=\.$|, after armor)")


def _with_verb(line: list[Word]) -> list[Word]:
    """Return the line with its verb. A bare Actor means a check, or with `vs` an opposition."""
    word = verb_of(line)
    if word in ROLL_VERBS:
        return line
    if word in GAME.verbs:
        raise RefusedError(f"`odds` takes a line that begins with {join_words(ROLL_VERBS, 'or')}.")
    is_opposed = any(each.text.lower() == "vs" and not each.quoted for each in line)
    return [Word("oppose" if is_opposed else "check"), *line]


def _damages(attacker: Attempt, defender: Attempt) -> dict[int, Fraction]:
    """Return the chance of each amount of damage. A tie is rolled again, so is not counted."""
    ways: Counter[int] = Counter()
    for mine, theirs in product(WAYS, WAYS):
        ranks = rank(mine, attacker.bonus), rank(theirs, defender.bonus)
        if ranks[0] != ranks[1]:
            hits = ranks[0] > ranks[1]
            sides = (
                attacker.side((Roll(mine),), hits, hide_secrets=False),
                defender.side((Roll(theirs),), not hits, hide_secrets=False),
            )
            blow = damage_terms(sides, defender.actor, hide_secrets=False) if hits else ()
            ways[damage_of(blow)] += WAYS[mine] * WAYS[theirs]
    return {damage: Fraction(ways[damage], ways.total()) for damage in sorted(ways)}


def _bonus_sum(attempt: Attempt) -> Sum:
    rows = [row_of("Terms", term) for term in attempt.terms()]
    total = SumRow("Bonus", attempt.bonus, "added to the dice", "C1")
    return Sum(attempt.actor.name, success=True, rows=(*rows, total))


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%} ({chance})"


def _exactly(number: Fraction) -> Json:
    return {"exact": str(number), "value": float(number)}


def _check_odds(attempt: Attempt) -> Page:
    chance = chance_of_success(attempt.bonus)
    least = min(natural for natural in WAYS if succeeds(natural, attempt.bonus))
    text = f"{attempt.actor.name} succeeds on a roll of {least} or more: {_percent(chance)}."
    return Page({"chance": _exactly(chance), "least_roll": least}, [Line(text, "notice")])


def _opposition_odds(intent: Oppose) -> Page:
    first, second = intent.first, intent.second
    intent.check_sides()
    chance = chance_of_winning(first.bonus, second.bonus)
    verb = "hits" if intent.attack else "beats"
    data: Json = {"chance": _exactly(chance)}
    lines = [Line(f"{first.actor.name} {verb} {second.actor.name}: {_percent(chance)}.", "notice")]
    if not intent.attack:
        return Page(data, lines)
    damages = _damages(first, second)
    expected = sum((damage * its for damage, its in damages.items()), Fraction())
    data["expected_damage"] = _exactly(expected)
    data["damages"] = [{"damage": each, "chance": _exactly(its)} for each, its in damages.items()]
    lines.append(
        Line(
            f"Expected damage: {float(expected):.2f} ({expected}), after armor. "
            f"A hit does {float(expected / chance):.2f} on average, and {max(damages)} at most."
        )
    )
    if left := second.actor.hp:
        felling = sum((its for damage, its in damages.items() if damage >= left), Fraction())
        data["chance_out"] = _exactly(felling)
        lines.append(Line(f"{second.actor.name} has {left} hp, and goes out: {_percent(felling)}."))
    return Page(data, lines)


def odds_lines(table: TwoD6Table, line: list[Word]) -> list[Line]:
    """Return just the chances, without their exact fractions or the terms behind them."""
    lines = odds(table, line).lines
    chances = lines[1 : lines.index(BLANK)]
    return [Line(_FRACTION.sub("", each.text), each.style) for each in chances]


def attempts_of(intent: Intent) -> tuple[Attempt, ...]:
    """Return the sides of a line that makes one roll."""
    if isinstance(intent, Oppose):
        return intent.first, intent.second
    assert isinstance(intent, Check | CastSpell | Recover)
    return (intent.attempt,)


def throws_of(intent: Intent) -> tuple[tuple[Roll | None, ...], ...]:
    """Return the dice that such a line names: one roll for each side, and again after each tie."""
    if isinstance(intent, Oppose):
        return intent.rolls
    assert isinstance(intent, Check | CastSpell | Recover)
    return ((intent.roll,),) if intent.roll else ()


def _odds_of(intent: Intent) -> tuple[Page, tuple[Attempt, ...]]:
    """Return the chances of one roll, and its sides."""
    attempts = attempts_of(intent)
    answer = _opposition_odds(intent) if isinstance(intent, Oppose) else _check_odds(attempts[0])
    if throws_of(intent):
        raise RefusedError("Odds are for dice that have yet to fall. Leave out `roll`.")
    return answer, attempts


def _group_odds(intent: GroupRoll, table: TwoD6Table) -> tuple[Page, tuple[Attempt, ...]]:
    """Return the chances of each roll taken alone, and every side once."""
    each = [_odds_of(roll) for roll in intent.rolls(table)]
    data = [{"actors": [a.actor.name for a in sides], **page.data} for page, sides in each]
    attempts = {attempt.actor.id: attempt for _, sides in each for attempt in sides}
    lines = [line for page, _ in each for line in page.lines]
    return Page({"each": data}, lines), tuple(attempts.values())


def odds(table: TwoD6Table, line: list[Word]) -> Page:
    intent, reader = read_line(GAME, table, _with_verb(line))
    answer, attempts = (
        _group_odds(intent, table) if isinstance(intent, GroupRoll) else _odds_of(intent)
    )
    said, sums = " ".join(reader.said), [_bonus_sum(attempt) for attempt in attempts]
    notes = [
        f"{each.actor.name}'s sheet is the GM's secret, so none of it is counted. "
        f"To guess at it, add a number: {reader.spelled(each.actor.name)} +1"
        for each in attempts
        if each.actor.masked
    ]
    notes += map(str, reader.remarks)
    lines = [Line(f"The odds of: {said}", "heading"), *answer.lines, BLANK]
    lines += [line for worked in sums for line in sum_lines(worked)]
    lines += [BLANK, *(Line(note, "quiet") for note in (*notes, "Nothing was recorded."))]
    return Page({"line": said, **answer.data, "sums": to_builtins(sums), "notes": notes}, lines)
