"""One fight or other encounter, added up to a sentence for its start and a few for its end."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.events.deaths import Returning
from ledger.core.events.harm import Harm
from ledger.core.table import AnyTable
from ledger.core.values import Ref, grouped
from ledger.text import counted, series_of
from projections.exports.chronicle.chronicler import (
    AnyChronicler,
    Attempt,
    Encounter,
    FightResult,
    Manner,
)
from projections.narration.narrative import Actors, Words, separated, series
from projections.narration.words import does

_MOST_RESULTS = 3
_MOST_AMOUNTS = 4
# For each manner: what one does to the other side, what several do, and what one can be out of.
_WORDS: dict[Manner, tuple[str, str, str]] = {
    "fight": ("fights", "fight", ""),
    "debate": ("argues with", "argue with", " of the argument"),
    "duel of wills": ("contends with", "contend with", ""),
    "chase": ("races", "race", " of the chase"),
    "other": ("faces", "face", ""),
}


class Fight:
    """Adds up an encounter, or with none a run of attacks that the table does not track."""

    def __init__(self, encounter: Encounter | None, chronicler: AnyChronicler) -> None:
        self.encounter, self._chronicler = encounter, chronicler
        self._resumed = False
        self.unfinished = False
        self.actors: dict[str, Ref] = {}
        self._party: set[str] = set()  # with its allies
        self._players: set[str] = set()
        self._latecomers: set[str] = set()  # of the players' Actors
        self._scenery: set[str] = set()
        self._manners: Counter[Manner] = Counter()
        self._aims: defaultdict[Manner, set[tuple[str, str]]] = defaultdict(set)  # who, at whom
        self._ground: Counter[str] = Counter()
        self._kinds_of_damage: set[str] = set()
        self._damage: Counter[str] = Counter()
        self._out: set[str] = set()
        self._dead: set[str] = set()
        self._gone: set[str] = set()
        self._results: dict[tuple[str, ...], tuple[int, FightResult]] = {}
        self._last_deed = 0  # an entry
        self._sides: dict[str, int] = {}
        self.aftermath: list[Words] = []
        self._take_sides()

    def follow(self, encounter: Encounter, table: AnyTable) -> None:
        """Catch up with who is in the encounter, and on which side."""
        self.encounter = encounter
        if self._party:
            newcomers = table.present(a for a in encounter.actors if a.id not in self.actors)
            self._latecomers.update(actor.id for actor in newcomers if actor.player)
        self.involve(encounter.actors, table)
        self._take_sides()

    def _take_sides(self) -> None:
        for side, members in enumerate(self.encounter.sides if self.encounter else ()):
            for actor in members:
                self._sides.setdefault(actor.id, side)

    def involve(self, actors: Iterable[Ref], table: AnyTable) -> None:
        """Count the Actors as taking part."""
        for actor in table.present(actors):
            self.actors[actor.id] = actor.ref
            self._gone.discard(actor.id)
            self._party.discard(actor.id)  # an ally may have turned
            if actor.player:
                self._players.add(actor.id)
            if actor.is_with_party:
                self._party.add(actor.id)
            elif self._chronicler.is_scenery(actor):
                self._scenery.add(actor.id)

    def resume(self, actors: Sequence[Ref], table: AnyTable) -> None:
        """Take up a fight that began in an earlier session."""
        self._resumed = True
        self.involve(actors, table)
        self._out = {actor.id for actor in table.present(actors) if actor.out}

    def attempt(self, attempt: Attempt, table: AnyTable, entry: int) -> None:
        """Count what was tried, by whom and against whom."""
        self._manners[attempt.manner] += 1
        if attempt.manner == "fight":
            self._last_deed = entry
            self.involve((*attempt.actors, *attempt.against), table)
        for actor in attempt.actors:
            self._aims[attempt.manner] |= {(actor.id, other.id) for other in attempt.against}
            self._ground[actor.id] += attempt.ground

    @property
    def _violent(self) -> bool:
        return "fight" in self._manners

    @property
    def _manner(self) -> Manner:
        """What kind of encounter it is. It takes two to make a chase."""
        if self._violent:
            return "fight"
        manner = max(_WORDS, key=self._manners.__getitem__) if self._manners else "other"
        return "other" if manner == "chase" and len(+self._ground) < 2 else manner

    def hurt(self, harm: Harm, table: AnyTable) -> None:
        if self.encounter and not harm.by:  # a `damage` line can name one who is elsewhere too
            here, fallen = (
                [a for a in each if a.id in self.actors] for each in (harm.actors, harm.toggled)
            )
            harm = replace(harm, actors=tuple(here), toggled=tuple(fallen))
        self.involve((a for a in harm.actors if a.id not in self.actors), table)
        self._damage.update({actor.id: harm.amount for actor in harm.actors})
        self._kinds_of_damage.add(harm.to)
        self._out.update(actor.id for actor in harm.toggled)

    def heal(self, harm: Harm) -> None:
        """Note who is back in action. Only a correction takes away damage that was dealt."""
        if harm.amends:
            self._damage.subtract({actor.id: harm.amount for actor in harm.actors})
        self.revive(harm.toggled)

    def revive(self, actors: Iterable[Ref]) -> None:
        self._out.difference_update(actor.id for actor in actors)

    def kill(self, actors: Iterable[Ref]) -> None:
        self._dead.update(actor.id for actor in actors if actor.id in self.actors)

    def bring_back(self, returning: Returning) -> None:
        self._dead.difference_update(actor.id for actor in returning.actors)
        self.revive(actor for actor in returning.actors if actor not in returning.still_out)

    def depart(self, actors: Iterable[Ref]) -> None:
        self._gone.update(actor.id for actor in actors)

    def conclude(self, result: FightResult, entry: int) -> None:
        """Keep a result in place of any earlier one on its subject."""
        key = (result.subject, *(actor.id for actor in result.actors))
        self._results.pop(key, None)
        self._results[key] = entry, result
        self._last_deed = entry

    @property
    def came_to_nothing(self) -> bool:
        """Whether it ended before anything happened in it."""
        told = self._damage or self._dead or self._results or self.aftermath
        return not (self._rounds or self._violent or told or self.unfinished)

    @property
    def _rounds(self) -> int:
        return self.encounter.rounds + self.encounter.in_a_round if self.encounter else 0

    def _friends_and_foes(self, everyone: set[str]) -> tuple[set[str], set[str]]:
        if len(set(self._sides.values())) > 1:
            own = self._players or self._party
            ours = next((side for each, side in self._sides.items() if each in own), 0)
            friends = {each for each, side in self._sides.items() if side == ours}
            return friends, (everyone & set(self._sides)) - friends
        foes = (self._opposing(self._party) & everyone) - self._party
        # Guards stand together, whichever of them drew blood.
        ranks = {series_of(ref.name) for ref in self._among(foes)}
        friends = self._party | ((self._opposing(foes) & everyone) - foes)
        foes |= {r.id for r in self._among(everyone - friends) if series_of(r.name) in ranks}
        return friends, foes

    def opening(self) -> Words:
        """Say who fights, argues with or chases whom."""
        everyone = set(self.actors) - self._scenery
        friends, foes = self._friends_and_foes(everyone)
        if friends - self._latecomers:  # their joining in is told in its place
            everyone, friends = everyone - (friends & self._latecomers), friends - self._latecomers
        one, several, _ = _WORDS[self._manner]
        still = "still " if self._resumed else ""
        if self._manner == "chase":
            chasers = {chaser for chaser, quarry in self._aims["chase"] if quarry in everyone}
            if chasers and (chasers <= friends or chasers <= foes):
                one, several = "chases", "chase"
                friends, foes = (friends, foes) if chasers <= friends else (foes, friends)
        if not foes and len(rivals := self._opposing(everyone) & everyone) > 1:
            sentence: Words = Actors(self._among(rivals)), f" {still}{several.split()[0]}"
            rest = everyone - rivals
        elif friends and (foes := foes or everyone - friends):
            deed = does(self._among(friends), still + one, still + several)
            sentence = deed, " ", Actors(self._among(foes))
            rest = everyone - friends - foes
        elif everyone:
            return does(self._among(everyone), "is", "are"), f" {still}in action."
        else:
            return ()
        bystanders = (", with ", Actors(self._among(rest)), " there too") if rest else ()
        return sentence, bystanders, "."

    def _opposing(self, side: set[str]) -> set[str]:
        """Return whoever went for one of them, or was gone for."""
        aims = self._aims[self._manner]
        pairs = aims | {(other, one) for one, other in aims}
        return {other for one, other in pairs if one in side}

    def ending(self, *, briefly: bool = False) -> Words:
        """Say how the fight ended, or `briefly` only who is dead, out or gone."""
        out_of = _WORDS[self._manner][2]
        fates = (
            (self._dead, "is dead", "are dead"),
            (self._out - self._dead, f"is out{out_of}", f"are out{out_of}"),
            (self._gone - self._out - self._dead, "has left", "have left"),
        )
        clauses = [does(who, *verbs) for ids, *verbs in fates if (who := self._among(ids))]
        state = series(clauses, ", and ")
        if self._violent and not state:
            state = "nobody is out" if +self._damage else "nobody is hurt"
        sentences = [] if briefly else self._wounds()
        if not (briefly and state):
            sentences += self._last_results() + self._lead()
        if self.unfinished:
            sentences.append(
                ("So far ", state, ", and it is not over.") if state else "It is not over."
            )
        elif state:
            when = f"After {counted(self._rounds, 'Round')}" if self._rounds else "In the end"
            sentences.append((f"{when}, ", state, "."))
        return separated(" ", sentences)

    def _among(self, ids: set[str]) -> list[Ref]:
        return [ref for ref in self.actors.values() if ref.id in ids]

    def _wounds(self) -> list[Words]:
        hurt = self._among(set(+self._damage) - self._out - self._dead)
        by_amount = grouped(hurt, lambda ref: self._damage[ref.id])
        if not hurt:
            return []
        if len(by_amount) > _MOST_AMOUNTS:
            return [(does(hurt, "is", "are"), " hurt.")]
        (amount, first), *others = by_amount.items()
        kind, *more = self._kinds_of_damage
        damage = "damage" if self._violent or more else f"{kind} damage"
        clauses = [(does(first, "takes", "each take"), f" {amount:,} {damage}")]
        clauses += [(does(same, "takes", "each take"), f" {taken:,}") for taken, same in others]
        return [(separated("; ", clauses), ".")]

    def _lead(self) -> list[Words]:
        """Say who has moved furthest, in a chase."""
        if self._manner != "chase":
            return []
        most = max(self._ground.values())
        leaders = self._among({each for each, ground in self._ground.items() if ground == most})
        if len(leaders) == len(+self._ground):
            return [(Actors(leaders), " keep pace.")]
        return [(does(leaders, "covers", "cover"), " the most ground.")]

    def _last_results(self) -> list[Words]:
        """Return the last results, the party's if any. After a blow, only one exchange counts."""
        standing = [
            result
            for entry, result in self._results.values()
            if result.sentence and result.actors[0].id not in self._out | self._dead
            if entry == self._last_deed or not self._violent
        ]
        own = [each for each in standing if each.actors[0].id in self._party]
        return [each.sentence for each in (own or standing)[-_MOST_RESULTS:]]
