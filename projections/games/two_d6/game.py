"""The 2d6 game's read side, put together."""

from typing import TYPE_CHECKING

from projections.games.two_d6.presenter import TwoD6Presenter
from projections.games.two_d6.results import TwoD6Results
from projections.games.two_d6.sentences import NARRATOR
from projections.games.two_d6.sums import sums_of
from projections.queries.read_side import ReadSide

if TYPE_CHECKING:
    from projections.games.two_d6.chronicle import TwoD6Chronicler
    from projections.games.two_d6.recap import TwoD6Recapper


def _new_chronicler() -> "TwoD6Chronicler":
    from projections.games.two_d6.chronicle import TwoD6Chronicler  # only an export pays for it

    return TwoD6Chronicler(NARRATOR)


def _new_recapper() -> "TwoD6Recapper":
    from projections.games.two_d6.recap import TwoD6Recapper

    return TwoD6Recapper()


TWO_D6 = ReadSide(
    presenter=TwoD6Presenter(),
    narrator=NARRATOR,
    sums_of=sums_of,
    results=TwoD6Results(),
    new_chronicler=_new_chronicler,
    new_recapper=_new_recapper,
)
