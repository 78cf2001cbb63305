"""An entry as it stands and as it is imagined, and the supposed lines that tell the two apart."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Generic

from msgspec.structs import replace

from ledger.core.actor import Stat
from ledger.core.draft import Draft
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.amendments import Supposition
from ledger.core.secrets import GM
from ledger.core.table import T
from ledger.core.values import Value
from ledger.game import Game
from ledger.intents import read_line
from ledger.limits import ENTRY_NUMBER
from ledger.notation.amending import PLAIN_VERBS
from ledger.notation.as_player import OWN_SHEET_VERBS
from ledger.notation.lexer import Word, split
from ledger.notation.reader import AnyReader
from projections.disputes.dry_run import dry_run

Lines = list[list[Word]]
# Their lines change a sheet or a rule, and so would outlast the entry that they are supposed for.
SHEET_VERBS = (
    *("set", "raise", "lower", "item", "lose", "break", "repair"),
    *("ability", "condition", "lift", "card", "rule"),
)


class PastEntry(Value, Generic[T]):
    """An entry that is to be decided again."""

    table: T  # as it was before, with whatever the entry then showed
    entry: Entry
    events: tuple[Event, ...]  # its own, or those that its amendments put in their place
    supposed: Supposition | None = None  # by its amendments

    def lines_with(self, lines: Lines) -> Lines:
        """Return its amendments' lines, and then these, unless they have just been supposed."""
        earlier = [split(line) for line in self.supposed or ()]
        return earlier if earlier[len(earlier) - len(lines) :] == lines else [*earlier, *lines]


class Version(Value, Generic[T]):
    """One entry, decided again by the lines that are supposed."""

    entry: Entry
    supposed: Supposition  # each as it was read, the earlier amendments' first
    start: T  # the table on which the events begin
    events: tuple[Event, ...]  # as the viewer would have seen them
    end: T | None = None  # the table after them, if its Active Cards could differ
    is_plain: bool = False  # its lines stand in the entry's place, so all that they move counts
    recorded_in: int = ENTRY_NUMBER  # the amendment, unless this is only a what-if
    differs: bool = True  # from the entry as it stands
    premises: tuple[Event, ...] = ()  # what the supposed lines do before it is decided


class Recovery(Value):
    """A rest, a refresh or a recovery, which absorbs a difference in its Actors' pools."""

    cause: str
    actors: Collection[str]  # by id
    # Given a Stat's name, its amended pool before the event and its real one after, it returns
    # the amended pool after. The `spent` of each counts the points on cards too.
    absorb: Callable[[str, Stat, Stat], Stat]


def verb_of(line: Sequence[Word]) -> str:
    """Return the line's first word in lower case, or "" if that is in quotes."""
    return "" if not line or line[0].quoted else line[0].text.lower()


def is_none(lines: Lines) -> bool:
    """Return whether the lines suppose that the entry had never been recorded."""
    return len(lines) == 1 and len(lines[0]) == 1 and verb_of(lines[0]) == "none"


def line_and_sender(entry: Entry) -> tuple[str, str]:
    """Return the line that was decided, and as whose. For an `as` line, that is the one inside."""
    line = entry.line.value or ""
    if not line.startswith("as "):
        return line, entry.author.value or GM
    _, player, inner = split(line)
    return inner.text, player.text


def is_plain(entry: Entry) -> bool:
    """Return whether the entry only moved balances, by a line that its viewer may read."""
    line, _ = line_and_sender(entry)
    return line.lstrip().partition(" ")[0] in PLAIN_VERBS


def after_lines(
    game: Game, table: T, lines: Lines, rules: int, author: str = GM
) -> tuple[Draft[T], list[str]]:
    """Decide the lines one after another. Return the draft, and each line as it was read."""
    draft = dry_run(table, rules=rules)
    return draft, [" ".join(decide_line(game, draft, line, author).said) for line in lines]


def decide_line(game: Game, draft: Draft, line: list[Word], author: str) -> AnyReader:
    """Decide a supposed line. One that a player may send is decided as the `author`'s (E16)."""
    intent, reader = read_line(game, draft.table, line, rules=draft.rules)
    draft.author = author if reader.verb in OWN_SHEET_VERBS else GM
    intent.decide(draft)
    return reader


def seen_as(entry: Entry, events: Iterable[Event], viewer: str) -> tuple[Event, ...]:
    """Return imagined events as the viewer would have seen them in this entry."""
    events = tuple(events)
    return replace(entry, events=events).seen_by(viewer).events if events else ()
