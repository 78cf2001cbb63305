"""The names of what a campaign keeps between fights: counters, clocks, conditions and subjects."""

from collections.abc import Sequence

from ledger.core.actor import Actor
from ledger.core.table import AnyTable


def subjects_on(table: AnyTable) -> list[str]:
    """Whatever a note or a description can be about."""
    people = (each.name for each in (*table.actors.values(), *table.groups.values()))
    described = (each.name for each in table.descriptions)
    return list(dict.fromkeys([*people, *table.names_of_things(), *described]))


def _counters(actors: Sequence[Actor]) -> list[str]:
    return [counter.name for actor in actors for counter in actor.counters]


def _conditions(actors: Sequence[Actor]) -> list[str]:
    return [condition.name for actor in actors for condition in actor.conditions]


def names_after(verb: str, keyword: str, actors: Sequence[Actor], table: AnyTable) -> list[str]:
    """What can be the NAME in a line about these Actors, after its latest keyword."""
    if keyword in ("about", "describe"):
        return subjects_on(table)
    if keyword in ("clock", "tick"):
        return [clock.name for clock in table.clocks]
    if keyword == "pay" or (verb, keyword) == ("expect", "counter"):
        return _counters(actors)
    if keyword == "lift" or (verb, keyword) == ("expect", "condition"):
        return _conditions(actors)
    # The rest may name a new one, which is most often one that somebody else has.
    everyone = list(table.actors.values())
    if keyword in ("counter", "gain"):
        return _counters(actors) + _counters(everyone)
    if keyword in ("condition", "no-condition"):
        return _conditions(everyone)
    return []
