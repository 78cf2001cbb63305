"""No-Dice in a chronicle: Hands, the cards that turn up, and what comes of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeGuard

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.events import hands, outcomes, plays
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, Play
from ledger.text import counted
from projections.exports.chronicle.chronicler import BoardWanted, Chronicler, Passage
from projections.games.no_dice import deeds, words
from projections.games.no_dice.sentences import tell_outcome
from projections.games.no_dice.workings import worked
from projections.narration.document import Fact
from projections.narration.narrative import Heading, Sentence, say
from projections.narration.narrator import Narrator, story_parts


def _is_open_result(event: Event) -> TypeGuard[outcomes.ActionResolved]:
    return isinstance(event, outcomes.ActionResolved) and not event.concealed


def _likeness(outcome: Outcome) -> object:
    how = (outcome.card, deeds.item_used(outcome), outcome.maintained)
    joint = outcome.actors if len(outcome.actors) > 1 else None  # never told as one with others
    return (outcome.phase, how, outcome.score, outcome.noticed, joint)


def _together(same: list[Outcome]) -> list[Outcome]:
    """Join alike outcomes: three guards who keep watch, or one blast at two looters."""
    if len({each.targets for each in same}) == 1:
        return [replace(same[0], actors=tuple(a for each in same for a in each.actors))]
    if len({each.actors for each in same}) == 1:
        return [replace(same[0], targets=tuple(t for each in same for t in each.targets))]
    return same


class NoDiceChronicler(Chronicler[NoDiceTable, NoDiceActor]):
    GAME = "No-Dice"

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(narrator)
        self._turn_up((), None)

    def _turn_up(self, revealed: Iterable[Play], timeline: int | None) -> None:
        self._revealed = {(play.actor.id, play.card): play for play in revealed}
        self._timeline, self._unresolved = timeline, bool(self._revealed)

    def resume(self, table: NoDiceTable) -> None:
        laid = (laid for actor in table.participants() for laid in actor.laid)
        self._turn_up((each.play for each in laid if each.revealed), table.open_hand.timeline)

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        for _, group in groupby(events, _is_open_result):
            run = list(group)
            if resolved := list(filter(_is_open_result, run)):
                yield from self._results(resolved)
            else:
                yield from super().tell(run)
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
        elif isinstance(event, hands.RoundEnded):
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

    def _results(self, resolved: list[outcomes.ActionResolved]) -> Iterator[Passage]:
        self._unresolved = False
        for _, same in groupby((event.outcome for event in resolved), _likeness):
            for outcome in _together(list(same)):
                yield from story_parts(tell_outcome(outcome))
        for event in resolved:
            yield from story_parts(self.narrator.afterword(event))
        yield from (worked(event.outcome, self._revealed) for event in resolved)

    def mechanics(self, event: Event) -> Iterator[Passage]:
        if isinstance(event, hands.HandBegan):
            yield BoardWanted("At the start")
        elif isinstance(event, hands.HandEnded):
            yield BoardWanted("At the end", closing=True)
        elif isinstance(event, outcomes.ActionTried) and event.outcome.value:
            yield worked(event.outcome.value, {})
        elif isinstance(event, outcomes.ActionResolved):
            yield worked(event.outcome, self._revealed)

    def open_hand(self, table: NoDiceTable) -> tuple[str, Heading] | None:
        if (hand := table.hand) is None:
            return None
        title = f"{'Step' if hand.is_sequence else 'Round'} {hand.round}"
        address = table.address or ""
        heading = Heading("round", title, detail=address, address=address)
        return f"{hand.kind} {hand.address}", heading

    def cards(self, actor: NoDiceActor) -> tuple[Fact, ...]:
        seen = [
            f"{words.describe_play(laid.play)}, face {'up' if laid.revealed else 'down'}"
            for laid in actor.laid
        ]
        if actor.masked_plays:
            seen.append(f"{counted(actor.masked_plays, 'play')} face down")
        active = tuple(words.describe_active_cards(actor))
        return Fact("Active Cards", active), Fact("Played", tuple(seen))

    def talents(self, actor: NoDiceActor) -> tuple[str, ...]:
        return tuple(
            f"{a.card} at Level {a.level}{' (secret)' if a.secret else ''}" for a in actor.abilities
        )
