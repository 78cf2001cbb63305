"""No-Dice's read side, put together."""

from typing import TYPE_CHECKING

from projections.games.no_dice.presenter import NoDicePresenter
from projections.games.no_dice.results import NoDiceResults
from projections.games.no_dice.sentences import NARRATOR
from projections.games.no_dice.sums import sums_of
from projections.queries.read_side import ReadSide

if TYPE_CHECKING:
    from projections.games.no_dice.chronicle import NoDiceChronicler
    from projections.games.no_dice.recap import NoDiceRecapper


def _new_chronicler() -> "NoDiceChronicler":
    from projections.games.no_dice.chronicle import NoDiceChronicler  # only an export pays for it

    return NoDiceChronicler(NARRATOR)


def _new_recapper() -> "NoDiceRecapper":
    from projections.games.no_dice.recap import NoDiceRecapper

    return NoDiceRecapper()


NO_DICE = ReadSide(
    presenter=NoDicePresenter(),
    narrator=NARRATOR,
    sums_of=sums_of,
    results=NoDiceResults(),
    new_chronicler=_new_chronicler,
    new_recapper=_new_recapper,
)
