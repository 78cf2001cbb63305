"""Events that every game shares. Their topics and fields are the stored format."""

from inspect import getmembers, isclass
from types import ModuleType

from ledger.core.event import Event
from ledger.core.events import (
    actors,
    amendments,
    conditions,
    contests,
    corrections,
    counters,
    deaths,
    descriptions,
    harm,
    house_rules,
    items,
    rolls,
    sessions,
    stashes,
)

_SHARED = (
    *(sessions, actors, stashes, items, harm, counters, conditions, descriptions, rolls),
    *(contests, deaths, house_rules, corrections, amendments),
)


def events_of_game(*own: ModuleType) -> tuple[type[Event], ...]:
    """Return every type of event with a TOPIC, in the shared modules and in a game's own.

    A game's subclass of ActorsAdded keeps that topic, and so takes the shared one's place.
    """
    by_topic = {
        kind.TOPIC: kind
        for module in (*_SHARED, *own)
        for _, kind in getmembers(module, isclass)
        if issubclass(kind, Event) and kind.__module__ == module.__name__ and hasattr(kind, "TOPIC")
    }
    return tuple(by_topic.values())
