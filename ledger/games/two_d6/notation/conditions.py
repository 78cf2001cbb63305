"""Conditions, raising and lowering numbers, and rest."""

from collections.abc import Sequence

from ledger.core.draft import Intent
from ledger.core.rules.harm import TakeRest
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.sides import modifiers_of
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.sheet_changes import NUMBERS
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP
from ledger.notation.conditions import (
    adjustment_arguments,
    condition_arguments,
    read_adjustment,
    read_condition,
)
from ledger.notation.grammar import OneOf
from ledger.notation.slots import KnownName, Who
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()
_NUMBER = KnownName(
    "MODIFIER", lambda table, actors: [n for a in actors for n in a.named_numbers()]
)


def _read_modifier(line: TwoD6Reader, actors: Sequence[TwoD6Actor], names: list[str]) -> str:
    return line.choose_spaced(names, f"a modifier of {actors[0].name}", "C1")


@VERBS.verb(
    "condition",
    condition_arguments(KnownName("MODIFIER", modifiers_of)),
    "Impose a condition, which changes sums or stops Actions.",
    "condition Sasha limping agility -1 until scene",
)
def _condition(line: TwoD6Reader) -> Intent:
    actors = line.who().actors
    names = modifiers_of(line.table, actors)
    return read_condition(line, actors, lambda: _read_modifier(line, actors, names))


@VERBS.verb(
    "raise",
    adjustment_arguments(OneOf(_NUMBER, HP)),
    "Add to a number on a sheet.",
    "raise Sasha stealth 1",
)
@VERBS.verb(
    "lower",
    adjustment_arguments(OneOf(_NUMBER, HP)),
    "Take from a number on a sheet.",
    "lower Sasha agility 1 until scene",
)
def _adjust(line: TwoD6Reader) -> Intent:
    actors = line.who().actors

    def read_name() -> str:
        if line.flag(HP):
            line.remark("That changes the maximum. For the current hit points: `heal` or `damage`.")
            return HP
        return _read_modifier(line, actors, [n for actor in actors for n in actor.named_numbers()])

    return read_adjustment(line, actors, read_name, NUMBERS)


VERBS.regular(
    "rest",
    [Who(spaces=True)],
    "Heal all damage.",
    "rest Sasha",
    lambda actors: TakeRest(actors, HARM),
    DefaultForm("Rest", "Health", "All their damage is healed."),
)
