"""The table before a resolution, as a viewer knows it once the resolution is over."""

from collections.abc import Iterator
from typing import Self, cast

from msgspec.structs import asdict, replace

from ledger import limits
from ledger.core.actor import Pool, Stat
from ledger.core.events.actors import ActorsAppeared
from ledger.core.events.harm import DamageDealt
from ledger.core.table import AnyTable
from ledger.core.values import Bonus, Item, Taken
from ledger.games.no_dice.actor import Ability, NoDiceActor
from ledger.games.no_dice.events.active import CardActivated, CardTurnedUp
from ledger.games.no_dice.events.outcomes import ActionResolved
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.table import NoDiceTable
from ledger.store.entries import Entry

_TOLL = "toll"


class GuessedActor(NoDiceActor, kw_only=True):
    """A GM's Actor to a player: it can afford any bid, and falls only as it was seen to fall."""

    # Each Stat that served as a Difficulty: the damage taken by then, and its Current value.
    sightings: tuple[tuple[str, int, int], ...] = ()

    def with_stat(self, name: str, stat: Stat) -> Self:
        stats = {**self.stats, name: stat}
        taken = sum(stat.damage for stat in stats.values())
        seen = {name: Stat(value) for name, damage, value in self.sightings if damage <= taken}
        return replace(self, stats=stats | seen)

    def pool(self, name: str) -> Pool:
        return Pool(limits.NUMBER, limits.NUMBER, 0, 0, 0)

    def ability(self, card: str) -> Ability:
        return Ability(card, limits.NUMBER)

    def soak_order(self, group: str) -> tuple[str, ...]:
        return (f"{_TOLL} {group}",)

    def is_beaten(self) -> bool:
        tolls = (stat for name, stat in self.stats.items() if name.startswith(_TOLL))
        return self.out or any(not toll.current for toll in tolls)

    def take(self, stat: str, points: int) -> Iterator[Taken]:
        return iter(())

    def spending(self, name: str, points: int, *, unseen: bool = False) -> Self:
        return self


def _guessed(actor: NoDiceActor, resolution: Entry) -> GuessedActor:
    stats = {f"{_TOLL} {group}": Stat(limits.ENTRY_NUMBER) for group in GROUPS}
    sightings = []
    items = {item.name: item for item in actor.items}
    for laid in actor.laid:
        if laid.play.item:
            items.setdefault(laid.play.item, Item(laid.play.item))
    damage: dict[str, int] = {}
    for event in resolution.events:
        if isinstance(event, ActionResolved):
            for term in event.outcome.terms:
                if term.actor is None or term.actor.id != actor.id or term.name is None:
                    continue
                if term.kind == "stat":
                    stats.setdefault(term.name, Stat(-term.value))
                    sightings.append((term.name, sum(damage.values()), -term.value))
                item = items.get(term.name, Item(term.name))
                if term.kind == "item" and not item.bonus_to(event.outcome.card):
                    bonus = Bonus(event.outcome.card, term.value)
                    items[item.name] = replace(item, bonuses=(*item.bonuses, bonus))
        elif isinstance(event, CardActivated):
            drawn = (each for each in event.placed.value or () if each.actor.id == actor.id)
            items |= {each.item.name: each.item for each in drawn if each.item}
        elif isinstance(event, DamageDealt) and (harm := event.harm.value):
            if any(hurt.id == actor.id for hurt in harm.actors):
                damage[harm.to] = damage.get(harm.to, 0) + harm.amount
            if any(fallen.id == actor.id for fallen in harm.toggled):
                stats[f"{_TOLL} {harm.to}"] = Stat(damage[harm.to])
    return replace(
        GuessedActor(**asdict(actor), sightings=tuple(sightings)),
        stats=stats,
        items=tuple(items.values()),
    )


def table_in_hindsight(
    before: AnyTable, resolution: Entry, viewer: str
) -> tuple[NoDiceTable, bool]:
    """The filtered table, and whether any of its Actors had to be guessed at."""
    for event in resolution.events:
        if isinstance(event, ActorsAppeared):
            before = event.apply(before)
        elif isinstance(event, CardTurnedUp):
            actor, turned = before.actors[event.placed.actor.id], event.placed.card
            card = actor.active_card(turned.name, is_item=turned.is_item)
            active = tuple(replace(c, face="up") if c is card else c for c in actor.active)
            before = before.with_actors(replace(actor, active=active))
    table = cast("NoDiceTable", before.seen_by(viewer))
    guessed = [_guessed(actor, resolution) for actor in table.actors.values() if actor.masked]
    return table.with_actors(*guessed), bool(guessed)
