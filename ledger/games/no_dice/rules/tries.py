"""Automatic resolution, in a Scene (A1 to A5)."""

from itertools import product

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.rules.actors import expose
from ledger.core.rules.contests import refusal_if_set_aside
from ledger.core.rules.items import find_item, held_item
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed
from ledger.core.values import Term
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events.outcomes import ActionTried
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent
from ledger.games.no_dice.rules.actions import target_groups
from ledger.games.no_dice.rules.active import turn_up
from ledger.games.no_dice.rules.bids import checked_targets, item_by_default, level_of
from ledger.games.no_dice.rules.concealment import gives_away
from ledger.games.no_dice.rules.scoring import Scorer, Terms, conditions_on
from ledger.games.no_dice.rules.turns import names, refusal_if_unable
from ledger.games.no_dice.stats import STATS
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, total
from ledger.notation.reader import Selection
from ledger.text import join_words


def card_for(stat: str) -> Card:
    """Return a card with nothing but that Relevant Stat, for trying a bare Stat (A5)."""
    return Card(stat, relevant=stat)


class Try(NoDiceIntent):
    who: Selection[NoDiceActor]
    card: Card
    targets: Selection[NoDiceActor] | None
    item: str | None
    difficulty: int | None
    modifier: int
    helping: NoDiceActor | None
    purpose: str | None
    secret: bool
    against: str | None = None  # the Targets' Stat, in place of the card's Opposing Stat

    def decide(self, draft: NoDiceDraft) -> None:
        table, card = draft.table, self.card
        actors = self._actors(table)
        targets = checked_targets(table, card, self.targets, in_hand=False, concealed_too=True)
        aims = target_groups(card, targets)
        teams = [actors] if targets or self.helping else [[actor] for actor in actors]  # R6
        self._check_item(draft, actors)
        scorer = Scorer(table)
        efforts = [
            (team, self._strength(scorer, team), scorer.hindrances(team, card.name))  # A4
            for team in teams
        ]
        outcomes = []
        for (team, strength, hindrances), aim in product(efforts, aims):
            difficulty = self._difficulty(scorer, aim)
            score = total(strength + difficulty + hindrances)  # A3
            sums = (strength, difficulty, hindrances, score, score >= 0)
            outcome = Outcome(refs(team), card.name, refs(aim), None, *sums, purpose=self.purpose)
            outcomes.append(outcome)
        ensure_session(draft)
        if self.secret:  # no card turns up, and one event holds them all, or either would tell
            packed = replace(outcomes[0], others=tuple(outcomes[1:]))
            draft.emit(ActionTried(Sealed(packed, GM_ONLY)))
            return
        self._bring_into_the_open(draft, outcomes, scorer)
        for outcome in outcomes:
            draft.emit(ActionTried(Sealed(outcome, EVERYONE)))

    def _bring_into_the_open(
        self, draft: NoDiceDraft, outcomes: list[Outcome], scorer: Scorer
    ) -> None:
        """Make known the Actors and cards of the try, unless it stays concealed (H17)."""
        seen: list[NoDiceActor] = []
        for outcome in outcomes:
            actors, targets = map(draft.table.present, (outcome.actors, outcome.targets))
            if gives_away(self.card, targets, failed=not outcome.success):
                expose(draft, (actor for actor in actors if actor.concealed))
            named = draft.table.present(outcome.actors + outcome.targets)
            if not any(actor.concealed for actor in named):
                seen += named
        if seen:
            expose(draft, [*seen, *(owner for owner, _ in scorer.used if owner.concealed)])
            turn_up(draft, scorer.used)

    def _actors(self, table: NoDiceTable) -> list[NoDiceActor]:
        """Return the Actors who take part, the one who is helped first."""

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if refusal := refusal_if_set_aside(table, actor):
                return refusal
            if table.is_seated(actor) or actor.laid:
                cause = f"{actor.name} is in the open {table.open_hand.kind}"
                return rule_refusal("A4", cause, Suggestion("Use {}, or {} it.", "play", "leave"))
            try:
                level_of(actor, self.card, "A1")
            except RefusedError as not_held:
                return refusal_if_unable(actor) or not_held
            return refusal_if_unable(actor)

        actors = self.who.eligible(refusal_for)
        if (helped := self.helping) is None:
            return actors
        if refusal := refusal_for(helped):
            raise refusal
        if not (helpers := [actor for actor in actors if actor.id != helped.id]):
            cause = f"{helped.name} has nobody else to help them"
            raise rule_refusal(
                "R6", cause, TypingHint("Name another Actor, or leave out `helping`.")
            )
        return [helped, *helpers]

    def _check_item(self, draft: NoDiceDraft, actors: list[NoDiceActor]) -> None:
        if not self.item:
            return
        holders = [actor for actor in actors if find_item(actor, self.item)] or actors
        items = [held_item(actor, self.item) for actor in holders]
        if not any(item.bonus_to(self.card.name) for item in items):
            draft.remark(
                f"{items[0].name} adds nothing to {self.card.name}. If it should, "
                "undo this, and try again with a modifier such as +1."
            )

    def _strength(self, scorer: Scorer, team: list[NoDiceActor]) -> Terms:
        """Return the terms of the strongest Actor, with help and the modifier (A1, R6, A5)."""

        def own(actor: NoDiceActor) -> Terms:
            default = item_by_default(actor, self.card, scorer.table.rules)
            name = default if self.item is None else self.item
            item = find_item(actor, name) if name else None
            bonus = scorer.item_terms(actor, item.name, self.card.name, "A1") if item else ()
            return (self._bid(actor), *bonus, *conditions_on(actor, self.card))

        terms = max(map(own, team), key=total)
        if len(team) > 1:
            terms += (Term("cooperation", len(team) - 1, "R6", "house"),)
        if self.modifier:
            terms += (Term("modifier", self.modifier, "A5", "ruling"),)
        return terms

    def _bid(self, actor: NoDiceActor) -> Term:
        """Return the term that stands for a bid: the Current Stat, or a lower Level (A1)."""
        if (stat := self.card.relevant) is None:
            raise rule_refusal("S3", "Pause belongs to a Sequence", "Try another card.")
        current = actor.stats[stat].current if stat in actor.stats else 0
        level = level_of(actor, self.card, "A1")
        if level is not None and level < current:
            return Term("level", level, "A1", actor=actor.ref, name=self.card.name)
        return Term("current", current, "A1", actor=actor.ref, name=stat)

    def _difficulty(self, scorer: Scorer, targets: list[NoDiceActor]) -> Terms:
        """Return the stated Difficulty, or else the Targets' Opposing Stat (A2)."""
        if self.difficulty is not None:
            return (Term("ruled", -self.difficulty, "A2", "ruling"),)
        stats = self._opposing_stats(scorer.table)
        for stat in stats:
            if terms := scorer.opposing_stat(replace(self.card, opposing=stat), targets, "A2"):
                return terms
        if not stats:
            cause = f"{self.card.name} has no Opposing Stat to give it a Difficulty"
        elif targets:
            cause = f"There is no {join_words(stats, 'or')} on the sheet of {names(targets)}"
        else:
            cause = f"{self.card.name} has no Target to give it a Difficulty"
        hint = TypingHint("Write: difficulty N, or: vs TARGET STAT")
        raise rule_refusal("A2", cause, "State a difficulty.", hint)

    def _opposing_stats(self, table: NoDiceTable) -> list[str]:
        """Return the Stats that can oppose the try. The first that a Target has counts (A2)."""
        card = self.card
        if stat := self.against or card.opposing:
            return [stat]
        countered = [
            other
            for other in table.cards.values()
            if other.countered_by == card.name and other.name not in table.secret_cards
        ]
        if not countered and card.name not in STATS:
            return []
        return list(dict.fromkeys(each.relevant for each in (*countered, card) if each.relevant))
