"""Setting a house rule."""

from ledger.core.draft import Draft, Intent
from ledger.core.events.house_rules import HouseRuleSet


class SetHouseRule(Intent):
    rule: str
    value: str

    def decide(self, draft: Draft) -> None:
        draft.emit(HouseRuleSet(self.rule, self.value))


class SetPace(Intent):
    """Play `live` or by `post`. By post, nobody should wait behind the slowest seat."""

    pace: str

    def decide(self, draft: Draft) -> None:
        draft.emit(HouseRuleSet("pace", self.pace))
        if draft.table.is_by_post:
            for rule, value in draft.table.BY_POST.items():
                draft.emit(HouseRuleSet(rule, value))
