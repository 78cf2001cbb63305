"""Guessing hidden sheets from the terms of a roll, for a player's what-if."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger import limits
from ledger.core.actor import Stat
from ledger.core.conditions import EVERY_ACTION, Condition
from ledger.core.values import Bonus, Item, Term
from ledger.games.two_d6.rules.rolling import UNSKILLED
from ledger.games.two_d6.scores import BACKGROUND, modifier_of
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP, Result, Side

GEAR = ("gear", "broken")
UNSEEN = "(unseen)"  # it begins the name of whatever had none in the roll


def _score_for(modifier: int) -> int:
    return next(score for score in range(1, limits.NUMBER) if modifier_of(score) == modifier)


def _items_in(terms: Iterable[Term]) -> Iterator[Item]:
    for number, term in enumerate(terms):
        name, secret = term.name or f"{UNSEEN} {number}", term.name is None
        if term.kind in GEAR:
            yield Item(name, secret=secret, broken=term.kind == "broken")
        elif term.kind == "armor":
            yield Item(term.name or UNSEEN, armor=-term.value, secret=secret)


def _guessed(actor: TwoD6Actor, side: Side, armor: list[Term]) -> TwoD6Actor:
    items = {item.name: item for item in actor.items}
    for item in _items_in((*side.terms, *armor)):
        held = items.get(item.name, item)
        items[item.name] = replace(held, armor=max(held.armor, item.armor))
    unnamed = (term for term in side.terms if term.kind == "condition" and term.name is None)
    conditions = (
        Condition(f"{UNSEEN} {number}", (Bonus(EVERY_ACTION, term.value),), secret=True)
        for number, term in enumerate(unnamed)
    )
    actor = replace(actor, items=tuple(items.values()), conditions=(*actor.conditions, *conditions))
    if not actor.masked:
        return actor
    named = [(term.kind, Bonus(term.name or "", term.value)) for term in side.terms]
    return replace(
        actor,
        scores=tuple(Bonus(b.name, _score_for(b.value)) for kind, b in named if kind == "score"),
        modifiers=tuple(bonus for kind, bonus in named if kind == "skill" and bonus != UNSKILLED),
        background=UNSEEN if any(kind == BACKGROUND for kind, _ in named) else None,
        stats={HP: Stat(limits.ENTRY_NUMBER)},
    )


def with_guesses(
    table: TwoD6Table, result: Result, others: Sequence[Result], viewer: str
) -> TwoD6Table:
    """Return the table with guessed sheets. Armor shows only in a hit, so `others` count too."""
    for side in result.sides:
        actor = table.actors[side.actor.id]
        if actor.player != viewer:
            blows = [result] if result.blow else others
            terms = (term for each in blows for term in each.blow if term.kind == "armor")
            armor = [term for term in terms if term.actor == actor.ref]
            table = table.with_actors(_guessed(actor, side, armor))
    return table
