"""Each game's read side. A campaign loads only its own."""

from functools import cache

from projections.queries.read_side import AnyReadSide


@cache
def read_side_of(system: str) -> AnyReadSide:
    if system == "no-dice":
        from projections.games.no_dice.game import NO_DICE

        return NO_DICE
    if system == "2d6":
        from projections.games.two_d6.game import TWO_D6

        return TWO_D6
    raise LookupError(f"{system} has no read side")
