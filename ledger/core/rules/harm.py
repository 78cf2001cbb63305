"""Filling Stats with damage, emptying them again, and resizing them."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic, Literal

from msgspec.structs import replace

from ledger.core.actor import A, PointsAt, Stat, by_audience, refs
from ledger.core.dice import Formula, Throw
from ledger.core.draft import Draft, Intent
from ledger.core.events.harm import (
    ActorsRested,
    DamageDealt,
    DamageHealed,
    Harm,
    MaximumChange,
    Rest,
    StatSet,
)
from ledger.core.journal import Journal
from ledger.core.postings import Place
from ledger.core.rules.corrections import check_amends
from ledger.core.rules.rolls import roll_amount
from ledger.core.secrets import EVERYONE, Audience, Sealed, common_audience
from ledger.core.values import Ref, Shift, Taken

_TAKEN_FROM: dict[Place, Literal["unseen", "spent", "play", "active"]] = {
    "unseen": "unseen",
    "spent": "spent",
    "face-down-play": "play",
    "face-up-play": "play",
    "face-down-card": "active",
    "face-up-card": "active",
}


class HarmRules(Generic[A]):
    """A game's rules for damage, healing and rest. Each game has a subclass."""

    DAMAGE_RULE: ClassVar[str]
    HEALING_RULE: ClassVar[str]
    MAXIMUM_RULE: ClassVar[str]

    def check_can_take(self, actor: A, to: str) -> None:
        """Refuse a `damage` or `heal` line for points that the sheet does not have."""
        raise NotImplementedError

    def stats_filled(self, actor: A, to: str) -> Sequence[str]:
        """Return the Stats that damage fills, one after another."""
        return (to,)

    def points_in_damage_order(self, actor: A, stat: str) -> Iterable[PointsAt]:
        """Return where a Stat's undamaged points lie, in the order in which they are taken."""
        return [portion for portion in actor.points_by_place(stat) if portion.place != "damage"]

    def put_out(self, draft: Draft, journal: Journal[A], actor: A) -> None:
        """Post whatever else befalls an Actor that goes out."""

    def at_rest(self, draft: Draft, journal: Journal[A], actor: A) -> None:
        """Post whatever else a rest does."""

    def take(
        self, journal: Journal[A], actor: A, stat: str, points: int, to: Place, rule: str
    ) -> list[Taken]:
        """Post that many points to a place. Returns those that were not available ones."""
        taken = []
        for portion in self.points_in_damage_order(actor, stat):
            if share := min(points, portion.points):
                points -= share
                journal.take(actor, replace(portion, points=share), to, rule)
                if place := _TAKEN_FROM.get(portion.place):
                    taken.append(Taken(actor.ref, stat, share, place, portion.card, portion.entry))
        return taken


def deal_damage(
    draft: Draft, harm: Harm, rules: HarmRules[A], audience: Audience = EVERYONE
) -> None:
    """Damage each Actor's Stats one after another. What is left over is lost."""
    for batch in by_audience(draft.table.present(harm.actors)):
        journal = Journal[A]()
        shifts: list[Shift] = []
        taken: list[Taken] = []
        fallen: list[Ref] = []
        for actor in batch:
            left = harm.amount
            for name in rules.stats_filled(actor, harm.to):
                stat = actor.stats.get(name)
                if stat and (points := min(left, stat.current)):
                    left -= points
                    shifts.append(Shift(actor.ref, name, points))
                    taken += rules.take(journal, actor, name, points, "damage", rules.DAMAGE_RULE)
            if journal.so_far(actor).is_beaten() and not actor.out:
                fallen.append(actor.ref)
                rules.put_out(draft, journal, actor)
        first, told = batch[0], replace(harm, actors=refs(batch), toggled=tuple(fallen))
        draft.emit(
            DamageDealt(
                Sealed(told, common_audience(audience, first.name_audience)),
                Sealed(tuple(shifts), common_audience(audience, first.sheet_audience())),
                Sealed(tuple(taken), common_audience(audience, first.card_audience)),
                postings=journal.postings(),
            )
        )


def heal(draft: Draft, harm: Harm, rules: HarmRules[A]) -> None:
    """Bring damaged points back, in the reverse of the order that damage takes them."""
    for batch in by_audience(draft.table.present(harm.actors)):
        journal = Journal[A]()
        shifts: list[Shift] = []
        risen: list[Ref] = []
        for actor in batch:
            left = harm.amount
            for name in reversed(rules.stats_filled(actor, harm.to)):
                stat = actor.stats.get(name)
                if stat and (points := min(left, stat.damage)):
                    left -= points
                    shifts.append(Shift(actor.ref, name, points))
                    healed = PointsAt(name, points, "damage")
                    journal.move(actor, healed, "available", rules.HEALING_RULE)
            if actor.out and not journal.so_far(actor).is_beaten():
                risen.append(actor.ref)
        told = replace(harm, actors=refs(batch), toggled=tuple(risen))
        draft.emit(
            DamageHealed(
                Sealed(told, batch[0].name_audience),
                Sealed(tuple(shifts), batch[0].sheet_audience()),
                postings=journal.postings(),
            )
        )


