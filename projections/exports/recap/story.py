"""Following a session's standing entries, scene by scene."""

from dataclasses import dataclass, field

from ledger.core.event import Event
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.harm import DamageDealt, DamageHealed, DamageMended
from ledger.core.events.sessions import SceneSet, SessionEnded
from ledger.core.table import AnyTable
from projections.exports.recap.beats import Beat, Rank
from projections.exports.recap.fights import Fight
from projections.exports.recap.incidents import beats_of, in_party
from projections.exports.recap.recapper import (
    AnyRecapper,
    Attack,
    Attempt,
    Departure,
    Encounter,
    FightResult,
    Happening,
    Incident,
)
from projections.exports.recap.words import run_together
from projections.visibility import SeenStep

_FIGHTS_TOLD_IN_FULL = 4


@dataclass
class Scene:
    title: str | None
    is_own: bool = True  # the GM gave it its title
    is_afterwards: bool = False  # so it is told only if something happened in it
    beats: list[Beat] = field(default_factory=list)


@dataclass
class _Telling:
    """A fight's two sentences keep their places among the notes, and are worded last."""

    fight: Fight
    opening: Beat
    ending: Beat
    begins_in: Scene
    ends_in: Scene


class Story:
    def __init__(self, recapper: AnyRecapper) -> None:
        self._recapper = recapper
        self._scenes = [Scene(None)]
        self._tellings: list[_Telling] = []
        self._fight: Fight | None = None
        self.ended = False

    def take_up(self, table: AnyTable, entry: int) -> None:
        """The scene and the fight that are under way as the session begins."""
        if table.scene and self._scenes[-1].title != table.scene:
            self._begin_scene(Scene(table.scene))
        if encounter := self._recapper.encounter(table):
            self._begin(entry, encounter).resume(encounter.actors, table)

    def _begin_scene(self, scene: Scene) -> None:
        self._scenes.append(scene)
        if self._fight and not self._fight.encounter:
            self._fight = None

    def follow(self, step: SeenStep) -> None:
        number = step.entry.number
        tracked = self._fight.encounter if self._fight else None
        encounter = self._recapper.encounter(step.after.table) if step.address or tracked else None
        if encounter and not tracked:
            self._begin(number, encounter)
        for event in step.entry.events:
            self.tell(event, step)
        if (fight := self._fight) and fight.encounter:
            if not self.ended or not encounter:
                self._prolong(fight, number)
            if encounter:
                fight.follow(encounter, step.after.table)
            else:
                self._fight = None

    def tell(self, event: Event, step: SeenStep) -> None:
        if isinstance(event, SceneSet):
            self._begin_scene(Scene(event.title, is_afterwards=self.ended))
        elif isinstance(event, SessionEnded):
            self.ended = True
            self._begin_scene(Scene("After the session", is_own=False, is_afterwards=True))
        happenings = list(self._recapper.happenings(event))
        for happening in happenings:
            self._note(happening, step)
        is_told = any(isinstance(each, Incident) for each in happenings)
        if not (self._counts_in_a_fight(event, step) or is_told):
            self._scenes[-1].beats += beats_of(event, step)

    def scenes(self, *, whole: bool) -> list[Scene]:
        if self._fight and self._fight.encounter:
            self._fight.unfinished = True
        tellings = [each for each in self._tellings if not each.fight.came_to_nothing]
        briefly = not whole and len(tellings) > _FIGHTS_TOLD_IN_FULL
        for each in tellings:
            each.opening.told = (each.fight.opening(),)
            ending = each.fight.ending(briefly=briefly)
            if ending and each.ends_in is not each.begins_in:
                ending = f"The struggle goes on. {ending}"
            sentences = [(ending,), *each.fight.aftermath] if ending else each.fight.aftermath
            each.ending.told = run_together(sentences) or ("",)
        for scene in self._scenes:
            scene.beats = [beat for beat in scene.beats if beat.told != ("",)]
        return self._scenes

    def _begin(self, entry: int, encounter: Encounter | None) -> Fight:
        fight = Fight(entry, encounter, self._recapper)
        opening, ending = Beat(("",), opens=True), Beat(("",), closes=True)
        scene = self._scenes[-1]
        scene.beats += [opening, ending]
        self._tellings.append(_Telling(fight, opening, ending, scene, scene))
        self._fight = fight
        return fight

    def _prolong(self, fight: Fight, entry: int) -> None:
        fight.last = entry
        telling, scene = self._tellings[-1], self._scenes[-1]
        if not scene.beats or scene.beats[-1] is not telling.ending:
            telling.ends_in.beats.remove(telling.ending)
            telling.ends_in = scene
            scene.beats.append(telling.ending)

    def _note(self, happening: Happening, step: SeenStep) -> None:
        if isinstance(happening, Attempt):
            if happening.has_purpose or in_party(happening.actors, step):
                rank = Rank.EVENT if happening.has_purpose else Rank.DETAIL
                self._scenes[-1].beats.append(Beat(happening.words, rank))
        elif isinstance(happening, Incident):
            if happening.is_aftermath and self._fight and self._fight.encounter:
                self._fight.aftermath.append(happening.words)
            else:
                rank = Rank.VITAL if in_party(happening.actors, step) else Rank.NOTE
                self._scenes[-1].beats.append(Beat(happening.words, rank))
        elif isinstance(happening, Attack):
            fight = self._fight or self._begin(step.entry.number, None)
            fight.attack(happening, step.after.table, step.entry.number)
            self._prolong(fight, step.entry.number)
        elif self._fight and isinstance(happening, Departure):
            self._fight.depart(happening.actors)
        elif self._fight and isinstance(happening, FightResult):
            self._fight.conclude(happening, step.entry.number)

    def _counts_in_a_fight(self, event: Event, step: SeenStep) -> bool:
        """Whether the fight's own sentences tell it."""
        if isinstance(event, DamageDealt | DamageHealed) and (harm := event.harm.value):
            if (fight := self._fight_at(harm.amends or step.entry.number)) is None:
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
        return False

    def _fight_at(self, entry: int) -> Fight | None:
        if self._fight and self._fight.encounter and entry >= self._fight.first:
            return self._fight
        fights = (each.fight for each in reversed(self._tellings))
        return next((fight for fight in fights if fight.first <= entry <= fight.last), None)
