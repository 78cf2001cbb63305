"""Conditions, raising and lowering Stats, and rest."""

from ledger.core.draft import Intent
from ledger.core.rules.harm import TakeRest
from ledger.games.no_dice.notation.phrases import NoDiceReader, read_card, read_stat
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.sheet_changes import NUMBERS, UnlessPlaying
from ledger.games.no_dice.stats import SPELLINGS
from ledger.notation.conditions import LASTING, read_adjustment, read_condition
from ledger.notation.verb import Verbs

VERBS = Verbs()


@VERBS.verb(
    f"condition WHO NAME [CARD|STAT|all +N|-N]... {LASTING}",
    "Impose a condition, which changes sums or stops Actions.",
    "condition Mira dazed strike -2 rounds 2",
)
def _condition(line: NoDiceReader) -> Intent:
    def card_or_stat() -> str:
        return read_stat(line) if line.peek() in SPELLINGS else read_card(line).name

    return read_condition(line, line.who().actors, card_or_stat, line.table.secret_cards)


@VERBS.verb(
    "raise WHO STAT N [until scene|session]", "Add to a number on a sheet.", "raise Mira STR 1"
)
@VERBS.verb(
    "lower WHO STAT N [until scene|session]",
    "Take from a number on a sheet.",
    "lower Mira AGI 2 until scene",
)
def _adjust(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    return UnlessPlaying(read_adjustment(line, actors, lambda: read_stat(line), NUMBERS), actors)


@VERBS.verb("rest WHO", "Heal all damage, and drop maintained cards.", "rest Mira")
def _rest(line: NoDiceReader) -> Intent:
    actors = line.who(spaces=True).actors
    return UnlessPlaying(TakeRest(actors, HARM), actors, unseated=True)
