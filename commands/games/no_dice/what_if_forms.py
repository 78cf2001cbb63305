"""What No-Dice's what-ifs can suppose, and its own forms filled in from a recorded line."""

from commands.entry.forms.builder import Fill, clause, listed, quoted
from commands.entry.forms.recorded import Answers, shared_answers
from commands.entry.forms.sheets import item_labels
from commands.games.no_dice.play_forms import NOTHING, item_used
from commands.games.no_dice.sheet_forms import NoDiceFormBuilder, cards_with_bids
from ledger.core.draft import Intent
from ledger.games.no_dice.events.outcomes import ActionTried
from ledger.games.no_dice.rules.bids import NO_ITEM
from ledger.games.no_dice.rules.sheet_changes import Refund, Spend, UnlessPlaying
from ledger.games.no_dice.rules.tries import Try
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play
from projections.disputes.versions import PastEntry


def answers(intent: Intent) -> Answers | None:
    """Return what the form of one of this game's intents would have been told."""
    match intent:
        case UnlessPlaying(shared):
            return shared_answers(shared)
        case Spend(cost) | Refund(cost):
            way = "spend" if isinstance(intent, Spend) else "refund"
            return Answers(
                way=way, who=cost.actors, stat=cost.stat, points=cost.points, reason=cost.reason
            )
        case Try(who, card, targets, item, difficulty, modifier, helping, purpose, secret):
            if targets and len(targets.actors) > 1:
                return None  # the form takes one Target
            return Answers(
                who=who.actors,
                card=card.name,
                target=targets and targets.actors[0],
                against=intent.against,
                item=NOTHING if item == NO_ITEM else item,
                difficulty=difficulty,
                modifier=modifier or None,
                helping=helping,
                purpose=purpose,
                secret=secret,
            )
    return None


def _supposed_play(form: NoDiceFormBuilder) -> None:
    """Ask for another play. It begins as the real one, as far as that was turned up."""
    table = form.table
    if (actor := form.actor("actor", "Who", table.participants())) is None:
        return
    real = next((laid.play for laid in actor.laid if laid.revealed), None)
    name = form.one(f"{actor.id} card", "Card", cards_with_bids(table), real.card if real else None)
    if (card := table.cards.get(name)) is None:
        return
    was = {bid.stat: bid.points for bid in real.bids} if real and real.card == name else {}
    bids = []
    for place, stat in enumerate(dict.fromkeys(filter(None, (card.relevant, card.secondary)))):
        least = 0 if place else 1
        points = form.number(f"{actor.id} {name} {stat}", stat, was.get(stat, least), least=least)
        bids.append(clause(stat, points or None))
    aimed = [target.name for target in real.targets] if real else []
    everyone = [each.name for each in table.participants()]
    if card.takes_several_targets:
        at = listed(form.several(f"{actor.id} at", "Target", everyone, aimed, optional=True))
    else:
        first = next(iter(aimed), None)
        at = quoted(form.one(f"{actor.id} at", "Target", everyone, first, optional=True))
    is_same = real is not None and real.card == name
    item = item_used(form, f"{actor.id} item", [actor], name, real if is_same else None)
    helping = real.helping.name if is_same and real and real.helping else ""
    form.line(
        *("play", quoted(actor.name), quoted(name), *bids, clause("at", at)),
        *(item, clause("helping", quoted(helping))),
        is_same and real and real.maintain and "maintain",
        *(
            _companion(laid.play)
            for laid in actor.laid
            if laid.revealed and is_same and laid.play != real
        ),
    )


def _companion(play: Play) -> str:
    """Return the words that keep the real play's other card as it was."""
    bids = " ".join(f"{bid.stat} {bid.points}" for bid in play.bids)
    targets = clause("at", listed(target.name for target in play.targets))
    return f"and {quoted(play.card)} {bids} {targets} with {quoted(play.item or '') or 'nothing'}"


def _supposed_pass(form: NoDiceFormBuilder) -> None:
    played = (actor for actor in form.table.participants() if actor.laid)
    form.line("pass", form.who("who", "Who", played)[0])


def _supposed_gear(form: NoDiceFormBuilder) -> None:
    """Ask for an item that should have been Active, or a card that should not."""
    equipped = (actor for actor in form.cast if actor.items or actor.active)
    if (actor := form.actor("actor", "Who", equipped)) is None:
        return
    active = {card.name: "item" if card.is_item else "card" for card in actor.active}
    idle = {item: label for item, label in item_labels([actor]).items() if item not in active}
    for item in form.several(f"{actor.id} on", "Had this Active", idle, optional=True):
        form.line("activate", quoted(actor.name), quoted(item))
    for card in form.several(f"{actor.id} off", "Had dropped", active.keys(), optional=True):
        form.line("drop", quoted(actor.name), active[card], quoted(card))


FILLS: dict[str, Fill] = {"play": _supposed_play, "pass": _supposed_pass, "gear": _supposed_gear}
_IN_A_ROUND = {"play": "Another play", "pass": "A pass", "ruling": "A ruling"}
_BEFOREHAND = {
    "gear": "Armor or gear",
    "edit": "Other Stats",
    "item": "Another item",
    "ability": "An ability",
    "condition": "A condition",
    "lift": "A condition lifted",
    "card": "A changed card",
    "rule": "A house rule",
}


def titles(past: PastEntry[NoDiceTable]) -> dict[str, str]:
    """Return what can be supposed of a Round or a try, by its form in `FILLS` or the GM's menu."""
    is_try = any(isinstance(event, ActionTried) for event in past.entry.events)
    return _BEFOREHAND if is_try else _IN_A_ROUND | _BEFOREHAND