def post_recovery(
    journal: Journal[A], batch: Sequence[A], rule: str, most: Callable[[Stat], int] | None = None
) -> tuple[Sealed[Rest], Sealed[tuple[Shift, ...]]]:
    """Post the healing of each Stat, whole or up to `most`. Return a DamageMended's parts."""
    shifts: list[Shift] = []
    for actor in batch:
        for name, stat in actor.stats.items():
            points = min(stat.damage, most(stat)) if most else stat.damage
            if points:
                journal.move(actor, PointsAt(name, points, "damage"), "available", rule)
                shifts.append(Shift(actor.ref, name, points))
    rest = Rest(refs(batch), refs(actor for actor in batch if actor.out))
    return Sealed(rest, batch[0].name_audience), Sealed(tuple(shifts), batch[0].sheet_audience())


class _TypedHarm(Intent, Generic[A]):
    harm: Harm
    rules: HarmRules[A]
    dice: Formula | Throw | None = None  # which give the amount

    def _settled(self, draft: Draft) -> Harm:
        """Check the line, and return its harm with any dice rolled."""
        check_amends(draft, self.harm.amends)
        actors = draft.table.present(self.harm.actors)
        for actor in actors:
            self.rules.check_can_take(actor, self.harm.to)
        if self.dice is None:
            return self.harm
        return replace(self.harm, amount=roll_amount(draft, self.dice, actors))


class Damage(_TypedHarm[A]):
    def decide(self, draft: Draft) -> None:
        deal_damage(draft, self._settled(draft), self.rules)


class Heal(_TypedHarm[A]):
    def decide(self, draft: Draft) -> None:
        heal(draft, self._settled(draft), self.rules)


class TakeRest(Intent, Generic[A]):
    """Heals all damage (E7)."""

    actors: tuple[A, ...]
    rules: HarmRules[A]

    def decide(self, draft: Draft) -> None:
        for batch in by_audience(self.actors):
            journal = Journal[A]()
            rest, shifts = post_recovery(journal, batch, "E7")
            for actor in batch:
                self.rules.at_rest(draft, journal, actor)
            draft.emit(ActorsRested(rest, shifts, postings=journal.postings()))


class SetStat(Intent, Generic[A]):
    """Sets a Stat's maximum, which can put an Actor out or bring it back."""

    actors: tuple[A, ...]
    stat: str
    maximum: int
    rules: HarmRules[A]
    remove: bool = False  # it then leaves the sheet

    def decide(self, draft: Draft) -> None:
        for batch in by_audience(self.actors):
            journal = Journal[A]()
            taken: list[Taken] = []
            toggled: list[Ref] = []
            for actor in batch:
                taken += self._resize(draft, journal, actor)
                if self.remove:
                    journal.close_pool(journal.so_far(actor), self.stat, self.rules.MAXIMUM_RULE)
                beaten = journal.so_far(actor).is_beaten()
                if beaten != actor.out and not actor.dead:
                    toggled.append(actor.ref)
                    if beaten:
                        self.rules.put_out(draft, journal, actor)
            change = MaximumChange(
                refs(batch), self.stat, self.maximum, tuple(toggled), self.remove
            )
            draft.emit(
                StatSet(
                    Sealed(change, batch[0].sheet_audience()),
                    Sealed(tuple(taken), batch[0].card_audience),
                    postings=journal.postings(),
                )
            )

    def damage_set_aside(self, draft: Draft, actor: A) -> int:
        """Return the damage that a lower maximum had no room for, if the game restores it."""
        return 0

    def _resize(self, draft: Draft, journal: Journal[A], actor: A) -> list[Taken]:
        """Post the new maximum, keeping the damage that fits in it."""
        stat, rule, old = self.stat, self.rules.MAXIMUM_RULE, actor.pool(self.stat)
        if self.maximum > old.maximum or stat not in actor.stats:
            gained = self.maximum - old.maximum
            returning = min(gained, self.damage_set_aside(draft, actor))
            journal.move(actor, PointsAt(stat, returning, "outside"), "damage", rule)
            if gained > returning or not returning:
                journal.add_points(actor, stat, gained - returning, rule)
            return []
        excess = max(0, old.damage - self.maximum)
        lost = old.maximum - self.maximum - excess
        taken = self.rules.take(journal, actor, stat, lost, "outside", rule)
        journal.move(actor, PointsAt(stat, excess, "damage"), "outside", rule)
        return taken
