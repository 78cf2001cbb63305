"""The step before the telling: ordering an entry's events, and joining those of alike Actors.

What comes out is only for telling. It is never stored or applied.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from ledger.core.event import Event, PostingEvent, postings_of
from ledger.core.events import conditions, counters, harm, items, sessions
from ledger.core.events.actors import ActorsAppeared
from ledger.core.events.descriptions import DescriptionShown
from ledger.core.secrets import Sealed
from ledger.core.values import collected

E = TypeVar("E", bound=Event)

ADJUSTMENTS = (conditions.SheetAdjusted, conditions.AdjustmentExpired)
_EXPIRIES = (conditions.ConditionExpired, conditions.AdjustmentExpired)
_TURNING_POINTS = (
    sessions.SessionEnded,
    sessions.SceneSet,
    sessions.RoundBegan,
    sessions.RoundsEnded,
)
_HURTS = (harm.DamageDealt, harm.DamageHealed)
# One line makes one of these for each player. Each is given with the part that names its Actors.
_PARTS: dict[type[Event], str] = {
    conditions.ConditionImposed: "affliction",
    conditions.ConditionLifted: "affliction",
    conditions.ConditionExpired: "affliction",
    conditions.SheetAdjusted: "adjusting",
    conditions.AdjustmentExpired: "adjusting",
    counters.CounterSet: "counting",
    counters.CounterRemoved: "counting",
    counters.CounterGained: "counting",
    counters.CounterPaid: "counting",
    harm.DamageMended: "rest",
    harm.DamageDealt: "harm",
    harm.DamageHealed: "harm",
    harm.StatSet: "change",
    items.ItemGained: "holding",
    items.ItemLost: "fate",
    items.QuantityGained: "lot",
    items.QuantityLost: "lot",
}
_LISTS_BY_ACTOR = ("actors", "tallies", "totals", "toggled")


def _part_of(kind: type[Event]) -> str:
    return next((_PARTS[base] for base in kind.__mro__ if base in _PARTS), "")


def in_telling_order(events: Sequence[Event]) -> list[Event]:
    """Move what runs out and what is shown, which the rules record last, beside its cause."""
    if len(events) == 1:
        return list(events)
    ordered: list[Event] = []
    expiring: list[Event] = []  # with the events that put a sheet's numbers back
    shown: list[DescriptionShown] = []
    for event in events:
        if isinstance(event, DescriptionShown):
            shown.append(event)
        elif expiring or isinstance(event, _EXPIRIES):
            expiring.append(event)
        else:
            ordered.append(event)
    turns = (at for at, event in enumerate(ordered) if isinstance(event, _TURNING_POINTS))
    turn = next(turns, len(ordered))
    ordered[turn:turn] = _adjustments_together(expiring)
    for description in shown:
        ordered.insert(_after_entrance(description, ordered), description)
    return ordered if expiring else _adjustments_together(ordered)


def _adjustments_together(events: list[Event]) -> list[Event]:
    """Move adjustments ahead of the new values that follow each, so that they can be joined."""
    first = next((at for at, e in enumerate(events) if isinstance(e, ADJUSTMENTS)), len(events))
    return events[:first] + sorted(events[first:], key=lambda e: not isinstance(e, ADJUSTMENTS))


def _after_entrance(description: DescriptionShown, events: list[Event]) -> int:
    """Return the place for a description: after its Actor appears, or else last."""
    portrait = description.portrait.value
    described = set(portrait.subject.actors if portrait else ())
    place = len(events)
    for at, event in enumerate(events):
        if isinstance(event, ActorsAppeared) and described.intersection(event.actors):
            place = at + 1
    while place < len(events) and isinstance(events[place], DescriptionShown):
        place += 1
    return place


def joining(
    events: Sequence[E], likeness: Callable[[E], Hashable | None], join: Callable[[list[E]], E]
) -> list[E]:
    """Join the events whose `likeness` is equal. One that has none stays by itself."""
    alike = collected((likeness(event) or place, event) for place, event in enumerate(events))
    return [join(same) if len(same) > 1 else same[0] for same in alike.values()]


def joined(events: Iterable[Event]) -> Iterator[Event]:
    """Join alike events. Only neighbours are joined, so that nothing is told before its cause."""
    for kind, neighbours in groupby(events, type):
        run = list(neighbours)
        if len(run) == 1 or not _part_of(kind):
            yield from run
        elif hurts := [event for event in run if isinstance(event, _HURTS)]:
            yield from _joined_hurts(hurts)
        else:
            yield from joining(run, _likeness, _as_one)


def _likeness(event: Event) -> Hashable | None:
    if (part := getattr(event, _part_of(type(event))).value) is None:
        return None
    blank = {name: () for name in _LISTS_BY_ACTOR if hasattr(part, name)}
    return replace(part, **blank), event.concealed


def _joined_hurts(events: list[harm.DamageDealt | harm.DamageHealed]) -> Sequence[Event]:
    times = Counter(a for event in events if (hurt := event.harm.value) for a in hurt.actors)

    def likeness(event: harm.DamageDealt | harm.DamageHealed) -> Hashable | None:
        hurt = event.harm.value
        # Two blows at one Actor keep their order, as the second may put it out.
        if hurt is None or len(hurt.actors) > 1 or times[hurt.actors[0]] > 1:
            return None
        where = tuple((shift.stat, shift.points) for shift in event.shifts.value or ())
        told = replace(hurt, actors=(), by=(), card=None, toggled=())
        return told, where, event.harm.audience, event.concealed

    return joining(events, likeness, _as_one)


def _as_one(same: list[E]) -> E:
    first, name = same[0], _part_of(type(same[0]))
    parts = [getattr(event, name).open() for event in same]
    lists = {
        field: tuple(each for part in parts for each in getattr(part, field))
        for field in _LISTS_BY_ACTOR
        if hasattr(parts[0], field)
    }
    changes = {name: replace(getattr(first, name), value=replace(parts[0], **lists))}
    if isinstance(first, PostingEvent):
        changes["postings"] = Sealed(tuple(p for event in same for p in postings_of(event)))
    if isinstance(first, _HURTS) and first.shifts.value is not None:
        hurts = (event for event in same if isinstance(event, _HURTS))
        changes["shifts"] = Sealed(tuple(s for event in hurts for s in event.shifts.value or ()))
    return replace(first, **changes)


def is_receiving_half(event: Event, events: Sequence[Event]) -> bool:
    """Return whether it is the receiving half of a payment or gift whose other half is seen."""
    if isinstance(event, counters.CounterGained) and (counting := event.counting.value):
        paid = (e.counting.value for e in events if isinstance(e, counters.CounterPaid))
        payers = {tally.actor for each in paid if each for tally in each.tallies}
        return bool(counting.others) and payers.issuperset(counting.others)
    if isinstance(event, items.QuantityGained) and (lot := event.lot.value) and lot.other:
        given = (e.lot.value for e in events if isinstance(e, items.QuantityLost))
        return any(each and each.item.secret == lot.item.secret for each in given)
    return False


def is_other_half(event: Event, events: Sequence[Event]) -> bool:
    """Return whether a story can leave it out, as another event tells the same gift or payment."""
    if isinstance(event, items.ItemLost):
        return any(isinstance(each, items.ItemGained) and each.holding.value for each in events)
    return is_receiving_half(event, events)


def _as_balance(gained: Event) -> Event:
    """Reduce the receiving half to the new balance, as the giver's sentence says the rest."""
    if isinstance(gained, counters.CounterGained):
        tallies = tuple(replace(tally, change=0) for tally in gained.counting.open().tallies)
        balances = Sealed(counters.CounterChange(tallies))
        return counters.CounterSet(balances, postings=gained.postings, concealed=gained.concealed)
    if isinstance(gained, items.QuantityGained):
        return replace(gained, lot=Sealed(replace(gained.lot.open(), quantity=0)))
    return gained


def gather(events: Iterable[Event]) -> Iterator[Event]:
    """Order and join an entry's events for the log."""
    ordered = in_telling_order(list(events))
    return joined(_as_balance(e) if is_receiving_half(e, ordered) else e for e in ordered)
