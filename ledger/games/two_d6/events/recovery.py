"""What becomes of the hurt and the fallen."""

from typing import Literal

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.harm import DamageMended
from ledger.core.values import Ref
from ledger.games.two_d6.table import TwoD6Table

Cause = Literal["combat", "treatment", "check"]


class FateDecided(Event[TwoD6Table]):
    TOPIC = "FateDecided"
    actors: tuple[Ref, ...]
    text: str

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_changed(self.actors, lambda actor: replace(actor, fate=self.text))


class ActorsRecovered(DamageMended):
    TOPIC = "ActorsRecovered"
    ALSO_CALLED = ("treat",)
    cause: Cause


class ActorSidelined(Event[TwoD6Table]):
    """An Actor fails to recover and retires from the action, but stays on the table."""

    TOPIC = "ActorSidelined"
    actor: Ref

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        return table.with_changed([self.actor], lambda actor: replace(actor, sidelined=True))
