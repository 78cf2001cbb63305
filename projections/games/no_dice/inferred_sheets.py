"""Guessing the GM's sheets from what a resolution showed, for a player's what-if."""

from typing import Self

from msgspec.structs import asdict, replace

from ledger import limits
from ledger.core.actor import Pool, Stat
from ledger.core.conditions import Condition
from ledger.core.entry import Entry
from ledger.core.events.harm import DamageDealt
from ledger.core.postings import Transfer
from ledger.core.values import Bonus, Item
from ledger.games.no_dice.actor import Ability, NoDiceActor
from ledger.games.no_dice.events.active import CardActivated
from ledger.games.no_dice.events.outcomes import ActionCancelled
from ledger.games.no_dice.rules.scoring import conditions_on
from ledger.games.no_dice.rules.tries import card_for
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import total
from projections.games.no_dice.sums import outcome_of

# Begins the name of a made-up Stat for each group, which holds the damage that puts the Actor out.
_ENDURANCE = "endurance"


class GuessedActor(NoDiceActor, kw_only=True):
    """A GM's Actor to a player: it can afford any bid, and falls only as it was seen to fall."""

    # Each Stat that served as a Difficulty: the damage taken by then, and its Current value.
    sightings: tuple[tuple[str, int, int], ...] = ()

    def with_stat(self, name: str, stat: Stat) -> Self:
        stats = {**self.stats, name: stat}
        taken = sum(stat.damage for stat in stats.values())
        seen = {name: Stat(value) for name, damage, value in self.sightings if damage <= taken}
        return replace(self, stats=stats | seen)

    @property
    def is_exhausted(self) -> bool:
        return False

    def pool(self, name: str) -> Pool:
        return Pool(limits.NUMBER, limits.NUMBER, 0, 0, 0)

    def ability(self, card: str) -> Ability:
        return Ability(card, limits.NUMBER)

    def soak_order(self, group: str) -> tuple[str, ...]:
        return (f"{_ENDURANCE} {group}",)

    def is_beaten(self) -> bool:
        pools = (stat for name, stat in self.stats.items() if name.startswith(_ENDURANCE))
        return self.out or any(not pool.current for pool in pools)

    def after_transfer(self, transfer: Transfer) -> Self:
        if transfer.change_to("damage"):
            return super().after_transfer(transfer)
        return replace(super().after_transfer(transfer), stats=self.stats)


def guessed_sheet(actor: NoDiceActor, resolution: Entry) -> GuessedActor:
    stats = {f"{_ENDURANCE} {group}": Stat(limits.ENTRY_NUMBER) for group in GROUPS}
    sightings = []
    items = {item.name: item for item in actor.items}
    for laid in actor.laid:
        if laid.play.item:
            items.setdefault(laid.play.item, Item(laid.play.item))
    damage: dict[str, int] = {}
    for event in resolution.events:
        if outcome := outcome_of(event):
            for term in outcome.terms:
                if term.actor is None or term.actor.id != actor.id or term.name is None:
                    continue
                if term.kind == "current":
                    stats[term.name] = Stat(term.value)
                if term.kind == "stat":
                    stats.setdefault(term.name, Stat(-term.value))
                    sightings.append((term.name, sum(damage.values()), -term.value))
                item = items.get(term.name, Item(term.name))
                if term.kind == "item" and not item.bonus_to(outcome.card):
                    bonus = Bonus(outcome.card, term.value)
                    items[item.name] = replace(item, bonuses=(*item.bonuses, bonus))
        elif isinstance(event, CardActivated):
            drawn = (each for each in event.placed.value or () if each.actor.id == actor.id)
            items |= {each.item.name: each.item for each in drawn if each.item}
        elif isinstance(event, DamageDealt) and (harm := event.harm.value):
            if any(hurt.id == actor.id for hurt in harm.actors):
                damage[harm.to] = damage.get(harm.to, 0) + harm.amount
            if any(fallen.id == actor.id for fallen in harm.toggled):
                stats[f"{_ENDURANCE} {harm.to}"] = Stat(damage[harm.to])
    return replace(
        GuessedActor(**asdict(actor), sightings=tuple(sightings)),
        stats=stats,
        items=tuple(items.values()),
    )


def with_secret_conditions(actor: NoDiceActor, table: NoDiceTable, entry: Entry) -> NoDiceActor:
    """Return the Actor with a condition for the effects that the viewer cannot explain."""
    bonuses: dict[str, Bonus] = {}
    stopped = False
    for event in entry.events:
        if isinstance(event, ActionCancelled) and event.cause == "stopped":
            stopped |= actor.ref in event.actors and not actor.stopped_by
        elif outcome := outcome_of(event):
            card, terms = outcome.card, outcome.strength
            seen = [t for t in terms if t.kind == "condition" and t.actor == actor.ref]
            if len(seen) > len(conditions_on(actor, table.cards.get(card) or card_for(card))):
                bonuses[card] = Bonus(card, total(tuple(t for t in seen if t.name is None)))
    if not (bonuses or stopped):
        return actor
    guess = Condition("(secret)", tuple(bonuses.values()), no_action=stopped, secret=True)
    return replace(actor, conditions=(*actor.conditions, guess))
