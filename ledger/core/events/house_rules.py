"""A change to one of a game's house rules."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.table import AnyTable


class HouseRuleSet(Event[AnyTable]):
    TOPIC = "HouseRuleSet"
    rule: str
    value: str

    def apply(self, table: AnyTable) -> AnyTable:
        return replace(table, house_rules={**table.house_rules, self.rule: self.value})
