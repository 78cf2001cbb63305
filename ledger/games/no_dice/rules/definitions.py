"""A table's own cards and house rules. Each holds from its entry on."""

from ledger.errors import rule_refusal
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.definitions import CardDefined, HouseRuleSet
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent


class DefineCard(NoDiceIntent):
    card: Card

    def decide(self, draft: NoDiceDraft) -> None:
        card = self.card
        if card.name == PAUSE:
            raise rule_refusal("S3", "Pause cannot be redefined", "Give the card another name.")
        if card.relevant == card.secondary:
            cause = f"{card.relevant} cannot be both the Relevant and the Secondary Stat"
            raise rule_refusal("H8", cause, "Choose another Secondary Stat, or leave it out.")
        if card.countered_by == PAUSE:
            raise rule_refusal("R5", "Pause has no Strength to counter with", "Name another card.")
        draft.emit(CardDefined(card))


class SetHouseRule(NoDiceIntent):
    rule: str
    value: str

    def decide(self, draft: NoDiceDraft) -> None:
        draft.emit(HouseRuleSet(self.rule, self.value))
