"""Following a session's standing entries, scene by scene."""

from dataclasses import dataclass, field

from ledger.core.event import Event
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.deaths import ActorsDied, ActorsReturned
from ledger.core.events.harm import DamageDealt, DamageHealed, DamageMended, Harm
from ledger.core.events.sessions import NoteAdded, SceneSet, SessionEnded
from ledger.core.table import AnyTable
from ledger.core.values import Value
from projections.exports.chronicle.chronicler import (
    AnyChronicler,
    Attempt,
    Departure,
    Encounter,
    FightResult,
    Happening,
)
from projections.exports.chronicle.inheritance import with_inheritance_told
from projections.exports.chronicle.threads import PlacedStep, attending_to
from projections.exports.recap.fights import Fight
from projections.exports.recap.layout import Beat, Scene
from projections.narration.lines import sorted_names
from projections.narration.narrative import Rank, Sentence, Words, separated
from projections.narration.sentences.story import note_aside
from projections.narration.together import is_other_half
from projections.visibility import SeenStep

_FIGHTS_TOLD_IN_FULL = 4


@dataclass
class _PlacedFight:
    """Where a fight's opening and ending stand among the notes. They are worded last."""

    fight: Fight
    opening: Beat
    ending: Beat
    begins_in: Scene
    ends_in: Scene
    entries: set[int] = field(default_factory=set)


class ToldContest(Value):
    """Where a contest began, who was in it, and how it ended."""

    scene: str | None
    opening: Words
    ending: Words


def _rank_here(sentence: Sentence, step: SeenStep) -> Rank | None:
    """Return the sentence's rank, given whom it names, or None if it is no news to the players."""
    before, after = step.before.table.actors, step.after.table.actors
    named = [after.get(ref.id) or before.get(ref.id) for ref in sentence.actors]
    party = [actor for actor in named if actor and (actor.player or actor.stash)]
    is_news = {
        "anyone": True,
        "known": all(actor and actor.known for actor in named),
        "party": bool(party),
        "dealings": 0 < len(party) < len(named),
    }[sentence.concern]
    if not is_news:
        return None
    return Rank.VITAL if party and sentence.rank is Rank.FORTUNE else sentence.rank


