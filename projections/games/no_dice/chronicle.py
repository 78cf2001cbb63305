"""No-Dice in a chronicle and a recap. A Hand is an encounter, and a blow makes it a fight."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.core.actor import refs
from ledger.core.event import Event
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.events import hands, outcomes, plays
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, Play
from ledger.text import counted
from projections.exports.chronicle.chronicler import (
    Attempt,
    BoardWanted,
    Chronicler,
    Departure,
    Encounter,
    FightResult,
    Happening,
    Manner,
    Passage,
)
from projections.games.no_dice import deeds, words
from projections.games.no_dice.alike import join_actions
from projections.games.no_dice.status import aimed_at, face_up_plays
from projections.games.no_dice.sums import worked
from projections.narration.document import Fact
from projections.narration.lines import sorted_names
from projections.narration.narrative import Sentence, say
from projections.narration.narrator import Narrator, story_parts

_BODY = ("body", *GROUPS["body"])
_ARGUING = ("PRE", "REA", "KNO")  # an Action against the mind that bids one of these is talk
_MOVE = "move"


def _manner_of(card: Card, outcome: Outcome) -> Manner:
    """Return what an Action makes of its Hand. A blow makes it a fight even if it misses."""
    if card.damage in _BODY:
        return "fight"
    if card.name in (_MOVE, "climb"):
        return "chase"
    is_at_the_mind = card.damage or card.opposing not in (None, *_BODY)
    if outcome.targets and is_at_the_mind and not (card.countered_by or card.heals):
        return "debate" if card.relevant in _ARGUING else "duel of wills"
    return "other"


def _of_outcome(outcome: Outcome, card: Card) -> Iterator[Happening]:
    manner, has_moved = _manner_of(card, outcome), card.name == _MOVE and outcome.success
    against = () if manner == "other" else outcome.targets
    yield Attempt(manner, outcome.actors, against, outcome.score if has_moved else 0)
    if manner != "fight" and not (deeds.is_unopposed(outcome) or outcome.healing):
        # An Action with a purpose is told in its own place.
        told = "" if outcome.purpose or has_moved else (deeds.result(outcome), ".")
        yield FightResult(outcome.actors, outcome.card, told)


class NoDiceChronicler(Chronicler[NoDiceTable, NoDiceActor]):
    GAME = "No-Dice"
    DEEDS = (outcomes.ActionTried,)
    MOVES = (plays.BidPlaced, plays.TurnPassed)

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(narrator)
        self._turn_up((), None)

    def _turn_up(self, revealed: Iterable[Play], timeline: int | None) -> None:
        self._revealed = {(play.actor.id, play.card): play for play in revealed}
        self._timeline, self._unresolved = timeline, bool(self._revealed)

    def resume(self, table: NoDiceTable) -> None:
        self._turn_up(face_up_plays(table), table.open_hand.timeline)

    def join(self, events: Sequence[Event]) -> list[Event]:
        return super().join(list(join_actions(events)))

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        yield from super().tell(events)
        for event in events:
            if isinstance(event, hands.RoundEnded) and self._timeline is None:
                yield BoardWanted(f"After Round {event.address.rpartition('.')[2]}")
            elif isinstance(event, hands.RoundEnded):
                yield BoardWanted(f"After Phase {self._timeline}")

    def narrate(self, event: Event) -> Iterator[Passage]:
        """Tell an event. A play is left to be told by its outcome."""
        if isinstance(event, plays.BidPlaced):
            yield from story_parts(self.narrator.afterword(event))
            return
        if isinstance(event, plays.CardsRevealed):
            in_the_open = self._revealed.values() if event.concealed else ()
            self._turn_up([*in_the_open, *event.plays], event.timeline)
        elif isinstance(event, hands.RoundEnded | outcomes.ActionResolved):
            self._unresolved = False
        elif isinstance(event, hands.HandEnded):
            yield from self.unfinished()
        yield from super().narrate(event)

    def opens_round(self, event: Event) -> bool:
        return isinstance(event, plays.CardsRevealed) and bool(event.plays)

    def unfinished(self) -> Iterator[Sentence]:
        if self._unresolved:
            self._unresolved = False
            for who, play in words.alike_plays(tuple(self._revealed.values())):
                yield say(deeds.intention(who, play), ".")

    def mechanics(self, event: Event) -> Iterator[Passage]:
        if isinstance(event, hands.HandBegan):
            yield BoardWanted("At the start")
        elif isinstance(event, hands.HandEnded):
            yield BoardWanted("At the end", closing=True)
        elif isinstance(event, outcomes.ActionTried) and event.outcome.value:
            yield worked(event.outcome.value, {})
        elif isinstance(event, outcomes.ActionResolved):
            yield worked(event.outcome, self._revealed)

    def cards(self, actor: NoDiceActor) -> tuple[Fact, ...]:
        seen = [
            f"{words.describe_play(laid.play)}, face {'up' if laid.revealed else 'down'}"
            for laid in actor.laid
        ]
        if actor.masked_plays:
            seen.append(f"{counted(actor.masked_plays, 'play')} face down")
        active = tuple(words.describe_active_cards(actor))
        return Fact("Active Cards", active), Fact("Played", tuple(seen))

    def encounter(self, table: NoDiceTable) -> Encounter | None:
        if (hand := table.hand) is None:
            return None
        seated = refs(table.seated())
        sides = tuple(tuple(a for a in seated if a.id in side) for side in hand.sides)
        if hand.is_sequence:
            return Encounter(hand.kind, hand.address, seated, sides=sides, round_word="Step")
        return Encounter(hand.kind, hand.address, seated, hand.round - 1, sides=sides)

    def happenings(self, event: Event, table: NoDiceTable) -> Iterator[Happening]:
        if isinstance(event, hands.ActorsLeft):
            yield Departure(event.actors)
        elif isinstance(event, outcomes.ActionResolved) and not isinstance(
            event, outcomes.WatchResolved
        ):
            yield from _of_outcome(event.outcome, table.cards[event.outcome.card])

    def numbers(self, actor: NoDiceActor) -> dict[str, int]:
        return super().numbers(actor) | {each.card: each.level for each in actor.abilities}

    def holds_on(self, actor: NoDiceActor, table: NoDiceTable) -> list[str]:
        return [
            f"under {sorted_names(refs(owners))}'s {deeds.noun(card)}"
            for card, owners in aimed_at(actor, table).items()
        ]

    def is_scenery(self, actor: NoDiceActor) -> bool:
        return actor.environment
