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
from ledger.games.no_dice.rules.turns import open_hand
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
                unruled += _SimultaneousActions(draft, at_once).resolve()
    return unruled


class _SimultaneousActions:
    """Resolves Actions that happen at once: all are scored before any takes effect (R7)."""

    def __init__(self, draft: NoDiceDraft, actions: list[Action]) -> None:
        self.draft = draft
        self.table = draft.table
        self.calculator = OutcomeCalculator(draft, actions)
        self.actions = actions
        self.successes: list[Success] = []
        self.unruled: list[Action] = []

    def resolve(self) -> list[Action]:
        for action in self.actions:
            if going_on := self._without_cancelled(action):
                self._resolve(going_on)
        take_effect(self.draft, self.actions, self.successes)
        return self.unruled

    def _without_cancelled(self, action: Action) -> Action | None:
        """Emit the Action's cancellations, and return what is left of it, if anything."""
        actors, card, phase = action.actors_on(self.table), action.card.name, action.phase
        if is_void(self.table, actors[0].id, card):
            self.draft.emit(ActionCancelled(refs(actors), card, phase, "void", "R2"))
            return None
        if fallen := [actor for actor in actors if actor.out]:
            self.draft.emit(ActionCancelled(refs(fallen), card, phase, "out", "D4"))
        if stopped := [actor for actor in actors if actor.stopped_by and not actor.out]:
            self.draft.emit(ActionCancelled(refs(stopped), card, phase, "stopped", "E5"))
        members = tuple(
            member
            for member, actor in zip(action.members, actors, strict=True)
            if not (actor.out or actor.stopped_by) and (member.play or actor.active_card(card))
        )
        if not members:
            return None
        action = replace(action, members=members)
        if action.targets and not targets_present(self.table, action.targets):
            left = refs(action.actors_on(self.table))
            self.draft.emit(ActionCancelled(left, card, phase, "no-target", "H14"))
            if action.is_maintained:
                emit_dropped(
                    self.draft, CardDropped, Sealed(CardOutline(left, card), EVERYONE), "H14"
                )
            return None
        return action

    def _resolve(self, action: Action) -> None:
        play, actors = action.members[0].play, action.actors_on(self.table)
        if action.card.name == PAUSE and play and play.refreshes:  # S3
            self.draft.emit(PauseTaken(actors[0].ref, play.refreshes, action.phase))
            refresh(self.draft, [(actors[0], play.refreshes)], "S3")
            return
        outcomes, is_complete = self.calculator.outcomes_of(action)
        if not is_complete:
            self.unruled.append(action)
        if won := [outcome for outcome in outcomes if outcome.success]:
            scorer, card = self.calculator.scorer(), action.card.name
            strengths = [total(scorer.own_strength(member, card)) for member in action.members]
            self.successes.append(Success(action, tuple(won), tuple(strengths)))


def _spend_bids(draft: NoDiceDraft) -> None:
    journal, rule = NoDiceJournal(), "S2" if draft.table.open_hand.is_sequence else "H10"
    players: list[Shift] = []
    gms: list[Shift] = []
    for actor in draft.table.participants():
        for portion in (
            portion for laid in actor.laid if laid.revealed for portion in laid.points_by_place()
        ):
            journal.move(actor, portion, "spent", rule)
            if portion.points:
                (players if actor.player else gms).append(
                    Shift(actor.ref, portion.stat, portion.points)
                )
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
