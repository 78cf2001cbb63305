"""Scores, modifiers, hit points, and actions settled without a roll (C1, C7, C8, G1, G2)."""

from ledger import limits
from ledger.core.actor import by_audience, by_audience_and, refs
from ledger.core.draft import Intent
from ledger.core.rules.actors import make_known
from ledger.core.rules.adjustments import SheetNumbers
from ledger.core.rules.harm import SetStat
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.errors import TypingHint, rule_refusal
from ledger.games.two_d6.events.characters import (
    BackgroundSet,
    ModifierSet,
    NewBackground,
    NewScore,
    ScoreSet,
    Skill,
)
from ledger.games.two_d6.events.checks import ActionAllowed, ActionDenied
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.skills import LEVELS, check_gain, check_skill_name
from ledger.games.two_d6.scores import HP_PER_SHAPE, SHAPE, least_of
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP
from ledger.text import key_of


class SetModifier(TwoD6Intent):
    actors: tuple[TwoD6Actor, ...]
    modifier: Bonus

    def decide(self, draft: TwoD6Draft) -> None:
        def as_spelled(actor: TwoD6Actor) -> str:
            return (actor.modifier(self.modifier.name) or self.modifier).name

        for name, batch in by_audience_and(self.actors, as_spelled):
            skill = Skill(refs(batch), Bonus(name, self.modifier.value))
            draft.emit(ModifierSet(Sealed(skill, batch[0].sheet_audience())))


class SetSkill(SetModifier):
    """Sets a modifier from a typed line, within the caps of an Actor that has scores (G3)."""

    def decide(self, draft: TwoD6Draft) -> None:
        name, level = self.modifier.name, self.modifier.value
        for actor in (each for each in self.actors if each.scores):
            check_skill_name(name)
            held = actor.modifier(name)
            check_gain(actor, name, level - (held.value if held else 0))
        super().decide(draft)


class SetScore(TwoD6Intent):
    actors: tuple[TwoD6Actor, ...]
    score: Bonus

    def decide(self, draft: TwoD6Draft) -> None:
        for batch in by_audience(self.actors):
            draft.emit(
                ScoreSet(Sealed(NewScore(refs(batch), self.score), batch[0].sheet_audience()))
            )
        by_change: dict[int, list[TwoD6Actor]] = {}
        for actor in self.actors:
            if self.score.name == SHAPE and (old := actor.score(SHAPE)) and old != self.score:
                by_change.setdefault(self.score.value - old.value, []).append(actor)
        for change, actors in by_change.items():
            NUMBERS.change(draft, actors, HP, HP_PER_SHAPE * change)  # G2


class SetBackground(TwoD6Intent):
    actors: tuple[TwoD6Actor, ...]
    text: str

    def decide(self, draft: TwoD6Draft) -> None:
        for batch in by_audience(self.actors):
            change = NewBackground(refs(batch), self.text)
            draft.emit(BackgroundSet(Sealed(change, batch[0].sheet_audience())))


class ResizeHitPoints(SetStat[TwoD6Actor]):
    """Sets the maximum hit points, keeping even the damage that has no room (C7)."""

    def damage_set_aside(self, draft: TwoD6Draft, actor: TwoD6Actor) -> int:
        return actor.damage_set_aside if draft.rules >= 2 else 0


class SetHitPoints(ResizeHitPoints):
    def decide(self, draft: TwoD6Draft) -> None:
        super().decide(draft)
        if hurt := next((actor for actor in self.actors if actor.pool(HP).damage), None):
            left = draft.table.actors[hurt.id].hp
            draft.remark(
                f"That is the maximum, and the damage is kept: {hurt.name} has {left} of "
                f"{self.maximum}. For the current hit points, heal or damage."
            )


class _SetNumber(TwoD6Intent):
    """Sets a number that may be a score on one sheet, and a modifier on another."""

    actors: tuple[TwoD6Actor, ...]
    number: Bonus

    def decide(self, draft: TwoD6Draft) -> None:
        scored = tuple(actor for actor in self.actors if actor.score(self.number.name))
        SetScore(scored, Bonus(key_of(self.number.name), self.number.value)).decide(draft)
        others = tuple(actor for actor in self.actors if not actor.score(self.number.name))
        SetModifier(others, self.number).decide(draft)


class TwoD6Numbers(SheetNumbers[TwoD6Actor]):
    def value_of(self, actor: TwoD6Actor, name: str) -> int | None:
        if name == HP:
            return actor.stats[HP].maximum if HP in actor.stats else None
        number = actor.score(name) or actor.modifier(name)
        return number.value if number else None

    def least(self, actor: TwoD6Actor, name: str) -> int:
        if name == HP:
            return 1
        if score := actor.score(name):
            return least_of(score.name)
        return LEVELS[0] if actor.scores else -limits.NUMBER

    def check_raise(self, actor: TwoD6Actor, name: str, change: int) -> None:
        if actor.scores and actor.modifier(name):
            check_gain(actor, name, change)

    def setting(self, actors: tuple[TwoD6Actor, ...], name: str, value: int) -> Intent:
        if name == HP:
            return ResizeHitPoints(actors, HP, value, HARM)
        return _SetNumber(actors, Bonus(name, value))


NUMBERS = TwoD6Numbers()


class Show(TwoD6Intent):
    actors: tuple[TwoD6Actor, ...]

    def decide(self, draft: TwoD6Draft) -> None:
        if all(actor.known for actor in self.actors):
            cause = f"The players already know of {self.actors[0].name}"
            raise rule_refusal("C1", cause, TypingHint("`sheet` shows an Actor's sheet."))
        make_known(draft, self.actors)


class AllowOrDeny(TwoD6Intent):
    actor: TwoD6Actor
    text: str
    allowed: bool

    def decide(self, draft: TwoD6Draft) -> None:
        make_known(draft, [self.actor])
        event = ActionAllowed if self.allowed else ActionDenied
        draft.emit(event(self.actor.ref, self.text))
