"""Resolving revealed cards Phase by Phase, with their effects, in a Hand or a Sequence."""

from itertools import groupby

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.actor import refs
from ledger.core.events.harm import Harm
from ledger.core.rules.harm import deal_damage, heal
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.values import Shift, Value
from ledger.errors import Suggestion, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE
from ledger.games.no_dice.events.active import CardDropped, CardLapsed, CardOutline, PlacedCard
from ledger.games.no_dice.events.hands import EmptiedCard, RoundEnded
from ledger.games.no_dice.events.outcomes import ActionCancelled, PauseTaken
from ledger.games.no_dice.events.points import BidsSpent
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.actions import (
    Action,
    actions_of,
    is_reaction,
    is_void,
    stands_together,
    targets_present,
)
from ledger.games.no_dice.rules.active import emit_dropped, placed_card, put_down
from ledger.games.no_dice.rules.bids import pay_debt, phase_of
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.hands import begin_round, refreshed
from ledger.games.no_dice.rules.leaving_play import end_round_for, is_emptied
from ledger.games.no_dice.rules.outcomes import OutcomeCalculator
from ledger.games.no_dice.rules.scoring import Scorer
from ledger.games.no_dice.rules.turns import open_hand
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, Play, total
from ledger.notation.lexer import is_bare, quote
from ledger.text import join_words


class Success(Value):
    action: Action
    outcomes: tuple[Outcome, ...]  # several for an area card
    strengths: tuple[int, ...]  # each member's own


def _take_effect(draft: NoDiceDraft, actions: list[Action], successes: list[Success]) -> None:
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


class Resolve(NoDiceIntent):
    def decide(self, draft: NoDiceDraft) -> None:
        if not open_hand(draft.table).revealed:
            raise rule_refusal(
                "H7", "No cards are face up yet", Suggestion("Turn them up first: {}", "reveal")
            )
        if unruled := resolve_phases(draft):
            first = draft.table.actors[unruled[0].members[0].actor]
            actions = (
                f"{draft.table.actors[a.members[0].actor].name}'s {a.card.name}" for a in unruled
            )
            words = (n if is_bare(n) else quote(n) for n in (first.name, unruled[0].card.name))
            raise rule_refusal(
                "R2",
                f"There is no Difficulty for {join_words(actions)}, for want of a Target with the "
                "Opposing Stat",
                Suggestion("Rule one: {}", f"ruling {' '.join(words)} difficulty N"),
            )
        _spend_bids(draft)
        _end_round(draft)


def resolve_phases(draft: NoDiceDraft) -> list[Action]:
    """Resolve from the lowest Phase up (H9). Returns the Actions that need a ruling."""
    unruled: list[Action] = []
    reactions_first = draft.table.house_rules["ties"] == "reactions-first"
    for _, in_phase in groupby(actions_of(draft.table), key=lambda action: action.phase):
        actions = list(in_phase)
        early = [action for action in actions if reactions_first and action.card.guards]
        for at_once in (early, [action for action in actions if action not in early]):
            if at_once:
                unruled += _resolve_at_once(draft, at_once)
    return unruled


def _resolve_at_once(draft: NoDiceDraft, actions: list[Action]) -> list[Action]:
    """Score all the Actions before any takes effect (R7). Return those that need a ruling."""
    table, calculator = draft.table, OutcomeCalculator(draft, actions)
    successes, unruled = [], []
    for planned in actions:
        if (action := _without_cancelled(draft, table, planned)) is None:
            continue
        play, actor = action.members[0].play, action.actors_on(table)[0]
        if action.card.name == PAUSE and play and play.refreshes:  # S3
            draft.emit(PauseTaken(actor.ref, play.refreshes, action.phase))
            _refresh_by_pause(draft, actor, play.refreshes, action.phase)
            continue
        outcomes, is_complete = calculator.outcomes_of(action)
        if not is_complete:
            unruled.append(action)
        if won := [outcome for outcome in outcomes if outcome.success]:
            scorer, card = Scorer(table), action.card.name
            strengths = [total(scorer.own_strength(member, card)) for member in action.members]
            successes.append(Success(action, tuple(won), tuple(strengths)))
    _take_effect(draft, actions, successes)
    return unruled


def _refresh_by_pause(draft: NoDiceDraft, actor: NoDiceActor, stat: str, phase: int) -> None:
    """Refresh a Stat (S3), and settle with the Actions that turned up in the same reveal (H17).

    The earlier ones' bids are spent first, and the later ones then take what they owe.
    """
    journal = NoDiceJournal()
    face_up = [laid for laid in actor.laid if laid.revealed and draft.rules >= 3]
    for laid in face_up:
        if laid.play.phase < phase:
            for portion in laid.points_by_place():
                journal.move(actor, portion, "spent", "S2")
    event = refreshed(journal, [(journal.so_far(actor), stat)], "S3")
    for laid in face_up:
        if laid.play.phase > phase:
            pay_debt(journal, actor, laid, "S3")
    draft.emit(replace(event, postings=journal.postings()))


def _without_cancelled(draft: NoDiceDraft, table: NoDiceTable, action: Action) -> Action | None:
    """Emit the Action's cancellations, and return what is left of it, if anything."""
    actors, card, phase = action.actors_on(table), action.card.name, action.phase
    if is_void(table, actors[0].id, card):
        draft.emit(ActionCancelled(refs(actors), card, phase, "void", "R2"))
        return None
    if fallen := [actor for actor in actors if actor.out]:
        draft.emit(ActionCancelled(refs(fallen), card, phase, "out", "D4"))
    if stopped := [actor for actor in actors if actor.stopped_by and not actor.out]:
        draft.emit(ActionCancelled(refs(stopped), card, phase, "stopped", "E5"))
    members = tuple(
        member
        for member, actor in zip(action.members, actors, strict=True)
        if not (actor.out or actor.stopped_by) and (member.play or actor.active_card(card))
    )
    if not members:
        return None
    action = replace(action, members=members)
    if action.targets and not targets_present(table, action.targets):
        left = refs(action.actors_on(table))
        draft.emit(ActionCancelled(left, card, phase, "no-target", "H14"))
        if action.is_maintained:
            emit_dropped(draft, CardDropped, Sealed(CardOutline(left, card), EVERYONE), "H14")
        return None
    return action


def _spend_bids(draft: NoDiceDraft) -> None:
    journal, rule = NoDiceJournal(), "S2" if draft.table.open_hand.is_sequence else "H10"
    players: list[Shift] = []
    gms: list[Shift] = []
    for actor in draft.table.participants():
        shifts = players if actor.player else gms
        for laid in actor.laid:
            for portion in laid.points_by_place():
                if laid.revealed and portion.points:
                    journal.move(actor, portion, "spent", rule)
                    shifts.append(Shift(actor.ref, portion.stat, portion.points))
    draft.emit(BidsSpent(tuple(players), Sealed(tuple(gms), GM_ONLY), postings=journal.postings()))


def _end_round(draft: NoDiceDraft) -> None:
    table, journal = draft.table, NoDiceJournal()
    for actor in table.not_set_aside():
        end_round_for(table, journal, actor)
    emptied = tuple(
        EmptiedCard(actor.ref, card.name)
        for actor, card in table.cards_in_force()
        if is_emptied(card)
        and card.face != "hidden"
        and not (actor.concealed or table.set_aside_with(actor))
    )
    draft.emit(RoundEnded(table.address or "", emptied, postings=journal.postings()))
    begin_round(draft)
