"""What a game adds to a chronicle: all that depends on more than the one event being told."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.events.harm import StatSet
from ledger.core.events.items import ItemGained, ItemLost
from ledger.core.table import T
from projections.exports.chronicle.blocks import Fact, Passage
from projections.narration.narrative import Heading, Sentence
from projections.narration.narrator import Narrator, narrative_voice
from projections.narration.together import ADJUSTMENTS, is_receipt, joined


class Chronicler(Generic[T, A]):
    """Entries and Actors arrive already filtered."""

    GAME = ""
    HAND_WORD = "Hand"  # the game's word for a run of Rounds, as it stands within a sentence
    HAND_TOPICS: tuple[str, ...] = ()  # the events whose headings join the contents
    NEW_VALUES: tuple[type[Event], ...] = (StatSet,)  # what follows a `raise` or a `lower`

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        """The events come in telling order."""
        events = list(joined(events))
        for event in events:
            if self._goes_without_saying(event, events):
                yield from narrative_voice(self.narrator.afterword(event))
            else:
                yield from self.narrate(event)
            yield from self.mechanics(event)

    def _goes_without_saying(self, event: Event, events: Sequence[Event]) -> bool:
        # A gift or a payment is a loss and a gain, and a viewer may see either or both.
        if isinstance(event, ItemLost):
            return any(isinstance(each, ItemGained) and each.holding.value for each in events)
        if isinstance(event, StatSet) and event.change.value and event.change.value.toggled:
            return False
        if isinstance(event, self.NEW_VALUES):
            return any(isinstance(each, ADJUSTMENTS) for each in events)
        return is_receipt(event, events)

    def narrate(self, event: Event) -> Iterator[Passage]:
        return iter(self.narrator.narrative(event))

    def opens_round(self, event: Event) -> bool:
        """Whether its Round is now under way, though there may be nothing to tell yet."""
        return False

    def unfinished(self) -> Iterator[Sentence]:
        """What had been begun, and has no outcome, as the story breaks off."""
        return iter(())

    def mechanics(self, event: Event) -> Iterator[Passage]:
        """The workings or the board that follow an event's sentences."""
        return iter(())

    def resume(self, table: T) -> None:
        """The story is taken up in the middle of a Hand."""

    def open_hand(self, table: T) -> tuple[str, Heading] | None:
        """The name of the Hand in play, and the heading of its Round."""
        return None

    def active(self, actor: A) -> tuple[str, ...]:
        return ()

    def plays(self, actor: A) -> tuple[str, ...]:
        """What the Actor has laid, and is yet to resolve."""
        return ()

    def talents(self, actor: A) -> tuple[str, ...]:
        return ()

    def plight(self, actor: A) -> tuple[Fact, ...]:
        """What has become of the Actor, on a board and in the cast."""
        return ()

    def particulars(self, actor: A) -> tuple[Fact, ...]:
        """The parts of a sheet that have a line of their own in the cast."""
        return ()


AnyChronicler = Chronicler[Any, Any]
