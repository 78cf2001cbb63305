"""The verbs that hide and show the GM's Actors."""

from ledger.core.draft import Intent
from ledger.games.no_dice.notation.phrases import NoDiceReader
from ledger.games.no_dice.rules.concealment import Hide, Show
from ledger.notation.verb import Verbs

VERBS = Verbs()


@VERBS.verb("hide WHO", "Let the GM's Actors act without the players' knowledge.", "hide Guard3")
def _hide(line: NoDiceReader) -> Intent:
    return Hide(line.who(spaces=True))


@VERBS.verb("show WHO", "Make the GM's Actors known to the players.", "show Guard3")
def _show(line: NoDiceReader) -> Intent:
    return Show(line.who(spaces=True))
