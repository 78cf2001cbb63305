"""Stats, bids and cards, as lines spell them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ledger.core.values import Points
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.stats import SPELLINGS, STATS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.reader import Reader
from ledger.notation.words import ANY_OTHER, to_number

NoDiceReader = Reader[NoDiceActor, NoDiceTable]
A_STAT = f"a Stat ({' '.join(STATS)})"
_JOINED = re.compile(r"(?P<stat>[a-z]+)(?P<n>[0-9]+)|(?P<n2>[0-9]+)(?P<stat2>[a-z]+)")


def read_stat(line: NoDiceReader) -> str:
    if (stat := SPELLINGS.get(line.peek())) is None:
        raise line.unexpected(A_STAT)
    line.take(A_STAT)
    line.said.append(stat)
    return stat


def read_points(line: NoDiceReader) -> Points | None:
    """`AGI 3`, `agi3` or `3 AGI`, if one comes next."""
    if line.peek() in SPELLINGS:
        stat = read_stat(line)
        return Points(stat, line.number(f"the number of {stat} points"))
    if line.at_number() and line.peek(1) in SPELLINGS:
        points, stat = line.number(), read_stat(line)
        del line.said[-2:]
    elif (joined := _JOINED.fullmatch(line.peek())) and (
        stat := SPELLINGS.get(joined["stat"] or joined["stat2"], "")
    ):
        line.take(A_STAT)
        points = to_number(joined["n"] or joined["n2"])
    else:
        return None
    line.said += [stat, str(points)]
    return Points(stat, points)


def required_points(line: NoDiceReader) -> Points:
    if (points := read_points(line)) is None:
        raise line.unexpected("a Stat and a number, such as AGI 3,")
    return points


class PointsReader:
    """Collects the Stats that stand among a line's clauses."""

    def __init__(self, line: NoDiceReader, first: str | None = None) -> None:
        self.line = line
        self.first = first
        self.found: list[Points] = []

    def __call__(self) -> int | None:
        if (points := read_points(self.line)) is None:
            return None
        if any(other.stat == points.stat for other in self.found):
            raise self.line.malformed(f"{points.stat} is given twice.")
        self.found.append(points)
        return self._rank(points)

    def _rank(self, points: Points) -> int:
        return -1 if points.stat == self.first else STATS.index(points.stat)

    def points(self) -> tuple[Points, ...]:
        return tuple(sorted(self.found, key=self._rank))


def read_card(line: NoDiceReader) -> Card:
    return line.table.cards[line.choose(line.table.cards, "a card")]


def read_bid_and_clauses(
    line: NoDiceReader, card: Card, clauses: Mapping[str, Callable[[], Any] | None]
) -> tuple[tuple[Points, ...], dict[str, Any]]:
    bids = PointsReader(line, card.relevant)
    found = line.clauses({ANY_OTHER: bids, **clauses})
    if not bids.found and card.relevant:
        raise line.unexpected(f"a bid, such as {card.relevant} 2,")
    return bids.points(), found
