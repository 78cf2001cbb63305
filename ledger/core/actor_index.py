"""A table's Actors, with indexes that spare each line a walk through all of them."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping

from ledger.core.actor import A, Actor

# What to find an Actor under. It may go only by the Actor's name, and by whether it is concealed.
Labels = Callable[[Actor], Iterable[str]]
Index = Mapping[str, str]  # a label, to the id of the last Actor that has it
_TRAIL = 4  # how many earlier casts a cast can be compared with, without a walk
_SHARE_APART = 50  # the latest labels are merged in when they are one in so many


class Cast(dict[str, A]):
    """By id. An index is made when it is first asked for, and later casts inherit it.

    To all else, a snapshot included, it is a plain dict. It must not be changed in place.
    """

    __slots__ = ("indexes", "trail")
    indexes: dict[Labels, Index]
    # The ids that each of the latest few casts replaced, this one's first. A cast is known by the
    # identity of its own list, as a link to the cast itself would keep every old one alive.
    trail: tuple[list[str], ...]


def cast_of(actors: Mapping[str, A]) -> Cast[A]:
    return with_changes(actors, ())


def _entries(actors: Iterable[Actor], labels: Labels) -> dict[str, str]:
    return {label: actor.id for actor in actors for label in labels(actor)}


def index_of(actors: Mapping[str, Actor], labels: Labels) -> Index:
    indexes = actors.indexes if isinstance(actors, Cast) else {}
    if labels not in indexes:
        indexes[labels] = _entries(actors.values(), labels)
    return indexes[labels]


def _extended(index: Index, more: dict[str, str]) -> Index:
    """A large index keeps its latest labels apart, so that it is not copied for each of them."""
    latest, rest = index.maps if isinstance(index, ChainMap) else ({}, index)
    latest = {**latest, **more}
    if 0 < len(latest) * _SHARE_APART < len(rest):
        return ChainMap(latest, rest)  # type: ignore[arg-type]  # nothing writes to it
    return {**rest, **latest} if latest else index


def with_changes(actors: Mapping[str, A], changed: Iterable[A]) -> Cast[A]:
    cast, arrived, replaced = Cast(actors), [], []
    # While no label changes they share the indexes, so one that is made for either serves both.
    indexes, trail = (actors.indexes, actors.trail) if isinstance(actors, Cast) else ({}, ())
    for actor in changed:
        if (old := cast.get(actor.id)) is None:
            arrived.append(actor)
        else:
            replaced.append(actor.id)
            if old.name != actor.name or old.concealed != actor.concealed:
                indexes = {}
        cast[actor.id] = actor
    if arrived:
        indexes = {
            labels: _extended(index, _entries(arrived, labels))
            for labels, index in list(indexes.items())
        }
    cast.indexes, cast.trail = indexes, (replaced, *trail[:_TRAIL])
    return cast


def maybe_replaced(actors: Mapping[str, A], earlier: Mapping[str, A]) -> Iterable[A]:
    """Every Actor that has changed since the earlier cast, in order, and perhaps others too."""
    if isinstance(actors, Cast) and isinstance(earlier, Cast):
        ids: set[str] = set()
        for replaced in actors.trail:
            if replaced is earlier.trail[0] and len(ids) < 2:  # several would have to be sorted
                return [actors[each] for each in ids]
            ids.update(replaced)
    return actors.values()


def by_key(actor: Actor) -> Iterable[str]:
    return (actor.key,)


def if_concealed(actor: Actor) -> Iterable[str]:
    return (actor.id,) if actor.concealed else ()
