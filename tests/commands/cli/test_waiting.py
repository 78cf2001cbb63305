"""A command that finds its campaign locked."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from commands import terminal
from ledger import Ledger
from ledger.store import database

pytestmark = pytest.mark.long


@pytest.mark.parametrize("command", ["note late --json", "shell"])
def test_a_writer_says_that_it_waits_and_then_records(cli, url, monkeypatch, command):
    monkeypatch.setattr(database, "_QUIET_WAIT_SECONDS", 0.01)
    cli("new Mill")
    assert cli("note alone").err == ""
    told, remark = Event(), terminal.remark
    monkeypatch.setattr(terminal, "remark", lambda text: (remark(text), told.set()))
    locked, ended = Event(), Event()

    def hold_until_told():
        with Ledger(url) as other, other.db.writing(other.catalog.find("Mill").id):
            locked.set()
            assert told.wait(20)
            assert not ended.is_set()

    with ThreadPoolExecutor() as pool:
        holding = pool.submit(hold_until_told)
        assert locked.wait(20)
        done = cli(command, stdin="note late --json")  # a shell needs the main thread
        ended.set()
        holding.result()
    assert "Waiting for another command" in done.err
    assert done.json["entry"] == 3
