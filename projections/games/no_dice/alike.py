"""Joining alike Actions before they are told, so that twelve guards take one sentence.

What comes out is only for telling. It is never stored or applied.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.values import Ref, Term
from ledger.games.no_dice.events.outcomes import ActionCancelled, ActionResolved
from ledger.games.no_dice.values import Outcome
from projections.narration import together
from projections.narration.together import joining

# They stand in a sum's terms, as in "each one's INT bid".
_EACH_ACTOR = Ref("", "each one")
_EACH_TARGET = Ref("", "each Target")


def gather(events: Iterable[Event]) -> Iterator[Event]:
    """Order and join an entry's events for the log, alike Actions included."""
    return join_actions(together.gather(events))


def join_actions(events: Iterable[Event]) -> Iterator[Event]:
    """Join neighbouring Actions that differ only in their Actor, or only in their Target."""
    for _, neighbours in groupby(events, type):
        run = list(neighbours)
        if len(run) == 1:
            yield from run
        elif resolved := [event for event in run if isinstance(event, ActionResolved)]:
            by_actors = joining(resolved, _by_anyone, _by_all)
            yield from joining(by_actors, _at_anyone, _at_all)
        elif cancelled := [event for event in run if isinstance(event, ActionCancelled)]:
            yield from joining(cancelled, lambda e: replace(e, actors=()), _all_cancelled)
        else:
            yield from run


def _standing_in(outcome: Outcome, actor: Ref, stand_in: Ref) -> Outcome:
    def swapped(terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(replace(t, actor=stand_in) if t.actor == actor else t for t in terms)

    return replace(
        outcome,
        strength=swapped(outcome.strength),
        difficulty=swapped(outcome.difficulty),
        defence=swapped(outcome.defence),
    )


def _by_anyone(event: ActionResolved) -> ActionResolved | None:
    if len(event.outcome.actors) > 1:  # a joint Action is one Action already
        return None
    outcome = _standing_in(event.outcome, event.outcome.actors[0], _EACH_ACTOR)
    return replace(event, outcome=replace(outcome, actors=()))


def _by_all(same: list[ActionResolved]) -> ActionResolved:
    actors = tuple(event.outcome.actors[0] for event in same)
    outcome = _standing_in(same[0].outcome, actors[0], _EACH_ACTOR)
    return replace(same[0], outcome=replace(outcome, actors=actors))


def _at_anyone(event: ActionResolved) -> ActionResolved | None:
    if len(event.outcome.targets) != 1 or event.outcome.noticed:
        return None
    outcome = _standing_in(event.outcome, event.outcome.targets[0], _EACH_TARGET)
    return replace(event, outcome=replace(outcome, targets=()))


def _at_all(same: list[ActionResolved]) -> ActionResolved:
    targets = tuple(event.outcome.targets[0] for event in same)
    outcome = _standing_in(same[0].outcome, targets[0], _EACH_TARGET)
    return replace(same[0], outcome=replace(outcome, targets=targets))


def _all_cancelled(same: list[ActionCancelled]) -> ActionCancelled:
    return replace(same[0], actors=tuple(actor for event in same for actor in event.actors))
