"""Damage to hit points, the fate of the fallen, and recovery after a combat (C7, G7, G8)."""

from collections.abc import Iterable

from ledger.core.actor import Stat, by_audience, refs
from ledger.core.journal import Journal
from ledger.core.rules.actors import make_known
from ledger.core.rules.harm import HarmRules, post_recovery
from ledger.core.secrets import Sealed
from ledger.errors import RefusedError, Suggestion, rule_refusal
from ledger.games.two_d6.events.checks import RecoveryRolled
from ledger.games.two_d6.events.combat import ActorSidelined, ActorsRecovered, Cause, FateDecided
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.rolling import Attempt, begin_roll, roll_check
from ledger.games.two_d6.scores import SHAPE
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import HP, Roll
from ledger.notation.reader import Selection


class TwoD6Harm(HarmRules[TwoD6Actor]):
    DAMAGE_RULE = HEALING_RULE = MAXIMUM_RULE = "C7"

    def check_can_take(self, actor: TwoD6Actor, to: str) -> None:
        if actor.hp is None:
            raise rule_refusal(
                "C1", f"{actor.name} has no hit points", Suggestion("Add them: {}", "set WHO hp N")
            )


HARM = TwoD6Harm()


def half_of(hit_points: Stat) -> int:
    return (hit_points.maximum + 1) // 2


def restore(draft: TwoD6Draft, actors: Iterable[TwoD6Actor], cause: Cause) -> None:
    for batch in by_audience(actors):
        journal = Journal[TwoD6Actor]()
        rest, shifts = post_recovery(journal, batch, "G8", None if cause == "combat" else half_of)
        draft.emit(ActorsRecovered(rest, shifts, cause, postings=journal.postings()))


def recover_from_combat(draft: TwoD6Draft, fought: Iterable[TwoD6Actor]) -> None:
    """Heal all who still stand. The GM's are named even if unhurt, as that is a secret."""
    standing = (actor for actor in fought if not actor.out)
    restore(draft, (a for a in standing if a.player is None or a.pool(HP).damage), "combat")


def _refusal_to_recover(table: TwoD6Table, actor: TwoD6Actor) -> RefusedError | None:
    if not actor.out:
        way_out = Suggestion("This is for those at 0 hit points. The GM can {} any other.", "heal")
        return rule_refusal("G8", f"{actor.name} is not out", way_out)
    if table.contest_of(actor):
        way_out = Suggestion("The GM can {} first, or {} them now.", "end combat", "heal")
        return rule_refusal("G8", f"{actor.name} can only recover after the combat", way_out)
    if actor.sidelined:
        cause = f"{actor.name} failed to recover, and is retired from the action"
        return rule_refusal(
            "G8", cause, Suggestion("The GM brings them back with {} or {}.", "heal", "rest")
        )
    return None


class Treat(TwoD6Intent):
    """Treats fallen Actors after a combat, which restores half of their hit points (G8)."""

    who: Selection[TwoD6Actor]

    def decide(self, draft: TwoD6Draft) -> None:
        actors = self.who.eligible(lambda actor: _refusal_to_recover(draft.table, actor))
        restore(draft, actors, "treatment")


class Recover(TwoD6Intent):
    """A fallen Actor's Shape check. No condition stops it, as it is no action."""

    actor: TwoD6Actor
    roll: Roll | None

    @property
    def attempt(self) -> Attempt:
        return Attempt.on_score(self.actor, SHAPE)

    def decide(self, draft: TwoD6Draft) -> None:
        if refusal := _refusal_to_recover(draft.table, self.actor):
            raise refusal
        audience = begin_roll(draft, [self.actor], secret=False)
        result = roll_check(draft, self.attempt, self.roll, None, audience)
        draft.emit(RecoveryRolled(Sealed(result, audience)))
        if result.sides[0].success:
            restore(draft, draft.table.present([self.actor.ref]), "check")
        else:
            draft.emit(ActorSidelined(self.actor.ref))


class DecideFate(TwoD6Intent):
    who: Selection[TwoD6Actor]
    text: str

    def decide(self, draft: TwoD6Draft) -> None:
        def refusal_for(actor: TwoD6Actor) -> RefusedError | None:
            way_out = Suggestion(
                "A victor decides the fate of one at 0 hit points. For others, use {}.", "note"
            )
            return None if actor.out else rule_refusal("G7", f"{actor.name} is not out", way_out)

        fallen = self.who.eligible(refusal_for)
        make_known(draft, fallen)
        draft.emit(FateDecided(refs(fallen), self.text))
