"""What holds of every 2d6 combat, counted from the events and not from the table's own tally."""

from collections import Counter

import pytest

from ledger.core.events.contests import ContestResumed, ContestSetAside
from ledger.games.two_d6.events import checks, combat
from tests.fuzz.fuzzing import SOAK, try_line
from tests.support.memory import Memory
from tests.support.random_play import SETUP, RandomPlayer

pytestmark = pytest.mark.long


def doer_of(event):
    """Who pays an action for it, if anyone does."""
    if isinstance(event, combat.ActionTaken):
        return event.actor
    if isinstance(event, checks.AttackRolled | checks.SpellCast):
        return event.result.value.sides[0].actor
    return None


class Umpire:
    def __init__(self):
        self.seen, self.set_aside = Counter(), {}

    def watch(self, step):
        table = step.before.table
        for event in step.entry.events:
            self.seen[type(event).__name__] += 1
            self._judge(event, table)
            table = event.apply(table)
        self._look_at(step.before.table, table)

    def _judge(self, event, table):
        if isinstance(event, combat.InitiativeRolled):
            assert event.sides[event.first].total > event.sides[1 - event.first].total
            self.turns, self.first = 0, event.first
        elif isinstance(event, ContestSetAside):
            assert not self.taken
            self.set_aside[event.address] = self.turns, self.first, self.acting
        elif isinstance(event, ContestResumed):
            self.turns, self.first, self.acting = self.set_aside.pop(event.address)
            self.taken = Counter()
        elif isinstance(event, combat.TurnBegan):
            assert event.side == (self.first + self.turns) % 2
            assert table.combat.round == self.turns // 2 + 1
            self.turns, self.acting, self.taken = self.turns + 1, event.side, Counter()
        elif (ref := doer_of(event)) and table.is_fighting(actor := table.actors[ref.id]):
            self.taken[actor.id] += 1
            self.seen["in a combat"] += 1
            assert table.combat.side_of(actor) == self.acting
            assert self.taken[actor.id] <= 2
            assert (actor.out, actor.stopped_by) == (False, None)

    def _look_at(self, before, table):
        for actor in table.actors.values():
            assert actor.hp is None or 0 <= actor.hp <= actor.pool("hp").maximum
            assert actor.out == (actor.hp == 0 or actor.dead)
            assert actor.out or not (actor.fate or actor.sidelined)
        fighting = [member for each in table.contests for member in each.members]
        assert len(fighting) == len(set(fighting))
        if table.combat:
            able = [a for a in table.combatants() if not (a.out or a.is_openly_stopped)]
            assert table.yet_to_act() or table.is_decided or not able
        elif before.combat and table.house_rules["recovery"] == "full":
            fought = table.present(actor.ref for actor in before.combatants())
            assert all(actor.out or not actor.pool("hp").damage for actor in fought)


@pytest.mark.parametrize("seed", range(40 if SOAK else 4))
def test_sides_take_turns_with_two_actions_each_and_recover_afterwards(seed):
    game, umpire = Memory("2d6", SETUP["2d6"]), Umpire()
    player = RandomPlayer(seed, corrections=False)
    for _ in range(600):
        if try_line(game, player.line(game.campaign)):
            umpire.watch(game.steps[-1])
    assert min(umpire.seen[each] for each in ("CombatEnded", "CombatRoundEnded")) > 0
    assert umpire.seen["in a combat"] > 5
