"""Alike events as one, so that twelve guards who keep watch take one sentence.

What comes out is only for telling. It is never stored or applied.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from ledger.core.event import Event, postings_of
from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, Term
from ledger.games.no_dice.events.outcomes import ActionCancelled, ActionResolved
from ledger.games.no_dice.values import Outcome

E = TypeVar("E", bound=Event)
Hurt = DamageDealt | DamageHealed

# They stand in a sum's terms, as in "each one's INT bid".
_EACH_ACTOR = Ref("", "each one")
_EACH_TARGET = Ref("", "each Target")


def gather(events: Iterable[Event]) -> Iterator[Event]:
    """Only neighbours of one type are joined, so that nothing is told before its cause."""
    for _, neighbours in groupby(events, type):
        run = list(neighbours)
        if resolved := [event for event in run if isinstance(event, ActionResolved)]:
            by_actors = _joining(resolved, _by_anyone, _by_all)
            yield from _joining(by_actors, _at_anyone, _at_all)
        elif cancelled := [event for event in run if isinstance(event, ActionCancelled)]:
            yield from _joining(cancelled, lambda e: replace(e, actors=()), _all_cancelled)
        elif hurts := [event for event in run if isinstance(event, Hurt)]:
            yield from _hurts(hurts)
        else:
            yield from run


def _joining(
    events: Sequence[E], likeness: Callable[[E], Hashable | None], join: Callable[[list[E]], E]
) -> list[E]:
    """An event with no likeness stays by itself."""
    alike: dict[Hashable, list[E]] = {}
    for place, event in enumerate(events):
        alike.setdefault(likeness(event) or place, []).append(event)
    return [join(same) if len(same) > 1 else same[0] for same in alike.values()]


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


def _hurts(events: list[Hurt]) -> list[Hurt]:
    times = Counter(a for event in events if (harm := event.harm.value) for a in harm.actors)

    def likeness(event: Hurt) -> Hashable | None:
        harm = event.harm.value
        # Two blows at one Actor keep their order, as the second may put it out.
        if harm is None or len(harm.actors) > 1 or times[harm.actors[0]] > 1:
            return None
        where = tuple((shift.stat, shift.points) for shift in event.shifts.value or ())
        told = replace(harm, actors=(), by=(), card=None, toggled=())
        return told, where, event.harm.audience, event.concealed

    return _joining(events, likeness, _all_hurt)


def _all_hurt(same: list[Hurt]) -> Hurt:
    first, harms = same[0], [event.harm.open() for event in same]
    harm = replace(
        harms[0],
        actors=tuple(actor for each in harms for actor in each.actors),
        toggled=tuple(actor for each in harms for actor in each.toggled),
    )
    shifts = tuple(shift for event in same for shift in event.shifts.value or ())
    return replace(
        first,
        harm=replace(first.harm, value=harm),
        shifts=first.shifts if first.shifts.value is None else Sealed(shifts),
        postings=Sealed(tuple(posting for event in same for posting in postings_of(event))),
    )
