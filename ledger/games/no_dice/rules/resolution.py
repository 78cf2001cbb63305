"""Resolving revealed cards Phase by Phase. Hands and Sequences share all of it."""

from itertools import groupby

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.rules.actors import expose
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.values import Shift, Term
from ledger.errors import rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.active import CardDropped, Showing
from ledger.games.no_dice.events.hands import Emptied, RoundEnded
from ledger.games.no_dice.events.outcomes import (
    ActionCancelled,
    ActionResolved,
    PauseTaken,
    WatchResolved,
)
from ledger.games.no_dice.events.points import BidsSpent
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.actions import (
    Action,
    actions_of,
    is_void,
    rulings_on,
    targets_present,
)
from ledger.games.no_dice.rules.active import take_away, turn_up
from ledger.games.no_dice.rules.concealment import gives_away
from ledger.games.no_dice.rules.effects import Success, take_effect
from ledger.games.no_dice.rules.hands import begin_round, refresh
from ledger.games.no_dice.rules.leaving_play import end_round_for, is_emptied
from ledger.games.no_dice.rules.scoring import Scorer, Terms
from ledger.games.no_dice.rules.turns import open_hand
from ledger.games.no_dice.rules.watchers import other_side, watchers
from ledger.games.no_dice.values import Outcome, total
from ledger.notation.lexer import is_bare, quote
from ledger.text import join_words


class Resolve(NoDiceIntent):
    def decide(self, draft: NoDiceDraft) -> None:
        if not open_hand(draft.table).revealed:
            raise rule_refusal("H7", "No cards are face up yet", "Turn them up first: reveal")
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
                f"Rule one: ruling {' '.join(words)} difficulty N",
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
        for wave in (early, [action for action in actions if action not in early]):
            if wave:
                unruled += _Wave(draft, wave).resolve()
    return unruled


