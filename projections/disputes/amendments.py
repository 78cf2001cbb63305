"""What a game is given, and gives back, for a what-if."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic

from ledger.core.draft import Draft
from ledger.core.entry import Entry
from ledger.core.event import Event, postings_of
from ledger.core.postings import Place
from ledger.core.secrets import GM
from ledger.core.table import T
from ledger.core.values import Value
from ledger.errors import WayOut
from ledger.game import Game
from ledger.intents import read_line
from ledger.notation.lexer import quote, split

# Everyone reads the reason, and the imagined lines could name a secret.
REASON = "what-if upheld"

PointsByStat = Counter[tuple[str, str]]  # points, by an Actor's id and a Stat


class PastEntry(Value, Generic[T]):
    """An entry that is to be decided again."""

    table: T  # as it was before, with whatever the entry then showed
    entry: Entry


class Aftermath(Value, Generic[T]):
    """What has followed those entries, as the GM may see it."""

    table: T  # as it is now
    amendments: tuple[Entry, ...]  # the standing entries that amend any of them
    rest_of_hand: tuple[Entry, ...]


class Amendments(Value):
    lines: tuple[str, ...] = ()  # in the notation, in the order in which to record them
    not_amended: tuple[WayOut, ...] = ()  # a sentence for each difference that they leave
    complete: bool = True  # false if what is imagined could not be decided to its end


def points_gained(events: Iterable[Event], places: tuple[Place, ...]) -> PointsByStat:
    """How many more points the events leave in those places."""
    points: PointsByStat = Counter()
    for event in events:
        for posting in postings_of(event.seen_by(GM)):
            for transfer in posting.transfers:
                points[posting.actor.id, transfer.stat] += transfer.change_to(*places)
    return points


def try_amendment(game: Game, draft: Draft, line: str, entry: int) -> str:
    """Decide the line on the draft, and give it as it would be recorded to amend the entry."""
    line = f"{line} {quote(REASON)}"
    _, reader = read_line(game, draft.table, split(f"{line} amends {entry}"))
    # A dry run has no past in which to look the entry up, so it is tried without `amends`.
    intent, _ = read_line(game, draft.table, split(line))
    intent.decide(draft)
    return " ".join(reader.said)
