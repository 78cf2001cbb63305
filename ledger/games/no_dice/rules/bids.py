"""What makes a card, its bid, its Targets and its item legal (H4, H5, H8)."""

from collections.abc import Iterable

from ledger.core.actor import PointsAt
from ledger.core.rules.items import held_item
from ledger.core.secrets import GM
from ledger.core.values import Points, points_of
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.games.no_dice.actor import LaidPlay, NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.rules import NoDiceJournal
from ledger.games.no_dice.rules.turns import names, refusal_if_exhausted
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.reader import Selection
from ledger.text import join_words

NO_ITEM = ""  # `with nothing`, where None is a line with no `with`


def phase_of(bids: tuple[Points, ...]) -> int:
    relevant, *secondary = (bid.points for bid in bids)
    return max(1, relevant - sum(secondary))  # H8, S1


def checked_bids(card: Card, bids: tuple[Points, ...]) -> tuple[Points, ...]:
    """Check a bid, and return it with its Relevant Stat first and no empty Secondary."""
    allowed = [stat for stat in (card.relevant, card.secondary) if stat]
    for bid in bids:
        if bid.stat not in allowed:
            raise rule_refusal(
                "H4", f"{bid.stat} cannot be bid on {card.name}", f"Bid {join_words(allowed)}."
            )
    if not points_of(allowed[0], bids):
        raise rule_refusal(
            "H4",
            f"{card.name} needs at least 1 point of {allowed[0]}, its Relevant Stat",
            TypingHint(f"Write: {card.name} {allowed[0]} 1"),
        )
    return tuple(Points(stat, points) for stat in allowed if (points := points_of(stat, bids)))


def level_of(actor: NoDiceActor, card: Card, rule: str) -> int | None:
    """Return the Actor's Level in the card, or None if the card is no Ability."""
    if not card.ability:
        return None
    if (ability := actor.ability(card.name)) is None:
        raise rule_refusal(
            rule,
            f"{actor.name} does not hold the Ability {card.name}",
            Suggestion("Choose another card, or have the GM grant it with {}.", "ability"),
        )
    return ability.level


def check_card(actor: NoDiceActor, card: Card, relevant_bid: int) -> None:
    """Refuse a bid over the Actor's Level, or a card that it already has Active."""
    level = level_of(actor, card, "H5")
    if level is not None and relevant_bid > level:
        raise rule_refusal(
            "H4",
            f"{actor.name} bid {relevant_bid} {card.relevant} on {card.name}, "
            f"but holds it at Level {level}",
            f"Bid {level} or less.",
        )
    queued = any(laid.play.card == card.name and laid.play.maintain for laid in actor.laid)
    if queued or actor.active_card(card.name):
        state, cure = ("waiting to be kept up", "Abort") if queued else ("Active", "Drop")
        cause = f"{actor.name} already has {card.name} {state}"
        raise rule_refusal("H5", cause, f"{cure} it before playing it again.")


def check_maintainable(card: Card) -> None:
    if not card.maintainable:
        raise rule_refusal(
            "H11", f"{card.name} cannot be maintained", "Play it anew in each Round."
        )


def item_by_default(actor: NoDiceActor, card: Card, rules: int) -> str | None:
    """Return the face-up, unbroken Active item that adds most to the card, if any does (P5)."""
    if rules < 3 or card.arms:
        return None
    in_hand = (each.name for each in actor.active if each.is_item and each.face == "up")
    useful = (item for item in in_hand if actor.bonus(item, card.name) > 0)
    return max(useful, key=lambda item: actor.bonus(item, card.name), default=None)


def check_item(actor: NoDiceActor, card: Card, item: str | None, rules: int) -> str | None:
    """Return the item that the Actor uses, as its sheet spells it."""
    if not item:
        if card.arms:
            raise rule_refusal(
                "H5", f"{card.name} needs an item to make Active", TypingHint("Add: with ITEM")
            )
        return None if item == NO_ITEM else item_by_default(actor, card, rules)
    item = held_item(actor, item, "H5").name
    check_usable(actor, card, item)
    return item


