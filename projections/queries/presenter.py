"""What a game adds to `status`, `sheet`, `cards` and the other shared outputs."""

from collections.abc import Container
from typing import Generic, NamedTuple

from ledger.core.actor import A
from ledger.core.draft import Intent
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref
from ledger.errors import RefusedError
from ledger.notation.lexer import Word
from projections.narration.lines import Json, Line, Page
from projections.queries.status_types import (
    ActorStatus,
    Status,
)


class Button(NamedTuple):
    label: str
    line: str


class Presenter(Generic[T, A]):
    """Tables and Actors arrive already filtered."""

    STATUS: type[Status] = Status  # what `status` returns, for the OpenAPI description
    DECISIVE: tuple[type[Event], ...] = ()  # what `replay last` and `explain last` look for
    PRELUDES: tuple[type[Event], ...] = ()  # events that belong with the sum that follows them
    POINTS_TOLD: tuple[type[Event], ...] = ()  # events whose sentences list the points that moved
    SPENDING: tuple[type[Event], ...] = ()  # events for which the sender is shown what is left
    SEATING: tuple[type[Event], ...] = ()  # events that bring a reminder of inactive gear
    ROUND_AT_ONCE = False  # one entry decides a whole Round, and not each roll on its own
    ODDS_VERBS: tuple[str, ...] = ()  # the lines that `odds` takes
    STEP_WORD = "roll"  # what a replay goes forward by
    FACE_DOWN: tuple[type[Event], ...] = ()  # events that a page must not read aloud in full
    # The GM's lines that name nobody. No secret decides whether they may be sent.
    TABLE_LINES: tuple[str, ...] = ()
    PLACES: tuple[str, ...] = ("available", "bid", "spent", "damage")  # where a point can be

    def status(self, shared: Status, table: T) -> Status:
        """Return the status, with the game's own fields added."""
        return shared

    def actor_status(self, shared: ActorStatus, actor: A, table: T) -> ActorStatus:
        """Return an Actor's status, with the game's own fields added."""
        return shared

    def situation(self, table: T) -> list[Line]:
        """What is going on, above the Actors in `status`."""
        return []

    def in_play(self, table: T) -> list[A]:
        """The Actors that `status` shows first."""
        return []

    def on_turn(self, table: T) -> list[A]:
        """Those who may act now, where there are turns."""
        return []

    def awaited(self, table: T) -> list[A]:
        """Those whom the table waits for, now or later in the Round."""
        return []

    def heading(self, table: T) -> str:
        """Where play stands, as a page's title for it."""
        return "The party"

    def results_title(self, entry: Entry, address: str | None, table: T) -> str:
        """For the latest results, on the table as it is now."""
        return "Latest result"

    def table_buttons(self, table: T) -> list[Button]:
        """What moves play on, among the `TABLE_LINES`. The usual step comes last."""
        return []

    def on_show(self, table: T) -> list[A]:
        """The Actors that a page lays out."""
        return self.in_play(table)

    def damage_orders(self, actor: A) -> dict[str, list[str]]:
        """For each kind of damage that can fall on several pools, the order in which it does."""
        return {}

    def badge(self, actor: A, table: T) -> tuple[str, str]:
        """Where an Actor stands, on a page: a word for the styles, and some for the reader."""
        if actor.out:
            return "out", "out"
        if any(each.id == actor.id for each in self.on_turn(table)):
            return "turn", "to act"
        if any(each.id == actor.id for each in self.awaited(table)):
            return "waiting", "waiting"
        return "idle", ""

    def plays_of(self, intent: Intent, table: T) -> list[Json]:
        """The cards that a line would lay, whether or not its turn has come."""
        return []

    def standing(self, actor: A, table: T) -> list[str]:
        """A few words beside an Actor's name."""
        return []

    def actor_lines(self, actor: A, table: T) -> list[Line]:
        """What `status` shows under an Actor's pools."""
        return []

    def sheet_lines(self, actor: A, table: T) -> list[Line]:
        """What only `sheet` shows."""
        return []

    def cards(self, table: T, *, definitions: bool) -> Page:
        return Page([], [Line("This game has no cards. `sheet ACTOR` shows modifiers and gear.")])

    def inactive_gear(self, table: T, among: Container[Ref] | None = None) -> Page:
        """The seated Actors' armor and weapons that count for nothing yet."""
        return Page([], [])

    def next_step(self, table: T) -> str | None:
        return None

    def glance(self, table: T) -> list[str]:
        """Where play stands, for a status bar. What matters most comes first."""
        return []

    def choices(self, actor: A, table: T) -> Json:
        """What the Actor may do now: `verbs`, and whatever those verbs take."""
        return {"verbs": []}

    def provisional(self, table: T, viewer: str) -> Page | None:
        """What resolving now would give."""
        return None

    def provisional_lines(self, table: T, viewer: str, since: T | None = None) -> list[Line]:
        """The same, for a person. Whoever saw it for the table `since` gets only the changes."""
        return []

    def odds(self, table: T, line: list[Word]) -> Page:
        """The chances of a roll that has yet to be made."""
        raise RefusedError(
            "This game has no dice, and so no odds. After a reveal, `status` shows what resolving "
            "would give."
        )
