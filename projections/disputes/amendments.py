"""What the games' what-ifs share: their inputs, and writing the lines that carry one out."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic

from ledger.core.actor import Actor
from ledger.core.entry import Entry
from ledger.core.event import Event, postings_of
from ledger.core.postings import Place
from ledger.core.secrets import GM
from ledger.core.table import T
from ledger.core.values import Value
from ledger.errors import Suggestion, WayOut
from ledger.game import Game
from ledger.intents import read_line
from ledger.notation.lexer import quote, split
from projections.disputes.dry_run import dry_run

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
    """The lines that would carry out a what-if, and the differences that they leave."""

    lines: tuple[str, ...] = ()  # in the notation, in the order in which to record them
    not_amended: tuple[WayOut, ...] = ()  # a sentence for each difference that they leave
    complete: bool = True  # false if what is imagined could not be decided to its end


def points_gained(events: Iterable[Event], places: tuple[Place, ...]) -> PointsByStat:
    """Return how many more points the events leave in those places."""
    points: PointsByStat = Counter()
    for event in events:
        for posting in postings_of(event.seen_by(GM)):
            for transfer in posting.transfers:
                points[posting.actor.id, transfer.stat] += transfer.change_to(*places)
    return points


class Amender(Generic[T]):
    """Writes the lines that carry out a what-if. Each game has a subclass.

    It tries each line on today's table as it writes it, so that none of them will be refused.
    """

    def __init__(self, game: Game, since: Aftermath[T]) -> None:
        self.game, self.since, self.draft = game, since, dry_run(since.table)
        self.lines: list[str] = []
        self.not_amended: list[str] = []

    def is_still_there(self, actor: Actor) -> bool:
        """Return whether the Actor is on today's table. If not, say so."""
        if actor.id not in self.draft.table.actors:
            self.not_amended.append(f"{actor.name} has since retired, and has no sheet to amend.")
        return actor.id in self.draft.table.actors

    def move_points(self, verb: str, actor: Actor, stat: str, owed: int, entry: int) -> None:
        """Write a line that moves as many of the points as there is room for."""
        pool = actor.pool(stat)
        room, called = {
            "heal": (pool.damage, "damaged"),
            "damage": (pool.maximum - pool.damage, "undamaged"),
            "refund": (pool.spent, "spent"),
            "spend": (pool.available, "available"),
        }[verb]
        if room < owed:
            self.not_amended.append(
                f"There is {owed} {stat} to {verb} for {actor.name}, who has {room} {called}."
            )
        if points := min(owed, room):
            line = f"{verb} {quote(actor.name)} {stat} {points} {quote(REASON)}"
            _, reader = read_line(self.game, self.draft.table, split(f"{line} amends {entry}"))
            # A dry run has no past in which to look the entry up, so it is tried without `amends`.
            intent, _ = read_line(self.game, self.draft.table, split(line))
            intent.decide(self.draft)
            self.lines.append(" ".join(reader.said))

    def result(self, lasting_lines: Iterable[str]) -> Amendments:
        """Return the amendments, with a reminder of each imagined line that would have lasted."""
        reminders = (
            Suggestion("{} is only supposed. Record it if it should hold from now on.", line)
            for line in dict.fromkeys(lasting_lines)
        )
        return Amendments(tuple(self.lines), (*dict.fromkeys(self.not_amended), *reminders))
