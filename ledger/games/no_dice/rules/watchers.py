"""Whom a countered card, such as a Sneak, is up against (R9, R10)."""

from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.table import NoDiceTable


def is_counter(table: NoDiceTable, card: Card) -> bool:
    """Return whether some card is countered by this one, as sneak is by observe."""
    return any(other.countered_by == card.name for other in table.cards.values())


def stands_together(table: NoDiceTable, card: Card) -> bool:
    """Return whether a group's Active Cards stay one stack, even with no Target (R10)."""
    return table.rules >= 2 and is_counter(table, card) and not card.hinders


def other_side(table: NoDiceTable, card: Card, actor: NoDiceActor) -> list[NoDiceActor]:
    """Return the Actors against whom a card with no Target is played (R9)."""
    if table.rules < 2 or not card.countered_by:
        return []
    return [
        seat
        for seat in table.seated()
        if (seat.player is None) != (actor.player is None) and not seat.out
    ]


def _stack(actor: NoDiceActor, counter: str) -> str | None:
    """Return the entry in which the Actor laid that card, which others may share."""
    for laid in actor.laid:
        if laid.revealed and laid.play.card == counter:
            return f"{laid.play.entry}"
    active = actor.active_card(counter)
    return active.joint if active else None


def watchers(
    table: NoDiceTable, card: Card, actors: list[NoDiceActor], targets: list[NoDiceActor]
) -> list[NoDiceActor]:
    """Return the Targets, and whoever laid the counter in one line with one of them (R10)."""
    if table.rules < 2 or not (counter := card.countered_by):
        return targets
    stacks = {_stack(target, counter) for target in targets} - {None}
    counted = {actor.id for actor in actors + targets}
    fellows = (a for a in table.participants() if a.id not in counted)
    return targets + [actor for actor in fellows if _stack(actor, counter) in stacks]
