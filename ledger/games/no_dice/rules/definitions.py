"""Defining a campaign's own cards, and showing a secret card once it is played."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from ledger.core.active_card import ActiveCard
from ledger.core.event import events_seen_by
from ledger.core.events.actors import ActorsAppeared
from ledger.core.rules.revisions import Revision
from ledger.core.secrets import GM_ONLY, PUBLIC, Sealed
from ledger.errors import RefusedError, TypingHint, rule_refusal
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.active import CardOutline
from ledger.games.no_dice.events.definitions import (
    CardDefined,
    CardShown,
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
                f"The players already know the card {name}, so it cannot be secret.",
                TypingHint("Leave out `secret`, or give the card another name."),
            )
        others = (other for other in self.card.cards_named if other != name)
        named = [other for other in others if other in table.secret_cards]
        if named and not secret:
            raise RefusedError(
                f"{name} would give away the secret card {named[0]}.",
                TypingHint(f"Add `secret`, or leave {named[0]} out until it has been played."),
            )


def _cards_named(value: object) -> Iterator[str]:
    if isinstance(value, ActiveCard | CardOutline):
        if not value.is_item:
            yield value.name
    elif isinstance(value, Struct):
        if isinstance(card := getattr(value, "card", None), str):
            yield card
        yield from _cards_named(astuple(value))
    elif isinstance(value, tuple):
        for each in value:
            yield from _cards_named(each)


def show_cards_played(draft: NoDiceDraft) -> None:
    """Show the definition of each secret card that this entry has named in public."""
    if not (secret := draft.table.secret_cards):
        return
    # An Actor that was concealed brings with it the cards that lie before it.
    appeared = (ref for e in draft.events if isinstance(e, ActorsAppeared) for ref in e.actors)
    actors = tuple(actor.seen_by(PUBLIC) for actor in draft.table.present(appeared))
    named = set(_cards_named((events_seen_by(draft.events, PUBLIC), actors)))
    for name in secret:
        if name in named:
            draft.emit(CardShown(draft.table.cards[name].not_naming(set(secret) - named)))
