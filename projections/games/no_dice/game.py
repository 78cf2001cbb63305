"""No-Dice's read side, put together."""

from projections.games.no_dice.chronicle import NoDiceChronicler
from projections.games.no_dice.presenter import NoDicePresenter
from projections.games.no_dice.results import NoDiceResults
from projections.games.no_dice.sentences import NARRATOR
from projections.games.no_dice.sums import sums_of
from projections.games.no_dice.what_if import recovery, what_if
from projections.queries.read_side import ReadSide

NO_DICE = ReadSide(
    presenter=NoDicePresenter(),
    narrator=NARRATOR,
    sums_of=sums_of,
    results=NoDiceResults(),
    new_chronicler=lambda: NoDiceChronicler(NARRATOR),
    what_if=what_if,
    recovery=recovery,
)
