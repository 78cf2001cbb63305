"""The register of games. None imports another."""

from ledger.errors import MalformedError
from ledger.game import Game
from ledger.games.no_dice.game import GAME as NO_DICE
from ledger.games.two_d6.game import GAME as TWO_D6
from ledger.text import excerpt, join_words

_GAMES = {game.system: game for game in (NO_DICE, TWO_D6)}
SYSTEMS = tuple(_GAMES)


def game_of(system: str) -> Game:
    if system not in _GAMES:
        raise MalformedError(
            f"{excerpt(system)} is not a game. Choose {join_words(SYSTEMS, 'or')}."
        )
    return _GAMES[system]


def all_games() -> list[Game]:
    return list(_GAMES.values())
