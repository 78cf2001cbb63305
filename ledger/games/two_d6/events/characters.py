"""New sheets, and changes to their scores, skills and backgrounds."""

from msgspec.structs import replace

from ledger.core.event import Event, PostingEvent
from ledger.core.events.actors import ActorsAdded
from ledger.core.events.deaths import ActorsReturned
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus, Ref, Value
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Arrival, TwoD6Table
from ledger.games.two_d6.values import Score


def _with_number(numbers: tuple[Bonus, ...], new: Bonus) -> tuple[Bonus, ...]:
    return tuple({each.name: each for each in (*numbers, new)}.values())


class TwoD6ActorsAdded(ActorsAdded):
    arrival: Sealed[TwoD6Arrival]


class TwoD6ActorsReturned(ActorsReturned):
    sheets: Sealed[tuple[TwoD6Actor, ...]]


class ActorScores(Value):
    actor: Ref
    scores: tuple[Score, ...]
    hp: int


class NewSheets(Value):
    sheets: tuple[ActorScores, ...]
    background: str | None = None
    size: str | None = None


class ScoresGiven(PostingEvent[TwoD6Table]):
    """New characters or creatures get their scores. It follows their ActorsAdded."""

    TOPIC = "ScoresGiven"
    ALSO_CALLED = ("character", "creature")
    making: Sealed[NewSheets]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        making = self.making.open()

        def made(sheet: ActorScores) -> TwoD6Actor:
            scores = tuple(Bonus(score.name, score.value) for score in sheet.scores)
            actor = table.actors[sheet.actor.id]
            return replace(actor, scores=scores, background=making.background, size=making.size)

        return self.post(table.with_actors(*map(made, making.sheets)))


class Skill(Value):
    actors: tuple[Ref, ...]
    modifier: Bonus


class ModifierSet(Event[TwoD6Table]):
    TOPIC = "ModifierSet"
    skill: Sealed[Skill]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        skill = self.skill.open()
        return table.with_changed(
            skill.actors, lambda a: replace(a, modifiers=_with_number(a.modifiers, skill.modifier))
        )


class NewScore(Value):
    actors: tuple[Ref, ...]
    score: Bonus


class ScoreSet(Event[TwoD6Table]):
    TOPIC = "ScoreSet"
    change: Sealed[NewScore]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        change = self.change.open()
        return table.with_changed(
            change.actors,
            lambda actor: replace(actor, scores=_with_number(actor.scores, change.score)),
        )


class NewBackground(Value):
    actors: tuple[Ref, ...]
    text: str


class BackgroundSet(Event[TwoD6Table]):
    TOPIC = "BackgroundSet"
    change: Sealed[NewBackground]

    def apply(self, table: TwoD6Table) -> TwoD6Table:
        change = self.change.open()
        return table.with_changed(
            change.actors, lambda actor: replace(actor, background=change.text)
        )
