"""What a game adds to a chronicle or a recap, beyond the sentences of single events."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Literal

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.events.harm import StatSet
from ledger.core.table import T
from ledger.core.values import Ref, Value
from projections.narration.document import Fact, Worked
from projections.narration.narrative import Narration, Sentence, Words
from projections.narration.narrator import Narrator, story_parts
from projections.narration.together import ADJUSTMENTS, is_other_half, joined


class Encounter(Value):
    """A fight, a chase or a contest that the table keeps track of. It ends when it is gone."""

    kind: str  # the game's word for it
    address: str
    actors: tuple[Ref, ...]
    rounds: int = 0  # played to their end
    in_a_round: bool = False  # one more is under way, and counts if the encounter ends in it
    sides: tuple[tuple[Ref, ...], ...] = ()  # if it has its own; otherwise allies and blows tell
    round_word: str = "Round"


# One blow makes an encounter a fight. Otherwise it is what most of its attempts make it.
Manner = Literal["fight", "debate", "duel of wills", "chase", "other"]


class Attempt(Value):
    """What Actors try in an encounter. Outside one, it begins a fight that ends with the scene."""

    manner: Manner
    actors: tuple[Ref, ...]
    against: tuple[Ref, ...] = ()
    ground: int = 0  # how far it takes each of them, in a chase


class FightResult(Value):
    """How an encounter stands, apart from wounds. A later one replaces it, if on its subject."""

    actors: tuple[Ref, ...]
    subject: str
    sentence: Words  # empty if it only ends the earlier one


class Departure(Value):
    """Actors who leave a fight on their feet."""

    actors: tuple[Ref, ...]


Happening = Attempt | FightResult | Departure


class BoardWanted(Value):
    """A game's request that the table be shown at this point."""

    label: str
    closing: bool = False  # it is the Hand's last
    as_it_was: bool = False  # of the table before the entry


Passage = Narration | Worked | BoardWanted  # what an entry adds, before it is laid out


class Chronicler(Generic[T, A]):
    """Tells one game's entries, which arrive already filtered for the viewer."""

    GAME = ""
    HAND_WORD = "Hand"  # the game's word for a run of Rounds, as it stands within a sentence
    NEW_VALUES: tuple[type[Event], ...] = (StatSet,)  # what follows a `raise` or a `lower`
    # The next three are for a recap.
    DEEDS: tuple[type[Event], ...] = ()  # they show that play has begun, even outside a fight
    AFTERMATH: tuple[type[Event], ...] = ()  # within a fight, they are told after how it ended
    MOVES: tuple[type[Event], ...] = ()  # they tell nothing, and leave the encounter as it was

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        """Yield what an entry's events add to the story. They come in telling order."""
        events = self.join(events)
        for event in events:
            if self._goes_without_saying(event, events):
                yield from story_parts(self.narrator.afterword(event))
            else:
                yield from self.narrate(event)
            yield from self.mechanics(event)

    def join(self, events: Sequence[Event]) -> list[Event]:
        """Join the events of alike Actors."""
        return list(joined(events))

    def _goes_without_saying(self, event: Event, events: Sequence[Event]) -> bool:
        if isinstance(event, StatSet) and event.change.value and event.change.value.toggled:
            return False
        if isinstance(event, self.NEW_VALUES):
            return any(isinstance(each, ADJUSTMENTS) for each in events)
        return is_other_half(event, events)

    def narrate(self, event: Event) -> Iterator[Passage]:
        return iter(self.narrator.narrative(event))

    def opens_round(self, event: Event) -> bool:
        """Return whether the event gets its Round under way, even with nothing to tell yet."""
        return False

    def unfinished(self) -> Iterator[Sentence]:
        """Tell what had been begun, and has no outcome, as the story breaks off."""
        return iter(())

    def mechanics(self, event: Event) -> Iterator[Passage]:
        """Yield the workings or the board that follow an event's sentences."""
        return iter(())

    def resume(self, table: T) -> None:
        """Take the story up in the middle of a Hand."""

    def cards(self, actor: A) -> tuple[Fact, ...]:
        """Return the cards that the Actor has on the table."""
        return ()

    def fate(self, actor: A) -> tuple[Fact, ...]:
        """Return what has become of the Actor, for a board and for the cast."""
        return ()

    def encounter(self, table: T) -> Encounter | None:
        """Return the contest that is in play. For another, ask with `attending_to` it."""
        return None

    def happenings(self, event: Event, table: T) -> Iterator[Happening]:
        """Yield what the event adds to an encounter, given the table after its entry."""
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


AnyChronicler = Chronicler[Any, Any]
