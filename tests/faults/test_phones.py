"""The table's server, and the Postgres under it, killed while phones are sending."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest

from ledger.seats.register import SeatRegister
from tests.faults.rig import CRASHES, rounds, wait_until
from tests.support.serving import Seat, serving

pytestmark = pytest.mark.long

PLAYERS = ("Ana", "Ben", "Cy", "Di")
TABLE = "\n".join(f"actor {player}s player {player} AGI 3" for player in PLAYERS)


class Phone:
    """As the page's outbox does, it sends a line again with the same key until it is answered."""

    def __init__(self, rig, player):
        self.player, self.entries = player, []
        self._token = SeatRegister(rig.ledger.db).issue(rig.campaign, player).text

    def line(self, number):
        return f'note "{self.player}-{number}"'

    def send_next(self, seat):
        number = len(self.entries)
        response = seat.post(self.line(number), str(number))
        assert response.status_code in (200, 429, 503), response.text
        if response.status_code == 200:
            self.entries.append(response.json()["entry"])
        return response.status_code == 200

    def keep_sending(self, server, enough):
        """Until the server is gone, or has answered a line after `enough` was set."""
        seat = Seat(server.url, self._token)
        with seat.http:
            while True:
                is_last = enough.is_set()
                try:
                    if self.send_next(seat) and is_last:
                        return
                except httpx.TransportError:
                    assert server.process.wait(10) is not None
                    return


def wait_for_answers(phones, sending):
    before = [len(phone.entries) for phone in phones]

    def all_answered():
        assert not [each.result() for each in sending if each.done()]
        return all(len(phone.entries) > n for phone, n in zip(phones, before, strict=True))

    wait_until(all_answered)


@pytest.mark.parametrize("table", rounds(1, 4))
def test_each_line_that_a_phone_sends_is_recorded_once(rig, landed, table):
    rig.new_campaign(TABLE)
    (start, _), phones = rig.head(), [Phone(rig, player) for player in PLAYERS]
    kills, enough = len(rounds(2, 12)), Event()
    for number in range(kills + 1):
        if number == kills:  # the last server only answers what is still in doubt
            enough.set()
        with (
            ThreadPoolExecutor(len(phones)) as pool,
            serving(None, rig.campaign, "--no-open", home=rig.cluster.home) as server,
        ):
            sending = [pool.submit(phone.keep_sending, server, enough) for phone in phones]
            if number < kills:
                wait_for_answers(phones, sending)
                if number % 3 == 0:
                    rig.crash(victim := CRASHES[(table + number // 3) % len(CRASHES)])
                    wait_for_answers(phones, sending)
                    landed[f"Postgres killed while phones are sending, {victim}"] += 1
                wait_until(rig.writers)
                time.sleep(rig.random.random() / 100)
                server.process.kill()
                landed["the server killed while phones are sending"] += 1
            for each in sending:
                each.result()
    sent = {entry: p.line(n) for p in phones for n, entry in enumerate(p.entries)}
    assert len(sent) == sum(len(phone.entries) for phone in phones)
    assert dict(enumerate(rig.lines_after(start), start + 1)) == sent
    rig.check_sound()
