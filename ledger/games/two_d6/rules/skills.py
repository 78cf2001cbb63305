"""The caps on skills, and advancing one (G3, G9)."""

from msgspec.structs import replace

from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.errors import RefusedError, Suggestion, rule_refusal
from ledger.games.two_d6.events.characters import ModifierSet, Skill
from ledger.games.two_d6.events.checks import AdvancementRolled
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.rolling import UNSKILLED, complete_rolls
from ledger.games.two_d6.scores import BACKGROUND, MIND, SCORES
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import TARGET, Result, Roll, Side
from ledger.text import key_of

LEVELS = range(5)
LEVELS_PER_MIND = 2


def check_skill_name(name: str) -> None:
    if key_of(name) in (*SCORES, BACKGROUND):
        way_out = Suggestion(
            "Give the skill another name. To change a score, use {} or {}.", "set", "raise"
        )
        raise rule_refusal("G3", f"{name} is no skill", way_out)


def check_level(skill: Bonus) -> None:
    if skill.value not in LEVELS:
        cause = f"A skill's level is 0 to {LEVELS[-1]}, and {skill.name} would be {skill.value}"
        way_out = Suggestion("For more or less than that, use gear or a {}.", "condition")
        raise rule_refusal("G3", cause, way_out)


def refusal_if_over_total(name: str, levels: int, mind: int) -> RefusedError | None:
    if levels <= (most := LEVELS_PER_MIND * mind):
        return None
    cause = f"{name}'s skills would total {levels}, and a Mind of {mind} allows {most}"
    return rule_refusal("G3", cause, "Lower a skill, or raise Mind.")


def check_gain(actor: TwoD6Actor, name: str, gain: int) -> None:
    """Refuse a gain that would pass a cap, once temporary changes are put back (G3)."""
    level = skill.value if (skill := actor.modifier(name)) else 0
    check_level(Bonus(name, max(level, actor.unadjusted(name, level)) + gain))
    if gain > 0 and (mind := actor.score(MIND)):
        levels = sum(actor.unadjusted(each.name, each.value) for each in actor.modifiers) + gain
        if refusal := refusal_if_over_total(actor.name, levels, actor.unadjusted(MIND, mind.value)):
            raise refusal


class Advance(TwoD6Intent):
    """Rolls to learn a skill, or to raise it by a level (G9)."""

    actor: TwoD6Actor
    skill: str
    roll: Roll | None

    def decide(self, draft: TwoD6Draft) -> None:
        actor, audience = self.actor, self.actor.sheet_audience()
        goal = self._goal()
        ensure_session(draft)
        (roll,) = rolls = complete_rolls(draft, (self.roll,))
        side = Side(actor.ref, (), rolls, roll.natural, roll.natural >= TARGET, critical=False)
        result = Sealed(Result((side,), "G9"), audience)
        draft.emit(AdvancementRolled(result, Sealed(goal, audience)))
        if side.success:
            draft.emit(ModifierSet(Sealed(Skill((actor.ref,), goal), audience)))

    def _goal(self) -> Bonus:
        if self.actor.scores:
            check_skill_name(self.skill)
        if (skill := self.actor.modifier(self.skill)) is None:
            return Bonus(self.skill, UNSKILLED.value + 1)
        if skill.value >= LEVELS[0]:  # an Actor without scores may have a lower one
            check_gain(self.actor, skill.name, 1)
        return replace(skill, value=skill.value + 1)
