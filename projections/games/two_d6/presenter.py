"""The 2d6 game in `status` and `sheet`."""

from ledger.games.two_d6.checks import UNSKILLED, Attempt, Check
from ledger.games.two_d6.events import AttackRolled, CheckRolled, OppositionRolled
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll
from projections.dry_run import is_legal
from projections.games.two_d6 import words
from projections.presenter import Presenter
from projections.text.lines import Json, Line


class TwoD6Presenter(Presenter[TwoD6Table, TwoD6Actor]):
    DECISIVE = (CheckRolled, OppositionRolled, AttackRolled)
    PLACES = ("available", "damage")

    def actor_data(self, actor: TwoD6Actor, table: TwoD6Table) -> Json:
        data: Json = {"active": []}
        if not actor.masked:
            data["modifiers"] = {modifier.name: modifier.value for modifier in actor.modifiers}
        if actor.hp is not None:
            data["hp"] = actor.hp
        return data

    def choices(self, actor: TwoD6Actor, table: TwoD6Table) -> Json:
        may_check = is_legal(Check(Attempt(actor), Roll(7), None, True), table)
        return {
            "verbs": ["check"] if may_check else [],
            "modifiers": {each.name: each.value for each in (*actor.modifiers, UNSKILLED)},
            "items": [item.name for item in actor.items if not item.broken],
        }

    def actor_lines(self, actor: TwoD6Actor, table: TwoD6Table) -> list[Line]:
        modifiers = ", ".join(words.describe_modifiers(actor.modifiers))
        return [Line(modifiers)] if modifiers else []
