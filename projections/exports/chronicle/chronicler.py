"""What a game adds to a chronicle: all that depends on more than the one event being told."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.events.items import ItemGained, ItemLost
from ledger.core.table import T
from projections.exports.chronicle.blocks import Passage
from projections.text.narrative import Heading
from projections.text.narrator import Narrator, narrative_voice


class Chronicler(Generic[T, A]):
    """Entries and Actors arrive already filtered."""

    GAME = ""
    HAND_TOPICS: tuple[str, ...] = ()  # the events whose headings join the contents

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        # A gift is a loss and a gain, and a viewer may see either or both.
        gained = any(isinstance(event, ItemGained) and event.holding.value for event in events)
        for event in events:
            if gained and isinstance(event, ItemLost):
                yield from narrative_voice(self.narrator.afterword(event))
            else:
                yield from self.narrator.narrative(event)
            yield from self.mechanics(event)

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


AnyChronicler = Chronicler[Any, Any]
