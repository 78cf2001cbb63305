"""Beginning, joining, leaving and ending a combat (G5, G8)."""

from msgspec.structs import replace

from ledger import limits
from ledger.core.actor import refs
from ledger.core.journal import Journal
from ledger.core.rules.actors import make_known
from ledger.core.rules.contests import (
    check_none_waits,
    make_way_for,
    refusal_if_in_a_contest,
    refusal_if_set_aside,
    remark_on_those_set_aside,
)
from ledger.core.rules.sides import side_to_join
from ledger.core.values import Value
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.games.two_d6.events.combat import (
    CombatBegan,
    CombatEnded,
    CombatJoined,
    CombatLeft,
    InitiativeRolled,
)
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.recovery import recover_from_combat
from ledger.games.two_d6.rules.rolling import Attempt, Pair, begin_roll, roll_off
from ledger.games.two_d6.rules.turns import begin_round, open_combat, refusal_if_out
from ledger.games.two_d6.scores import AGILITY
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.notation.reader import Selection


def _check_size(actors: int) -> None:
    limits.enforce(actors, limits.ACTORS_IN_HAND, "Actors in a combat")


class CombatSide(Value):
    """One side of a new combat, with what its initiative adds to Agility."""

    who: Selection[TwoD6Actor]
    skill: str | None = None  # it counts for those who have it
    situation: int = 0

    def quickest(self, actors: list[TwoD6Actor]) -> Attempt:
        """Return the attempt of the Actor with the best bonus to initiative."""

        def attempt(actor: TwoD6Actor) -> Attempt:
            named = (actor.check_modifier(name) for name in (AGILITY, self.skill) if name)
            return Attempt(actor, tuple(dict.fromkeys(filter(None, named))), self.situation)

        return max(map(attempt, actors), key=lambda each: each.bonus)


def _by_total(natural: int, bonus: int) -> tuple[int]:
    """Rank a roll by its total alone, as initiative has no criticals."""
    return (natural + bonus,)


class BeginCombat(TwoD6Intent):
    sides: tuple[CombatSide, CombatSide]
    rolls: tuple[Pair, ...]

    def decide(self, draft: TwoD6Draft) -> None:
        ours, theirs = (side.who.eligible(refusal_if_out) for side in self.sides)
        _check_size(len(ours) + len(theirs))
        if both := next((actor for actor in ours if actor in theirs), None):
            raise rule_refusal("G5", f"{both.name} is on both sides", "Name each Actor once.")
        make_way_for(draft, ours + theirs)
        audience = begin_roll(draft, ours + theirs, secret=False)
        address = f"{draft.table.session}.{draft.table.hands + 1}"
        draft.emit(CombatBegan(address, (refs(ours), refs(theirs))))
        attempts = (self.sides[0].quickest(ours), self.sides[1].quickest(theirs))
        rolled = roll_off(draft, attempts, self.rolls, _by_total, "G5", audience)
        sides = tuple(replace(side, critical=False) for side in rolled)
        draft.emit(InitiativeRolled(sides, 0 if sides[0].success else 1))
        begin_round(draft)


def _refusal_if_outside(table: TwoD6Table, actor: TwoD6Actor) -> RefusedError | None:
    if table.is_fighting(actor):
        return None
    return refusal_if_set_aside(table, actor) or rule_refusal(
        "G5", f"{actor.name} is not in this combat", TypingHint("`status` shows who is.")
    )


class Join(TwoD6Intent):
    who: Selection[TwoD6Actor]
    ally: TwoD6Actor | None

    def decide(self, draft: TwoD6Draft) -> None:
        table = draft.table
        open_combat(table)

        def refusal_for(actor: TwoD6Actor) -> RefusedError | None:
            if table.is_fighting(actor):
                cause = f"{actor.name} is already in this combat"
                return rule_refusal("G5", cause, Suggestion("To change sides, {} first.", "leave"))
            return refusal_if_in_a_contest(table, actor) or refusal_if_out(actor)

        actors = self.who.eligible(refusal_for)
        _check_size(len(table.combatants()) + len(actors))
        side = side_to_join(table, open_combat(table), actors, self.ally)
        beside = self.ally or next(iter(table.standing(side) or table.side(side)), None)
        make_known(draft, actors)
        draft.emit(CombatJoined(refs(actors), side, beside.ref if beside else None))


class Leave(TwoD6Intent):
    who: Selection[TwoD6Actor]

    def decide(self, draft: TwoD6Draft) -> None:
        open_combat(draft.table)
        actors = self.who.eligible(lambda actor: _refusal_if_outside(draft.table, actor))
        draft.emit(CombatLeft(refs(actors), died=actors[0].dead))


def recovering_at_end(table: TwoD6Table) -> list[TwoD6Actor]:
    """Return whom the combat's end heals: those who fought, and are in no other (G8, E11)."""
    if table.house_rules.get("recovery") == "none":
        return []
    left = table.open_combat.left
    fought = (a for a in table.actors.values() if table.is_fighting(a) or a.id in left)
    return [actor for actor in fought if not table.set_aside_with(actor)]


class EndCombat(TwoD6Intent):
    def decide(self, draft: TwoD6Draft) -> None:
        table = draft.table
        check_none_waits(table)
        if (combat := table.combat) is None:
            raise rule_refusal("G5", "No combat is open", "There is nothing to end.")
        victors = table.standing(0) + table.standing(1) if table.is_decided else []
        draft.emit(CombatEnded(combat.address, refs(victors), postings=Journal().postings()))
        recover_from_combat(draft, recovering_at_end(table))
        remark_on_those_set_aside(draft)
