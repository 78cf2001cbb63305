"""A game's results as figures, for spreadsheets, statistics and `expect` lines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Generic

from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref, Value

Cell = str | int | float | bool | None
QuoteName = Callable[[str], str]  # gives a name as the notation writes it, in quotes if need be
Figure = tuple[tuple[Ref, ...], dict[str, int]]  # Actors, and what it adds to each one's counts


def attempt_figure(actors: tuple[Ref, ...], success: bool) -> Figure:
    return actors, {"attempts": 1, "successes": int(success)}


def bid_figure(actor: Ref, points: int) -> Figure:
    return (actor,), {"bids": 1, "points_bid": points}


def roll_figure(actor: Ref, natural: int, by_ledger: bool) -> Figure:
    counts = {"rolls": 1, "pips": natural, "by_ledger": int(by_ledger), f"natural {natural}": 1}
    return (actor,), counts


class Expectation(Value):
    subject: str  # the words between `expect` and the number
    number: int | None = None


class Results(Generic[T]):
    """Turns a game's events into figures. The events arrive already filtered."""

    TOPICS: tuple[str, ...] = ()  # the events that `row` and `figures` look at
    ADDRESS_COLUMNS: tuple[str, ...] = ()  # before the others: the Hand's number, and the Round's
    COLUMNS: tuple[str, ...] = ()
    # Only a campaign that has a row for one of these events has these columns, after the others.
    FURTHER_TOPICS: tuple[str, ...] = ()
    FURTHER_COLUMNS: tuple[str, ...] = ()
    HAS_BIDS = False
    SPREAD: Mapping[int, Fraction] = {}  # the chance of each natural roll, if there are dice
    EXPECT_WORDS: frozenset[str] = frozenset()  # names that an `expect` line has to quote

    def row(self, event: Event) -> Sequence[Cell] | None:
        """Return the cells under COLUMNS, if the event is a resolved Action or a check."""
        raise NotImplementedError

    def further_cells(self, event: Event, address: Sequence[Cell]) -> Sequence[Cell]:
        """Return the cells under FURTHER_COLUMNS."""
        return ()

    def figures(self, event: Event) -> Iterator[Figure]:
        raise NotImplementedError

    def expected_of(self, events: Sequence[Event], spell: QuoteName) -> Iterator[Expectation]:
        """Yield the expectations that hold just after an entry with these events."""
        raise NotImplementedError

    def expected_on(self, table: T, spell: QuoteName) -> Iterator[Expectation]:
        """Yield the expectations that hold on a whole table, secrets and all."""
        raise NotImplementedError
