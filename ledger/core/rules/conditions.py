"""Imposing and lifting conditions, and what they do to an Actor (E5)."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.actor import Actor, by_audience, refs
from ledger.core.conditions import Condition
from ledger.core.draft import Draft, Intent
from ledger.core.events.conditions import (
    ConditionChange,
    ConditionEnded,
    ConditionImposed,
    ConditionLifted,
)
from ledger.core.rules.revisions import Revision, revised_bonuses
from ledger.core.secrets import Sealed
from ledger.core.values import Term, collected
from ledger.errors import RefusedError, Suggestion, rule_refusal


def condition_terms(actor: Actor, *names: str) -> tuple[Term, ...]:
    """Return what conditions add to a sum with these names. A secret one's term is unnamed."""
    return tuple(
        Term("condition", bonus, "E5", "house", actor.ref, None if each.secret else each.name)
        for each in actor.conditions
        if (bonus := each.bonus_to(*names))
    )


def refusal_if_stopped(actor: Actor) -> RefusedError | None:
    if condition := actor.stopped_by:
        cause = f"{actor.name} cannot act, under the condition {condition.name}"
        return rule_refusal(
            "E5", cause, Suggestion("Wait for it to end, or have the GM {} it.", "lift")
        )
    return None


def emit_conditions(
    draft: Draft,
    event: type[ConditionImposed | ConditionEnded],
    held: Iterable[tuple[Actor, Condition]],
) -> None:
    """Emit one event for each batch of Actors who share a condition."""
    for condition, actors in collected((condition, actor) for actor, condition in held).items():
        for batch in by_audience(actors):
            audience = batch[0].condition_audience(secret=condition.secret)
            draft.emit(event(Sealed(ConditionChange(refs(batch), condition), audience)))


class Impose(Intent):
    actors: tuple[Actor, ...]
    condition: Condition  # as far as the line names it
    revision: Revision = Revision()

    def decide(self, draft: Draft) -> None:
        held = [(actor, self._revised_for(draft, actor)) for actor in self.actors]
        emit_conditions(draft, ConditionImposed, held)
        if self.condition.rounds and draft.table.address is None:
            draft.remark("No Round is being played, so the count begins with their next one.")

    def _revised_for(self, draft: Draft, actor: Actor) -> Condition:
        """Return the condition as the line leaves it for this Actor."""
        new, held = self.condition, actor.condition(self.condition.name)
        old = held if held and not self.revision.afresh else Condition(new.name)
        modifiers = revised_bonuses(draft, old.modifiers, new.modifiers)
        was_secret, cards = held is not None and held.secret, (each.name for each in modifiers)
        secret = self.revision.is_secret(draft, new.name, was=was_secret, cards=cards)
        if not (new.rounds or new.until):  # its time runs on
            left = old.rounds_left(draft.table.rounds_ended)
            new = replace(new, rounds=left, until=old.until, running=old.running)
        return replace(
            new,
            name=old.name,
            modifiers=modifiers,
            no_action=new.no_action or old.no_action,
            secret=secret,
            since=draft.table.rounds_ended,
        )


class Lift(Intent):
    actors: tuple[Actor, ...]  # those who do not have it are left aside
    name: str

    def decide(self, draft: Draft) -> None:
        held = [(a, condition) for a in self.actors if (condition := a.condition(self.name))]
        emit_conditions(draft, ConditionLifted, held)
