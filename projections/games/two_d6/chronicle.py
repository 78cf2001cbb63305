"""The 2d6 game in a chronicle: combats and their Rounds, rolls, and the index card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.games.two_d6.events import combat
from ledger.games.two_d6.events.characters import ModifierSet, ScoreSet
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from projections.exports.chronicle.chronicler import BoardWanted, Chronicler, Passage
from projections.games.two_d6 import words
from projections.games.two_d6.workings import workings_of
from projections.narration.document import Fact
from projections.narration.lines import quoted
from projections.narration.narrative import Heading
from projections.narration.narrator import Narrator


class TwoD6Chronicler(Chronicler[TwoD6Table, TwoD6Actor]):
    GAME = "2d6"
    HAND_WORD = "combat"
    NEW_VALUES = (*Chronicler.NEW_VALUES, ModifierSet, ScoreSet)

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(narrator)
        self._acted: set[str] = set()  # in this turn

    def resume(self, table: TwoD6Table) -> None:
        self._acted = set(table.open_combat.spent)

    def tell(self, events: Sequence[Event]) -> Iterator[Passage]:
        """Tell the events, and then ask for a board, after whatever ran out or was mended."""
        yield from super().tell(events)
        for event in events:
            if isinstance(event, combat.CombatBegan):
                yield BoardWanted("At the start")
            elif isinstance(event, combat.CombatRoundEnded):
                yield BoardWanted(f"After Round {event.address.rpartition('.')[2]}")
            elif isinstance(event, combat.CombatEnded):
                # The same entry heals all who stand, which would hide what the fight cost.
                yield BoardWanted("At the end, before recovery", closing=True, as_it_was=True)

    def narrate(self, event: Event) -> Iterator[Passage]:
        """Tell an event. Only one who does nothing at all in a turn is said to hold back."""
        if isinstance(event, combat.TurnBegan):
            self._acted.clear()
        elif isinstance(event, combat.ActionSpent):
            self._acted.add(event.actor.id)
        elif isinstance(event, combat.TurnYielded):
            event = replace(event, actors=tuple(a for a in event.actors if a.id not in self._acted))
        return super().narrate(event)

    def mechanics(self, event: Event) -> Iterator[Passage]:
        return workings_of(event)

    def open_hand(self, table: TwoD6Table) -> tuple[str, Heading] | None:
        if (fight := table.combat) is None:
            return None
        address = table.address or ""
        heading = Heading("round", f"Round {fight.round}", detail=address, address=address)
        return f"Combat {fight.address}", heading

    def talents(self, actor: TwoD6Actor) -> tuple[str, ...]:
        """Return the modifiers. With scores they are skills, and have a line of their own."""
        return () if actor.scores else tuple(words.describe_modifiers(actor.modifiers))

    def fate(self, actor: TwoD6Actor) -> tuple[Fact, ...]:
        fates = [quoted(actor.fate)] if actor.fate else []
        fates += ["retired from the action"] if actor.sidelined else []
        return (Fact("Fate", tuple(fates)),)

    def sheet_facts(self, actor: TwoD6Actor) -> tuple[Fact, ...]:
        card = {
            "Scores": [words.describe_score(each.name, each.value) for each in actor.scores],
            "Skills": words.describe_modifiers(actor.modifiers) if actor.scores else [],
            "Background": [quoted(actor.background)] if actor.background else [],
            "Size": [actor.size] if actor.size else [],
        }
        return tuple(Fact(label, tuple(texts)) for label, texts in card.items())
