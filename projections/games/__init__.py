"""Each game's read side: a folder whose `presenter` module has a `PRESENTER`."""

from functools import cache
from importlib import import_module
from typing import Any

from ledger.core.event import Event
from ledger.errors import RefusedError
from ledger.games import FOLDERS
from ledger.notation.lexer import Word
from ledger.store.entries import Step
from projections.text.lines import Json, Line, Page


class Presenter:
    """What a game adds to the shared outputs. Tables and Actors arrive already filtered."""

    DECISIVE: tuple[type[Event], ...] = ()  # what `replay last` and `explain last` look for
    SHOWING: tuple[type[Event], ...] = ()  # events that can turn face-down cards up
    HAS_ROUNDS = False
    PLACES: tuple[str, ...] = ("available", "bid", "spent", "damage")  # where a point can be

    def table_data(self, table: Any) -> Json:
        return {"hand": None}

    def actor_data(self, actor: Any, table: Any) -> Json:
        return {"active": []}

    def situation(self, table: Any) -> list[Line]:
        """What is going on, above the Actors in `status`."""
        return []

    def in_play(self, table: Any) -> list[Any]:
        """The Actors that `status` shows first."""
        return []

    def standing(self, actor: Any, table: Any) -> list[str]:
        """A few words beside an Actor's name."""
        return []

    def actor_lines(self, actor: Any, table: Any) -> list[Line]:
        """What `status` shows under an Actor's pools."""
        return []

    def sheet_lines(self, actor: Any, table: Any) -> list[Line]:
        """What only `sheet` shows."""
        return []

    def cards(self, table: Any, *, definitions: bool) -> Page:
        return Page([], [Line("This game has no cards. `sheet ACTOR` shows modifiers and gear.")])

    def next_step(self, table: Any) -> str | None:
        return None

    def choices(self, actor: Any, table: Any) -> Json:
        """What the Actor may do now: `verbs`, and whatever those verbs take."""
        return {"verbs": []}

    def provisional(self, table: Any, viewer: str) -> Page | None:
        """What resolving now would give."""
        return None

    def what_if(self, resolution: Step, lines: list[list[Word]], viewer: str) -> Page:
        """Takes the unfiltered step, and filters it before anything is worked out."""
        raise RefusedError("This game has no Rounds to imagine. `explain ENTRY` shows a check.")


@cache
def presenter_of(system: str) -> Presenter:
    """Also registers the game's sentences and sums."""
    presenter: Presenter = import_module(f"{__name__}.{FOLDERS[system]}.presenter").PRESENTER
    return presenter
