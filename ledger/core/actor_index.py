"""A table's Actors, with indexes that spare each line a walk through all of them.

With a plain dict, a roster's cost would grow with the square of its rows.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping

from ledger.core.actor import A, Actor

# What to find an Actor under. It may go only by the Actor's name, and by whether it is concealed.
Labels = Callable[[Actor], Iterable[str]]
Index = Mapping[str, str]  # a label, to the id of the last Actor that has it
_MERGE_RATIO = 50  # new labels are merged into an index once they are one in so many


class IndexedActors(dict[str, A]):
    """A dict of Actors by id that keeps its indexes. It must not be changed in place."""

    indexes: dict[Labels, Index]


def _build(actors: Iterable[Actor], labels: Labels) -> dict[str, str]:
    return {label: actor.id for actor in actors for label in labels(actor)}


def index_of(actors: Mapping[str, Actor], labels: Labels) -> Index:
    """Return the Actors' ids by label. The index is built when it is first asked for."""
    indexes = actors.indexes if isinstance(actors, IndexedActors) else {}
    if labels not in indexes:
        indexes[labels] = _build(actors.values(), labels)
    return indexes[labels]


def _extended(index: Index, more: dict[str, str]) -> Index:
    """Return the index with more labels. A large one is shared, as a roster keeps every table."""
    latest, rest = index.maps if isinstance(index, ChainMap) else ({}, index)
    latest = {**latest, **more}
    if len(latest) * _MERGE_RATIO < len(rest):
        return ChainMap(latest, rest)  # type: ignore[arg-type]  # nothing writes to it
    return {**rest, **latest}


def indexed(actors: Mapping[str, A], changed: Iterable[A] = ()) -> IndexedActors[A]:
    """Return a copy with some Actors added or replaced. It inherits the indexes that still hold."""
    copy, arrived = IndexedActors(actors), []
    # While no label changes the two share the indexes, so one that is built for either serves both.
    indexes = actors.indexes if isinstance(actors, IndexedActors) else {}
    for actor in changed:
        if (old := copy.get(actor.id)) is None:
            arrived.append(actor)
        elif old.name != actor.name or old.concealed != actor.concealed:
            indexes = {}
        copy[actor.id] = actor
    if arrived:
        earlier = list(indexes.items())  # another thread may be adding one
        indexes = {labels: _extended(index, _build(arrived, labels)) for labels, index in earlier}
    copy.indexes = indexes
    return copy


def by_key(actor: Actor) -> Iterable[str]:
    return (actor.key,)


def if_concealed(actor: Actor) -> Iterable[str]:
    return (actor.id,) if actor.concealed else ()
