"""Telling events in two voices: short for the log, and narrative for the chronicles.

An event has one function, which yields both. A `Line` is the short voice, and a `Narration` the
other. Events arrive already filtered, so a sealed part that has no value is simply not told.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ledger.core.event import Event
from projections.narration import together
from projections.narration.brief import briefly
from projections.narration.lines import Line
from projections.narration.narrative import Narration, say

Telling = Iterator[Line | Narration]
CONCEALED = "(Concealed)"  # marks, for the GM, what the players were not told
SEALED = Line("(Recorded, and sealed from this viewer.)", "quiet")


def short_voice(telling: Telling) -> list[Line]:
    return [each for each in telling if isinstance(each, Line)]


def narrative_voice(telling: Telling) -> list[Narration]:
    return [each for each in telling if not isinstance(each, Line)]


def untold(event: Event) -> Telling:
    return iter(())


@dataclass(frozen=True)
class Narrator:
    tell: Callable[[Event], Telling]
    afterword: Callable[[Event], Telling] = untold  # follows any event's own sentences
    gather: Callable[[Iterable[Event]], Iterator[Event]] = together.gather  # for the brief log
    blows: tuple[type[Event], ...] = ()  # in a Round, each is one among many, and is no news

    def short(self, event: Event) -> list[Line]:
        lines = short_voice(self.tell(event)) + short_voice(self.afterword(event))
        if event.concealed and lines:
            lines[0] = replace(lines[0], text=f"{CONCEALED} {lines[0].text}")
        return lines

    def narrative(self, event: Event) -> list[Narration]:
        told = narrative_voice(self.tell(event)) + narrative_voice(self.afterword(event))
        return [say("Unknown to the players:"), *told] if event.concealed and told else told

    def story_of(self, events: Iterable[Event]) -> list[Line]:
        """One entry's events. That an entry exists is public, so there is at least one line."""
        return [line for event in events for line in self.short(event)] or [SEALED]

    @briefly()
    def brief_story_of(self, events: Iterable[Event]) -> list[Line]:
        return self.story_of(self.gather(events))
