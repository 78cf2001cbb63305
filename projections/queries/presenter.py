"""What a game adds to `status`, `sheet`, `cards` and the other shared outputs."""

from collections.abc import Container, Sequence
from typing import Generic, NamedTuple

from ledger.core.actor import A
from ledger.core.draft import Intent
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref
from ledger.errors import RefusedError
from ledger.notation.lexer import Word
from ledger.text import join_words
from projections.narration.document import Fact
from projections.narration.lines import Json, Line, Page
from projections.queries.status_types import ActorStatus, Status


class Button(NamedTuple):
    label: str
    line: str


class Turns(NamedTuple):
    """The ids of the Actors whose turn it is, and of all who are waited for."""

    now: set[str]
    awaited: set[str]


class Presenter(Generic[T, A]):
    """A game's part of the shared outputs. Tables and Actors arrive already filtered."""

    STATUS: type[Status] = Status  # what `status` returns, for the OpenAPI description
    CHOICES: type  # and what `choices` does
    DECISIVE: tuple[type[Event], ...] = ()  # what `replay last` and `explain last` look for
    PRELUDES: tuple[type[Event], ...] = ()  # events that belong with the sum that follows them
    POINTS_TOLD: tuple[type[Event], ...] = ()  # events whose sentences list the points that moved
    SPENDING: tuple[type[Event], ...] = ()  # events for which the sender is shown what is left
    SEATING: tuple[type[Event], ...] = ()  # events that bring a reminder of inactive gear
    ROUND_AT_ONCE = False  # one entry decides a whole Round, and not each roll on its own
    ODDS_VERBS: tuple[str, ...] = ()  # the lines that `odds` takes
    STEP_WORD = "roll"  # what a replay goes forward by
    FACE_DOWN: tuple[type[Event], ...] = ()  # events that a page must not read aloud in full
    ON_THE_TABLE: tuple[type[Event], ...] = ()  # the shared screen draws these, and tells the rest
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
        """Return the lines about the Hand or combat, which `status` puts above the Actors."""
        return []

    def in_play(self, table: T) -> list[A]:
        """Return the Actors that `status` shows first, and that a page lays out."""
        return []

    def on_turn(self, table: T) -> list[A]:
        """Return those who may act now, where there are turns."""
        return []

    def stuck(self, table: T) -> list[A]:
        """Return those on turn whom a secret leaves no way to act or to pass."""
        return []

    def awaited(self, table: T) -> list[A]:
        """Return those whom the table waits for, now or later in the Round."""
        return []

    def heading(self, table: T) -> str:
        """Return a page's title for where play stands."""
        return "The party"

    def results_title(self, entry: Entry, address: str | None, table: T) -> str:
        """Return the title of the latest results, given the table as it is now."""
        return "Latest result"

    def table_buttons(self, table: T) -> list[Button]:
        """Return the buttons that move play on, among the `TABLE_LINES`, the usual one last."""
        return []

    def damage_orders(self, actor: A) -> dict[str, list[str]]:
        """Return the order in which each kind of damage fills the pools, if it has several."""
        return {}

    def turns(self, table: T) -> Turns:
        return Turns({a.id for a in self.on_turn(table)}, {a.id for a in self.awaited(table)})

    def badge(self, actor: A, table: T, turns: Turns) -> tuple[str, str]:
        """Return an Actor's state on a page: a word for the styles, and words for the reader."""
        if actor.out:
            return "out", "out"
        if table.set_aside_with(actor):
            return "idle", "set aside"
        if actor.id in turns.now:
            return "turn", "to act"
        if actor.id in turns.awaited:
            return "waiting", "waiting"
        return "idle", ""

    def plays_of(self, intent: Intent, table: T) -> list[Json]:
        """Return the cards that a line would lay, whether or not its turn has come."""
        return []

    def standing(self, actor: A, table: T) -> list[str]:
        """Return a few words beside an Actor's name."""
        contest = table.set_aside_with(actor)
        return [f"set aside in {contest.title}"] if contest else []

    def skills(self, actor: A) -> list[Fact]:
        """Return the numbers that stand just under an Actor's pools."""
        return []

    def state(self, actor: A, table: T) -> list[Fact]:
        """Return an Actor's cards and fate, as `status` shows them."""
        return []

    def traits(self, actor: A) -> list[Fact]:
        """Return what a whole sheet has and `status` leaves out."""
        return []

    def cards(self, table: T, *, definitions: bool) -> Page:
        return Page([], [Line("This game has no cards. `sheet ACTOR` shows modifiers and gear.")])

    def inactive_gear(self, table: T, among: Container[Ref] | None = None) -> Page:
        """Return the seated Actors' armor and weapons that count for nothing yet."""
        return Page([], [])

    def next_step(self, table: T) -> str | None:
        """Return what the table waits for. With no contest in play, that can only be a cut."""
        cuts = [f"cut {contest.address}" for contest in table.set_aside]
        return f"{join_words(cuts, 'or')}." if cuts else None

    def status_bar(self, table: T) -> list[str]:
        """Return where play stands, for a status bar, with what matters most first."""
        return []

    def choices(self, actor: A, table: T, group: Sequence[A] = ()) -> Json:
        """Return what the Actor may do now, alone or with a group: `verbs`, and what they take."""
        raise NotImplementedError

    def provisional(self, table: T, viewer: str) -> Page | None:
        """Return what resolving now would give."""
        return None

    def provisional_lines(self, table: T, viewer: str, since: T | None = None) -> list[Line]:
        """Return the provisional results as text, or only their changes since a table."""
        return []

    def odds(self, table: T, line: list[Word]) -> Page:
        """Return the chances of a roll that has yet to be made."""
        raise RefusedError(
            "This game has no dice, and so no odds. After a reveal, `status` shows what resolving "
            "would give."
        )
