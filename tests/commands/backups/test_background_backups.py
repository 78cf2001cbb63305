"""The backups that the server and the shell make in the background."""

import os
import signal
import subprocess

import pytest

from commands.backups.files import backups_in
from ledger.home import home
from tests.faults.rig import wait_until
from tests.support.cli import PROGRAM
from tests.support.serving import PATIENCE, Seat, serving

pytestmark = pytest.mark.long


def saved(folder):
    """How many entries the longest backup of each campaign has, by its title."""
    backups = [each for each in backups_in(folder / "backups") if not each.is_draft]
    whole = sorted((each.entries, each.header.title) for each in backups if each.header)
    return {title: entries for entries, title in whole}


def test_the_server_backs_up_a_sessions_end_a_roster_an_import_and_its_own_stop(cli, url):
    cli.lines("campaign Mill 2d6\nsession")
    with serving(url, "Mill", home=home()) as server:
        gm, host = Seat(server.url, server.token), Seat(server.url, server.start_token)
        gm.send("end session")
        wait_until(lambda: saved(home()) == {"Mill": 3})
        assert gm.http.post("/api/roster", content="Name,HP\nPip,3\n").json()["recorded"]
        wait_until(lambda: saved(home()) == {"Mill": 4})
        host.http.post("/api/start/import?file=a.ledger", content="campaign Pond 2d6\nnote one")
        wait_until(lambda: saved(home()) == {"Mill": 4, "Pond": 2})
        gm.send("note by the page")
        cli("note elsewhere --campaign Mill")
        assert gm.get("page")["waiting"]["failed_backup"] is None
        assert saved(home())["Mill"] == 4
        assert server.stop() == 0
    assert saved(home())["Mill"] == 6


def test_a_failed_backup_is_put_before_the_gm_alone(shared_url, duel, tmp_path):
    (tmp_path / "backups").write_text("a file, where the folder should be")
    with serving(shared_url, duel.id, home=tmp_path) as server:
        gm, ana = server.seat(duel, "gm"), server.seat(duel, "Ana")
        entry = gm.send("note in no backup")["entry"]
        assert wait_until(lambda: gm.get("page")["waiting"]["failed_backup"])["entries"] == entry
        assert ana.get("page")["waiting"]["failed_backup"] is None
        (tmp_path / "backups").unlink()
        gm.send("end session")
        wait_until(lambda: gm.get("page")["waiting"]["failed_backup"] is None)


def test_the_shell_backs_up_when_it_stops_and_tells_of_a_failure(cli):
    cli("new Mill")
    cli("shell", stdin="note one\nnote two")
    assert saved(home()) == {"Mill": 3}
    (home() / "backups").rename(home() / "moved")
    (home() / "backups").write_text("a file, where the folder should be")
    assert "the backup failed" in cli("shell", stdin="note three").err


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_closing_the_terminal_of_the_shell_or_the_server_makes_a_backup(cli, url, ending):
    cli("new Mill")
    with subprocess.Popen(
        [*PROGRAM, "shell"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as shell:
        try:
            os.write(shell.stdin.fileno(), b"note one\n")
            assert b"one" in shell.stdout.readline()
            shell.send_signal(ending)
            assert shell.wait(PATIENCE) == -ending
        finally:
            shell.kill()
    assert saved(home()) == {"Mill": 2}
    with serving(url, "Mill", home=home()) as server:
        Seat(server.url, server.token).send("note two")
        server.process.send_signal(ending)
        server.process.wait(PATIENCE)
    assert saved(home()) == {"Mill": 3}
