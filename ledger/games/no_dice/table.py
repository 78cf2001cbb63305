"""The No-Dice table: cards, house rules, and the Hand or Sequence in play."""

from collections.abc import Callable, Container, Iterator
from typing import Self

from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.contests import Contest
from ledger.core.postings import Posting
from ledger.core.secrets import ALL, GM
from ledger.core.table import Table
from ledger.errors import Suggestion, WayOut
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.values import Ruling


class Hand(Contest, kw_only=True):
    """A Hand, or with a Timeline an Action Sequence, whose "Rounds" are its reveals."""

    SEATING_RULE = "H1"

    seats: tuple[str, ...]
    timeline: int | None = None
    revealed: bool = False
    passed: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()  # may act again out of turn (H4)
    acted: tuple[str, ...] = ()  # may no longer put cards down (H2)
    left: tuple[str, ...] = ()  # still refreshed at the end (H14)
    owed: tuple[str, ...] = ()  # bystanders who lost a card that held points (H13)
    rulings: tuple[Ruling, ...] = ()
    queuing: tuple[str, ...] = ()  # while it is set aside: unseated Actors with a play in its queue

    @property
    def members(self) -> tuple[str, ...]:
        return self.seats + self.queuing

    @property
    def is_sequence(self) -> bool:
        return self.timeline is not None

    @property
    def kind(self) -> str:
        return "Sequence" if self.is_sequence else "Hand"

    def among(self, known: Container[str]) -> "Hand":
        """Return the Hand as it looks to a viewer who knows only of these Actors."""
        lists = {
            name: tuple(each for each in getattr(self, name) if each in known)
            for name in ("seats", "passed", "withdrawn", "acted", "queuing")
        }
        rulings = tuple(r for r in self.rulings if any(actor.id in known for actor in r.actors))
        # `owed` would show who has dropped a hidden card.
        sides = self.sides_without([seat for seat in self.seats if seat not in known])
        return replace(self, **lists, sides=sides, rulings=rulings, owed=())


