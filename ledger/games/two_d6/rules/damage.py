"""Hit points are the only pool that damage fills (C1, C7)."""

from ledger.core.rules.harm import HarmRules
from ledger.errors import rule_refusal
from ledger.games.two_d6.table import TwoD6Actor


class TwoD6Harm(HarmRules[TwoD6Actor]):
    DAMAGE_RULE = HEALING_RULE = MAXIMUM_RULE = "C7"

    def check_can_take(self, actor: TwoD6Actor, to: str) -> None:
        if actor.hp is None:
            raise rule_refusal("C1", f"{actor.name} has no hit points", "Add them: set WHO hp N")


HARM = TwoD6Harm()
