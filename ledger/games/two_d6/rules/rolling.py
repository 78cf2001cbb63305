"""What every roll of two dice has in common: its terms, its dice, and ties (C1 to C5, C9)."""

from collections.abc import Callable, Iterable, Sequence

from ledger.core.rules.actors import make_known
from ledger.core.rules.conditions import condition_terms
from ledger.core.rules.items import held_item
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import EVERYONE, Audience, gm_and
from ledger.core.values import Basis, Bonus, Term, Value
from ledger.errors import rule_refusal
from ledger.games.two_d6.dice import succeeds
from ledger.games.two_d6.rules import TwoD6Draft
from ledger.games.two_d6.scores import BACKGROUND, BOOK_SCORES
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import Result, Roll, Side

UNSKILLED = Bonus("unskilled", -1)  # C1
SITUATIONS = {"easy": 2, "average": 0, "hard": -2}  # C2

Pair = tuple[Roll | None, Roll | None]  # one roll for each side; None is for the ledger to roll


class Attempt(Value):
    """One side of a check, as it was typed."""

    actor: TwoD6Actor
    modifiers: tuple[Bonus, ...] = ()
    situation: int = 0
    items: tuple[str, ...] = ()

    @staticmethod
    def on_score(actor: TwoD6Actor, name: str) -> "Attempt":
        """Return an attempt on a score, or else on a modifier of that name, or on nothing."""
        modifier = actor.check_modifier(name)
        return Attempt(actor, (modifier,) if modifier else ())

    @staticmethod
    def modifiers_of(actor: TwoD6Actor, names: Iterable[str]) -> tuple[Bonus, ...]:
        """Return the modifiers of these names. For any that it lacks it is unskilled, once (C1)."""
        modifiers: list[Bonus] = []
        penalty = UNSKILLED.value
        for name in names:
            if (modifier := actor.check_modifier(name)) is None:
                modifier, penalty = Bonus(name, penalty), 0
            modifiers.append(modifier)
        return tuple(modifiers)

    def terms(self, *, hide_secrets: bool = False) -> tuple[Term, ...]:
        ref = self.actor.ref
        if abs(self.situation) > 2:
            cause = f"A situation of {self.situation:+} is out of range"
            raise rule_refusal("C2", cause, "Use -2 to +2, or easy, average or hard.")
        terms = list(map(self._term_of, self.modifiers))
        if self.situation:
            terms.append(Term("situation", self.situation, "C2", "ruling", ref))
        for name in dict.fromkeys(self.items):  # C5: once
            item = held_item(self.actor, name, "C5")
            kind, value = ("broken", 0) if item.broken else ("gear", 1)
            told = None if hide_secrets and item.secret else name
            terms.append(Term(kind, value, "C5", actor=ref, name=told))
        return (*terms, *condition_terms(self.actor, *(m.name for m in self.modifiers)))

    def _term_of(self, modifier: Bonus) -> Term:
        actor, name = self.actor, modifier.name
        if score := actor.score(name):
            basis: Basis = "game" if score.value in BOOK_SCORES else "house"
            return Term("score", modifier.value, "G1", basis, actor.ref, name)
        if actor.background and name == BACKGROUND:
            return Term("background", modifier.value, "G3", "house", actor.ref, name)
        if name != UNSKILLED.name and actor.modifier(name) is None:
            return Term("unskilled", modifier.value, "C1", actor=actor.ref, name=name)
        rule = "G3" if actor.scores and modifier != UNSKILLED else "C1"
        return Term("skill", modifier.value, rule, actor=actor.ref, name=name)

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms())

    def side(self, rolls: tuple[Roll, ...], success: bool, hide_secrets: bool) -> Side:
        terms, last = self.terms(hide_secrets=hide_secrets), rolls[-1]
        return Side(self.actor.ref, terms, rolls, last.natural + self.bonus, success, last.critical)


def hides_secret_items(draft: TwoD6Draft, audience: Audience) -> bool:
    """Return whether secret items go unnamed in the terms. The first rules named them."""
    return draft.rules >= 2 and audience == EVERYONE


def begin_roll(draft: TwoD6Draft, actors: list[TwoD6Actor], secret: bool) -> Audience:
    """Open a session and introduce the Actors, if need be. Returns who may see the roll."""
    ensure_session(draft)
    if secret:
        return gm_and(draft.author)
    make_known(draft, actors)
    return EVERYONE


def complete_rolls(draft: TwoD6Draft, typed: tuple[Roll | None, ...]) -> tuple[Roll, ...]:
    """Roll what was left to the ledger, and write all of the dice into the recorded line."""
    rolls = []
    for roll in typed:
        faces = () if roll else (draft.throw_die(6), draft.throw_die(6))
        rolls.append(roll or Roll(sum(faces), faces, "ledger"))
    draft.line_ending.append("roll")
    for roll in rolls:
        dice = "+".join(map(str, roll.faces)) or str(roll.natural)
        draft.line_ending.append(f"?{dice}" if roll.by == "ledger" else dice)
    return tuple(rolls)


def roll_check(
    draft: TwoD6Draft, attempt: Attempt, roll: Roll | None, purpose: str | None, audience: Audience
) -> Result:
    """Roll a Difficulty Check, and return its result (C2, C3)."""
    bonus, rolls = attempt.bonus, complete_rolls(draft, (roll,))
    side = attempt.side(
        rolls, succeeds(rolls[0].natural, bonus), hides_secret_items(draft, audience)
    )
    return Result((side,), "C3" if side.critical else "C2", purpose)


def roll_off(
    draft: TwoD6Draft,
    attempts: Sequence[Attempt],
    typed: Sequence[Pair],
    rank: Callable[[int, int], tuple[int, ...]],
    rule: str,
    audience: Audience,
) -> tuple[Side, Side]:
    """Roll for two sides until one has the higher `rank`, and return both sides."""
    waiting, pairs = list(typed) or [(None, None)], []
    while True:
        asked = waiting.pop(0)
        pairs.append(pair := complete_rolls(draft, asked))
        mine, theirs = (rank(r.natural, a.bonus) for r, a in zip(pair, attempts, strict=True))
        if mine != theirs:
            break
        if not waiting and None not in asked:
            cause = f"Rolls of {pair[0].natural} and {pair[1].natural} make a tie"
            raise rule_refusal(rule, cause, "Roll again, and add the next pair after this one.")
        waiting = waiting or [(None, None)]
    if waiting:
        cause = f"{pair[0].natural} against {pair[1].natural} is no tie"
        raise rule_refusal(rule, cause, "Leave out the rolls that follow it.")
    (first, second), hide_secrets = zip(*pairs, strict=True), hides_secret_items(draft, audience)
    wins = mine > theirs
    return attempts[0].side(first, wins, hide_secrets), attempts[1].side(
        second, not wins, hide_secrets
    )
