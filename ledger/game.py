"""What a game gives the rest of the ledger."""

from collections.abc import Callable, Mapping
from typing import Any

from ledger.core.draft import Draft
from ledger.core.event import Event
from ledger.core.rules.adjustments import SheetNumbers
from ledger.core.rules.harm import HarmRules
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.notation.spawning import SheetWriter
from ledger.notation.verb import Verb
from ledger.roster.columns import RosterFormat


class Game(Value):
    system: str
    # Raise this with any change that could decide a recorded line differently, and keep the old
    # way for a draft whose `rules` is lower.
    rules_version: int
    table: type[AnyTable]
    events: tuple[type[Event], ...]
    setup: Callable[[], dict[str, Any]]
    first_table: Callable[[dict[str, Any]], AnyTable]
    verbs: Mapping[str, Verb]
    keywords: frozenset[str]
    roster: RosterFormat
    instead: Mapping[str, str]  # what to write here in place of another game's verb
    numbers: SheetNumbers[Any]
    harm: HarmRules[Any]
    sheet_writer: SheetWriter[Any, Any]
    after_each_line: Callable[[Draft], None] | None = None  # a rule that no one verb owns
    showing: tuple[type[Event], ...] = ()  # events that can turn face-down cards up
    using_cards: tuple[str, ...] = ()  # verbs that the face-down cards of their `who` can forbid

    def event_type(self, topic: str) -> type[Event] | None:
        return next((kind for kind in self.events if topic == kind.TOPIC), None)
