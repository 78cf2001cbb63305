"""Filling Stats with damage, emptying them again, and resizing them (D2, D4, D5)."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import AnyDraft, Intent
from ledger.core.events.harm import DamageDealt, DamageHealed, Harm, Maximum, StatSet, resized
from ledger.core.secrets import EVERYONE, Audience, Sealed, shared
from ledger.core.values import Ref, Shift, Taken

Order = Callable[[Any], Sequence[str]]


def deal(draft: AnyDraft, harm: Harm, order: Order, audience: Audience = EVERYONE) -> None:
    """Damage each Actor's Stats one after another. What is left over is lost."""
    for batch in by_audience(draft.table.present(harm.actors)):
        shifts: list[Shift] = []
        taken: list[Taken] = []
        fallen: list[Ref] = []
        for actor in batch:
            hurt, left = actor, harm.amount
            for name in order(actor):
                stat = actor.stats.get(name)
                if stat and (points := min(left, stat.current)):
                    left -= points
                    shifts.append(Shift(actor.ref, name, points))
                    taken += actor.take(name, points)
                    hurt = hurt.with_stat(name, replace(stat, damage=stat.damage + points))
            if hurt.is_beaten() and not actor.out:
                fallen.append(actor.ref)
        first, told = batch[0], replace(harm, actors=refs(batch), toggled=tuple(fallen))
        draft.emit(
            DamageDealt(
                Sealed(told, shared(audience, first.name_audience)),
                Sealed(tuple(shifts), shared(audience, first.sheet_audience())),
                Sealed(tuple(taken), shared(audience, first.card_audience)),
            )
        )


def heal(draft: AnyDraft, harm: Harm, order: Order) -> None:
    """Bring damaged points back, in the reverse of the order that damage takes them."""
    for batch in by_audience(draft.table.present(harm.actors)):
        shifts: list[Shift] = []
        risen: list[Ref] = []
        for actor in batch:
            healed, left = actor, harm.amount
            for name in reversed(order(actor)):
                stat = actor.stats.get(name)
                if stat and (points := min(left, stat.damage)):
                    left -= points
                    shifts.append(Shift(actor.ref, name, points))
                    healed = healed.with_stat(name, replace(stat, damage=stat.damage - points))
            if actor.out and not healed.is_beaten():
                risen.append(actor.ref)
        told = replace(harm, actors=refs(batch), toggled=tuple(risen))
        draft.emit(
            DamageHealed(
                Sealed(told, batch[0].name_audience),
                Sealed(tuple(shifts), batch[0].sheet_audience()),
            )
        )


class SetStat(Intent):
    actors: tuple[Actor, ...]
    stat: str
    maximum: int

    def decide(self, draft: AnyDraft) -> None:
        for batch in by_audience(self.actors):
            taken: list[Taken] = []
            toggled: list[Ref] = []
            for actor in batch:
                old = actor.stats.get(self.stat)
                new = resized(old, self.maximum)
                if old and old.current > new.current:
                    taken += actor.take(self.stat, old.current - new.current)
                if actor.with_stat(self.stat, new).is_beaten() != actor.out:
                    toggled.append(actor.ref)
            change = Maximum(refs(batch), self.stat, self.maximum, tuple(toggled))
            draft.emit(
                StatSet(
                    Sealed(change, batch[0].sheet_audience()),
                    Sealed(tuple(taken), batch[0].card_audience),
                )
            )
