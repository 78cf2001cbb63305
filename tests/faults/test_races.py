"""Requests that arrive together. All are made to wait at the lock, so the race is real."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from ledger import Ledger, RefusedError
from projections import keep_current
from tests.faults.rig import rounds, wait_until
from tests.support.game import Game

pytestmark = pytest.mark.long

PLAYERS = [f"P{n}" for n in range(6)]
TABLE = "\n".join(
    [
        *(f"actor {player}s player {player} AGI 5 QUI 2" for player in PLAYERS),
        "rule turn-order free",
        f"hand {' '.join(f'{player}s' for player in PLAYERS)}",
    ]
)


def race(rig, ledgers, requests):
    """Each request's result or refusal, in the order given."""
    order = rig.random.sample(range(len(requests)), len(requests))

    def send(place):
        line, options = requests[place]
        try:
            return ledgers[place].record(rig.campaign, line, **options)
        except RefusedError as refusal:
            return refusal

    with ThreadPoolExecutor(len(requests)) as pool, rig.ledger.db.writing(rig.campaign):
        sent = {place: pool.submit(send, place) for place in order}
        wait_until(lambda: len(rig.writers(waiting=True)) == len(requests))
    return [sent[place].result() for place in range(len(requests))]


def test_six_bids_two_resolves_and_resent_requests(rig, landed):
    with ExitStack() as stack:
        ledgers = [stack.enter_context(keep_current(Ledger())) for _ in range(9)]
        for _ in rounds(2, 100):
            game = Game(rig.ledger, rig.new_campaign(TABLE))
            before, turn = game.campaign.entry, game.campaign.turn
            bids = [
                (f"play {p}s dodge AGI {1 + n % 5}", {"author": p, "key": "bid", "turn": turn})
                for n, p in enumerate(PLAYERS)
            ]
            resent = rig.random.sample(range(6), 3)
            results = race(rig, ledgers, bids + [bids[n] for n in resent])
            assert sum(result.repeated for result in results) == 3
            assert [result.entries for result in results[6:]] == [
                results[n].entries for n in resent
            ]
            for (line, _), result in zip(bids, results, strict=False):
                assert rig.lines_after(result.entries[0] - 1)[0] == line
            assert game.campaign.entry == before + 6
            landed["a race, of six bids with three of them resent"] += 1

            game.record("reveal")
            results = race(rig, ledgers, [("resolve", {})] * 2)
            assert sum(isinstance(result, RefusedError) for result in results) == 1
            assert rig.lines_after(before + 6) == ["reveal", "resolve"]
            assert [game.pool(f"{p}s", "AGI")[2] for p in PLAYERS] == [1, 2, 3, 4, 5, 1]
            landed["a race, of two resolves"] += 1

            late = (bids[0][0], bids[0][1] | {"key": "late"})
            refused, repeated, *notes = race(
                rig, ledgers, [late, bids[1], *[("note once", {"key": "note"})] * 3]
            )
            assert "moved on" in str(refused)
            assert repeated.repeated
            assert [note.entries for note in notes] == [[before + 9]] * 3
            assert game.campaign.entry == before + 9
            rig.check_sound()
            landed["a race, of resent requests and a late bid"] += 1
