"""A recording command, struck at each moment of its transaction."""

import pytest

from ledger import Ledger, NoDatabaseError
from ledger.store import connect
from projections import keep_current
from tests.faults.processes import Command
from tests.faults.proxy import (
    AFTER_COMMIT,
    BEFORE_COMMIT,
    DURING_COMMIT,
    LATE_COMMIT,
    MIDWAY,
    Trap,
)
from tests.faults.rig import CRASHES, rounds

pytestmark = pytest.mark.long


def acknowledged(command):
    return [entry["entry"] for entry in command.answer.get("entries", [command.answer])]


def check_recorded_once(rig, command, before, lines):
    assert command.status == 0, command.err
    assert acknowledged(command) == [before + 1 + n for n in range(len(lines))]
    assert rig.lines_after(before) == lines
    rig.check_sound()


def test_a_killed_command_leaves_all_or_nothing_and_can_be_resent(rig, landed):
    for number in rounds(6, 360):
        fault = "Ctrl-C" if number % 3 == 2 else "kill -9 of the command"
        (arguments, lines), trap = rig.next_request(), rig.trap(number)
        arguments += ["--key", number]
        before, _ = rig.head()
        command = rig.suffer(fault, trap, arguments)
        assert command.status == (130 if fault == "Ctrl-C" else "killed"), command.err
        found = rig.lines_after(before)
        if trap.sprung == AFTER_COMMIT:
            assert found == lines
        elif trap.sprung == MIDWAY or (trap.sprung == BEFORE_COMMIT and trap.cuts):
            assert found == []
        assert found in ([], lines)
        rig.check_sound()
        check_recorded_once(rig, Command(*arguments).finish(), before, lines)
        landed[f"a recording command stopped by {fault.partition(' of')[0]}, {trap.sprung}"] += 1


def test_a_command_that_loses_its_connection_records_once_without_a_key(rig, landed):
    for number in rounds(5, 300):
        (arguments, lines), trap = rig.next_request(), rig.trap(number)
        before, _ = rig.head()
        command = rig.suffer("a dropped connection", trap, arguments)
        check_recorded_once(rig, command, before, lines)
        landed[f"a dropped connection, {trap.sprung}"] += 1


def test_a_command_outlives_a_crash_of_postgres_and_records_once(rig, landed):
    for number in rounds(3, 48):
        fault = f"kill -9 of {CRASHES[number % len(CRASHES)]}"
        trap = rig.trap(number, (AFTER_COMMIT, MIDWAY, DURING_COMMIT, BEFORE_COMMIT))
        arguments, lines = rig.next_request()
        before, last_hash = rig.head()
        check_recorded_once(rig, rig.suffer(fault, trap, arguments), before, lines)
        assert rig.ledger.history.entries(rig.campaign, [before])[0].hash == last_hash
        landed[f"Postgres killed in a command's transaction, {fault}, {trap.sprung}"] += 1


def test_a_commit_whose_fate_cannot_be_learned_is_called_neither_done_nor_undone(
    rig, landed, monkeypatch
):
    monkeypatch.setattr(connect, "_RESTART_SECONDS", 0)
    rig.new_campaign()
    for table_view in (BEFORE_COMMIT, AFTER_COMMIT, LATE_COMMIT):
        before, _ = rig.head()
        rig.proxy.trap = trap = Trap(table_view, lambda: setattr(rig.proxy, "refusing", True))
        with keep_current(Ledger(rig.proxy.url)) as ledger:
            with pytest.raises(NoDatabaseError, match="may or may not have been recorded"):
                ledger.record(rig.campaign, "scene Doubt", key=str(before))
            trap.over.wait()
            rig.proxy.refusing = False
            again = ledger.record(rig.campaign, "scene Doubt", key=str(before))
        assert (again.entries, again.repeated) == ([before + 1], table_view != BEFORE_COMMIT)
        rig.check_sound()
        landed[f"the database gone for good around a COMMIT, {table_view}"] += 1
