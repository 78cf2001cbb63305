"""A table's own cards and house rules. Each holds from its entry on."""

from ledger.core.rules.revisions import Revision
from ledger.core.secrets import GM_ONLY, Sealed
from ledger.errors import RefusedError, rule_refusal
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.definitions import (
    CardDefined,
    CardShown,
    HouseRuleSet,
    SecretCardDefined,
)
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent
from ledger.games.no_dice.table import NoDiceTable


class DefineCard(NoDiceIntent):
    card: Card
    revision: Revision

    def decide(self, draft: NoDiceDraft) -> None:
        card = self.card
        if card.name == PAUSE:
            raise rule_refusal("S3", "Pause cannot be redefined", "Give the card another name.")
        if card.relevant == card.secondary:
            cause = f"{card.relevant} cannot be both the Relevant and the Secondary Stat"
            raise rule_refusal("H8", cause, "Choose another Secondary Stat, or leave it out.")
        if card.countered_by == PAUSE:
            raise rule_refusal("R5", "Pause has no Strength to counter with", "Name another card.")
        was_secret = card.name in draft.table.secret_cards
        secret = self.revision.is_secret(draft, card.name, was=was_secret)
        self._check_secrecy(draft.table, secret=secret)
        if not (secret or was_secret):
            draft.emit(CardDefined(card))
        elif secret or card != draft.table.cards[card.name]:
            draft.emit(SecretCardDefined(Sealed(card, GM_ONLY)))
        if was_secret and not secret:
            draft.emit(CardShown(card))

    def _check_secrecy(self, table: NoDiceTable, *, secret: bool) -> None:
        name = self.card.name
        if secret and name in table.cards and name not in table.secret_cards:
            raise RefusedError(
                f"The players already know the card {name}, so it cannot be secret. "
                "Leave out `secret`, or give the card another name."
            )
        others = (other for other in self.card.cards_named if other != name)
        named = [other for other in others if other in table.secret_cards]
        if named and not secret:
            raise RefusedError(
                f"{name} would give away the secret card {named[0]}. "
                f"Add `secret`, or leave {named[0]} out until it has been played."
            )


class SetHouseRule(NoDiceIntent):
    rule: str
    value: str

    def decide(self, draft: NoDiceDraft) -> None:
        draft.emit(HouseRuleSet(self.rule, self.value))
