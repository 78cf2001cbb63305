"""Resolving revealed cards Phase by Phase. Hands and Sequences share all of it."""

from itertools import groupby

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.values import Shift
from ledger.errors import Suggestion, rule_refusal
from ledger.games.no_dice.cards import PAUSE
from ledger.games.no_dice.events.active import CardDropped, CardOutline
from ledger.games.no_dice.events.hands import EmptiedCard, RoundEnded
from ledger.games.no_dice.events.outcomes import (
    ActionCancelled,
    PauseTaken,
)
from ledger.games.no_dice.events.points import BidsSpent
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.actions import (
    Action,
    actions_of,
    is_void,
    targets_present,
)
from ledger.games.no_dice.rules.active import emit_dropped
from ledger.games.no_dice.rules.effects import Success, take_effect
from ledger.games.no_dice.rules.hands import begin_round, refresh
from ledger.games.no_dice.rules.leaving_play import end_round_for, is_emptied
from ledger.games.no_dice.rules.outcomes import OutcomeCalculator
from ledger.games.no_dice.rules.scoring import Scorer
from ledger.games.no_dice.rules.turns import open_hand
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import total
from ledger.notation.lexer import is_bare, quote
from ledger.text import join_words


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
            refresh(draft, [(actor, play.refreshes)], "S3")
            continue
        outcomes, is_complete = calculator.outcomes_of(action)
        if not is_complete:
            unruled.append(action)
        if won := [outcome for outcome in outcomes if outcome.success]:
            scorer, card = Scorer(table), action.card.name
            strengths = [total(scorer.own_strength(member, card)) for member in action.members]
            successes.append(Success(action, tuple(won), tuple(strengths)))
    take_effect(draft, actions, successes)
    return unruled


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
    for actor in table.actors.values():
        end_round_for(table, journal, actor)
    emptied = tuple(
        EmptiedCard(actor.ref, card.name)
        for actor, card in table.cards_in_force()
        if is_emptied(card) and card.face != "hidden" and not actor.concealed
    )
    draft.emit(RoundEnded(table.address or "", emptied, postings=journal.postings()))
    begin_round(draft)
