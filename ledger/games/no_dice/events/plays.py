"""Cards going face down, coming back, and turning up."""

from msgspec.structs import replace

from ledger.core.event import Event, PostingEvent
from ledger.core.secrets import Sealed
from ledger.core.values import Points, Ref, points_of
from ledger.games.no_dice.actor import LaidPlay, NoDiceActor
from ledger.games.no_dice.events.hands import with_ids, without_ids, without_plays
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play, Ruling


def _before_its_bid(play: Play) -> LaidPlay:
    """Return the play with no points yet, as the postings put them on it."""
    return LaidPlay(play, tuple(Points(bid.stat, 0) for bid in play.bids))


def _with_debt(laid: LaidPlay) -> LaidPlay:
    """Return a new play, owing whatever of its bid was not put on it."""
    short = (Points(b.stat, b.points - points_of(b.stat, laid.points)) for b in laid.play.bids)
    return replace(laid, owed=tuple(each for each in short if each.points))


class BidPlaced(PostingEvent[NoDiceTable]):
    """Actors lay plays face down. It is one event, so that the number of cards stays secret."""

    TOPIC = "BidPlaced"
    ROUTINE = True
    ALSO_CALLED = ("bid", "play")
    actors: tuple[Ref, ...]
    plays: Sealed[tuple[Play, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        def with_plays(actor: NoDiceActor) -> NoDiceActor:
            own = (play for play in self.plays.open() if play.actor.id == actor.id)
            return replace(actor, laid=(*actor.laid, *map(_before_its_bid, own)))

        def with_debts(actor: NoDiceActor) -> NoDiceActor:
            laid = (_with_debt(x) if x.play in self.plays.open() else x for x in actor.laid)
            return replace(actor, laid=tuple(laid))

        acted = with_ids(table.open_hand.acted, self.actors)
        table = self.post(table.with_changed(self.actors, with_plays))
        return table.with_changed(self.actors, with_debts).with_hand(acted=acted)


class TurnPassed(Event[NoDiceTable]):
    TOPIC = "TurnPassed"
    ROUTINE = True
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return table.with_hand(
            passed=with_ids(hand.passed, self.actors), acted=with_ids(hand.acted, self.actors)
        )


class PlayWithdrawn(PostingEvent[NoDiceTable]):
    TOPIC = "PlayWithdrawn"
    ROUTINE = True
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return without_plays(self.post(table), self.actors).with_hand(
            passed=without_ids(hand.passed, self.actors),
            withdrawn=with_ids(hand.withdrawn, self.actors),
        )


class ActionsAborted(PostingEvent[NoDiceTable]):
    TOPIC = "ActionsAborted"
    ROUTINE = True
    actor: Ref

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return without_plays(self.post(table), (self.actor,))


class CardsRevealed(PostingEvent[NoDiceTable]):
    """Copies the plays into the open, with any Target that a helper takes."""

    TOPIC = "CardsRevealed"
    STAYS_IN_VIEW = True
    ROUTINE = True
    plays: tuple[Play, ...]
    timeline: int | None = None

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        turned = {(play.actor.id, play.entry, play.card): play for play in self.plays}
        changed = []
        for actor_id in dict.fromkeys(play.actor.id for play in self.plays):
            actor = table.actors[actor_id]
            laid = (
                replace(x, play=play, revealed=True)
                if (play := turned.get((actor_id, x.play.entry, x.play.card)))
                else x
                for x in actor.laid
            )
            changed.append(replace(actor, laid=tuple(laid)))
        table = self.post(table.with_actors(*changed))
        return replace(
            table.with_hand(revealed=True, timeline=self.timeline), last_shown=table.entry
        )


class RulingMade(Event[NoDiceTable]):
    TOPIC = "RulingMade"
    ROUTINE = True
    ruling: Ruling

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return table.with_hand(rulings=(*table.open_hand.rulings, self.ruling))
