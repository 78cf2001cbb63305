"""Modifiers, hit points, and actions settled without a roll (C1, C7, C8)."""

from ledger.core.actor import by_audience, refs
from ledger.core.draft import Intent
from ledger.core.events.harm import Harm
from ledger.core.rules.actors import make_known
from ledger.core.rules.corrections import check_amends
from ledger.core.rules.harm import SetStat, deal, heal
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.errors import rule_refusal
from ledger.games.two_d6.checks import HARM, TwoD6Draft
from ledger.games.two_d6.events import ActionAllowed, ActionDenied, ModifierSet, Skill
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP
from ledger.text import key_of


class SetModifier(Intent[TwoD6Table]):
    actors: tuple[TwoD6Actor, ...]
    modifier: Bonus

    def decide(self, draft: TwoD6Draft) -> None:
        key = key_of(self.modifier.name)
        for batch in by_audience(self.actors):
            by_spelling: dict[str, list[TwoD6Actor]] = {}
            for actor in batch:
                held = next((m for m in actor.modifiers if key_of(m.name) == key), self.modifier)
                by_spelling.setdefault(held.name, []).append(actor)
            for name, actors in by_spelling.items():
                skill = Skill(refs(actors), Bonus(name, self.modifier.value))
                draft.emit(ModifierSet(Sealed(skill, batch[0].sheet_audience())))


class SetHitPoints(SetStat[TwoD6Actor]):
    """C7: the damage is kept, even what a lower maximum has no room for."""

    def decide(self, draft: TwoD6Draft) -> None:
        super().decide(draft)
        if hurt := next((actor for actor in self.actors if actor.pool(HP).damage), None):
            left = draft.table.actors[hurt.id].hp
            draft.remark(
                f"That is the maximum, and the damage is kept: {hurt.name} has {left} of "
                f"{self.maximum}. For the current hit points, use `heal` or `damage`."
            )

    def damage_set_aside(self, draft: TwoD6Draft, actor: TwoD6Actor) -> int:
        return actor.damage_set_aside if draft.rules >= 2 else 0


def _check_harm(draft: TwoD6Draft, harm: Harm) -> None:
    check_amends(draft, harm.amends)
    for actor in draft.table.present(harm.actors):
        if actor.hp is None:
            raise rule_refusal("C1", f"{actor.name} has no hit points", "Add them: set WHO hp N")


class Damage(Intent[TwoD6Table]):
    harm: Harm

    def decide(self, draft: TwoD6Draft) -> None:
        _check_harm(draft, self.harm)
        deal(draft, self.harm, HARM)


class Heal(Intent[TwoD6Table]):
    harm: Harm

    def decide(self, draft: TwoD6Draft) -> None:
        _check_harm(draft, self.harm)
        heal(draft, self.harm, HARM)


class Judge(Intent[TwoD6Table]):
    actor: TwoD6Actor
    text: str
    allowed: bool

    def decide(self, draft: TwoD6Draft) -> None:
        make_known(draft, [self.actor])
        draft.emit((ActionAllowed if self.allowed else ActionDenied)(self.actor.ref, self.text))
