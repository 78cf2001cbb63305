"""Setting a house rule."""

from ledger.core.draft import Draft, Intent
from ledger.core.events.house_rules import HouseRuleSet


class SetHouseRule(Intent):
    rule: str
    value: str

    def decide(self, draft: Draft) -> None:
        draft.emit(HouseRuleSet(self.rule, self.value))
