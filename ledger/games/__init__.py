"""The games. Each is a folder whose `game` module has a `GAME`; none imports another."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import MalformedError
from ledger.notation.roster import RosterFormat
from ledger.notation.verb import Verb
from ledger.text import excerpt, join_words

FOLDERS = {"no-dice": "no_dice", "2d6": "two_d6"}


class Game(Value):
    system: str
    # Raise this with any change that could decide a recorded line differently.
    rules_version: int
    table: type[AnyTable]
    setup: Callable[[], dict[str, Any]]
    first_table: Callable[[dict[str, Any]], AnyTable]
    verbs: Mapping[str, Verb]
    keywords: frozenset[str]
    roster: RosterFormat
    instead: Mapping[str, str]  # what to write here in place of another game's verb


@cache
def game_of(system: str) -> Game:
    if system not in FOLDERS:
        raise MalformedError(
            f"{excerpt(system)} is not a game. Choose {join_words(FOLDERS, 'or')}."
        )
    game: Game = import_module(f"{__name__}.{FOLDERS[system]}.game").GAME
    return game


def all_games() -> list[Game]:
    return [game_of(system) for system in FOLDERS]