class NoDiceTable(Table[NoDiceActor], kw_only=True):
    ACTOR = NoDiceActor
    BY_POST = {"turn-order": "free"}

    cards: dict[str, Card] = {}
    secret_cards: tuple[str, ...] = ()  # those of the cards that have not been played openly
    hand: Hand | None = None
    set_aside: tuple[Hand, ...] = ()
    last_seats: tuple[str, ...] = ()  # as the latest Hand or Sequence ended

    @property
    def contest(self) -> Hand | None:
        return self.hand

    def with_contest(self, contest: Hand | None) -> Self:
        return replace(self, hand=contest and replace(contest, queuing=()))

    def with_contest_set_aside(self) -> Self:
        queuing = tuple(a.id for a in self.participants() if a.laid and not self.is_seated(a))
        waiting = replace(self.open_hand, queuing=queuing)
        return replace(self, hand=None, set_aside=(*self.set_aside, waiting))

    def round_under_way(self) -> tuple[str, WayOut] | None:
        hand = self.open_hand
        if hand.revealed:
            return "its cards are face up", Suggestion("First {} them.", "resolve")
        if hand.is_sequence:
            return None
        way_out = Suggestion("Finish the Round, or have them {}.", "withdraw")
        for actor in self.participants():
            if actor.has_played:
                return f"{actor.name} has cards on the table", way_out
            if actor.id in hand.passed:
                return f"{actor.name} has passed in this one", way_out
        return None

    @property
    def open_hand(self) -> Hand:
        """The open Hand, for a caller who knows that there is one."""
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
        return self.is_seated(actor) or (actor.environment and not self.set_aside_with(actor))

    def not_set_aside(self) -> list[NoDiceActor]:
        """Return every Actor but those for whom time stands still, in a contest set aside."""
        waiting = {member for hand in self.set_aside for member in hand.members}
        return [actor for actor in self.actors.values() if actor.id not in waiting]

    def participants(self) -> list[NoDiceActor]:
        """Return the seated Actors in seat order, and then the rest of the environment."""
        scenery = (a for a in self.actors.values() if a.environment and not self.is_seated(a))
        return [*self.seated(), *filter(self.takes_part, scenery)]

    def _undecided(self) -> list[NoDiceActor]:
        hand = self.hand
        if hand is None or hand.is_sequence or hand.revealed:
            return []
        return [a for a in self.seated() if not (a.out or a.has_played or a.id in hand.passed)]

    def yet_to_act(self) -> list[NoDiceActor]:
        """Return the Actors who have yet to play or pass in this Round, in seat order."""
        return [actor for actor in self._undecided() if actor.takes_turns]

    def concealed_to_act(self) -> list[NoDiceActor]:
        """Return the concealed Actors who could still act in this Round (H17)."""
        return [a for a in self._undecided() if a.concealed and not self.is_excused(a)]

    def concealed_awaited(self) -> list[NoDiceActor]:
        """Return the concealed Actors whom the Hand waits for, as all the others have passed."""
        concealed = self.concealed_to_act() if self.rules >= 3 else []
        if not concealed or any(actor.has_played for actor in self.participants()):
            return []
        return concealed if all(map(self.is_excused, self.yet_to_act())) else []

    def is_excused(self, actor: NoDiceActor) -> bool:
        """Return whether the Round need not wait for it: it is exhausted or stopped (H15, E5)."""
        return (self.rules >= 2 and actor.is_exhausted) or actor.is_openly_stopped

    def awaited(self) -> list[NoDiceActor]:
        """Return the Actors whom the reveal waits for."""
        return [a for a in self.yet_to_act() if not self.is_excused(a)] or self.concealed_awaited()

    def on_turn(self) -> list[NoDiceActor]:
        # Whether an Actor is excused takes long to work out, so few are asked.
        return (
            self.first_among(self.yet_to_act(), unless=self.is_excused) or self.concealed_awaited()
        )

    def first_among(
        self, actors: list[NoDiceActor], unless: Callable[[NoDiceActor], bool] = lambda _: False
    ) -> list[NoDiceActor]:
        """Return those of the Actors whom the order of seats lets act now (H1, H4)."""
        if not actors or self.house_rules["turn-order"] == "free":
            return [actor for actor in actors if not unless(actor)]
        withdrawn = self.open_hand.withdrawn
        first = next((a for a in actors if a.id not in withdrawn and not unless(a)), None)
        return [a for a in actors if a is first or (a.id in withdrawn and not unless(a))]

    def cards_in_force(self) -> Iterator[tuple[NoDiceActor, ActiveCard]]:
        """Yield the Active Action cards, less those of Actors who are out (D4)."""
        for actor in self.actors.values():
            if actor.active and not actor.out:
                yield from ((actor, c) for c in actor.active if not (c.is_item or c.masked))

    def names_of_things(self) -> list[str]:
        return [*super().names_of_things(), *self.cards]

    def after_postings(self, postings: tuple[Posting, ...]) -> Self:
        table = super().after_postings(postings)
        for posting in postings:
            lost = any(each.change == "removed" and each.card.points for each in posting.cards)
            if lost and (hand := table.hand) and posting.actor.id not in hand.seats + hand.owed:
                table = table.with_hand(owed=(*hand.owed, posting.actor.id))
        return table

    def is_secret_card(self, name: str) -> bool:
        return name in self.secret_cards

    def cards_hidden_from(self, viewer: str) -> set[str]:
        if not self.secret_cards or viewer in (GM, ALL):
            return set()
        held = (actor.cards_held() for actor in self.actors.values() if actor.player == viewer)
        return set(self.secret_cards).difference(*held)

    def without_cards(self, names: set[str]) -> Self:
        """Return the table without these cards, or any mention of them on a card or an item."""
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
        if not all(seat in table.actors for seat in table.last_seats):
            seats = tuple(seat for seat in table.last_seats if seat in table.actors)
            table = replace(table, last_seats=seats)
        if table.hand and viewer != ALL:
            table = replace(table, hand=table.hand.among(table.actors))
        if table.set_aside and viewer != ALL:
            table = replace(table, set_aside=tuple(h.among(table.actors) for h in table.set_aside))
        return table
