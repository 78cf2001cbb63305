"""The index of the codex: the people, places and things that one viewer knows of."""

from collections.abc import Iterable, Iterator

from ledger.core.actor import Actor
from ledger.core.event import Event, actors_named
from ledger.core.events.actors import ActorRenamed, ActorsRetired
from ledger.core.events.items import ItemLost
from ledger.core.events.sessions import NoteAdded, NoteShown, SceneSet
from ledger.core.subjects import Description
from ledger.core.table import AnyTable
from ledger.core.values import Ref, Value, grouped
from ledger.similarity import folded
from ledger.text import key_of, series_of
from projections.log.index_terms import id_tag, items_moved, name_tag, subject_tags
from projections.narration.lines import in_series, sorted_names
from projections.narration.words import secrets_last
from projections.view import View
from projections.visibility import LogFilter

_TOPICS = [
    kind.TOPIC for kind in (SceneSet, NoteAdded, NoteShown, ActorRenamed, ActorsRetired, ItemLost)
]
_SMALLEST_CROWD = 3


class IndexRow(Value):
    """One subject, or a crowd of numbered Actors. `anchor` is that of a `Link`."""

    anchor: str
    name: str
    descriptions: tuple[Description, ...] = ()
    standing: str = ""  # such as `dead`, or `played by Ana`
    other_names: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # by which the log's entries name it
    members: tuple[str, ...] = ()

    def holds(self, words: Iterable[str]) -> bool:
        """Return whether its names and descriptions have all of these folded words."""
        described = (each.text for each in self.descriptions)
        text = folded(" ".join((self.name, *self.members, *self.other_names, *described)))
        return all(word in text for word in words)


def codex_index(view: View, text: str, session: int | None) -> dict[str, list[IndexRow]]:
    """Return by heading the subjects that have these words, and came up in the session."""
    table, words = view.table_view().table, folded(text).split()
    events = [event for each in view.log(LogFilter(types=_TOPICS)) for event in each.entry.events]
    places, things = _places_and_things(table, events)
    came_up: set[str] = set()
    for logged in view.log(LogFilter(session)) if session else ():
        came_up |= subject_tags(logged.entry.events)
        came_up |= {id_tag(actor.id) for actor in actors_named(logged.entry.events)}

    def listed(rows: Iterable[IndexRow]) -> list[IndexRow]:
        found = (row for row in rows if row.holds(words))
        kept = (row for row in found if not session or came_up.intersection(row.tags))
        return sorted(kept, key=lambda row: folded(row.name))

    people = _people(table, events)
    return {"People": listed(people), "Places": listed(places), "Things": listed(things)}


def _people(table: AnyTable, events: list[Event]) -> Iterator[IndexRow]:
    retired = actors_named(event for event in events if isinstance(event, ActorsRetired))
    everyone = {ref.id: ref for ref in sorted(retired, key=lambda ref: (ref.name, ref.id))}
    everyone |= {actor.id: actor.ref for actor in table.actors.values() if not actor.stash}
    renamings = (event.renaming.value for event in events if isinstance(event, ActorRenamed))
    former = grouped((each.actor for each in renamings if each), lambda ref: ref.id)

    def row(anchor: str, refs: list[Ref]) -> IndexRow:
        names = tuple(ref.name for ref in refs)
        described = {(d.secret, d.text): d for a in table.present(refs) for d in a.descriptions}
        once = (old.name for ref in refs for old in former.get(ref.id, ()))
        standing, *others = {standing_of(table.actors.get(ref.id)) for ref in refs}
        return IndexRow(
            anchor,
            sorted_names(refs),
            secrets_last(described.values()),
            "" if others else standing,
            tuple(name for name in dict.fromkeys(once) if name not in names),
            tuple(id_tag(ref.id) for ref in refs),
            names,
        )

    for alike in grouped(in_series(everyone.values()), lambda ref: series_of(ref.name)).values():
        if len({ref.name for ref in alike}) >= _SMALLEST_CROWD:
            yield row(f"group:{alike[0].id}", alike)
        else:
            yield from (row(f"actor:{ref.id}", [ref]) for ref in alike)


def standing_of(actor: Actor | None) -> str:
    """Return where an Actor stands, such as `dead`. One that is not on the table has retired."""
    if actor is None:
        return "retired"
    if actor.dead or actor.out:
        return "dead" if actor.dead else "out"
    if actor.player:
        return f"played by {actor.player}"
    return "ally" if actor.ally else "" if actor.known else "not yet met"


def _places_and_things(
    table: AnyTable, events: list[Event]
) -> tuple[list[IndexRow], list[IndexRow]]:
    """Return the scenes, and all else that is held, described or noted, and is no Actor."""
    scenes = {key_of(each.title): each.title for each in events if isinstance(each, SceneSet)}
    notes = (event.note.value for event in events if isinstance(event, NoteAdded))
    names = [note.about.name for note in notes if note and note.about and not note.actors]
    names += [name for event in events for _, name in items_moved(event)]
    names += [item.name for actor in table.actors.values() for item in actor.items]
    names += [each.name for each in table.clocks] + [each.name for each in table.descriptions]
    names += [actor.name for actor in table.actors.values() if actor.stash]
    things = {key_of(name): name for name in names if key_of(name) not in scenes}
    described = grouped(table.descriptions, lambda each: key_of(each.name))

    def rows(named: dict[str, str]) -> list[IndexRow]:
        return [
            IndexRow(
                f"name:{name}", name, secrets_last(described.get(key, ())), tags=(name_tag(name),)
            )
            for key, name in named.items()
        ]

    return rows(scenes), rows(things)
