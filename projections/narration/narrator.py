"""Choosing from an event's sentences, for the log or for a story.

Events arrive already filtered, so a sealed part that has no value is simply not told.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ledger.core.event import Event
from projections.narration import together
from projections.narration.lines import Line
from projections.narration.narrative import (
    Narration,
    PageLine,
    Reader,
    Sentence,
    Sympathies,
    Telling,
    page_line,
    say,
)

CONCEALED = "(Concealed)"  # marks, for the GM, what the players were not told
SEALED = Line("(Recorded, and sealed from this viewer.)", "quiet")


def log_lines(telling: Iterable[Narration], reader: Reader = "log") -> list[Line]:
    """Return the sentences as lines of the log, or of JSON's `text`."""
    sentences = (each for each in telling if isinstance(each, Sentence))
    return [each.line(reader) for each in sentences if each.tone != "routine" or reader == "json"]


def story_parts(telling: Iterable[Narration]) -> list[Narration]:
    """Return what a story has: all but the sentences that are only for the log."""
    return [
        each
        for each in telling
        if not isinstance(each, Sentence) or each.tone in ("story", "bookkeeping")
    ]


def untold(event: Event) -> Telling:
    """Yield no sentence."""
    return iter(())


@dataclass(frozen=True)
class Narrator:
    """A game's sentences, and its way of joining alike events before they are told."""

    tell: Callable[[Event], Telling]
    afterword: Callable[[Event], Telling] = untold  # follows any event's own sentences
    gather: Callable[[Iterable[Event]], Iterator[Event]] = together.gather
    blows: tuple[type[Event], ...] = ()  # in a Round, each is one among many, and is no news

    def lines(self, event: Event, reader: Reader = "log") -> list[Line]:
        """Return the event's lines in the log."""
        lines = log_lines([*self.tell(event), *self.afterword(event)], reader)
        if event.concealed and lines:
            lines[0] = replace(lines[0], text=f"{CONCEALED} {lines[0].text}")
        return lines

    def lines_for_page(self, event: Event, sympathies: Sympathies) -> list[PageLine]:
        """Return the event's lines on a page, styled by how it went for the reader."""
        lines = []
        mark = f"{CONCEALED} " if event.concealed else ""
        for each in (*self.tell(event), *self.afterword(event)):
            if isinstance(each, Sentence) and each.tone != "routine":
                lines.append(page_line((mark, each.words), each.style_for(sympathies), each.lead))
                mark = ""
        return [line for line in lines if line.text]

    def page_lines(self, events: Iterable[Event], sympathies: Sympathies = ()) -> list[PageLine]:
        """Tell an entry's events as a page's log does, with alike Actors joined."""
        told = (self.lines_for_page(event, sympathies) for event in self.gather(events))
        return [line for lines in told for line in lines] or [page_line(SEALED.text, SEALED.style)]

    def narrative(self, event: Event) -> list[Narration]:
        """Return the event's part in a chronicle or a vault."""
        told = story_parts([*self.tell(event), *self.afterword(event)])
        return [say("Unknown to the players:"), *told] if event.concealed and told else told

    def ranked(self, event: Event) -> list[Sentence]:
        """Return the event's sentences that a recap may use."""
        sentences = (each for each in self.tell(event) if isinstance(each, Sentence))
        return [each for each in sentences if each.rank is not None]

    def story_of(self, events: Iterable[Event], reader: Reader = "json") -> list[Line]:
        """Tell each of an entry's events. That an entry exists is public, so there is a line."""
        return [line for event in events for line in self.lines(event, reader)] or [SEALED]

    def brief_story_of(self, events: Iterable[Event]) -> list[Line]:
        """Tell an entry's events with alike Actors joined."""
        return self.story_of(self.gather(events), "log")
