"""Hands and Sequences beginning and ending, and who sits in them."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.values import Ref, Value
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import Hand, NoDiceTable
from ledger.games.no_dice.values import ActiveCard


def ids(actors: tuple[Ref, ...]) -> tuple[str, ...]:
    return tuple(actor.id for actor in actors)


def adding(old: tuple[str, ...], actors: tuple[Ref, ...]) -> tuple[str, ...]:
    return old + tuple(actor.id for actor in actors if actor.id not in old)


def removing(old: tuple[str, ...], actors: tuple[Ref, ...]) -> tuple[str, ...]:
    gone = ids(actors)
    return tuple(each for each in old if each not in gone)


def _lasting(actor: NoDiceActor, *, on_timeline: bool = False) -> tuple[ActiveCard, ...]:
    """From here on a maintained card has the Strength of its points (H11).

    On a Timeline, other cards too outlast the reveal that turned them up (S5).
    """
    return tuple(
        replace(card, strength=None) if card.maintained and card.strength is not None else card
        for card in actor.active
        if card.is_item or card.maintained or on_timeline
    )


def _stood_down(actor: NoDiceActor) -> NoDiceActor:
    """Unresolved bids return, and cards that last only a while go."""
    return replace(actor, laid=(), active=_lasting(actor))


class HandBegan(Event):
    TOPIC = "HandBegan"
    address: str
    seats: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return replace(table, hand=Hand(self.address, ids(self.seats)), hands=table.hands + 1)


class SequenceBegan(HandBegan):
    TOPIC = "SequenceBegan"

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return HandBegan.apply(self, table).with_hand(timeline=0)


class ActorsJoined(Event):
    TOPIC = "ActorsJoined"
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return table.with_hand(seats=adding(table.open_hand.seats, self.actors))


class ActorsLeft(Event):
    TOPIC = "ActorsLeft"
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return table.changing(self.actors, _stood_down).with_hand(
            seats=removing(hand.seats, self.actors),
            passed=removing(hand.passed, self.actors),
            withdrawn=removing(hand.withdrawn, self.actors),
            left=adding(hand.left, self.actors),
        )


class Emptied(Value):
    actor: Ref
    card: str


def is_emptied(card: ActiveCard) -> bool:
    return card.maintained and not card.masked and not card.points[0].points


class RoundEnded(Event):
    """Maintained cards that have no Relevant point left are dropped, hidden ones too (D3)."""

    TOPIC = "RoundEnded"
    address: str
    emptied: tuple[Emptied, ...] = ()  # those that were not hidden

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        for actor in [actor for actor in table.actors.values() if actor.active]:
            active = _lasting(actor, on_timeline=hand.is_sequence)
            emptied = [card for card in active if is_emptied(card)]
            if emptied or active != actor.active:
                table = table.dropping(replace(actor, active=active), emptied)
        return table.with_hand(
            round=hand.round + 1, revealed=False, passed=(), withdrawn=(), rulings=()
        )


class HandEnded(Event):
    TOPIC = "HandEnded"
    address: str
    cause: Literal["passed", "ended", "deserted"]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        busy = [
            a for a in table.actors.values() if a.laid or (a.active and _lasting(a) != a.active)
        ]
        return replace(table.with_actors(*map(_stood_down, busy)), hand=None, turn=table.entry)


class SequenceEnded(HandEnded):
    TOPIC = "SequenceEnded"
