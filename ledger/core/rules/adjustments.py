"""Raising and lowering a number on a sheet (E4), and ending what lasts only a while (E6)."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic

from ledger import limits
from ledger.core.actor import A, Actor, by_audience, refs
from ledger.core.conditions import Condition, Until
from ledger.core.draft import Draft, Intent
from ledger.core.events.conditions import (
    AdjustmentExpired,
    ConditionExpired,
    NumberChange,
    SheetAdjusted,
)
from ledger.core.events.sessions import RoundBegan, RoundsEnded, SceneSet, SessionEnded
from ledger.core.rules.conditions import emit_conditions
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, collected, grouped
from ledger.errors import Suggestion, rule_refusal


class SheetNumbers(Generic[A]):
    """Reads and sets the numbers on a game's sheets. Each game has a subclass."""

    def value_of(self, actor: A, name: str) -> int | None:
        raise NotImplementedError

    def least(self, actor: A, name: str) -> int:
        raise NotImplementedError

    def spare(self, actor: A, name: str) -> int | None:
        """Return how far it can go down and come back with nothing lost, if there is a limit."""
        return None

    def check_raise(self, actor: A, name: str, change: int) -> None:
        """Refuse a `raise` that the game's own caps forbid."""

    def setting(self, actors: tuple[A, ...], name: str, value: int) -> Intent:
        """Return the intent that sets the number to a value."""
        raise NotImplementedError

    def change(self, draft: Draft, actors: Iterable[A], name: str, change: int) -> None:
        """Change each Actor's number, as far as it can go."""

        def new_value(actor: A) -> int:
            value = (self.value_of(actor, name) or 0) + change
            return min(max(value, self.least(actor, name)), limits.NUMBER)

        for value, same in grouped(draft.table.present(refs(actors)), new_value).items():
            self.setting(tuple(same), name, value).decide(draft)


class Adjust(Intent, Generic[A]):
    """A `raise` or a `lower`, for good or until the scene or the session ends."""

    actors: tuple[A, ...]
    name: str
    change: int
    until: Until | None
    numbers: SheetNumbers[A]

    def decide(self, draft: Draft) -> None:
        for change, actors in grouped(self.actors, lambda a: self._change_for(draft, a)).items():
            for batch in by_audience(actors):
                adjusting = NumberChange(refs(batch), self.name, change, self.until)
                draft.emit(SheetAdjusted(Sealed(adjusting, batch[0].sheet_audience())))
                self.numbers.change(draft, batch, self.name, change)

    def _change_for(self, draft: Draft, actor: A) -> int:
        """Return the change, cut short so that no damaged point goes and comes back healed."""
        self._check(actor)
        spare = self.numbers.spare(actor, self.name)
        if self.until is None or spare is None or -self.change <= spare:
            return self.change
        if not spare:
            cause = f"All of {actor.name}'s {self.name} is damaged, so none can go for a while"
            raise rule_refusal(
                "E4", cause, Suggestion("Heal some first, or impose a {}.", "condition")
            )
        draft.remark(f"{actor.name} had only {spare} undamaged {self.name} to lose.")
        return -spare

    def _check(self, actor: A) -> None:
        if (value := self.numbers.value_of(actor, self.name)) is None:
            raise rule_refusal(
                "E4", f"{actor.name} has no {self.name}", Suggestion("Add it with {}.", "set")
            )
        if value + self.change < (least := self.numbers.least(actor, self.name)):
            cause = f"{actor.name}'s {self.name} is {value}, and cannot go below {least}"
            way_out = f"Lower it by {value - least} or less." if value > least else "Leave it."
            raise rule_refusal("E4", cause, way_out)
        limits.enforce(value + self.change, limits.NUMBER, f"for {self.name}")
        if self.change > 0:
            self.numbers.check_raise(actor, self.name, self.change)


def expire(draft: Draft, numbers: SheetNumbers[Actor]) -> None:
    """End the conditions and adjustments whose time ran out with this entry."""
    ended: tuple[Until, ...] = ()
    only: tuple[Ref, ...] = ()
    if any(isinstance(event, SessionEnded) for event in draft.events):
        ended = ("scene", "session")
    elif scene := next((event for event in draft.events if isinstance(event, SceneSet)), None):
        ended, only = ("scene",), scene.actors
    if ended or any(isinstance(event, RoundBegan | RoundsEnded) for event in draft.events):
        end_conditions(draft, ended, only)
    for until in ended:
        _put_back(draft, until, numbers, only)


def _everyone_or(draft: Draft, only: tuple[Ref, ...]) -> Iterable[Actor]:
    actors: Iterable[Actor] = draft.table.present(only) if only else draft.table.actors.values()
    return actors


def end_conditions(draft: Draft, ended: tuple[Until, ...] = (), only: tuple[Ref, ...] = ()) -> None:
    """End the conditions that are over. A game calls it early to know who can act."""

    def is_over(condition: Condition) -> bool:
        return condition.until in ended or condition.rounds_left(draft.table.rounds_ended) == 0

    actors = _everyone_or(draft, only)
    over = [(actor, each) for actor in actors for each in actor.conditions if is_over(each)]
    emit_conditions(draft, ConditionExpired, over)


def _put_back(
    draft: Draft, until: Until, numbers: SheetNumbers[Actor], only: tuple[Ref, ...]
) -> None:
    changes = Counter[tuple[str, str]]()  # by an Actor's id and the number's name
    for actor in _everyone_or(draft, only):
        for each in actor.adjustments:
            if each.until == until:
                changes[actor.id, each.name] += each.change
    alike = collected(((name, n), draft.table.actors[who]) for (who, name), n in changes.items())
    for (name, change), actors in alike.items():
        for batch in by_audience(actors):
            adjusting = NumberChange(refs(batch), name, change, until)
            draft.emit(AdjustmentExpired(Sealed(adjusting, batch[0].sheet_audience())))
            numbers.change(draft, batch, name, -change)
