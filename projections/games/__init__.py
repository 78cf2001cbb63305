"""The register of the games' read sides."""

from projections.games.no_dice.game import NO_DICE
from projections.games.two_d6.game import TWO_D6
from projections.queries.read_side import AnyReadSide

_READ_SIDES: dict[str, AnyReadSide] = {"no-dice": NO_DICE, "2d6": TWO_D6}


def read_side_of(system: str) -> AnyReadSide:
    return _READ_SIDES[system]
