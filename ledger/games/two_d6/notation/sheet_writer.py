"""A 2d6 sheet as the lines that would make it."""

from collections.abc import Iterator

from ledger import limits
from ledger.core.values import Bonus
from ledger.games.two_d6.rules.sheet_changes import NUMBERS
from ledger.games.two_d6.scores import BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP
from ledger.notation.lexer import quote
from ledger.notation.spawning import SheetWriter


def _lasting_value(actor: TwoD6Actor, number: Bonus) -> int:
    """Return the number as the end of the session would leave it (E6)."""
    return max(NUMBERS.least(actor, number.name), actor.unadjusted(number.name, number.value))


class TwoD6SheetWriter(SheetWriter[TwoD6Table, TwoD6Actor]):
    VERBS = (*SheetWriter.VERBS, "character", "creature")

    def own_lines(self, actor: TwoD6Actor, there: TwoD6Table, here: TwoD6Table) -> Iterator[str]:
        verb = "creature" if actor.size else "character" if actor.scores else "actor"
        words = [verb, quote(actor.name), *([actor.size] if actor.size else [])]
        words += [f"{score.name} {_lasting_value(actor, score)}" for score in actor.scores]
        words += [f"{quote(m.name)} {_lasting_value(actor, m):+}" for m in actor.modifiers]
        # Twice Shape can be more than a line may state, and needs no stating (G2).
        if HP in actor.stats and not (actor.scores and actor.lasting_hp > limits.NUMBER):
            words.append(f"{HP} {max(1, actor.lasting_hp)}")
        if actor.background:
            words.append(f"{BACKGROUND} {quote(actor.background)}")
        yield " ".join(words)
