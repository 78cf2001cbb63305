"""Applying the effects of a Phase's successful Actions, once all of them are scored."""

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.events.harm import Harm
from ledger.core.rules.harm import deal_damage, heal
from ledger.core.secrets import EVERYONE, Sealed
from ledger.core.values import Value
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events.active import CardLapsed, CardOutline, PlacedCard
from ledger.games.no_dice.rules import NoDiceDraft
from ledger.games.no_dice.rules.actions import Action, is_reaction
from ledger.games.no_dice.rules.active import emit_dropped, placed_card, put_down
from ledger.games.no_dice.rules.bids import phase_of
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.watchers import stands_together
from ledger.games.no_dice.values import Outcome, Play


class Success(Value):
    action: Action
    outcomes: tuple[Outcome, ...]  # several for an area card
    strengths: tuple[int, ...]  # each member's own


def take_effect(draft: NoDiceDraft, actions: list[Action], successes: list[Success]) -> None:
    """Emit the healing, the damage and the Active Cards of a Phase, in that order."""
    results = [(s.action.card, outcome) for s in successes for outcome in s.outcomes]
    # Healing first: it can only reach the damage that was there when the Phase began (R7).
    for card, outcome in results:
        if card.heals and outcome.healing and outcome.healing.value:
            healed = outcome.targets or outcome.actors
            harm = Harm(healed, card.heals, outcome.healing.value, outcome.actors, card.name)
            heal(draft, _as_seen(draft, harm), HARM)
    for card, outcome in results:
        if card.damage and outcome.damage and outcome.damage.value:
            amount = outcome.damage.value
            harm = Harm(outcome.targets, card.damage, amount, outcome.actors, card.name)
            deal_damage(draft, _as_seen(draft, harm), HARM)
    if draft.table.open_hand.is_sequence:
        _drop_lapsed(draft, actions)
    for success in successes:
        _activate(draft, success)


def _as_seen(draft: NoDiceDraft, harm: Harm) -> Harm:
    """Return the harm without its cause, if the players know the victim but not that (H17)."""
    by, to = draft.table.present(harm.by), draft.table.present(harm.actors)
    if any(actor.concealed for actor in by) and any(actor.known for actor in to):
        return replace(harm, by=(), card=None)
    return harm


def _drop_lapsed(draft: NoDiceDraft, actions: list[Action]) -> None:
    """Drop each card that lasted only until its owner's next Action resolved (S5)."""
    for action in actions:
        for member in action.members:
            actor = draft.table.actors[member.actor]
            due = {laid.play.card for laid in actor.laid if laid.revealed}
            for card in actor.active:
                # With reactions first, a guard is already Active when its companion resolves.
                just_played = card.name in due and card.name != action.card.name
                if not (card.is_item or card.maintained or just_played):
                    showing = Sealed(CardOutline((actor.ref,), card.name), EVERYONE)
                    emit_dropped(draft, CardLapsed, showing, "S5")


def _activate(draft: NoDiceDraft, success: Success) -> None:
    cards: list[PlacedCard] = []
    for member, strength in zip(success.action.members, success.strengths, strict=True):
        actor, play = draft.table.actors[member.actor], member.play
        if play is None or actor.out:
            continue
        if success.action.card.arms:
            _arm(draft, actor, play)
        elif play.maintain or _stays_active(draft, success.action):
            card = _active_from(actor, play, success, strength)
            if stands_together(draft.table, success.action.card) and not card.joint:
                card = replace(card, joint=f"{play.entry}")
            cards.append(placed_card(actor, card, play.entry if play.maintain else None))
    if cards:
        put_down(draft, cards, "S5" if draft.table.open_hand.is_sequence else "R3")


def _stays_active(draft: NoDiceDraft, action: Action) -> bool:
    """Return whether a successful card stays Active without being maintained."""
    if draft.table.open_hand.is_sequence:
        return is_reaction(draft.table, action.card)  # S5
    return bool(action.card.guards or action.card.hinders)  # R3; a counter counts all Round (R5)


def _arm(draft: NoDiceDraft, actor: NoDiceActor, play: Play) -> None:
    item = actor.item(play.item)
    if item and not actor.active_card(item.name, is_item=True):
        put_down(draft, [placed_card(actor, ActiveCard(item.name, is_item=True))], "H5")


def _active_from(actor: NoDiceActor, play: Play, success: Success, strength: int) -> ActiveCard:
    members = success.action.members
    lead = members[0].play or play
    points = next(laid.points for laid in actor.laid if laid.play == play)
    return ActiveCard(
        play.card,
        maintained=play.maintain,
        points=points if play.maintain else (),
        strength=strength,
        phase=phase_of(play.bids),
        targets=tuple(target for outcome in success.outcomes for target in outcome.targets),
        item=play.item,
        joint=f"{lead.entry}" if len(members) > 1 else None,
    )
