"""The 2d6 table and its Actors (C1)."""

from typing import Self

from msgspec.structs import replace

from ledger.core.actor import Actor, Arrival
from ledger.core.secrets import ALL
from ledger.core.table import Table
from ledger.core.values import Bonus, Ref
from ledger.games.two_d6.values import HP, Side


class TwoD6Actor(Actor, kw_only=True, omit_defaults=True):
    modifiers: tuple[Bonus, ...] = ()
    last_check: Side | None = None  # for `expect`

    @classmethod
    def arriving(cls, ref: Ref, arrival: Arrival) -> Self:
        return replace(super().arriving(ref, arrival), modifiers=arrival.modifiers)

    @property
    def hp(self) -> int | None:
        return self.stats[HP].current if HP in self.stats else None

    def seen_by(self, viewer: str) -> Self:
        sheet = super().seen_by(viewer)
        if viewer == ALL or not (sheet.masked or sheet.last_check):
            return sheet
        # The latest check may have been a secret one.
        return replace(sheet, modifiers=() if sheet.masked else self.modifiers, last_check=None)


class TwoD6Table(Table[TwoD6Actor], kw_only=True):
    ACTOR = TwoD6Actor
