"""Conditions, raising and lowering numbers, and rest."""

from collections.abc import Sequence

from ledger.core.draft import Intent
from ledger.core.rules.harm import TakeRest
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.rules.sheet_changes import NUMBERS
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP
from ledger.notation.conditions import LASTING, read_adjustment, read_condition
from ledger.notation.verb import Verbs

VERBS = Verbs()


def _read_modifier(line: TwoD6Reader, actors: Sequence[TwoD6Actor], names: list[str]) -> str:
    return line.choose_spaced(names, f"a modifier of {actors[0].name}", "C1")


@VERBS.verb(
    f"condition WHO NAME [MODIFIER|all +N|-N]... {LASTING}",
    "Impose a condition, which changes sums or stops Actions.",
    "condition Sasha limping agility -1 until scene",
)
def _condition(line: TwoD6Reader) -> Intent:
    actors = line.who().actors
    names = [*(each.name for actor in actors for each in actor.check_modifiers), UNSKILLED.name]
    return read_condition(line, actors, lambda: _read_modifier(line, actors, names))


@VERBS.verb(
    "raise WHO MODIFIER|hp N [until scene|session]",
    "Add to a number on a sheet.",
    "raise Sasha stealth 1",
)
@VERBS.verb(
    "lower WHO MODIFIER|hp N [until scene|session]",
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


@VERBS.verb("rest WHO", "Heal all damage.", "rest Sasha")
def _rest(line: TwoD6Reader) -> Intent:
    return TakeRest(line.who(spaces=True).actors, HARM)
