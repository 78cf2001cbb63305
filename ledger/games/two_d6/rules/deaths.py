"""What a death does to a combat (E12)."""

from ledger.core.actor import refs
from ledger.core.rules.deaths import Kill
from ledger.games.two_d6.rules import TwoD6Draft
from ledger.games.two_d6.rules.combat import Leave
from ledger.games.two_d6.table import TwoD6Actor
from ledger.notation.reader import Selection


class TwoD6Kill(Kill[TwoD6Actor]):
    def decide(self, draft: TwoD6Draft) -> None:
        super().decide(draft)
        dead = draft.table.present(refs(self.actors))
        if fighting := tuple(filter(draft.table.is_fighting, dead)):
            Leave(Selection(fighting, frozenset())).decide(draft)
