"""One server serves every campaign in the shared database, so most tests share it."""

from collections import Counter
from functools import cache

import pytest

from tests.commands.web.tabletop import PHONE, SCREEN, Device
from tests.support.cli import Cli
from tests.support.serving import serving


@pytest.fixture(scope="session")
def server(shared_url, new_game):
    with serving(shared_url, new_game().id) as started:
        yield started


@pytest.fixture
def party(new_game):
    """Two players and a Brute in a Hand, with an Actor that the players know nothing of."""
    return new_game("""
        actor Mira player Ana STR 4 AGI 5 FIT 2 QUI 2 INT 3
        actor Tom player Bo STR 5 AGI 4 FIT 3 QUI 3 INT 2
        actor Brute STR 9 AGI 3 FIT 4 INT 2
        actor Lurker AGI 4
        item Mira dagger strike +2
        hand Mira Tom Brute
    """)


@pytest.fixture
def cli(shared_url, party, monkeypatch, capsys):
    """On the server's database."""
    monkeypatch.setenv("LEDGER_DATABASE_URL", shared_url)
    monkeypatch.setenv("LEDGER_CAMPAIGN", str(party.id))
    return Cli(capsys, monkeypatch)


@pytest.fixture(scope="module")
def contexts(browser):
    """A window for each seat at a table, kept between tests because opening one is slow."""
    return cache(lambda kind, nth: browser.new_context(**{"phone": PHONE, "screen": SCREEN}[kind]))


@pytest.fixture
def sit(contexts, server):
    devices, opened = [], Counter()

    def open_page(game, seat, token=None, holding=None):
        kind = "screen" if seat in ("gm", "public") else "phone"
        opened[kind] += 1
        context = contexts(kind, opened[kind])
        token = token or server.seat(game, seat).token
        devices.append(Device.relayed(context, server, token, holding))
        return devices[-1]

    yield open_page
    for device in devices:
        device.close()
    assert [fault for device in devices for fault in device.faults] == []
