"""Actors dying, and returning from death or retirement."""

from msgspec.structs import replace

from ledger.core.actor import Actor
from ledger.core.event import PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref, Value


class Death(Value):
    actors: tuple[Ref, ...]
    reason: str | None = None


class ActorsDied(PostingEvent):
    """Actors leave play and keep their sheets. The postings remove their Active Cards."""

    TOPIC = "ActorsDied"
    ALSO_CALLED = ("kill", "death", "dead")
    death: Sealed[Death]

    def apply(self, table: T) -> T:
        return self.post(table).with_changed(
            self.death.open().actors,
            lambda actor: replace(actor, dead=True, out=True, conditions=actor.lasting_conditions),
        )


class Returning(Value):
    actors: tuple[Ref, ...]
    still_out: tuple[Ref, ...] = ()


class ActorsReturned(PostingEvent):
    """Dead or retired Actors are back. Each game has a subclass, which names its kind of Actor.

    `sheets` are those of the retired, whose pools and accounts the postings open again.
    """

    TOPIC = "ActorsReturned"
    DERIVED = ("sheets",)
    returning: Sealed[Returning]
    sheets: Sealed[tuple[Actor, ...]]

    def apply(self, table: T) -> T:
        returning = self.returning.open()
        return self.post(table.with_actors(*self.sheets.open())).with_changed(
            returning.actors,
            lambda actor: replace(actor, dead=False, out=actor.ref in returning.still_out),
        )
