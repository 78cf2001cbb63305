"""An amendment: what an older entry should have been, and what that changes today."""

from ledger.core.balances import BalanceChange
from ledger.core.event import Event, PostingEvent
from ledger.core.events.harm import toggle_out
from ledger.core.events.items import with_item, without_item
from ledger.core.secrets import Sealed
from ledger.core.table import T
from ledger.core.values import Ref

Supposition = tuple[str, ...]  # the lines by which an entry is decided again; none if it is void


class EntriesAmended(PostingEvent):
    """Older entries now stand as supposed. The postings are all that this changes today."""

    TOPIC = "EntriesAmended"
    ALSO_CALLED = ("amend", "amendment")
    entries: Sealed[tuple[int, ...]]
    supposed: Sealed[tuple[Supposition, ...]]  # for each of them, with its earlier amendments

    def amended_entries(self) -> tuple[int, ...]:
        return self.entries.value or ()


class BalancesAmended(Event):
    """The part of an amendment's changes that one audience may see."""

    TOPIC = "BalancesAmended"
    UNPROMPTED = True
    changes: Sealed[tuple[BalanceChange, ...]]
    fallen: Sealed[tuple[Ref, ...]]
    risen: Sealed[tuple[Ref, ...]]

    def apply(self, table: T) -> T:
        for change in self.changes.open():
            if item := change.balance.item:
                actor, is_held = table.actors[change.holder.id], change.balance.amount
                actor = with_item(actor, item) if is_held else without_item(actor, item.name)
                table = table.with_actors(actor)
        return toggle_out(table, self.fallen.open() + self.risen.open())


class WhatIfAttached(Event):
    """Follows a dispute, with the lines that its author would have the GM suppose."""

    TOPIC = "WhatIfAttached"
    STRIKABLE = False
    UNPROMPTED = True  # the lines may name a secret of theirs
    lines: Sealed[Supposition]
