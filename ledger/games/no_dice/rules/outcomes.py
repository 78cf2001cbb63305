"""Working out an Action's outcomes, and who is told of each (R4, R9, H17)."""

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.rules.actors import expose
from ledger.core.values import Term
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events.outcomes import ActionResolved, WatchResolved
from ledger.games.no_dice.rules import NoDiceDraft
from ledger.games.no_dice.rules.actions import (
    Action,
    other_side,
    rulings_on,
    target_groups,
    targets_present,
    watchers,
)
from ledger.games.no_dice.rules.active import turn_up
from ledger.games.no_dice.rules.concealment import gives_away
from ledger.games.no_dice.rules.scoring import Scorer, Terms
from ledger.games.no_dice.values import Outcome, total


class OutcomeCalculator:
    """Scores Actions that happen at once, each on the table as it was before any (R7)."""

    def __init__(self, draft: NoDiceDraft, actions: list[Action]) -> None:
        self.draft = draft
        self.table = draft.table
        self.actions = actions

    def outcomes_of(self, action: Action) -> tuple[list[Outcome], bool]:
        """Emit an Action's outcomes. Return them, and False if one waits for a ruling."""
        card, actors = action.card, action.actors_on(self.table)
        targets = targets_present(self.table, action.targets)
        against = targets or other_side(self.table, card, actors[0])
        if not self._is_concealed(actors[0]):
            expose(self.draft, targets)
        seen = [target for target in against if not self._is_concealed(target)]
        aims = target_groups(card, targets or seen)
        outcomes = [outcome for aim in aims if (outcome := self._emit_open_outcome(action, aim))]
        is_complete = len(outcomes) == len(aims)
        if is_complete and card.countered_by:
            self._emit_true_outcome(action, against, outcomes)
        return outcomes, is_complete

    def _is_concealed(self, actor: NoDiceActor) -> bool:
        """Return whether the Actor is still concealed, at this point of the Phase."""
        return self.draft.table.actors[actor.id].concealed

    def _emit_open_outcome(self, action: Action, targets: list[NoDiceActor]) -> Outcome | None:
        """Emit the outcome as the players would work it out, with no concealed watcher."""
        actors, scorer = action.actors_on(self.table), Scorer(self.table)
        watching = watchers(self.table, action.card, actors, targets)
        watching = [watcher for watcher in watching if not self._is_concealed(watcher)]
        if (outcome := self._score(scorer, action, targets, watching)) is None:
            return None
        if gives_away(action.card, targets, failed=not outcome.success):
            expose(self.draft, [*actors, *targets])
        if not self._is_concealed(actors[0]):  # or a card turning up would give it away
            expose(self.draft, [owner for owner, _ in scorer.used if owner.concealed])
            turn_up(self.draft, scorer.used)
        self.draft.emit(ActionResolved(outcome))
        return outcome

    def _emit_true_outcome(
        self, action: Action, against: list[NoDiceActor], told: list[Outcome]
    ) -> None:
        """Emit a second outcome for the GM, if concealed watchers change the Difficulty (H17)."""
        for aim in target_groups(action.card, against):
            watching = watchers(self.table, action.card, action.actors_on(self.table), aim)
            if not any(map(self._is_concealed, watching)):
                continue
            truth = self._score(Scorer(self.table), action, aim, watching)
            if truth and truth.difficulty not in [outcome.difficulty for outcome in told]:
                truth = replace(truth, damage=None, healing=None)  # the open result has the effect
                self.draft.emit(WatchResolved(truth, concealed=True))

    def _score(
        self,
        scorer: Scorer,
        action: Action,
        targets: list[NoDiceActor],
        watching: list[NoDiceActor],
    ) -> Outcome | None:
        card, actors = action.card, action.actors_on(self.table)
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
            purpose=action.purpose,
        )

    def _amount(self, actors: list[str], card: str, score: int) -> Term:
        """Return the damage or healing of a success (D1)."""
        if ruled := rulings_on(self.table, actors, card, "damage"):
            return Term("ruled", ruled[-1].value, "D1", "ruling", name=ruled[-1].reason)
        if self.table.house_rules["damage"] == "ruled":
            return Term("unruled", 0, "D1", "house")
        return Term("outcome", score, "D1", "house")

    def _late_guards(self, action: Action, targets: list[NoDiceActor]) -> Terms:
        """Return a term of 0 for each guard in this same Phase, to show why it did not count."""
        aimed_at, late = {target.id for target in targets}, []
        for other in self.actions:
            if action.card.name in other.card.guards and not other.is_maintained:
                guarded = [t.id for t in other.targets] or [m.actor for m in other.members]
                owner = other.actors_on(self.table)[0]
                if aimed_at.intersection(guarded) and not self._is_concealed(owner):
                    late.append(Term("late", 0, "R7", "house", owner.ref, other.card.name))
        return tuple(late)