class _Wave:
    """Actions that happen at once: all are weighed before any takes effect (R7)."""

    def __init__(self, draft: NoDiceDraft, actions: list[Action]) -> None:
        self.draft = draft
        self.table = draft.table
        self.in_force = list(self.table.cards_in_force())
        self.actions = actions
        self.successes: list[Success] = []
        self.unruled: list[Action] = []

    def resolve(self) -> list[Action]:
        for action in self.actions:
            if going_on := self._less_cancelled(action):
                self._resolve(going_on)
        take_effect(self.draft, self.actions, self.successes)
        return self.unruled

    def _actors(self, action: Action) -> list[NoDiceActor]:
        return [self.table.actors[member.actor] for member in action.members]

    def _less_cancelled(self, action: Action) -> Action | None:
        actors, card, phase = self._actors(action), action.card.name, action.phase
        if is_void(self.table, actors[0].id, card):
            self.draft.emit(ActionCancelled(refs(actors), card, phase, "void", "R2"))
            return None
        if fallen := [actor for actor in actors if actor.out]:
            self.draft.emit(ActionCancelled(refs(fallen), card, phase, "out", "D4"))
        members = tuple(
            member
            for member, actor in zip(action.members, actors, strict=True)
            if not actor.out and (member.play or actor.active_card(card))
        )
        if not members:
            return None
        action = replace(action, members=members)
        if action.targets and not targets_present(self.table, action.targets):
            left = refs(self._actors(action))
            self.draft.emit(ActionCancelled(left, card, phase, "no-target", "H14"))
            if action.is_maintained:
                take_away(self.draft, CardDropped, Sealed(Showing(left, card), EVERYONE), "H14")
            return None
        return action

    def _resolve(self, action: Action) -> None:
        play, actors = action.members[0].play, self._actors(action)
        if action.card.name == PAUSE and play and play.refreshes:  # S3
            self.draft.emit(PauseTaken(actors[0].ref, play.refreshes, action.phase))
            refresh(self.draft, [(actors[0], play.refreshes)], "S3")
            return
        card = action.card
        targets = targets_present(self.table, action.targets)
        against = targets or other_side(self.table, card, actors[0])
        if not self._is_concealed(actors[0]):
            expose(self.draft, targets)
        seen = [target for target in against if not self._is_concealed(target)]
        aims = self._aims(card, targets or seen)
        outcomes = [outcome for aim in aims if (outcome := self._weigh_and_tell(action, aim))]
        if len(outcomes) < len(aims):
            self.unruled.append(action)
        elif card.countered_by:
            self._tell_truth(action, against, outcomes)
        if won := [outcome for outcome in outcomes if outcome.success]:
            scorer = Scorer(self.table, self.in_force)
            strengths = [total(scorer.own_strength(m, card.name)) for m in action.members]
            self.successes.append(Success(action, tuple(won), tuple(strengths)))

    def _is_concealed(self, actor: NoDiceActor) -> bool:
        """By now, as an Actor that is given away stays so for the rest of its Phase."""
        return self.draft.table.actors[actor.id].concealed

    @staticmethod
    def _aims(card: Card, targets: list[NoDiceActor]) -> list[list[NoDiceActor]]:
        return [[target] for target in targets] if card.area and targets else [targets]

    def _weigh_and_tell(self, action: Action, targets: list[NoDiceActor]) -> Outcome | None:
        """As the players would work it out: no concealed Actor is watching."""
        actors, scorer = self._actors(action), Scorer(self.table, self.in_force)
        watching = watchers(self.table, action.card, actors, targets)
        watching = [watcher for watcher in watching if not self._is_concealed(watcher)]
        if (outcome := self._weigh(scorer, action, targets, watching)) is None:
            return None
        if gives_away(action.card, targets, failed=not outcome.success):
            expose(self.draft, [*actors, *targets])
        if not self._is_concealed(actors[0]):  # or a card turning up would give it away
            expose(self.draft, [owner for owner, _ in scorer.used if owner.concealed])
            turn_up(self.draft, scorer.used)
        self.draft.emit(ActionResolved(outcome))
        return outcome

    def _tell_truth(self, action: Action, against: list[NoDiceActor], told: list[Outcome]) -> None:
        """Where concealed watchers change the Difficulty, the GM gets that result too (H17)."""
        for aim in self._aims(action.card, against):
            watching = watchers(self.table, action.card, self._actors(action), aim)
            if not any(map(self._is_concealed, watching)):
                continue
            truth = self._weigh(Scorer(self.table, self.in_force), action, aim, watching)
            if truth and truth.difficulty not in [outcome.difficulty for outcome in told]:
                truth = replace(truth, damage=None, healing=None)  # the open result has the effect
                self.draft.emit(WatchResolved(truth, concealed=True))

    def _weigh(
        self,
        scorer: Scorer,
        action: Action,
        targets: list[NoDiceActor],
        watching: list[NoDiceActor],
    ) -> Outcome | None:
        card, actors = action.card, self._actors(action)
        ids = [actor.id for actor in actors]
        if (difficulty := scorer.difficulty(ids, card, targets, watching)) is None:
            return None
        strength = scorer.strength(action.members, card.name)
        defence = scorer.defence(actors, card, targets) + self._late_guards(action, targets)
        score = total(strength + difficulty + defence)  # R4
        amount = self._amount(ids, card.name, score) if score >= 0 else None
        return Outcome(
            refs(actors),
            card.name,
            refs(targets),
            action.phase,
            strength,
            difficulty,
            defence,
            score,
            success=score >= 0,
            damage=amount if card.damage and targets else None,
            healing=amount if card.heals else None,
            noticed=min(max(0, -score), scorer.counters),  # R5
            maintained=action.is_maintained,
        )

    def _amount(self, actors: list[str], card: str, score: int) -> Term:
        """D1."""
        if ruled := rulings_on(self.table, actors, card, "damage"):
            return Term("ruled", ruled[-1].value, "D1", "ruling", name=ruled[-1].reason)
        if self.table.house_rules["damage"] == "ruled":
            return Term("unruled", 0, "D1", "house")
        return Term("outcome", score, "D1", "house")

    def _late_guards(self, action: Action, targets: list[NoDiceActor]) -> Terms:
        """Terms of 0 for guards in this very Phase, as "why didn't it count?" will be asked."""
        aimed_at, late = {target.id for target in targets}, []
        for other in self.actions:
            if action.card.name in other.card.guards and not other.is_maintained:
                guarded = [t.id for t in other.targets] or [m.actor for m in other.members]
                owner = self._actors(other)[0]
                if aimed_at.intersection(guarded) and not self._is_concealed(owner):
                    late.append(Term("late", 0, "R7", "house", owner.ref, other.card.name))
        return tuple(late)


def _spend_bids(draft: NoDiceDraft) -> None:
    journal, rule = NoDiceJournal(), "S2" if draft.table.open_hand.is_sequence else "H10"
    players: list[Shift] = []
    gms: list[Shift] = []
    for actor in draft.table.participants():
        for heap in (heap for laid in actor.laid if laid.revealed for heap in laid.heaps()):
            journal.move(actor, heap, "spent", rule)
            if heap.points:
                (players if actor.player else gms).append(Shift(actor.ref, heap.stat, heap.points))
    draft.emit(BidsSpent(tuple(players), Sealed(tuple(gms), GM_ONLY), postings=journal.postings()))


def _end_round(draft: NoDiceDraft) -> None:
    table, journal = draft.table, NoDiceJournal()
    for actor in table.actors.values():
        end_round_for(table, journal, actor)
    emptied = tuple(
        Emptied(actor.ref, card.name)
        for actor, card in table.cards_in_force()
        if is_emptied(card) and card.face != "hidden" and not actor.concealed
    )
    draft.emit(RoundEnded(table.address or "", emptied, postings=journal.postings()))
    begin_round(draft)
