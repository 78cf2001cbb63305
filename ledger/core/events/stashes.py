"""Stashes: the purses, carts and chests of the whole party."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.table import T
from ledger.core.values import Ref


class StashAdded(Event):
    """The party gets a stash. It is kept as an Actor with no pools, so postings can name it."""

    TOPIC = "StashAdded"
    stash: Ref

    def apply(self, table: T) -> T:
        empty = table.ACTOR.arriving(self.stash, None)
        return table.with_actors(replace(empty, known=True, stash=True))
