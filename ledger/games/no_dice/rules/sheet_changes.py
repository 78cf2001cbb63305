"""Changes to sheets outside a resolution: spending, Abilities, soak orders (P2, P4, D2)."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.actor import PointsAt, by_audience, refs
from ledger.core.draft import Intent
from ledger.core.rules.adjustments import SheetNumbers
from ledger.core.rules.contests import refusal_if_set_aside
from ledger.core.rules.corrections import check_amends
from ledger.core.rules.harm import SetStat
from ledger.core.rules.revisions import Revision
from ledger.core.secrets import GM, Sealed
from ledger.core.values import Taken, collected
from ledger.errors import TypingHint, rule_refusal
from ledger.games.no_dice.actor import Ability, NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events.definitions import AbilityChange, AbilitySet, Soak, SoakChosen
from ledger.games.no_dice.events.points import Expense, PointsRefunded, PointsSpent
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.stats import GROUPS


def check_nothing_face_down(actors: Iterable[NoDiceActor]) -> None:
    """Refuse to change an Actor with a play face down, as the result could betray its bid."""
    for actor in actors:
        if actor.face_down_plays:
            cause = f"{actor.name} has a play face down, which this could change"
            raise rule_refusal("H4", cause, "Wait for the reveal, or have them take the play back.")


class UnlessPlaying(NoDiceIntent):
    """A shared intent that No-Dice allows only when it cannot disturb the Hand."""

    intent: Intent
    actors: tuple[NoDiceActor, ...]
    unseated: bool = False  # they must also have no part in the open Hand

    def decide(self, draft: NoDiceDraft) -> None:
        for actor in self.actors:
            if self.unseated and (refusal := refusal_if_set_aside(draft.table, actor)):
                raise refusal
            if self.unseated and (draft.table.is_seated(actor) or actor.laid):
                cause = f"{actor.name} is in the open {draft.table.open_hand.kind}"
                raise rule_refusal("H14", cause, "Have them leave it first, or wait until it ends.")
        check_nothing_face_down(self.actors)
        self.intent.decide(draft)


class NoDiceNumbers(SheetNumbers[NoDiceActor]):
    def value_of(self, actor: NoDiceActor, name: str) -> int | None:
        return actor.stats[name].maximum if name in actor.stats else None

    def least(self, actor: NoDiceActor, name: str) -> int:
        return 0

    def spare(self, actor: NoDiceActor, name: str) -> int:
        return actor.stats[name].current

    def setting(self, actors: tuple[NoDiceActor, ...], name: str, value: int) -> Intent:
        return SetStat(actors, name, value, HARM)


NUMBERS = NoDiceNumbers()


class RemoveStat(NoDiceIntent):
    """Takes a Stat off sheets, so that it gives no Difficulty at all (P1)."""

    actors: tuple[NoDiceActor, ...]
    stat: str

    def decide(self, draft: NoDiceDraft) -> None:
        for actor in self.actors:
            if self.stat not in actor.stats:
                cause = f"{actor.name} has no {self.stat}"
                raise rule_refusal("P1", cause, "There is nothing to take off.")
            if len(actor.stats) == 1:
                cause = f"{self.stat} is the only Stat that {actor.name} has"
                raise rule_refusal("P1", cause, "Give them another first.")
            if any(each.name == self.stat for each in actor.adjustments):
                cause = f"{actor.name}'s {self.stat} is raised or lowered for a time"
                raise rule_refusal("P1", cause, "Wait until that ends.")
        SetStat(self.actors, self.stat, 0, HARM, remove=True).decide(draft)


def _payers(draft: NoDiceDraft, expense: Expense) -> list[NoDiceActor]:
    actors = draft.table.present(expense.actors)
    check_amends(draft, expense.amends)
    for actor in actors:
        HARM.check_can_take(actor, expense.stat)
    return actors


def _check_enough(actor: NoDiceActor, expense: Expense, has: int, place: str) -> None:
    if expense.points > has:
        cause = f"{actor.name} has {has} {expense.stat} {place}, not {expense.points}"
        way_out = f"Make it {has} or less." if has else "There is nothing to move."
        raise rule_refusal("P2", cause, way_out)


def _sealed_for(expense: Expense, batch: list[NoDiceActor]) -> Sealed[Expense]:
    return Sealed(replace(expense, actors=refs(batch)), batch[0].sheet_audience())


class Spend(NoDiceIntent):
    expense: Expense

    def decide(self, draft: NoDiceDraft) -> None:
        expense, actors = self.expense, _payers(draft, self.expense)
        check_nothing_face_down(actors)
        for actor in actors:
            # As in D3, points on a player's face-down Active Card count as available.
            available = actor.seen_by(GM).pool(expense.stat).available
            _check_enough(actor, expense, available, "available")
        for batch in by_audience(actors):
            journal = NoDiceJournal()
            taken: list[Taken] = []
            for actor in batch:
                taken += HARM.take(journal, actor, expense.stat, expense.points, "spent", "P2")
            sealed = Sealed(tuple(taken), batch[0].card_audience)
            draft.emit(
                PointsSpent(_sealed_for(expense, batch), sealed, postings=journal.postings())
            )


class Refund(NoDiceIntent):
    expense: Expense

    def decide(self, draft: NoDiceDraft) -> None:
        expense, actors = self.expense, _payers(draft, self.expense)
        for actor in actors:
            _check_enough(actor, expense, actor.stats[expense.stat].spent, "spent")
        for batch in by_audience(actors):
            journal = NoDiceJournal()
            for actor in batch:
                journal.move(
                    actor, PointsAt(expense.stat, expense.points, "spent"), "available", "P2"
                )
            draft.emit(PointsRefunded(_sealed_for(expense, batch), postings=journal.postings()))


class SetAbility(NoDiceIntent):
    actors: tuple[NoDiceActor, ...]
    card: Card
    level: int | None  # None keeps each Actor's own
    revision: Revision

    def decide(self, draft: NoDiceDraft) -> None:
        name = self.card.name
        if self.level and not self.card.ability:
            cause = f"{name} is not an Ability: everyone may play it, and it has no Level"
            raise rule_refusal(
                "P4",
                cause,
                TypingHint(
                    "Define it with the trait `ability` first.",
                    on_page="Make the card an Ability first.",
                ),
            )
        for batch in by_audience(self.actors):
            held = [actor.ability(name) for actor in batch]
            if not self.level and not any(held):
                cause = f"{batch[0].name} does not hold the Ability {name}"
                way_out = "There is nothing to remove." if self.level == 0 else "Give it a Level."
                raise rule_refusal("P4", cause, way_out)
            alike = collected(
                (self._removal(draft, held) if self.level == 0 else self._revised(draft, old), a)
                for a, old in zip(batch, held, strict=True)
                if self.level is not None or old
            )
            for ability, actors in alike.items():
                audience = actors[0].sheet_audience(secret=ability.secret)
                draft.emit(AbilitySet(Sealed(AbilityChange(refs(actors), ability), audience)))

    def _revised(self, draft: NoDiceDraft, old: Ability | None) -> Ability:
        name, old = self.card.name, old or Ability(self.card.name, 0)
        was_secret = old.secret and draft.rules >= 3
        secret = self.revision.is_secret(draft, "The Ability", was=was_secret, cards=[name])
        return Ability(name, self.level or old.level, secret)

    def _removal(self, draft: NoDiceDraft, held: list[Ability | None]) -> Ability:
        """Return the Ability at Level 0, in secret if it was a secret that it was there."""
        name, was_secret = self.card.name, any(each and each.secret for each in held)
        secret = bool(self.revision.secret) or name in draft.table.secret_cards or was_secret
        return Ability(name, 0, secret)


class ChooseSoak(NoDiceIntent):
    """Sets the order in which damage fills the Stats of a group (D2)."""

    actors: tuple[NoDiceActor, ...]
    stats: tuple[str, ...]

    def decide(self, draft: NoDiceDraft) -> None:
        orders = {
            group: chosen + tuple(stat for stat in usual if stat not in chosen)
            for group, usual in GROUPS.items()
            if (chosen := tuple(stat for stat in self.stats if stat in usual))
        }
        for batch in by_audience(self.actors):
            soak = Soak(refs(batch), self.stats, orders)
            draft.emit(SoakChosen(Sealed(soak, batch[0].sheet_audience())))
