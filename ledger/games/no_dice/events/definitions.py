"""What a campaign defines: Actors, cards, house rules, Abilities and orders of damage."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.actors import ActorsAdded
from ledger.core.events.deaths import ActorsReturned
from ledger.core.secrets import Sealed
from ledger.core.values import Ref, Value
from ledger.games.no_dice.actor import Ability, NoDiceActor, NoDiceArrival
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.table import NoDiceTable


class NoDiceActorsAdded(ActorsAdded):
    arrival: Sealed[NoDiceArrival]


class NoDiceActorsReturned(ActorsReturned):
    sheets: Sealed[tuple[NoDiceActor, ...]]


class ActorsConcealed(Event[NoDiceTable]):
    """Actors are hidden. Until `ActorsAppeared`, the players know nothing of what they do."""

    TOPIC = "ActorsConcealed"
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return table.with_changed(self.actors, lambda a: replace(a, known=False, concealed=True))


class CardDefined(Event[NoDiceTable]):
    TOPIC = "CardDefined"
    card: Card

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return replace(table, cards={**table.cards, self.card.name: self.card})


class SecretCardDefined(Event[NoDiceTable]):
    TOPIC = "SecretCardDefined"
    card: Sealed[Card]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        card = self.card.open()
        secret = tuple(dict.fromkeys((*table.secret_cards, card.name)))
        return replace(table, cards={**table.cards, card.name: card}, secret_cards=secret)


class CardShown(Event[NoDiceTable]):
    """Copies a secret card into the open, less any mention of cards that are still secret."""

    TOPIC = "CardShown"
    card: Card

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        secret = tuple(name for name in table.secret_cards if name != self.card.name)
        return replace(table, secret_cards=secret)

    def disclose(self, table: NoDiceTable) -> NoDiceTable:
        return self.apply(table)


class AbilityChange(Value):
    actors: tuple[Ref, ...]
    ability: Ability


class AbilitySet(Event[NoDiceTable]):
    TOPIC = "AbilitySet"
    training: Sealed[AbilityChange]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        training = self.training.open()
        new = training.ability

        def trained(actor: NoDiceActor) -> NoDiceActor:
            others = tuple(ability for ability in actor.abilities if ability.card != new.card)
            return replace(actor, abilities=(*others, new) if new.level else others)

        return table.with_changed(training.actors, trained)


class Soak(Value):
    """The order in which Actors have chosen to take damage (D2)."""

    actors: tuple[Ref, ...]
    stats: tuple[str, ...]
    orders: dict[str, tuple[str, ...]]  # by group


class SoakChosen(Event[NoDiceTable]):
    TOPIC = "SoakChosen"
    ROUTINE = True
    soak: Sealed[Soak]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        soak = self.soak.open()
        # Sorted, as jsonb does not keep the order of keys.
        return table.with_changed(
            soak.actors, lambda a: replace(a, soak=dict(sorted((a.soak | soak.orders).items())))
        )
