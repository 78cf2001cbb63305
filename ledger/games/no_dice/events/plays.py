"""Cards going face down, coming back, and turning up."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.values import Ref
from ledger.games.no_dice.actor import Laid
from ledger.games.no_dice.events.hands import adding, removing
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play, Ruling


class BidPlaced(Event):
    """One event however many cards were played, so that their number stays secret."""

    TOPIC = "BidPlaced"
    actors: tuple[Ref, ...]
    plays: Sealed[tuple[Play, ...]]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        plays, changed = self.plays.open(), []
        for ref in self.actors:
            laid = tuple(Laid(play, play.bids) for play in plays if play.actor.id == ref.id)
            actor = table.actors[ref.id]
            changed.append(replace(actor, laid=actor.laid + laid))
        acted = adding(table.open_hand.acted, self.actors)
        return table.with_actors(*changed).with_hand(acted=acted)


class TurnPassed(Event):
    TOPIC = "TurnPassed"
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return table.with_hand(
            passed=adding(hand.passed, self.actors), acted=adding(hand.acted, self.actors)
        )


class PlayWithdrawn(Event):
    TOPIC = "PlayWithdrawn"
    actors: tuple[Ref, ...]

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        hand = table.open_hand
        return table.changing(self.actors, lambda actor: replace(actor, laid=())).with_hand(
            passed=removing(hand.passed, self.actors), withdrawn=adding(hand.withdrawn, self.actors)
        )


class ActionsAborted(Event):
    TOPIC = "ActionsAborted"
    actor: Ref

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return table.changing([self.actor], lambda actor: replace(actor, laid=()))


class CardsRevealed(Event):
    """Copies the plays into the open. What was sealed stays sealed."""

    TOPIC = "CardsRevealed"
    plays: tuple[Play, ...]
    timeline: int | None = None

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        turned = {(play.actor.id, play.entry, play.card) for play in self.plays}
        changed = []
        for actor_id in dict.fromkeys(play.actor.id for play in self.plays):
            actor = table.actors[actor_id]
            laid = (
                Laid(x.play, x.points, revealed=True)
                if (actor_id, x.play.entry, x.play.card) in turned
                else x
                for x in actor.laid
            )
            changed.append(replace(actor, laid=tuple(laid)))
        table = table.with_actors(*changed).with_hand(revealed=True, timeline=self.timeline)
        return replace(table, last_shown=table.entry)


class RulingMade(Event):
    TOPIC = "RulingMade"
    ruling: Ruling

    def apply(self, table: NoDiceTable) -> NoDiceTable:
        return table.with_hand(rulings=(*table.open_hand.rulings, self.ruling))
