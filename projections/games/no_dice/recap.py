"""No-Dice in a recap: a Hand or a Sequence is an encounter, and a blow makes it a fight."""

from collections.abc import Iterator

from ledger.core.actor import refs
from ledger.core.event import Event
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events.hands import ActorsLeft
from ledger.games.no_dice.events.outcomes import ActionResolved, ActionTried, WatchResolved
from ledger.games.no_dice.events.plays import BidPlaced, TurnPassed
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome
from projections.exports.recap.recapper import (
    Attack,
    Departure,
    Encounter,
    FightResult,
    Happening,
    Recapper,
)
from projections.games.no_dice import deeds
from projections.games.no_dice.status import aimed_at
from projections.narration.lines import sorted_names
from projections.narration.narrative import text_of

_BLOWS = ("strike", "shoot")  # they make a fight even if they miss


class NoDiceRecapper(Recapper[NoDiceTable, NoDiceActor]):
    DEEDS = (ActionTried,)
    MOVES = (BidPlaced, TurnPassed)

    def encounter(self, table: NoDiceTable) -> Encounter | None:
        if (hand := table.hand) is None:
            return None
        rounds = 0 if hand.is_sequence else hand.round - 1
        return Encounter(hand.kind, hand.address, refs(table.seated()), rounds)

    def happenings(self, event: Event) -> Iterator[Happening]:
        if isinstance(event, ActorsLeft):
            yield Departure(event.actors)
        elif isinstance(event, ActionResolved) and not isinstance(event, WatchResolved):
            yield from _of_outcome(event.outcome)

    def numbers(self, actor: NoDiceActor) -> dict[str, int]:
        return super().numbers(actor) | {each.card: each.level for each in actor.abilities}

    def holds_on(self, actor: NoDiceActor, table: NoDiceTable) -> list[str]:
        return [
            f"under {sorted_names(refs(owners))}'s {deeds.noun(card)}"
            for card, owners in aimed_at(actor, table).items()
        ]

    def is_scenery(self, actor: NoDiceActor) -> bool:
        return actor.environment


def _of_outcome(outcome: Outcome) -> Iterator[Happening]:
    if outcome.damage or outcome.card in _BLOWS:
        yield Attack(outcome.actors, outcome.targets)
    elif not (deeds.is_unopposed(outcome) or outcome.healing):
        sentence = text_of((deeds.result(outcome), "."), "recap")
        yield FightResult(outcome.actors, outcome.card, sentence)
