"""The register of games. Each is imported when it is first played, and none imports another."""

from functools import cache

from ledger.errors import MalformedError
from ledger.game import Game
from ledger.text import excerpt, join_words


def _no_dice() -> Game:
    from ledger.games.no_dice.game import GAME

    return GAME


def _two_d6() -> Game:
    from ledger.games.two_d6.game import GAME

    return GAME


_GAMES = {"no-dice": _no_dice, "2d6": _two_d6}
SYSTEMS = tuple(_GAMES)


@cache
def game_of(system: str) -> Game:
    if system not in _GAMES:
        raise MalformedError(
            f"{excerpt(system)} is not a game. Choose {join_words(SYSTEMS, 'or')}."
        )
    return _GAMES[system]()


def all_games() -> list[Game]:
    return [game_of(system) for system in SYSTEMS]