def check_usable(actor: NoDiceActor, card: Card, item: str) -> None:
    """Refuse a held item that cannot be used with this card now."""
    is_active = actor.active_card(item, is_item=True) is not None
    if card.damage and not is_active:
        raise rule_refusal(
            "H5",
            f"{actor.name}'s {item} is not Active, so it cannot deal damage",
            TypingHint("Activate it before the first play, or play `arm` with it."),
        )
    if card.arms and is_active:
        raise rule_refusal("H5", f"{actor.name}'s {item} is already Active", "Play another card.")


def uncommitted(actor: NoDiceActor, stat: str) -> int:
    """Return the available points that no queued Action is counting on."""
    owed = sum(points_of(stat, laid.owed) for laid in actor.laid)
    return max(0, actor.pool(stat).available - owed)


def pay_debt(journal: NoDiceJournal, actor: NoDiceActor, laid: LaidPlay, rule: str) -> None:
    """Put on a face-up play what it owes, as far as the points are available (S3)."""
    for debt in laid.owed:
        points = min(debt.points, journal.so_far(actor).pool(debt.stat).available)
        portion = PointsAt(debt.stat, points, "available", laid.play.card, laid.play.entry)
        journal.move(actor, portion, "face-up-play", rule)


def funds(actor: NoDiceActor, stat: str, *, queued: bool) -> int:
    """Return the most that it can bid. A `queued` bid counts on its latest Pause, too (S3)."""
    pauses = [at for at, laid in enumerate(actor.laid) if laid.play.refreshes == stat]
    if not (queued and pauses):
        return uncommitted(actor, stat)
    pool = actor.pool(stat)
    points = pool.available + pool.spent
    for at, laid in enumerate(actor.laid):
        if at < pauses[-1] and not laid.play.maintain:
            points += points_of(stat, laid.points)  # they will have been spent by then
        else:
            points -= points_of(stat, laid.owed)
    return max(0, points)


def check_funds(
    actor: NoDiceActor, bids: Iterable[Points], author: str, *, queued: bool = False
) -> None:
    """Refuse a bid of more points than the Actor has available (H4)."""
    bids = tuple(bids)
    for stat in dict.fromkeys(bid.stat for bid in bids):
        bid = points_of(stat, bids)
        if bid <= funds(actor, stat, queued=queued):
            continue
        # The GM may be typing for a player, and must not learn of face-down points from a refusal.
        apparent = actor.seen_by(GM) if author == GM and actor.player else actor
        available = funds(apparent, stat, queued=queued)
        if not available and (refusal := refusal_if_exhausted(apparent)):
            raise refusal
        if bid <= available:
            cause = f"{actor.name} bid {bid} {stat}, but some of those points lie face down"
            raise rule_refusal("H4", cause, "Bid less, or pass.")
        way_out = (
            f"Bid {available} or less, or pass." if available else "Bid another Stat, or pass."
        )
        raise rule_refusal(
            "H4", f"{actor.name} bid {bid} {stat} but has {available} available", way_out
        )


def checked_targets(
    table: NoDiceTable,
    card: Card,
    who: Selection[NoDiceActor] | None,
    *,
    in_hand: bool,
    concealed_too: bool = False,
) -> list[NoDiceActor]:
    """Return the Targets, or refuse those that the card cannot have (H5, H17)."""
    if who is None:
        return []

    def refusal_for(target: NoDiceActor) -> RefusedError | None:
        if target.concealed and not concealed_too:
            cause = f"{target.name} is concealed, and so is nobody's Target"
            way_out = Suggestion("Choose another Target, or make them known with {}.", "show")
            return rule_refusal("H17", cause, way_out)
        if in_hand and not table.takes_part(target):
            if elsewhere := table.set_aside_with(target):
                cause = f"{target.name} is in {elsewhere.title}, which is set aside"
                return rule_refusal("H5", cause, "Choose another Target.")
            kind = table.open_hand.kind
            return rule_refusal(
                "H5",
                f"{target.name} is neither in this {kind} nor an Environmental Actor",
                Suggestion("Choose another Target, or seat them with {}.", "join"),
            )
        return None

    targets = who.eligible(refusal_for)
    if len(targets) > 1 and not card.takes_several_targets:
        raise rule_refusal(
            "H5", f"{card.name} takes one Target", f"Choose among {names(targets[:6])}."
        )
    return targets
