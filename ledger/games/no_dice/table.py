"""The No-Dice table: cards, house rules, and the Hand or Sequence in play."""

from collections.abc import Callable, Iterator
from typing import Self

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.postings import Posting
from ledger.core.secrets import ALL, GM
from ledger.core.table import Table
from ledger.core.values import Value
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.values import Ruling


class Hand(Value):
    """A Hand, or with a Timeline an Action Sequence, whose "Rounds" are its reveals."""

    address: str
    seats: tuple[str, ...]
    round: int = 1
    timeline: int | None = None
    revealed: bool = False
    passed: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()  # may act again out of turn (H4)
    acted: tuple[str, ...] = ()  # may no longer put cards down (H2)
    left: tuple[str, ...] = ()  # still refreshed at the end (H14)
    owed: tuple[str, ...] = ()  # bystanders who lost a card that held points (H13)
    rulings: tuple[Ruling, ...] = ()

    @property
    def is_sequence(self) -> bool:
        return self.timeline is not None

    @property
    def kind(self) -> str:
        return "Sequence" if self.is_sequence else "Hand"


class NoDiceTable(Table[NoDiceActor], kw_only=True):
    cards: dict[str, Card] = {}
    secret_cards: tuple[str, ...] = ()  # those of the cards that have not been played openly
    house_rules: dict[str, str] = {}
    hand: Hand | None = None

    @property
    def address(self) -> str | None:
        return f"{self.hand.address}.{self.hand.round}" if self.hand else None

    @property
    def open_hand(self) -> Hand:
        """The Hand, where an event or an earlier check shows that there is one."""
        if self.hand is None:
            raise LookupError("no Hand is open")
        return self.hand

    def with_hand(self, **changes: object) -> Self:
        return replace(self, hand=replace(self.open_hand, **changes))

    def seated(self) -> list[NoDiceActor]:
        return [self.actors[seat] for seat in self.hand.seats] if self.hand else []

    def is_seated(self, actor: NoDiceActor) -> bool:
        return self.hand is not None and actor.id in self.hand.seats

    def takes_part(self, actor: NoDiceActor) -> bool:
        return actor.environment or self.is_seated(actor)

    def participants(self) -> list[NoDiceActor]:
        """Those seated, in seat order, and then the rest of the environment."""
        scenery = (a for a in self.actors.values() if a.environment and not self.is_seated(a))
        return [*self.seated(), *scenery]

    def awaited(self) -> list[NoDiceActor]:
        """Those who have yet to play or pass in this Round, in seat order."""
        hand = self.hand
        if hand is None or hand.is_sequence or hand.revealed:
            return []
        return [
            actor
            for actor in self.seated()
            if not (actor.environment or actor.out or actor.has_played or actor.id in hand.passed)
        ]

    def on_turn(self) -> list[NoDiceActor]:
        """Those of the awaited who may act now (H1, H4)."""
        awaited = self.awaited()
        if not awaited or self.house_rules["turn-order"] == "free":
            return awaited
        withdrawn = self.open_hand.withdrawn
        first = next((actor for actor in awaited if actor.id not in withdrawn), None)
        return [actor for actor in awaited if actor is first or actor.id in withdrawn]

    def cards_in_force(self) -> Iterator[tuple[NoDiceActor, ActiveCard]]:
        """Active Action cards, less those of Actors who are out (D4)."""
        for actor in self.actors.values():
            if actor.active and not actor.out:
                yield from ((actor, c) for c in actor.active if not (c.is_item or c.masked))

    def after_postings(self, postings: tuple[Posting, ...]) -> Self:
        table = super().after_postings(postings)
        for posting in postings:
            lost = any(each.change == "removed" and each.card.points for each in posting.cards)
            if lost and (hand := table.hand) and posting.actor.id not in hand.seats + hand.owed:
                table = table.with_hand(owed=(*hand.owed, posting.actor.id))
        return table

    def cards_hidden_from(self, viewer: str) -> set[str]:
        if not self.secret_cards or viewer in (GM, ALL):
            return set()
        held = (actor.cards_held() for actor in self.actors.values() if actor.player == viewer)
        return set(self.secret_cards).difference(*held)

    def without_cards(self, names: set[str]) -> Self:
        """No other card, and no item, names them either."""
        if not names:
            return self
        actors = [
            replace(actor, items=tuple(item.not_naming(names) for item in actor.items))
            for actor in self.actors.values()
            if actor.items
        ]
        return replace(
            self.with_actors(*actors),
            cards={n: card.not_naming(names) for n, card in self.cards.items() if n not in names},
            secret_cards=tuple(name for name in self.secret_cards if name not in names),
        )

    def seen_by(
        self, viewer: str, actor_seen: Callable[[NoDiceActor], NoDiceActor] | None = None
    ) -> Self:
        table = super().seen_by(viewer, actor_seen).without_cards(self.cards_hidden_from(viewer))
        # `owed` would show who has dropped a hidden card.
        return table.with_hand(owed=()) if table.hand and viewer != ALL else table
