"""A table's own cards and house rules. Each holds from its entry on."""

from ledger.core.desk import Intent
from ledger.errors import against
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.material import CardDefined, HouseRuleSet
from ledger.games.no_dice.rules import NoDiceDesk


class DefineCard(Intent):
    card: Card

    def decide(self, desk: NoDiceDesk) -> None:
        card = self.card
        if card.name == PAUSE:
            raise against("S3", "Pause cannot be redefined", "Give the card another name.")
        if card.relevant == card.secondary:
            cause = f"{card.relevant} cannot be both the Relevant and the Secondary Stat"
            raise against("H8", cause, "Choose another Secondary Stat, or leave it out.")
        if card.countered_by == PAUSE:
            raise against("R5", "Pause has no Strength to counter with", "Name another card.")
        desk.emit(CardDefined(card))


class SetHouseRule(Intent):
    rule: str
    value: str

    def decide(self, desk: NoDiceDesk) -> None:
        desk.emit(HouseRuleSet(self.rule, self.value))
