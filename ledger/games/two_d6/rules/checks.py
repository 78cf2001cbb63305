"""Difficulty Checks, Opposition Checks, attacks and spells (C2 to C7, G10)."""

import re

from ledger.core.events.harm import Harm
from ledger.core.rules.actors import make_known
from ledger.core.rules.harm import deal_damage
from ledger.core.secrets import EVERYONE, Sealed
from ledger.core.values import Basis, Bonus, Term
from ledger.errors import rule_refusal
from ledger.games.two_d6.dice import rank
from ledger.games.two_d6.events.checks import (
    AttackRolled,
    CheckRolled,
    MishapAdded,
    OppositionRolled,
    SpellCast,
)
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.rolling import (
    UNSKILLED,
    Attempt,
    Pair,
    begin_roll,
    hides_secret_items,
    roll_check,
    roll_off,
)
from ledger.games.two_d6.rules.turns import (
    check_able,
    check_may_act,
    check_not_set_aside,
    refusal_if_out,
    spend_action,
)
from ledger.games.two_d6.scores import BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP, Result, Roll, Side, Spell


class Rolling(TwoD6Intent):
    """A check or an opposition, which one line may ask of several Actors."""

    def result(self, draft: TwoD6Draft) -> Sealed[Result]:
        """Roll, and return the result for its audience."""
        raise NotImplementedError

    def record(self, draft: TwoD6Draft, result: Sealed[Result]) -> None:
        """Emit a result, and all that follows from it and from its `others`."""
        raise NotImplementedError

    def decide(self, draft: TwoD6Draft) -> None:
        self.record(draft, self.result(draft))


class Check(Rolling):
    attempt: Attempt
    roll: Roll | None
    purpose: str | None
    secret: bool

    def result(self, draft: TwoD6Draft) -> Sealed[Result]:
        check_able(self.attempt.actor)
        audience = begin_roll(draft, [self.attempt.actor], self.secret)
        return Sealed(roll_check(draft, self.attempt, self.roll, self.purpose, audience), audience)

    def record(self, draft: TwoD6Draft, result: Sealed[Result]) -> None:
        draft.emit(CheckRolled(result))


class Oppose(Rolling):
    """An Opposition Check, which may be an attack."""

    first: Attempt
    second: Attempt
    rolls: tuple[Pair, ...]
    purpose: str | None
    secret: bool
    attack: bool

    def check_sides(self) -> None:
        if (actor := self.first.actor).id == self.second.actor.id:
            raise rule_refusal("C4", f"{actor.name} is on both sides", "Name another Actor.")

    def result(self, draft: TwoD6Draft) -> Sealed[Result]:
        first, second = self.first, self.second
        self.check_sides()
        if self.attack:
            check_may_act(draft.table, first.actor)
            check_not_set_aside(draft.table, second.actor)
        else:
            check_able(first.actor)
            if refusal := refusal_if_out(second.actor):
                raise refusal
        audience = begin_roll(draft, [first.actor, second.actor], self.secret)
        sides = roll_off(draft, (first, second), self.rolls, rank, "C4", audience)
        blow: tuple[Term, ...] = ()
        if self.attack and sides[0].success:
            blow = damage_terms(sides, second.actor, hides_secret_items(draft, audience))
        result = Result(sides, "C4", self.purpose, self.attack, blow, damage_of(blow))
        return Sealed(result, audience)

    def record(self, draft: TwoD6Draft, result: Sealed[Result]) -> None:
        if not self.attack:
            draft.emit(OppositionRolled(result))
            return
        draft.emit(AttackRolled(result))
        blows, audience = (result.open(), *result.open().others), result.audience
        attackers, defender = tuple(each.sides[0].actor for each in blows), self.second.actor
        damage = sum(each.damage for each in blows)
        # A secret attack has this event even when it misses, or the count would tell.
        if damage or self.secret:
            harm = Harm((defender.ref,), HP, damage, attackers)
            if self.secret and damage and defender.player:
                # It shows on a player's sheet anyway, so the log says so, but not who struck.
                harm, audience = Harm(harm.actors, HP, damage), EVERYONE
            deal_damage(draft, harm, HARM, audience)
        for attacker in draft.table.present(attackers):
            spend_action(draft, attacker, secret=self.secret)


def damage_of(blow: tuple[Term, ...]) -> int:
    return max(0, sum(term.value for term in blow))  # C7


def damage_terms(
    sides: tuple[Side, Side], defender: TwoD6Actor, hide_secrets: bool
) -> tuple[Term, ...]:
    """Return the sum behind an attack's damage: both totals, and the best armor (C6, C7)."""
    terms = [
        Term("attack", sides[0].total, "C7", actor=sides[0].actor),
        Term("defence", -sides[1].total, "C7", actor=sides[1].actor),
    ]
    if worn := [item for item in defender.items if item.armor and not item.broken]:
        named = [item for item in worn if not (hide_secrets and item.secret)]
        # A secret piece leaves a trace only if it is better than all the others.
        best = max(named + worn, key=lambda item: item.armor)
        basis: Basis = "house" if any(item is not best for item in named) else "game"
        name = best.name if best in named else None
        terms.append(Term("armor", -best.armor, "C6", basis, defender.ref, name))
    return tuple(terms)


FOCI = ("convey", "feel", "create", "control", "destroy")
LOCI = ("energy", "matter", "time", "mind", "body", "soul")
# The word must end its phrase: a "hedge witch of the fens" is a mage, and a "witch hunter" is none.
_MAGE = re.compile(
    r"\b(mage|magician|wizard|witch|warlock|sorcerer|sorceress)($|[,.;]| (of|from|in|and) )",
    re.IGNORECASE,
)


def magical_skill(actor: TwoD6Actor, rules: int) -> Bonus:
    """Return what the Actor casts with: its skill, or else a mage's background, at level 0."""
    is_mage = rules >= 3 and _MAGE.search(actor.background or "")
    untrained = Bonus(BACKGROUND, 0) if is_mage else UNSKILLED
    return actor.modifier("magical") or actor.modifier("magic") or untrained


class CastSpell(TwoD6Intent):
    attempt: Attempt
    spell: Spell
    roll: Roll | None
    purpose: str | None
    secret: bool

    def decide(self, draft: TwoD6Draft) -> None:
        caster = self.attempt.actor
        check_may_act(draft.table, caster)
        audience = begin_roll(draft, [caster], self.secret)
        result = roll_check(draft, self.attempt, self.roll, self.purpose, audience)
        draft.emit(SpellCast(Sealed(result, audience), Sealed(self.spell, audience)))
        spend_action(draft, caster, secret=self.secret)
        if UNSKILLED in self.attempt.modifiers:
            draft.remark(f"{caster.name} has no skill called magical, and so casts unskilled.")


class AddMishap(TwoD6Intent):
    actor: TwoD6Actor
    text: str

    def decide(self, draft: TwoD6Draft) -> None:
        make_known(draft, [self.actor])
        draft.emit(MishapAdded(self.actor.ref, self.text))
