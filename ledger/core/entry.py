"""An entry: one recorded line, with the events that it caused."""

from collections.abc import Iterator
from uuid import UUID

from msgspec.structs import replace

from ledger.core.event import Event, Withheld, events_seen_by
from ledger.core.secrets import GM_ONLY, Sealed, may_see
from ledger.core.values import Value


class Heading(Value):
    """The line, author and size of an entry, which its first event carries."""

    line: Sealed[str]
    author: Sealed[str]
    rules: int
    events: int


class CampaignEvent(Value):
    """An event in its place in a campaign: what the eventsourcing library calls a domain event."""

    originator_id: UUID
    originator_version: int
    entry: int
    time: str
    event: Event
    heading: Heading | None = None
    hash: str = ""  # only known once it is stored


class Entry(Value):
    number: int
    time: str  # RFC 3339 in UTC, to the microsecond
    events: tuple[Event, ...]
    line: Sealed[str]
    author: Sealed[str]
    rules: int  # the version of the game's rules that decided it
    hash: str  # of its last event

    @property
    def receipt(self) -> str:
        return f"{self.number}:{self.hash}"

    @property
    def is_strikable(self) -> bool:
        return self.events[0].STRIKABLE

    def amended_entries(self) -> tuple[int, ...]:
        """Return the numbers of the older entries that this one amends."""
        return next(filter(None, (event.amended_entries() for event in self.events)), ())

    def in_campaign(self, campaign: UUID, version_before: int) -> Iterator[CampaignEvent]:
        """Yield the events with their versions, as the event store takes them."""
        heading: Heading | None = Heading(self.line, self.author, self.rules, len(self.events))
        for version, event in enumerate(self.events, version_before + 1):
            yield CampaignEvent(campaign, version, self.number, self.time, event, heading)
            heading = None

    def seen_by(self, viewer: str, *, struck: bool = False) -> "Entry":
        """Return the entry less all that the viewer may not see. Every output starts here.

        A struck entry is withdrawn from all but the GM and its author, unless it stays in view.
        """
        events = events_seen_by(self.events, viewer)
        if struck and not may_see(viewer, GM_ONLY) and viewer != self.author.value:
            if not any(event.STAYS_IN_VIEW for event in events):
                return replace(self, events=(Withheld(),), line=Sealed(), author=Sealed())
            events = tuple(event for event in events if not event.UNPROMPTED)
        return replace(
            self,
            events=events or (Withheld(),),
            line=self.line.seen_by(viewer),
            author=self.author.seen_by(viewer),
        )
