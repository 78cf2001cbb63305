"""The verbs that hide and show the GM's Actors."""

from ledger.games.no_dice.rules.concealment import Hide, Show
from ledger.notation.slots import Eligible
from ledger.notation.verb import DefaultForm, Verbs

VERBS = Verbs()


VERBS.regular(
    "hide",
    [Eligible(spaces=True, among=lambda table, actor: not (actor.player or actor.concealed))],
    "Let the GM's Actors act without the players' knowledge.",
    "hide Guard3",
    Hide,
    DefaultForm(
        "Conceal",
        "Cast",
        "They can sit and play, and the players learn nothing until they give themselves away.",
    ),
)


VERBS.regular(
    "show",
    [Eligible(spaces=True, among=lambda table, actor: not actor.known)],
    "Make the GM's Actors known to the players.",
    "show Guard3",
    Show,
    DefaultForm("Show to the players", "Cast"),
)
