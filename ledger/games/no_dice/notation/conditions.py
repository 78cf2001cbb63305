"""Conditions, raising and lowering Stats, and rest."""

from ledger.core.draft import Intent
from ledger.core.rules.harm import TakeRest
from ledger.games.no_dice.notation.phrases import CARD, STAT, NoDiceReader, read_card, read_stat
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.sheet_changes import NUMBERS, UnlessPlaying
from ledger.games.no_dice.stats import SPELLINGS
from ledger.notation.conditions import (
    adjustment_arguments,
    condition_arguments,
    read_adjustment,
    read_condition,
)
from ledger.notation.slots import Who
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()


@VERBS.verb(
    "condition",
    condition_arguments(CARD, STAT),
    "Impose a condition, which changes sums or stops Actions.",
    "condition Mira dazed strike -2 rounds 2",
)
def _condition(line: NoDiceReader) -> Intent:
    def card_or_stat() -> str:
        return read_stat(line) if line.peek() in SPELLINGS else read_card(line).name

    return read_condition(line, line.who().actors, card_or_stat, line.table.secret_cards)


@VERBS.verb("raise", adjustment_arguments(STAT), "Add to a number on a sheet.", "raise Mira STR 1")
@VERBS.verb(
    "lower",
    adjustment_arguments(STAT),
    "Take from a number on a sheet.",
    "lower Mira AGI 2 until scene",
)
def _adjust(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    return UnlessPlaying(read_adjustment(line, actors, lambda: read_stat(line), NUMBERS), actors)


VERBS.regular(
    "rest",
    [Who(spaces=True)],
    "Heal all damage, and drop maintained cards.",
    "rest Mira",
    lambda actors: UnlessPlaying(TakeRest(actors, HARM), actors, unseated=True),
    DefaultForm("Rest", "Health", "All their damage is healed."),
)
