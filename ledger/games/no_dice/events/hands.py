"""Hands and Sequences beginning and ending, and who sits in them."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.event import Event, PostingEvent
from ledger.core.events.sessions import RoundsEnded
from ledger.core.values import Ref, Value, ids_of
from ledger.games.no_dice.table import Hand, NoDiceTable


def with_ids(old: tuple[str, ...], actors: tuple[Ref, ...]) -> tuple[str, ...]:
    return old + tuple(actor.id for actor in actors if actor.id not in old)


def without_ids(old: tuple[str, ...], actors: tuple[Ref, ...]) -> tuple[str, ...]:
    gone = ids_of(actors)
    return tuple(each for each in old if each not in gone)


def without_plays(table: NoDiceTable, actors: tuple[Ref, ...]) -> NoDiceTable:
    return table.with_changed(actors, lambda actor: replace(actor, laid=()))


class HandBegan(Event[NoDiceTable]):
    TOPIC = "HandBegan"
    address: str
    seats: tuple[Ref, ...]
    sides: tuple[tuple[Ref, ...], ...] = ()  # two, if it has its own

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        sides = tuple(map(ids_of, self.sides))
        hand = Hand(address=self.address, seats=ids_of(self.seats), sides=sides)
        return replace(table, hand=hand, hands=table.hands + 1)


class SequenceBegan(HandBegan):
    TOPIC = "SequenceBegan"

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return HandBegan.apply(self, table).with_hand(timeline=0)


class ActorsJoined(Event[NoDiceTable]):
    TOPIC = "ActorsJoined"
    actors: tuple[Ref, ...]
    side: int | None = None

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        sides = hand.sides_with(ids_of(self.actors), self.side)
        return table.with_hand(seats=with_ids(hand.seats, self.actors), sides=sides)


class ActorsLeft(PostingEvent[NoDiceTable]):
    TOPIC = "ActorsLeft"
    actors: tuple[Ref, ...]
    died: bool = False

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return without_plays(self.post(table), self.actors).with_hand(
            seats=without_ids(hand.seats, self.actors),
            sides=hand.sides_without(ids_of(self.actors)),
            passed=without_ids(hand.passed, self.actors),
            withdrawn=without_ids(hand.withdrawn, self.actors),
            left=with_ids(hand.left, self.actors),
        )


class EmptiedCard(Value):
    actor: Ref
    card: str


class RoundEnded(PostingEvent[NoDiceTable]):
    TOPIC = "RoundEnded"
    STAYS_IN_VIEW = True
    ROUTINE = True
    address: str
    emptied: tuple[EmptiedCard, ...] = ()  # maintained cards left with no points, less hidden ones

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        number = table.open_hand.round + 1
        table = self.post(table)
        table = table.after_a_round(table.participants())
        return table.with_hand(round=number, revealed=False, passed=(), withdrawn=(), rulings=())


class HandEnded(RoundsEnded[NoDiceTable]):
    TOPIC = "HandEnded"
    address: str
    cause: Literal["passed", "ended", "deserted"]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        playing = refs(actor for actor in table.not_set_aside() if actor.laid)
        seats = table.open_hand.seats or table.open_hand.left
        table = without_plays(self.post(table), playing)
        if self.cause == "passed":  # that Round was played to its end too
            table = table.after_a_round(table.participants())
        return replace(table, hand=None, last_seats=seats, turn=table.entry)


class SequenceEnded(HandEnded):
    TOPIC = "SequenceEnded"
