"""In random campaigns, an amendment gives what the right line would have, typed at the time."""

import re

import pytest

from ledger import MalformedError, RefusedError
from ledger.core.balances import balances_of
from ledger.core.events.counters import CounterPaid
from ledger.core.events.harm import DamageDealt, DamageHealed
from projections.audit.verify import verify
from projections.disputes.what_if import what_if
from projections.games import read_side_of
from tests.support.memory import Memory
from tests.support.random_play import SETUP, RandomPlayer

pytestmark = pytest.mark.long


PLAIN = re.compile(r"((?:damage|heal|gain|pay|tick) .*?[ +x])(\d+)(?= |$)(.*)")
STORES = "counter Mira,Brute gold 6 max 12\nclock Alarm 6\nitem Mira arrows x5\n"


class Clerk(RandomPlayer):
    """Plays at random, with many more of the lines that move a balance."""

    def line(self, campaign):
        line = super().line(campaign)
        if self.random.random() < 0.65:
            return re.sub(r" amends \d+$", "", line)
        who, to = self.one(["Mira", "Mira", "Brute", self.who()]), self.maybe(f"to {self.actor()}")
        stat = "hp" if campaign.system == "2d6" else self.one(["body", "body", "FIT", "AGI"])
        return self.one(
            [
                f"damage {who} {stat} {self.n(4)}",
                f"heal {who} {stat} {self.n(5)}",
                f"gain {who} gold {self.n(7)}",
                f"pay {who} gold {self.n(5)}{to}",
                f"tick Alarm {self.one([1, 2, 3, -1, -2])}",
            ]
        )


def random_lines(system, seed, count):
    game, clerk = Memory(system, SETUP[system] + STORES), Clerk(seed, corrections=False)
    while len(game.steps) < count:
        is_accepted(game, clerk.line(game.campaign))
    return game, clerk


def is_accepted(game, line):
    try:
        game.record(line, from_file=True)
    except (RefusedError, MalformedError):
        return False
    return True


def results_of(step):
    """All that was played in an entry, but for the balances that it left."""
    events, table = step.entry.events, step.after.table
    sums = [read_side_of(step.after.system).sums_of(event) for event in events]
    harms = [e.harm.value for e in events if isinstance(e, DamageDealt | DamageHealed)]
    dealt = [(harm.actors, harm.to, harm.amount) for harm in harms if harm.by]
    cards = [(actor.active, getattr(actor, "laid", None)) for actor in table.actors.values()]
    maxima = [[stat.maximum for stat in actor.stats.values()] for actor in table.actors.values()]
    # What `pay ... all` and `share ... all` come to is a result, and stands as it was played.
    paid = [e.counting.value for e in events if isinstance(e, CounterPaid)]
    is_all = " all" in step.entry.line.value
    amounts = [tally.change for each in paid for tally in each.tallies if is_all]
    return [each for each in sums if each], dealt, amounts, cards, maxima, table.address


def twin_of(game, right):
    """Play the game again with the right lines, for as long as its results are the same."""
    twin = Memory(game.campaign.system)
    for step in game.steps[1:]:
        trial, line = twin.copy(), right.get(step.entry.number, step.entry.line.value)
        if not is_accepted(trial, line) or results_of(trial.steps[-1]) != results_of(step):
            break
        twin = trial
    return twin


def figures(table):
    holders = [*table.actors, "campaign"]
    amounts = [{k: b.amount for k, b in balances_of(table, each).items()} for each in holders]
    return amounts, [(actor.pools(), actor.out) for actor in table.actors.values()]


def mistakes(game, clerk, count):
    """Return another number for some of the plain lines, by entry."""
    lines = {step.entry.number: step.entry.line.value for step in game.steps}
    plain = [(number, found) for number, line in lines.items() if (found := PLAIN.fullmatch(line))]
    first = clerk.random.randrange(len(plain))
    near = plain[first : first + 10]
    chosen = clerk.random.sample(near, min(count, len(near)))
    return {number: f"{found[1]}{clerk.n(7)}{found[3]}" for number, found in chosen}


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 15), marks=pytest.mark.long)])
def test_amending_gives_the_twins_pools_and_counters(new_game, system, seeds):
    carried = 0
    for seed in seeds:
        played, clerk = random_lines(system, seed, 130)
        for count in (1, 1, 2, 3):
            right = mistakes(played, clerk, count)
            twin = twin_of(played, right)
            if max(right) > len(twin.steps):
                continue
            lines = (step.entry.line.value for step in played.steps[1 : len(twin.steps)])
            game = new_game("\n".join(lines), system)
            if amend_all(game, right):
                assert figures(game.campaign.table) == figures(twin.campaign.table), (seed, right)
                assert verify(game.ledger, game.view().listing).ok
                carried += len(twin.steps) - min(right)
    assert carried > 20 * len(seeds), "the twins must follow for long enough to prove something"


def amend_all(game, right):
    """Amend each entry, unless a line was not possible on the real table."""
    for entry, line in right.items():
        try:
            offer = what_if(game.view(), str(entry), [line]).offer
        except RefusedError:
            return False
        if offer.obstacle:
            assert "face down" in offer.obstacle
            return False
        if offer.line:
            game.run(offer.line)
    return True
