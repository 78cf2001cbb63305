"""Automatic resolution, in a Scene (A1 to A4)."""

from ledger.core.actor import refs
from ledger.core.rules.actors import make_known
from ledger.core.rules.items import held_item
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.values import Term
from ledger.errors import rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events.outcomes import ActionTried
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent
from ledger.games.no_dice.rules.active import turn_up
from ledger.games.no_dice.rules.bids import checked_targets, level_of
from ledger.games.no_dice.rules.scoring import Scorer, Terms
from ledger.games.no_dice.rules.turns import names, objection_if_out
from ledger.games.no_dice.values import Outcome, total
from ledger.notation.reader import Who


class Try(NoDiceIntent):
    actor: NoDiceActor
    card: Card
    targets: Who[NoDiceActor] | None
    item: str | None
    difficulty: int | None
    secret: bool

    def decide(self, draft: NoDiceDraft) -> None:
        table, actor, card = draft.table, self.actor, self.card
        if table.is_seated(actor) or actor.laid:
            kind = table.open_hand.kind
            raise rule_refusal(
                "A4", f"{actor.name} is in the open {kind}", "Use `play`, or `leave` it."
            )
        if refusal := objection_if_out(actor):
            raise refusal
        targets = checked_targets(table, card, self.targets, in_hand=False)
        aims = [[target] for target in targets] if card.area and targets else [targets]
        if len(aims) > 1 and self.secret:
            cause = "One event for each Target would give a secret try's Targets away"
            raise rule_refusal("A2", cause, "Try them one at a time.")
        scorer = Scorer(table)
        item = self.item and held_item(actor, self.item).name
        strength = (self._bid(), *scorer.item_terms(actor, item, card.name, "A1"))
        hindrances = scorer.hindrances([actor], card.name)  # A4
        ensure_session(draft)
        if not self.secret:  # a card turning up would give a secret try away
            make_known(draft, [actor, *targets])
            turn_up(draft, scorer.used)
        for aim in aims:
            difficulty = self._difficulty(scorer, aim)
            score = total(strength + difficulty + hindrances)  # A3
            sums = (strength, difficulty, hindrances)
            outcome = Outcome((actor.ref,), card.name, refs(aim), None, *sums, score, score >= 0)
            draft.emit(ActionTried(Sealed(outcome, GM_ONLY if self.secret else EVERYONE)))

    def _bid(self) -> Term:
        """A1."""
        actor, stat = self.actor, self.card.relevant
        if stat is None:
            raise rule_refusal("S3", "Pause belongs to a Sequence", "Try another card.")
        current = actor.stats[stat].current if stat in actor.stats else 0
        level = level_of(actor, self.card, "A1")
        if level is not None and level < current:
            return Term("level", level, "A1", actor=actor.ref, name=self.card.name)
        return Term("current", current, "A1", actor=actor.ref, name=stat)

    def _difficulty(self, scorer: Scorer, targets: list[NoDiceActor]) -> Terms:
        """A2."""
        if self.difficulty is not None:
            return (Term("ruled", -self.difficulty, "A2", "ruling"),)
        if terms := scorer.opposing_stat(self.card, targets, "A2"):
            return terms
        if self.card.opposing is None:
            cause = f"{self.card.name} has no Opposing Stat to give it a Difficulty"
        elif targets:
            cause = f"There is no {self.card.opposing} on the sheet of {names(targets)}"
        else:
            cause = f"{self.card.name} has no Target to give it a Difficulty"
        raise rule_refusal("A2", cause, "State one by adding: difficulty N")
