"""Modifiers, hit points, and actions settled without a roll (C1, C7, C8)."""

from ledger.core.actor import by_audience, refs
from ledger.core.draft import Intent
from ledger.core.events.harm import Harm
from ledger.core.rules.actors import make_known
from ledger.core.rules.corrections import check_amends
from ledger.core.rules.harm import deal, heal
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.errors import rule_refusal
from ledger.games.two_d6.checks import TwoD6Draft
from ledger.games.two_d6.events import ActionAllowed, ActionDenied, ModifierSet, Skill
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP
from ledger.text import key_of


class SetModifier(Intent):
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


class Hurt(Intent):
    harm: Harm
    healing: bool

    def decide(self, draft: TwoD6Draft) -> None:
        check_amends(draft, self.harm.amends)
        for actor in draft.table.present(self.harm.actors):
            if actor.hp is None:
                raise rule_refusal(
                    "C1", f"{actor.name} has no hit points", "Add them: set WHO hp N"
                )
        (heal if self.healing else deal)(draft, self.harm, lambda _: (HP,))


class Judge(Intent):
    actor: TwoD6Actor
    text: str
    allowed: bool

    def decide(self, draft: TwoD6Draft) -> None:
        make_known(draft, [self.actor])
        draft.emit((ActionAllowed if self.allowed else ActionDenied)(self.actor.ref, self.text))