class Story:
    """Collects each scene's notes, ranked sentences and fights."""

    def __init__(self, chronicler: AnyChronicler, *, linked: bool) -> None:
        self._chronicler, self._linked = chronicler, linked
        self._scenes = [Scene(None)]
        self._fights: list[_PlacedFight] = []
        self._unfinished: dict[str, _PlacedFight] = {}  # the contests that are open, by address
        self._placed: _PlacedFight | None = None  # the one that is being told
        self.ended = False

    @property
    def _fight(self) -> Fight | None:
        return self._placed.fight if self._placed else None

    def take_up(self, table: AnyTable) -> None:
        """Take up the scene that is under way as the session begins."""
        if table.scene and self._scenes[-1].title != table.scene:
            self._begin_scene(Scene(table.scene))

    def _begin_scene(self, scene: Scene) -> None:
        self._scenes.append(scene)
        if self._fight and not self._fight.encounter:
            self._placed = None

    def follow(self, placed: PlacedStep) -> None:
        """Add an entry, and note whether a fight begins or ends with it."""
        step, contest, number = placed.step, placed.contest, placed.step.entry.number
        if placed.returns_to:
            self.tell(placed.returns_to, step)
        self._turn_to(contest, step)
        # Half of all entries are such moves, and the viewer's copy of a table is slow to make.
        if contest and self._is_only_a_move(step):
            if not self.ended:
                self._prolong(number)
            return
        inheritance, rest = with_inheritance_told(step.entry.events, step.before)
        for sentence in inheritance:
            self._add_sentence(sentence, step)
        events = self._chronicler.join(rest)
        for event in events:
            if not is_other_half(event, events):
                self.tell(event, step)
        if contest and self._fight:
            encounter = self._encounter(contest, step.after.table)
            if not self.ended or not encounter:
                self._prolong(number)
            if encounter:
                self._fight.follow(encounter, step.after.table)
            else:
                self._unfinished.pop(contest).fight.unfinished = False
                self._placed = None

    def _encounter(self, contest: str, table: AnyTable) -> Encounter | None:
        return self._chronicler.encounter(attending_to(table, contest))

    def _turn_to(self, contest: str | None, step: SeenStep) -> None:
        """Make a contest the one that is told. It may be new, or from an earlier session."""
        if contest is None:
            if self._fight and self._fight.encounter:
                self._placed = None
        elif contest in self._unfinished:
            self._placed = self._unfinished[contest]
        else:
            earlier = self._encounter(contest, step.before.table)
            placed = self._begin(earlier or self._encounter(contest, step.after.table))
            self._unfinished[contest], placed.fight.unfinished = placed, True
            if earlier:
                placed.fight.resume(earlier.actors, step.before.table)

    def _is_only_a_move(self, step: SeenStep) -> bool:
        return all(isinstance(event, self._chronicler.MOVES) for event in step.entry.events)

    def tell(self, event: Event, step: SeenStep) -> None:
        """Add an event to the current scene, or to the fight that it is part of."""
        if isinstance(event, SceneSet):
            self._begin_scene(
                Scene(event.title, sorted_names(event.actors), is_afterwards=self.ended)
            )
        elif isinstance(event, SessionEnded):
            self.ended = True
            self._begin_scene(Scene("After the session", is_own=False, is_afterwards=True))
        elif isinstance(event, NoteAdded) and (note := event.note.value):
            aside = note_aside(event, "recap", linked=self._linked).sent_by(step.entry.author.value)
            is_vital = note.amends or step.viewer in note.recipients
            self._scenes[-1].beats.append(Beat(aside, Rank.VITAL if is_vital else Rank.NOTE))
        for happening in self._chronicler.happenings(event, step.after.table):
            self._add_to_fight(happening, step)
        if self._counts_in_a_fight(event, step):
            return
        for sentence in self._chronicler.narrator.ranked(event):
            fight = self._fight
            if fight and fight.encounter and isinstance(event, self._chronicler.AFTERMATH):
                fight.aftermath.append(sentence.words)
            else:
                self._add_sentence(sentence, step)

    def _add_sentence(self, sentence: Sentence, step: SeenStep) -> None:
        if (rank := _rank_here(sentence, step)) is not None:
            words, alone = sentence.words, sentence.stands_alone
            self._scenes[-1].beats.append(Beat(words, rank, opens=alone, closes=alone))

    def scenes(self, *, whole: bool) -> list[Scene]:
        """Word the fights, and return every scene."""
        fights = [each for each in self._fights if not each.fight.came_to_nothing]
        briefly = not whole and len(fights) > _FIGHTS_TOLD_IN_FULL
        for each in fights:
            each.opening.told = each.fight.opening()
            ending = each.fight.ending(briefly=briefly)
            if ending and each.ends_in is not each.begins_in:
                ending = "The struggle goes on. ", ending
            sentences = [ending, *each.fight.aftermath] if ending else each.fight.aftermath
            each.ending.told = separated(" ", sentences)
        for scene in self._scenes:
            scene.beats = [beat for beat in scene.beats if beat.told]
        return self._scenes

    def contests(self) -> dict[str, ToldContest]:
        """Return each contest's story, by its address."""
        return {
            each.fight.encounter.address: ToldContest(
                each.begins_in.title if each.begins_in.is_own else None,
                each.fight.opening(),
                separated(" ", list(filter(None, (each.fight.ending(), *each.fight.aftermath)))),
            )
            for each in self._fights
            if each.fight.encounter
        }

    def _begin(self, encounter: Encounter | None) -> _PlacedFight:
        opening, ending = Beat((), opens=True), Beat((), closes=True)
        scene = self._scenes[-1]
        scene.beats += [opening, ending]
        fight = Fight(encounter, self._chronicler)
        self._placed = _PlacedFight(fight, opening, ending, scene, scene)
        self._fights.append(self._placed)
        return self._placed

    def _prolong(self, entry: int) -> None:
        """Count the entry as part of the fight that is being told, and move its ending after it."""
        if (placed := self._placed) is None:
            return
        placed.entries.add(entry)
        scene = self._scenes[-1]
        if not scene.beats or scene.beats[-1] is not placed.ending:
            placed.ends_in.beats.remove(placed.ending)
            placed.ends_in = scene
            scene.beats.append(placed.ending)

    def _add_to_fight(self, happening: Happening, step: SeenStep) -> None:
        if isinstance(happening, Attempt):
            fight = self._fight or self._begin(None).fight
            fight.attempt(happening, step.after.table, step.entry.number)
            self._prolong(step.entry.number)
        elif self._fight and isinstance(happening, Departure):
            self._fight.depart(happening.actors)
        elif self._fight and isinstance(happening, FightResult):
            self._fight.conclude(happening, step.entry.number)

    def _counts_in_a_fight(self, event: Event, step: SeenStep) -> bool:
        """Add harm or a death to the fight that it is in. Return whether the fight tells it."""
        if isinstance(event, DamageDealt | DamageHealed) and (harm := event.harm.value):
            if (fight := self._fight_of(harm, step.entry.number)) is None:
                return False
            if isinstance(event, DamageDealt):
                fight.hurt(harm, step.after.table)
            else:
                fight.heal(harm)
            return True
        if (fight := self._fight) and fight.encounter:
            if isinstance(event, ActorsRetired):
                fight.depart(event.actors.value or ())
            elif isinstance(event, DamageMended) and event.rest.value:
                fight.revive(event.rest.value.toggled)
            elif isinstance(event, ActorsReturned) and (returning := event.returning.value):
                fight.bring_back(returning)
            elif isinstance(event, ActorsDied) and (death := event.death.value):
                fight.kill(death.actors)
                dead = step.after.table.present(death.actors)
                return not death.reason and all(a.id in fight.actors and not a.player for a in dead)
        return False

    def _fight_of(self, harm: Harm, entry: int) -> Fight | None:
        if self._fight and self._fight.encounter and not harm.amends:
            return self._fight
        cause = harm.amends or entry
        return next((each.fight for each in reversed(self._fights) if cause in each.entries), None)
