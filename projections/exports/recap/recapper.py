"""What a game tells a recap: what a fight is, what happens in one, and what is on a sheet."""

from collections.abc import Iterator
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref, Value


class Encounter(Value):
    """A fight, a chase or a contest that the table keeps track of. It ends when it is gone."""

    kind: str  # the game's word for it
    address: str
    actors: tuple[Ref, ...]
    rounds: int = 0  # played to their end
    in_a_round: bool = False  # one more is under way, and counts if the encounter ends in it
    sides: tuple[tuple[Ref, ...], ...] = ()  # if the table knows them; otherwise blows tell


class Attack(Value):
    """A blow, which makes an encounter a fight, or begins one that ends with the scene."""

    actors: tuple[Ref, ...]
    targets: tuple[Ref, ...]


class FightResult(Value):
    """How an encounter stands, apart from wounds. A later one replaces it, if on its subject."""

    actors: tuple[Ref, ...]
    subject: str
    sentence: str


class Departure(Value):
    """Actors who leave a fight on their feet."""

    actors: tuple[Ref, ...]


Happening = Attack | FightResult | Departure


class Recapper(Generic[T, A]):
    """A game's part in a recap. Tables, Actors and events arrive already filtered."""

    DEEDS: tuple[type[Event], ...] = ()  # they show that play has begun, even outside a fight
    AFTERMATH: tuple[type[Event], ...] = ()  # within a fight, they are told after how it ended
    MOVES: tuple[type[Event], ...] = ()  # they tell nothing, and leave the encounter as it was

    def encounter(self, table: T) -> Encounter | None:
        """Return the fight that the table is keeping track of."""
        return None

    def happenings(self, event: Event) -> Iterator[Happening]:
        """Yield what the event adds to a fight."""
        raise NotImplementedError

    def numbers(self, actor: A) -> dict[str, int]:
        """Return the numbers on the sheet that can be raised, by name."""
        return {name: stat.maximum for name, stat in actor.stats.items()}

    def lacking(self, actor: A) -> int:
        """Return what a number that is not on the sheet counts as."""
        return 0

    def wounds(self, actor: A) -> list[str]:
        """List the Actor's damaged Stats."""
        hurt = ((name, stat) for name, stat in actor.stats.items() if stat.damage)
        return [f"{name} {stat.current} of {stat.maximum}" for name, stat in hurt]

    def holds_on(self, actor: A, table: T) -> list[str]:
        """Return what holds the Actor back, such as another's card, in words to follow `is`."""
        return []

    def is_scenery(self, actor: A) -> bool:
        """Return whether the Actor is a thing, which nobody meets or fights."""
        return False


AnyRecapper = Recapper[Any, Any]
