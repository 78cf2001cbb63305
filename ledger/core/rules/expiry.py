"""Ending what was to last for some Rounds, a scene or a session (E6)."""

from collections import Counter

from ledger.core.actor import Actor, by_audience, refs
from ledger.core.conditions import Condition, Until
from ledger.core.draft import Draft
from ledger.core.events.conditions import AdjustmentExpired, ConditionExpired, NumberChange
from ledger.core.events.sessions import RoundBegan, RoundsEnded, SceneSet, SessionEnded
from ledger.core.rules.adjustments import SheetNumbers
from ledger.core.rules.conditions import emit_conditions
from ledger.core.secrets import Sealed
from ledger.core.values import collected


def expire(draft: Draft, numbers: SheetNumbers[Actor]) -> None:
    """End the conditions and adjustments whose time ran out with this entry."""
    ended: tuple[Until, ...] = ()
    if any(isinstance(event, SessionEnded) for event in draft.events):
        ended = ("scene", "session")
    elif any(isinstance(event, SceneSet) for event in draft.events):
        ended = ("scene",)
    if ended or any(isinstance(event, RoundBegan | RoundsEnded) for event in draft.events):
        end_conditions(draft, ended)
    for until in ended:
        _put_back(draft, until, numbers)


def end_conditions(draft: Draft, ended: tuple[Until, ...] = ()) -> None:
    """End the conditions that are over. A game calls it early to know who can act."""

    def is_over(condition: Condition) -> bool:
        return condition.until in ended or condition.rounds_left(draft.table.rounds_ended) == 0

    actors = draft.table.actors.values()
    over = [(actor, each) for actor in actors for each in actor.conditions if is_over(each)]
    emit_conditions(draft, ConditionExpired, over)


def _put_back(draft: Draft, until: Until, numbers: SheetNumbers[Actor]) -> None:
    changes = Counter[tuple[str, str]]()  # by an Actor's id and the number's name
    for actor in draft.table.actors.values():
        for each in actor.adjustments:
            if each.until == until:
                changes[actor.id, each.name] += each.change
    alike = collected(((name, n), draft.table.actors[who]) for (who, name), n in changes.items())
    for (name, change), actors in alike.items():
        for batch in by_audience(actors):
            adjusting = NumberChange(refs(batch), name, change, until)
            draft.emit(AdjustmentExpired(Sealed(adjusting, batch[0].sheet_audience())))
            numbers.change(draft, batch, name, -change)
