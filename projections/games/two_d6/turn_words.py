"""Where a combat stands, in a few words."""

from ledger.games.two_d6.table import ACTIONS, TwoD6Actor, TwoD6Table
from ledger.text import counted, join_words
from projections.narration.lines import few_names


def actions_told(table: TwoD6Table) -> str:
    """List who may still act: `Zephyr (1 action) and Orc1-3 (2 actions each)`."""
    parts = []
    for left in range(1, ACTIONS + 1):
        if who := [actor for actor in table.yet_to_act() if table.actions_left(actor) == left]:
            each = " each" if len(who) > 1 else ""
            parts.append(f"{few_names(who)} ({counted(left, 'action')}{each})")
    return join_words(parts)


def next_step(table: TwoD6Table) -> str | None:
    """Say what the combat is waiting for, if there is one."""
    if table.combat is None:
        return None
    if table.is_decided:
        has_victors = bool(table.standing(0) or table.standing(1))
        fallen = [a for side in (0, 1) if not table.standing(side) for a in table.side(side)]
        if has_victors and (undecided := [actor for actor in fallen if not actor.fate]):
            return f"the fate of {few_names(undecided)}, and end combat."
        return "end combat."
    if told := actions_told(table):
        return f"{told} to act."
    return "nobody can act, so pass the turn with next."


def standing(actor: TwoD6Actor, table: TwoD6Table) -> list[str]:
    """Return the words that follow an Actor's name in the status."""
    if actor.sidelined:
        return ["retired from the action"]
    if table.combat is None or actor.out or table.combat.side_of(actor) is None:
        return []
    if left := table.actions_left(actor):
        return [f"{counted(left, 'action')} left"]
    return ["no action left" if table.combat.side_of(actor) == table.combat.acting else "waiting"]
