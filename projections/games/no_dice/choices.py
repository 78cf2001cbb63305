"""Listing what an Actor may do now, by trying each thing on the rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypedDict

from msgspec.structs import replace

from ledger.core.draft import LATEST_RULES, Intent
from ledger.core.values import Item, Points
from ledger.errors import RefusedError
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events.plays import BidPlaced
from ledger.games.no_dice.rules import bids
from ledger.games.no_dice.rules.actions import Member, joint_plays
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
from ledger.games.no_dice.rules.scoring import Scorer
from ledger.games.no_dice.rules.turns import actors_to_act, refusal_if_unable, refusal_to_act
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play, total
from ledger.notation.reader import Selection
from projections.disputes.dry_run import dry_run, is_legal


class CardOffer(TypedDict):
    """A card that can be played. `most` is the highest bid of each Stat.

    An attack `needs_target`. Any other card that `wants_target` is ruled on, if it has none.
    """

    card: str
    relevant: str | None
    secondary: str | None
    opposing: str | None
    most: dict[str, int]
    items: dict[str, int]
    default_item: str | None
    needs_item: bool
    several_targets: bool
    companion: bool
    partners: list[str]
    wants_target: bool
    needs_target: bool
    maintainable: bool
    refreshes: list[str]


class Droppable(TypedDict):
    name: str
    kind: Literal["card", "item"]


class NoDiceChoices(TypedDict):
    """What a No-Dice Actor may do. `cards_on_turn` may be played once its turn comes.

    `foes` are the `targets` who still stand against it. `own_cards` are its Abilities, and the
    cards that its items improve.
    """

    verbs: list[str]
    cards: list[CardOffer]
    cards_on_turn: list[CardOffer]
    own_cards: list[str]
    targets: list[str]
    foes: list[str]
    counted_from: int
    activate_cards: list[CardOffer]
    activate_items: list[str]
    drop: list[Droppable]


def _usable(actor: NoDiceActor, card: Card) -> Iterator[Item]:
    """Yield the items that the Actor can use with the card now."""
    for item in actor.items:
        try:
            bids.check_usable(actor, card, item.name)
        except RefusedError:
            continue
        yield item


def _may_bid(who: Selection[NoDiceActor], table: NoDiceTable) -> bool:
    try:
        actors_to_act(table, who, bidding=True)
    except RefusedError:
        return False
    return True


def _most(actor: NoDiceActor, card: Card, stat: str, *, queued: bool) -> int:
    """Return the most of a Stat that the Actor can bid on the card."""
    funds = bids.funds(actor, stat, queued=queued)
    if card.ability and stat == card.relevant:
        return min(funds, ability.level) if (ability := actor.ability(card.name)) else 0
    return funds


def _is_attack(card: Card, table: NoDiceTable) -> bool:
    """Return whether the card deals damage, or is one that another guards against."""
    return bool(card.damage) or any(card.name in other.guards for other in table.cards.values())


def _offer(
    payers: Sequence[NoDiceActor],
    table: NoDiceTable,
    card: Card,
    intent: Callable[[Choice], Intent],
) -> CardOffer | None:
    """Return the card with the bounds that all can pay, if the first's least bid is accepted."""
    actor = payers[0]
    if card.relevant is None:
        least = Choice(card, refreshes=next(iter(actor.stats), None))
    else:
        item = next((each.name for each in _usable(actor, card)), None) if card.arms else None
        least = Choice(card, (Points(card.relevant, 1),), item=item)
    if not is_legal(intent(least), table):
        return None
    stats, queued = (card.relevant, card.secondary), isinstance(intent(least), PlayCards)
    most = {
        stat: min(_most(payer, card, stat, queued=queued) for payer in payers)
        for stat in filter(None, stats)
    }
    if card.relevant and not most[card.relevant]:
        return None
    wants_target = bool(card.opposing and not card.countered_by)
    return {
        "card": card.name,
        "relevant": card.relevant,
        "secondary": card.secondary,
        "opposing": card.opposing,
        "most": most,
        "items": {item.name: item.bonus_to(card.name) for item in _usable(actor, card)},
        "default_item": bids.item_by_default(actor, card, LATEST_RULES),
        "needs_item": card.arms,
        "several_targets": card.takes_several_targets,
        "companion": card.companion,
        "partners": [other.name for other in table.cards.values() if may_pair(card, other)],
        "wants_target": wants_target,
        "needs_target": wants_target and _is_attack(card, table),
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


def strengths_of(plays: list[Play], table: NoDiceTable) -> dict[Play, int]:
    """Return the Strength of the Action that each play of one line makes. A Pause has none."""
    strengths: dict[Play, int] = {}
    for team in joint_plays(table, [play for play in plays if play.bids]):
        members = [Member(play.actor.id, play) for play in team]
        strengths |= dict.fromkeys(team, total(Scorer(table).strength(members, team[0].card)))
    return strengths


def _would_pay(member: NoDiceActor, table: NoDiceTable) -> bool:
    """Return whether a bid by its group would include this member."""
    if table.hand and refusal_to_act(table, member):
        return False
    return not (refusal_if_unable(member) or member.is_exhausted)


def choices_of(
    actor: NoDiceActor, table: NoDiceTable, group: Sequence[NoDiceActor] = ()
) -> NoDiceChoices:
    who = Selection((actor,), frozenset([actor.id]))
    payers = [actor, *(member for member in group if _would_pay(member, table))]

    def playable(on: NoDiceTable) -> list[CardOffer]:
        cards = on.cards.values() if _may_bid(who, on) else ()
        offers = (_offer(payers, on, c, lambda choice: PlayCards(who, (choice,))) for c in cards)
        return list(filter(None, offers))

    def activate(choice: Choice) -> Intent:
        return ActivateCard(who, choice, "hidden")

    cards = playable(table)
    maintainable = (card for card in table.cards.values() if card.maintainable)
    to_activate = [o for card in maintainable if (o := _offer(payers, table, card, activate))]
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
    present = table.participants() if table.hand else table.actors.values()
    targets = [t for t in table.opponents_first(actor, present) if not (t.concealed or t.stash)]
    foes = [t for t in targets if not (t.out or t.environment or table.on_one_side(actor, t))]
    return {
        "verbs": [verb for verb, legal in possible.items() if legal],
        "cards": cards,
        "cards_on_turn": cards or playable(_in_any_order(table)),  # to get a bid ready early
        "own_cards": sorted(actor.cards_held()),
        "targets": [target.name for target in targets],
        "foes": [foe.name for foe in foes],
        "counted_from": starting_phase(table.hand, actor) if table.hand else 0,
        "activate_cards": to_activate,
        "activate_items": items,
        "drop": [{"name": c.name, "kind": "item" if c.is_item else "card"} for c in to_drop],
    }
