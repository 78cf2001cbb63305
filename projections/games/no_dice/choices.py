"""Listing what an Actor may do now, by trying each thing on the rules."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger.core.draft import LATEST_RULES, Intent
from ledger.core.values import Points
from ledger.errors import RefusedError
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events.plays import BidPlaced
from ledger.games.no_dice.rules import bids
from ledger.games.no_dice.rules.active import ActivateCard, ActivateItems, Drop
from ledger.games.no_dice.rules.plays import (
    Abort,
    Choice,
    Pass,
    PlayCards,
    Withdraw,
    may_pair,
    starting_phase,
)
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play
from ledger.notation.reader import Selection
from projections.disputes.dry_run import dry_run, is_legal
from projections.narration.lines import Json


def _may_use(actor: NoDiceActor, card: Card, item: str) -> bool:
    try:
        bids.check_usable(actor, card, item)
    except RefusedError:
        return False
    return True


def _offer(
    actor: NoDiceActor, table: NoDiceTable, card: Card, intent: Callable[[Choice], Intent]
) -> Json | None:
    """Return the card with its bounds, if its least bid would be accepted."""
    items = [item for item in actor.items if _may_use(actor, card, item.name)]
    if card.relevant is None:
        least = Choice(card, refreshes=next(iter(actor.stats), None))
    else:
        item = items[0].name if card.arms and items else None
        least = Choice(card, (Points(card.relevant, 1),), item=item)
    if not is_legal(intent(least), table):
        return None
    stats, queued = (card.relevant, card.secondary), isinstance(intent(least), PlayCards)
    most = {stat: bids.funds(actor, stat, queued=queued) for stat in stats if stat}
    if card.relevant and (level := bids.level_of(actor, card, "H5")) is not None:
        most[card.relevant] = min(most[card.relevant], level)
    return {
        "card": card.name,
        "relevant": card.relevant,
        "secondary": card.secondary,
        "opposing": card.opposing,
        "most": most,
        "items": {item.name: item.bonus_to(card.name) for item in items},
        "default_item": bids.item_by_default(actor, card, LATEST_RULES),
        "needs_item": card.arms,
        "several_targets": card.takes_several_targets,
        "companion": card.companion,
        "partners": [other.name for other in table.cards.values() if may_pair(card, other)],
        "wants_target": bool(card.opposing and not card.countered_by),
        "maintainable": card.maintainable,
        "refreshes": [] if card.relevant else list(actor.stats),
    }


def _in_any_order(table: NoDiceTable) -> NoDiceTable:
    return replace(table, house_rules=table.house_rules | {"turn-order": "free"})


def plays_of(intent: Intent, table: NoDiceTable) -> list[Play]:
    """Return the plays that the line would lay once its turn came."""
    if not isinstance(intent, PlayCards):
        return []
    draft = dry_run(_in_any_order(table))
    try:
        intent.decide(draft)
    except RefusedError:
        return []
    bids_placed = (event for event in draft.events if isinstance(event, BidPlaced))
    return [play for event in bids_placed for play in event.plays.open()]


def choices_of(actor: NoDiceActor, table: NoDiceTable) -> Json:
    who = Selection((actor,), frozenset([actor.id]))

    def offers(intent: Callable[[Choice], Intent], on: NoDiceTable = table) -> list[Json]:
        return [o for card in on.cards.values() if (o := _offer(actor, on, card, intent))]

    def play(choice: Choice) -> Intent:
        return PlayCards(who, (choice,))

    cards = offers(play)
    to_activate = offers(lambda choice: ActivateCard(who, choice, "hidden"))
    items = [
        i.name for i in actor.items if is_legal(ActivateItems(who, (i.name,), "hidden"), table)
    ]
    to_drop = [card for card in actor.active if is_legal(Drop(who, card.name, card.is_item), table)]
    possible = {
        "play": bool(cards),
        "pass": is_legal(Pass(who), table),
        "withdraw": is_legal(Withdraw(who), table),
        "abort": is_legal(Abort(actor), table),
        "activate": bool(to_activate or items),
        "drop": bool(to_drop),
    }
    targets = table.opponents_first(
        actor, table.participants() if table.hand else table.actors.values()
    )
    return {
        "verbs": [verb for verb, legal in possible.items() if legal],
        "cards": cards,
        "cards_on_turn": cards or offers(play, _in_any_order(table)),  # to get a bid ready early
        "targets": [target.name for target in targets if not (target.concealed or target.stash)],
        "counted_from": starting_phase(table.hand, actor) if table.hand else 0,
        "activate_cards": to_activate,
        "activate_items": items,
        "drop": [{"name": c.name, "kind": "item" if c.is_item else "card"} for c in to_drop],
    }
