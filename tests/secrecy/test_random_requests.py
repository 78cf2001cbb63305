"""Random players request random lines. The GM answers some entries later, and answers again.

It is played in twin campaigns, whose secrets differ. Nothing that a player is told may differ.
"""

import os
import random
import re
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import replace

from ledger import LedgerError, MalformedError, RefusedError
from ledger.store import writer
from projections.audit.verify import verify
from projections.requests import PlayerRequest, Requests
from tests.secrecy.twin_scripts import twin
from tests.support.random_play import SETUP, RandomPlayer

SEEDS = 6 if os.environ.get("LEDGER_TEST_SOAK") == "1" else 1
TURNS = 30
PLAYERS = ("Ana", "Bo")
SHEETS = {"no-dice": "STR 4 AGI 3", "2d6": "melee +1 hp 6"}
SECRETS = """
    show Brute Guard1
    gain Mira,Brute gold 9
    actor <gm:Assassin|Lurker> {sheet}
    item <gm:Assassin poison|Lurker dagger>
    counter Brute <gm:dread 1|gems 7> secret
    clock <gm:Doom 6|Flood 4> secret
"""
# Each names a secret of one twin. The GM could approve it only in that one, and so declines it.
GUESSES = ("rest Assassin", "rest Lurk", "pay Brute gems 1", "gain Brute dread 1", "tick Doom")
HANDS_THE_SECRET_OVER = re.compile(r'set "?Brute"? player|rename "?Brute')
LEDGERS_DICE = re.compile(r"( (roll|is))?( \?[\d,+-]*)+")


class Twins:
    """Does everything in both campaigns, with the same dice."""

    def __init__(self, games, dice):
        self.games, self.dice = games, dice

    def alike(self, act, *arguments):
        """Return the result or the refusal of `act(game, *arguments)`, the same in both."""
        results, state = [], self.dice.getstate()
        for game in self.games:
            self.dice.setstate(state)
            try:
                results.append(act(game, *arguments))
            except LedgerError as error:
                results.append((type(error), str(error)))
        assert results[0] == results[1], arguments
        return results[0]


def requests_of(game, seat):
    return Requests(game.ledger, game.view(seat))


def random_line(player, game, seat):
    """Return a line about what this seat sees, which gives no secret away if it is recorded."""
    campaign = game.campaign
    line = player.line(replace(campaign, table=campaign.table.seen_by(seat)))
    return "rest Mira" if HANDS_THE_SECRET_OVER.match(line) else line


def ask(game, seat, line):
    return requests_of(game, seat).make(line)


def listed(game, seat):
    return requests_of(game, seat).listed()


def play_on(game, line):
    with suppress(RefusedError, MalformedError):
        game.record(line)
    return game.campaign.entry


def answer(game, request, approve):
    """Answer as the GM, and return whether that recorded the request's line. Nothing else may."""
    before, requests, recorded = game.campaign.entry, requests_of(game, "gm"), None
    with suppress(RefusedError, MalformedError):
        if approve:
            _, recorded = requests.approve(request.id, None, None)
        else:
            requests.decline(request.id, "Not now")
    entries = recorded.steps.entries if recorded else []
    lines = [LEDGERS_DICE.sub("", entry.line.value) for entry in entries]
    assert lines in ([], [LEDGERS_DICE.sub("", request.line)])
    assert game.campaign.entry == before + len(lines)
    return bool(lines)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SHEETS)
def test_an_approval_records_its_line_once_and_twins_read_alike(
    new_game, monkeypatch, system, seed
):
    dice, player = random.Random(seed), RandomPlayer(seed, corrections=False)
    monkeypatch.setattr(writer, "throw_die", partial(dice.randint, 1))
    script = SETUP[system] + SECRETS.format(sheet=SHEETS[system])
    games = [new_game(twin(script, "Ana", second), system) for second in (False, True)]
    twins, waiting, answered, states = Twins(games, dice), [], [], {}

    for _ in range(TURNS):
        seat, is_guess = player.one(PLAYERS), player.n(6) == 1
        line = player.one(GUESSES) if is_guess else random_line(player, games[0], seat)
        if isinstance(request := twins.alike(ask, seat, line), PlayerRequest):
            waiting.append((request, not is_guess and player.n(5) > 1))
        twins.alike(play_on, random_line(player, games[0], "Ana"))

        if answered and player.n() == 1:
            assert twins.alike(answer, player.one(answered), player.n() > 1) is False
        if len(waiting) > 2:
            request, approve = waiting.pop(player.random.randrange(len(waiting)))
            is_recorded = twins.alike(answer, request, approve)
            if approve and not is_recorded:  # the rules refuse it, so it still waits
                assert request in twins.alike(listed, request.player)
                twins.alike(answer, request, False)
            answered.append(request)
            states[request.id] = "accepted" if is_recorded else "declined"
            for told in twins.alike(listed, request.player):
                assert told.state == states.get(told.id, "waiting")

    assert set(states.values()) == {"accepted", "declined"}
    for game in games:
        audit = verify(game.ledger, game.ledger.catalog.find(game.id))
        assert (audit.findings, audit.decided_again) == ([], game.campaign.entry)
