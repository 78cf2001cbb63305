"""What a game adds to a chronicle: all that depends on more than the one event being told."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.events.harm import StatSet
from ledger.core.table import T
from ledger.core.values import Value
from projections.narration.document import Fact, Worked
from projections.narration.narrative import Heading, Narration, Sentence
from projections.narration.narrator import Narrator, story_parts
from projections.narration.together import ADJUSTMENTS, is_other_half, joined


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

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        """Yield what an entry's events add to the story. They come in telling order."""
        events = list(joined(events))
        for event in events:
            if self._goes_without_saying(event, events):
                yield from story_parts(self.narrator.afterword(event))
            else:
                yield from self.narrate(event)
            yield from self.mechanics(event)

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

    def open_hand(self, table: T) -> tuple[str, Heading] | None:
        """Return the name of the Hand in play, and the heading of its Round."""
        return None

    def cards(self, actor: A) -> tuple[Fact, ...]:
        """Return the cards that the Actor has on the table."""
        return ()

    def talents(self, actor: A) -> tuple[str, ...]:
        """Return what the cast lists on the Actor's sheet, before its items."""
        return ()

    def fate(self, actor: A) -> tuple[Fact, ...]:
        """Return what has become of the Actor, for a board and for the cast."""
        return ()

    def sheet_facts(self, actor: A) -> tuple[Fact, ...]:
        """Return the parts of a sheet that have a line of their own in the cast."""
        return ()


AnyChronicler = Chronicler[Any, Any]
