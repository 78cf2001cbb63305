"""Telling what is taken from the dead, who give and pay nothing themselves."""

from collections.abc import Sequence

from ledger.core.event import Event
from ledger.core.events import counters, items
from ledger.core.values import Ref, Value, grouped
from ledger.text import join_words
from projections.narration.narrative import Actors, Rank, Reason, Sentence, say
from projections.narration.together import is_other_half
from projections.narration.words import does, number_of, the
from projections.visibility import TableView


class _Handover(Value):
    givers: tuple[Ref, ...]
    receivers: tuple[Ref, ...]
    thing: str
    reason: str | None = None


def _handover_in(event: Event) -> _Handover | None:
    """Return the gift or payment of which the event is either half, unless it is a secret one."""
    if isinstance(event, items.ItemGained) and (gain := event.holding.value):
        if gain.giver and not gain.item.secret:
            return _Handover((gain.giver,), gain.actors, the(gain.item.name))
    elif isinstance(event, items.ItemLost) and (fate := event.fate.value):
        if fate.receiver:
            return _Handover(fate.actors, (fate.receiver,), the(fate.item))
    elif isinstance(event, items.QuantityLost | items.QuantityGained) and (lot := event.lot.value):
        if lot.other and not lot.item.secret:
            name, ends = lot.item.name, (lot.actors, (lot.other,))
            givers, receivers = ends if isinstance(event, items.QuantityLost) else ends[::-1]
            thing = the(name) if lot.quantity == 1 else number_of(name, lot.quantity)
            return _Handover(givers, receivers, thing)
    elif isinstance(event, counters.CounterPaid | counters.CounterGained):
        return _payment_in(event)
    return None


def _payment_in(event: counters.CounterPaid | counters.CounterGained) -> _Handover | None:
    paid = event.counting.value
    if paid is None or not paid.others or any(each.counter.secret for each in paid.tallies):
        return None
    ends = tuple(each.actor for each in paid.tallies), paid.others
    givers, receivers = ends if isinstance(event, counters.CounterPaid) else ends[::-1]
    total = sum(abs(each.change) for each in paid.tallies)
    return _Handover(givers, receivers, f"{total:,} {paid.tallies[0].counter.name}", paid.reason)


def _sentence(handovers: list[_Handover], *, is_a_friends: bool) -> Sentence:
    first, things = handovers[0], join_words(each.thing for each in handovers)
    verbs = ("inherits", "inherit") if is_a_friends else ("takes", "take")
    source = " from " if is_a_friends else " from the dead ", Actors(first.givers)
    taken = does(first.receivers, *verbs), f" {things}", source
    return say(taken, Reason(first.reason), ".", rank=Rank.NOTE)


def with_inheritance_told(
    events: Sequence[Event], before: TableView
) -> tuple[list[Sentence], Sequence[Event]]:
    """Return a sentence for all that an entry takes from the dead, and the events left to tell."""
    halves = [event for event in events if not is_other_half(event, events)]
    taken: list[_Handover] = []
    rest: list[Event] = []
    for event in halves:
        handover = _handover_in(event)
        if handover and any(giver.dead for giver in before.table.present(handover.givers)):
            taken.append(handover)
        else:
            rest.append(event)
    sentences = [
        _sentence(same, is_a_friends=all(a.is_with_party for a in before.table.present(givers)))
        for (givers, _), same in grouped(taken, lambda each: (each.givers, each.receivers)).items()
    ]
    return sentences, rest if taken else events
