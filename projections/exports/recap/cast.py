"""Who was met, and what was described."""

from ledger.core.actor import Actor
from ledger.core.event import actors_named
from ledger.core.events.actors import ActorRenamed, ActorsAppeared, SideChanged
from ledger.core.events.deaths import ActorsDied, ActorsReturned
from ledger.core.events.descriptions import Described
from ledger.core.secrets import GM_ONLY
from ledger.core.table import AnyTable
from ledger.core.values import Ref, collected
from ledger.text import key_of
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.exports.recap.layout import Portrait
from projections.narration.narrative import Actors, Phrase, Quoted, Thing
from projections.narration.words import secrets_last
from projections.visibility import SeenStep


def _portrait(actor: Actor) -> Phrase:
    words: list[str | Quoted] = []
    for each in secrets_last(actor.descriptions):
        opening = " " if words else ": "
        words += [f"{opening}In secret: " if each.secret else opening, Quoted(each.text)]
    return tuple(words)


def _standing(actor: Actor) -> Phrase:
    return (" (now dead)",) if actor.dead else (" (now an ally)",) if actor.ally else ()


def _listed(actors: list[Actor]) -> list[Portrait]:
    """Return an item for each description, with its Actors, and last one for the undescribed."""
    alike = collected((_standing(actor) + _portrait(actor), actor.ref) for actor in actors)
    bare = alike.pop((), None)
    items = [Portrait(Actors(refs), portrait) for portrait, refs in alike.items()]
    return [*items, Portrait(Actors(bare))] if bare else items


class Cast:
    """Collects the Actors who appeared in a session, and the descriptions that were given."""

    def __init__(self, chronicler: AnyChronicler, start: AnyTable) -> None:
        self._chronicler = chronicler
        self._old = {actor.id for actor in start.actors.values() if actor.known}
        self._met: dict[str, Actor] = {}
        self._described: dict[str, Actor] = {}
        self._things: dict[str, Portrait] = {}

    def follow(self, step: SeenStep) -> None:
        for event in step.entry.events:
            if isinstance(event, ActorsAppeared):
                present = step.after.table.present(event.actors)
                self._met |= {a.id: a for a in present if not (a.player or a.id in self._old)}
            elif isinstance(event, ActorRenamed) and (renaming := event.renaming.value):
                self._look_again((renaming.actor,), step)
            elif isinstance(event, ActorsDied | ActorsReturned | SideChanged):
                self._look_again(tuple(actors_named([event])), step)
            elif isinstance(event, Described) and (portrait := event.portrait.value):
                subject = portrait.subject
                self._look_again(subject.actors, step)
                if event.portrait.audience == GM_ONLY:
                    continue  # the GM's preparation, which nobody has learned
                self._described |= {a.id: a for a in step.after.table.present(subject.actors)}
                if not subject.actors:
                    thing, words = Thing(subject.name, subject.name), (": ", Quoted(portrait.text))
                    self._things[key_of(subject.name)] = Portrait(thing, words)

    def _look_again(self, refs: tuple[Ref, ...], step: SeenStep) -> None:
        for actor in step.after.table.present(refs):
            for noted in (self._met, self._described):
                if actor.id in noted:
                    noted[actor.id] = actor

    def met(self) -> list[Portrait]:
        """List the GM's Actors who became known, with their descriptions."""
        return _listed([a for a in self._met.values() if not self._chronicler.is_scenery(a)])

    def learned(self) -> list[Portrait]:
        """List the other descriptions that reached the players."""
        others = [
            actor
            for actor in self._described.values()
            if actor.id not in self._met or self._chronicler.is_scenery(actor)
        ]
        return [*_listed(others), *self._things.values()]
