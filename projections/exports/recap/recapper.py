"""What a game tells a recap: what a fight is, what was tried, and what is on a sheet."""

from collections.abc import Iterator
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref, Value
from projections.exports.recap.parts import Words


class Encounter(Value):
    """A fight, a chase or a contest that the table keeps track of. It ends when it is gone."""

    kind: str  # the game's word for it
    address: str
    actors: tuple[Ref, ...]
    rounds: int = 0  # played to their end
    in_a_round: bool = False  # one more is under way, and counts if the encounter ends in it
    sides: tuple[tuple[Ref, ...], ...] = ()  # if the table knows them; otherwise blows tell


class Attack(Value):
    """It makes an encounter a fight. Outside one, it begins a fight that ends with the scene."""

    actors: tuple[Ref, ...]
    targets: tuple[Ref, ...]


class Attempt(Value):
    """A sentence for something that was tried, wherever it was."""

    actors: tuple[Ref, ...]  # those who tried, and those who stood in their way
    words: Words
    has_purpose: bool


class FightResult(Value):
    """How an encounter stands, apart from wounds. A later one replaces it, if on its subject."""

    actors: tuple[Ref, ...]
    subject: str
    sentence: str


class Departure(Value):
    actors: tuple[Ref, ...]


class Incident(Value):
    """A turn in someone's fortunes. It outranks an Attempt, and is all that its event says."""

    actors: tuple[Ref, ...]
    words: Words
    is_aftermath: bool = False  # within a fight, it is told after how that ended


Happening = Attack | Attempt | FightResult | Departure | Incident


class Recapper(Generic[T, A]):
    """Tables, Actors and events arrive already filtered."""

    def encounter(self, table: T) -> Encounter | None:
        return None

    def happenings(self, event: Event) -> Iterator[Happening]:
        raise NotImplementedError

    def numbers(self, actor: A) -> dict[str, int]:
        """Those on the sheet that can be raised, by name."""
        return {name: stat.maximum for name, stat in actor.stats.items()}

    def lacking(self, actor: A) -> int:
        """What a number that is not on the sheet counts as."""
        return 0

    def wounds(self, actor: A) -> list[str]:
        hurt = ((name, stat) for name, stat in actor.stats.items() if stat.damage)
        return [f"{name} {stat.current} of {stat.maximum}" for name, stat in hurt]

    def holds_on(self, actor: A, table: T) -> list[str]:
        """What holds the Actor back, such as another's card, as words that can follow `is`."""
        return []

    def is_scenery(self, actor: A) -> bool:
        return False


AnyRecapper = Recapper[Any, Any]
