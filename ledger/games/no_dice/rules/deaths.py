"""What a death does to a Hand or a Sequence, and to Active Cards (E12)."""

from ledger.core.actor import refs
from ledger.core.rules.deaths import Kill
from ledger.errors import Suggestion, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceJournal
from ledger.games.no_dice.rules.hands import Leave
from ledger.games.no_dice.rules.leaving_play import drop
from ledger.notation.reader import Selection


class NoDiceKill(Kill[NoDiceActor]):
    def decide(self, draft: NoDiceDraft) -> None:
        if scenery := next((actor for actor in self.actors if actor.environment), None):
            cause = f"{scenery.name} is environment, and cannot die"
            raise rule_refusal("E12", cause, Suggestion("{} takes it off the table.", "retire"))
        super().decide(draft)
        dead = draft.table.present(refs(self.actors))
        if seated := tuple(filter(draft.table.is_seated, dead)):
            Leave(Selection(seated, frozenset())).decide(draft)

    def drop_cards(self, draft: NoDiceDraft, journal: NoDiceJournal, actor: NoDiceActor) -> None:
        for card in actor.active:
            drop(draft.table, journal, actor, card, "E12")
