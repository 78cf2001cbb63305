"""Spells and their mishaps (G10)."""

import re

from ledger.core.rules.actors import make_known
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.games.two_d6.events.checks import MishapAdded, SpellCast
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.rolling import UNSKILLED, Attempt, begin_roll, roll_check
from ledger.games.two_d6.rules.turns import check_may_act, spend_action
from ledger.games.two_d6.scores import BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Roll, Spell

FOCI = ("convey", "feel", "create", "control", "destroy")
LOCI = ("energy", "matter", "time", "mind", "body", "soul")
# The word must end its phrase: a "hedge witch of the fens" is a mage, and a "witch hunter" is none.
_MAGE = re.compile(
    r"\b(mage|magician|wizard|witch|warlock|sorcerer|sorceress)($|[,.;]| (of|from|in|and) )",
    re.IGNORECASE,
)


def magical_skill(actor: TwoD6Actor, rules: int) -> Bonus:
    """Return what the Actor casts with: its skill, or else a mage's background, at level 0."""
    is_mage = rules >= 3 and _MAGE.search(actor.background or "")
    untrained = Bonus(BACKGROUND, 0) if is_mage else UNSKILLED
    return actor.modifier("magical") or actor.modifier("magic") or untrained


class CastSpell(TwoD6Intent):
    attempt: Attempt
    spell: Spell
    roll: Roll | None
    purpose: str | None
    secret: bool

    def decide(self, draft: TwoD6Draft) -> None:
        caster = self.attempt.actor
        check_may_act(draft.table, caster)
        audience = begin_roll(draft, [caster], self.secret)
        result = roll_check(draft, self.attempt, self.roll, self.purpose, audience)
        draft.emit(SpellCast(Sealed(result, audience), Sealed(self.spell, audience)))
        spend_action(draft, caster, secret=self.secret)
        if UNSKILLED in self.attempt.modifiers:
            draft.remark(f"{caster.name} has no skill called magical, and so casts unskilled.")


class AddMishap(TwoD6Intent):
    actor: TwoD6Actor
    text: str

    def decide(self, draft: TwoD6Draft) -> None:
        make_known(draft, [self.actor])
        draft.emit(MishapAdded(self.actor.ref, self.text))
