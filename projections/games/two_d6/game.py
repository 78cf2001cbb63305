"""The 2d6 game's read side, put together."""

from projections.games.two_d6.chronicle import TwoD6Chronicler
from projections.games.two_d6.presenter import TwoD6Presenter
from projections.games.two_d6.results import TwoD6Results
from projections.games.two_d6.sentences import NARRATOR
from projections.games.two_d6.sums import sums_of
from projections.games.two_d6.what_if import recovery, what_if
from projections.queries.read_side import ReadSide

TWO_D6 = ReadSide(
    presenter=TwoD6Presenter(),
    narrator=NARRATOR,
    sums_of=sums_of,
    results=TwoD6Results(),
    new_chronicler=lambda: TwoD6Chronicler(NARRATOR),
    what_if=what_if,
    recovery=recovery,
)
