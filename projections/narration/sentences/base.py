"""The `tell` that the shared sentences are registered with, and what they ask of a game."""

from collections.abc import Mapping
from functools import singledispatch

from ledger.core.actor import Arrival
from ledger.core.event import Event
from projections.narration.narrative import Telling


class Wording:
    """What these sentences have to ask of a game."""

    HIT_POINTS: str | None = None  # the Stat that damage goes to without saying
    HOUSE_RULES: Mapping[tuple[str, str], str] = {}  # what each value of each rule means

    def sheet(self, arrival: Arrival) -> list[str]:
        """Return the numbers on a new Actor's sheet."""
        return [f"{each.stat} {each.points}" for each in arrival.stats]

    def role(self, arrival: Arrival) -> str | None:
        """Return what the new Actors are added as, unless they are ordinary."""
        return None


@singledispatch
def tell(event: Event, game: Wording) -> Telling:
    """Yield the sentences of an event that is not the game's own."""
    raise NotImplementedError(f"no sentence for {event.TOPIC}")
