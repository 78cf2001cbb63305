"""Who may act, what it costs, and when the turn passes (C7, G6, G7)."""

from ledger.core.actor import refs
from ledger.core.events.sessions import RoundBegan
from ledger.core.rules.adjustments import end_conditions
from ledger.core.rules.conditions import refusal_if_stopped
from ledger.core.rules.contests import check_none_waits, refusal_if_set_aside
from ledger.core.rules.sessions import ensure_session
from ledger.errors import RefusedError, Suggestion, WayOut, rule_refusal
from ledger.games.two_d6.events.combat import (
    ActionKind,
    ActionSpent,
    ActionTaken,
    CombatRoundEnded,
    TurnBegan,
    TurnYielded,
)
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.table import Combat, TwoD6Actor, TwoD6Table
from ledger.text import join_words

_MOST_NAMED = 4


def refusal_if_out(actor: TwoD6Actor) -> RefusedError | None:
    if not actor.out:
        return None
    ways_out: list[WayOut] = ["Heal them first."]
    if actor.scores and not actor.sidelined:
        advice = "After a combat, {} them, or make their Shape check with {}."
        ways_out.append(Suggestion(advice, "treat", "recover"))
    return rule_refusal("C7", f"{actor.name} is out, at 0 hit points", *ways_out)


def check_able(actor: TwoD6Actor) -> None:
    """Refuse an Actor who is out, or whom a condition stops."""
    if refusal := refusal_if_out(actor) or refusal_if_stopped(actor):
        raise refusal


def check_not_set_aside(table: TwoD6Table, actor: TwoD6Actor) -> None:
    if refusal := refusal_if_set_aside(table, actor):
        raise refusal


def open_combat(table: TwoD6Table) -> Combat:
    if table.combat is None:
        check_none_waits(table)
        raise rule_refusal(
            "G5", "No combat is open", Suggestion("Begin one with: {}", "combat WHO vs WHO")
        )
    return table.combat


def check_may_act(table: TwoD6Table, actor: TwoD6Actor) -> None:
    """Refuse an Actor who has no action to spend. Outside a combat none are counted."""
    check_able(actor)
    check_not_set_aside(table, actor)
    if not table.is_fighting(actor) or table.actions_left(actor):
        return
    combat, waiting = table.open_combat, [each.name for each in table.yet_to_act()]
    cause = f"It is not the turn of {actor.name}'s side"
    if combat.side_of(actor) == combat.acting:
        cause = f"{actor.name} has taken both actions of this Round"
    way_out = Suggestion("The GM can pass the turn with {}.", "next")
    if table.is_decided:
        way_out = Suggestion("One side has nobody left, so the GM can {}.", "end combat")
    elif waiting:
        more = ["others"] if waiting[_MOST_NAMED:] else []
        others = f"{join_words(waiting[:_MOST_NAMED] + more)} can still act."
        raise rule_refusal("G6", cause, others, way_out)
    raise rule_refusal("G6", cause, way_out)


def may_attack(table: TwoD6Table, actor: TwoD6Actor) -> bool:
    try:
        check_may_act(table, actor)
    except RefusedError:
        return False
    return True


def spend_action(draft: TwoD6Draft, actor: TwoD6Actor, *, secret: bool = False) -> None:
    if draft.table.is_fighting(actor):
        draft.emit(ActionSpent(actor.ref, draft.table.actions_left(actor) - 1))
        if secret:
            draft.remark(f"The whole table sees that {actor.name} has used an action.")
    elif draft.table.combat and not secret:
        draft.remark(f"{actor.name} is not in the combat, so this costs no action until they join.")


def begin_round(draft: TwoD6Draft) -> None:
    combat = draft.table.open_combat
    draft.emit(RoundBegan(combat.round_address))
    _begin_turn(draft, combat.first)


def _begin_turn(draft: TwoD6Draft, side: int) -> None:
    draft.emit(TurnBegan(side, refs(draft.table.standing(side))))


def _pass_turn(draft: TwoD6Draft) -> None:
    combat = draft.table.open_combat
    if combat.acting == combat.first:
        _begin_turn(draft, 1 - combat.first)
        end_conditions(draft)
    else:
        draft.emit(CombatRoundEnded(combat.round_address))
        end_conditions(draft)
        begin_round(draft)


def pass_spent_turns(draft: TwoD6Draft) -> None:
    """Pass the turn while its side has no action left, which any line can cause (G6)."""

    def is_spent(table: TwoD6Table) -> bool:
        if table.combat is None or table.is_decided or table.yet_to_act():
            return False
        # If nobody at all can act, the turn would go round for ever.
        return any(not (actor.out or actor.is_openly_stopped) for actor in table.combatants())

    while is_spent(draft.table):
        _pass_turn(draft)


class Act(TwoD6Intent):
    """Spends an action on something that needs no roll."""

    actor: TwoD6Actor
    kind: ActionKind
    text: str | None = None

    def decide(self, draft: TwoD6Draft) -> None:
        check_not_set_aside(draft.table, self.actor)
        open_combat(draft.table)
        if not draft.table.is_fighting(self.actor):
            cause = f"{self.actor.name} is not in this combat"
            raise rule_refusal("G6", cause, Suggestion("The GM can bring them in with {}.", "join"))
        check_may_act(draft.table, self.actor)
        ensure_session(draft)
        draft.emit(ActionTaken(self.actor.ref, self.kind, self.text))
        spend_action(draft, self.actor)


class YieldTurn(TwoD6Intent):
    def decide(self, draft: TwoD6Draft) -> None:
        open_combat(draft.table)
        ensure_session(draft)
        draft.emit(TurnYielded(refs(draft.table.yet_to_act())))
        _pass_turn(draft)
