"""Actors arriving, leaving, and changing name, owner or group."""

from msgspec.structs import replace

from ledger.core.actor import Arrival
from ledger.core.event import Event, PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.table import Group, T
from ledger.core.values import Ref, Value
from ledger.text import key_of


def _with_group(table: T, group: Group, joining: tuple[Ref, ...]) -> T:
    group = replace(group, members=(*group.members, *(member.id for member in joining)))
    return replace(table, groups={**table.groups, key_of(group.name): group})


class ActorsAdded(PostingEvent):
    """New Actors arrive. Each game has a subclass, which names its own kind of Arrival."""

    TOPIC = "ActorsAdded"
    BRINGS_A_SHEET = True
    arrival: Sealed[Arrival]

    def apply(self, table: T) -> T:
        arrival = self.arrival.open()
        table = self.post(table.with_actors(*map(arrival.actor, arrival.actors)))
        if arrival.group is not None:
            group = table.groups.get(key_of(arrival.group)) or Group(arrival.group, ())
            table = _with_group(table, group, arrival.actors)
        return table.with_player(arrival.player)


class ActorsAppeared(Event):
    """The GM's Actors took part in something public, so the players know of them."""

    TOPIC = "ActorsAppeared"
    actors: tuple[Ref, ...]

    def apply(self, table: T) -> T:
        return table.with_changed(
            self.actors, lambda actor: replace(actor, known=True, concealed=False)
        )

    def disclose(self, table: T) -> T:
        return self.apply(table)


class Renaming(Value):
    actor: Ref
    name: str


class ActorRenamed(Event):
    TOPIC = "ActorRenamed"
    renaming: Sealed[Renaming]

    def apply(self, table: T) -> T:
        renaming = self.renaming.open()
        actor = table.actors[renaming.actor.id]
        return table.with_actors(replace(actor, name=renaming.name, key=key_of(renaming.name)))


class Handover(Value):
    """Actors, and the player who now owns them, or None for the GM."""

    actors: tuple[Ref, ...]
    player: str | None


class PlayerSet(Event):
    TOPIC = "PlayerSet"
    handover: Sealed[Handover]

    def apply(self, table: T) -> T:
        handover = self.handover.open()
        actors = table.present(handover.actors)
        if any(a.player != handover.player and a.keeps_cards_face_down for a in actors):
            table = replace(table, last_handed=table.entry)
        keeps_side = handover.player is None and table.rules >= 3
        table = table.with_changed(
            handover.actors,
            lambda a: replace(a, player=handover.player, ally=keeps_side and a.is_with_party),
        )
        return table.with_player(handover.player)


class Allegiance(Value):
    actors: tuple[Ref, ...]
    ally: bool


class SideChanged(Event):
    """The GM's Actors join the players' side, or leave it."""

    TOPIC = "SideChanged"
    ALSO_CALLED = ("ally", "foe")
    allegiance: Sealed[Allegiance]

    def apply(self, table: T) -> T:
        allegiance = self.allegiance.open()
        return table.with_changed(allegiance.actors, lambda a: replace(a, ally=allegiance.ally))


class ActorsRetired(PostingEvent):
    """Actors leave the campaign, with their pools, Active Cards and accounts."""

    TOPIC = "ActorsRetired"
    actors: Sealed[tuple[Ref, ...]]

    def apply(self, table: T) -> T:
        gone = {ref.id for ref in self.actors.open()}
        groups = {
            key: replace(group, members=members)
            for key, group in table.groups.items()
            if (members := tuple(each for each in group.members if each not in gone))
        }
        actors = {each: actor for each, actor in table.actors.items() if each not in gone}
        table = replace(table, actors=actors, groups=groups)
        # A note that has nobody left to wait for is never shown.
        notes = (
            n for n in table.waiting_notes if not all(a.known for a in table.present(n.actors))
        )
        return replace(table, waiting_notes=tuple(notes))


class Grouping(Value):
    name: str
    members: tuple[Ref, ...]
    secret: bool


class GroupFormed(Event):
    """A group now has these members. With none, it is gone."""

    TOPIC = "GroupFormed"
    group: Sealed[Grouping]

    def apply(self, table: T) -> T:
        group = self.group.open()
        if not group.members:
            kept = {key: each for key, each in table.groups.items() if key != key_of(group.name)}
            return replace(table, groups=kept)
        return _with_group(table, Group(group.name, (), group.secret), group.members)
