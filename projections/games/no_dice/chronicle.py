"""No-Dice in a chronicle: Hands, the cards that turn up, and what comes of them."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import groupby

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events import hands, outcomes, plays
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, Play
from ledger.text import counted
from projections.exports.chronicle.blocks import Heading, RoundOver
from projections.exports.chronicle.prose import (
    Chronicler,
    Telling,
)
from projections.games.no_dice import chronicle_actions as actions
from projections.games.no_dice import words

import_module(f"{__package__}.chronicle_prose")  # registers its sentences


def _likeness(outcome: Outcome) -> object:
    return (outcome.phase, outcome.card, outcome.score, outcome.noticed, outcome.maintained)


def _together(same: list[Outcome]) -> list[Outcome]:
    """As few as can tell them: three guards who keep watch, or one blast at two looters."""
    if len({each.targets for each in same}) == 1:
        return [replace(same[0], actors=tuple(a for each in same for a in each.actors))]
    if len({each.actors for each in same}) == 1:
        return [replace(same[0], targets=tuple(t for each in same for t in each.targets))]
    return same


class NoDiceChronicler(Chronicler):
    GAME = "No-Dice"
    HAND_TOPICS = (hands.HandBegan.TOPIC, hands.SequenceBegan.TOPIC)

    def __init__(self) -> None:
        self._turn_up((), None)

    def _turn_up(self, revealed: Iterable[Play], timeline: int | None) -> None:
        self._revealed = {(play.actor.id, play.card): play for play in revealed}
        self._timeline = self._phase = timeline  # the Phase that was last named

    def resume(self, table: NoDiceTable) -> None:
        laid = (laid for actor in table.participants() for laid in actor.laid)
        self._turn_up((each.play for each in laid if each.revealed), table.open_hand.timeline)

    def tell(self, events: Sequence[Event]) -> Telling:
        for _, group in groupby(events, lambda event: isinstance(event, outcomes.ActionResolved)):
            run = list(group)
            if resolved := [e.outcome for e in run if isinstance(e, outcomes.ActionResolved)]:
                yield from self._results(resolved)
            else:
                yield from super().tell(run)
        for event in events:
            if isinstance(event, plays.CardsRevealed):
                self._turn_up(event.plays, event.timeline)
            elif isinstance(event, hands.RoundEnded) and self._timeline is None:
                yield RoundOver(f"After Round {event.address.rpartition('.')[2]}")
            elif isinstance(event, hands.RoundEnded):
                yield RoundOver(f"After Phase {self._timeline}")

    def _results(self, resolved: list[Outcome]) -> Telling:
        for _, same in groupby(resolved, _likeness):
            for outcome in _together(list(same)):
                when = f"In Phase {outcome.phase}, " * (outcome.phase != self._phase)
                yield from actions.result_sentences(outcome, when, opens=self._phase is None)
                self._phase = outcome.phase
        yield from (actions.worked(outcome, self._revealed) for outcome in resolved)

    def open_hand(self, table: NoDiceTable) -> tuple[str, Heading] | None:
        if (hand := table.hand) is None:
            return None
        title = f"{'Step' if hand.is_sequence else 'Round'} {hand.round}"
        return f"{hand.kind} {hand.address}", Heading("round", title, detail=table.address or "")

    def active(self, actor: NoDiceActor) -> tuple[str, ...]:
        return tuple(words.describe_active(card, actor.item(card.name)) for card in actor.active)

    def plays(self, actor: NoDiceActor) -> tuple[str, ...]:
        seen = [
            f"{words.describe_play(laid.play)}, face {'up' if laid.revealed else 'down'}"
            for laid in actor.laid
        ]
        return (*seen, *[f"{counted(actor.concealed, 'play')} face down"] * bool(actor.concealed))

    def talents(self, actor: NoDiceActor) -> tuple[str, ...]:
        return tuple(
            f"{a.card} at Level {a.level}{' (secret)' * a.secret}" for a in actor.abilities
        )


CHRONICLER = NoDiceChronicler
