"""An exit status never says "refused" of something that was done."""

import errno
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import NoDatabaseError
from ledger.home import home
from projections.view import View
from tests.support.cli import PROGRAM

pytestmark = pytest.mark.long

ROUND = """
    actor Mira player Ana AGI 4 FIT 3 QUI 2
    actor Brute STR 9 AGI 3
    session
    hand Mira Brute
    play Mira dodge AGI 3 QUI 1
    play Brute strike STR 5 AGI 3 at Mira
    reveal
    resolve
    end hand
"""


@pytest.fixture
def table(cli):
    cli("new Bridge")
    cli.lines(ROUND)
    shutil.rmtree(home() / "backups")
    return cli


def campaigns(cli):
    return cli("list --all --json").json


def backups():
    return list(home().glob("backups/**/*.jsonl"))


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, _):
        raise OSError(self.code, os.strerror(self.code))


@pytest.mark.parametrize("code", [errno.EPIPE, errno.ENOSPC], ids=errno.errorcode.get)
@pytest.mark.parametrize(
    ("command", "stdin"),
    [
        ("end session", ""),
        ("run -", "end session"),
        ("shell", "note first\nend session\n"),
        ("run - --json", "campaign Other 2d6\nsession\nend session"),
        ("roster -", "Name,STR\nOdo,3"),
        ("whatif 1.1.1 'play Mira dodge AGI 3 QUI 2' --apply", ""),
        ("new Other", ""),
        ("retitle Other", ""),
        ("shelve", ""),
        ("import - --name Copy", None),
    ],
)
def test_a_change_succeeds_and_is_backed_up_though_its_answer_is_lost(
    table, monkeypatch, command, stdin, code
):
    before, stdin = campaigns(table), table("export").out if stdin is None else stdin
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Failing(code))
        said = table(command, stdin=stdin).err
    assert campaigns(table) != before
    assert ("do not repeat it" in said) == (code == errno.ENOSPC)
    assert bool(backups()) == (command != "shelve")  # no backup holds the shelf


def test_a_backup_and_a_restore_succeed_though_their_answers_are_lost(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Failing(errno.ENOSPC))
        table("db backup")
        table("db restore")
    assert backups()


@pytest.fixture(params=[errno.EPIPE, errno.ENOSPC], ids=errno.errorcode.get)
def unheard(request, table, monkeypatch):
    """Runs a command whose output is lost, expects status 0, and returns its standard error."""

    def run(*command):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", Failing(request.param))
            return table(*command).err

    return run


def test_upkeep_and_exports_succeed_though_their_answers_are_lost(unheard, tmp_path):
    unheard("rebuild")
    unheard("db upgrade")
    unheard("export -o", tmp_path / "bridge.md")
    unheard("export --format vault -o", tmp_path / "vault")
    assert "Mira" in (tmp_path / "bridge.md").read_text("utf-8")
    assert (tmp_path / "vault/Actors/Mira.md").exists()


def test_a_stop_succeeds_though_its_answer_is_lost(unheard, monkeypatch):
    monkeypatch.delenv("LEDGER_DATABASE_URL")
    unheard("db stop")


def test_a_seat_says_that_its_link_was_not_shown(unheard, table):
    assert "not shown. Run `seat` again" in unheard("seat Ana")
    assert "not shown. Run `seat` again" in unheard("seat Ana --json")
    assert table("seat Ana --revoke --json").json["revoked"] == 2


def test_the_whole_demo_is_recorded_though_nobody_reads_it(unheard, table):
    unheard("demo")
    assert (home() / "demo-salt-bell.html").exists()
    before = campaigns(table)
    table("demo")
    assert campaigns(table) == before


def test_a_line_succeeds_though_the_database_goes_away_after_the_commit(table, monkeypatch):
    def gone(*_):
        raise NoDatabaseError("The connection was lost.")

    monkeypatch.setattr(View, "result", gone)
    assert "The change is made" in table("note kept").err
    assert campaigns(table)[0]["entry"] == 11


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("ending", [">/dev/full", ">/dev/full 2>&1", ">&-", "<&- >&- 2>&-"])
def test_real_streams_that_are_full_or_closed(table, ending, unbuffered):
    def status(*words):
        command = ["sh", "-c", f'"$@" {ending}', "sh", *PROGRAM, *words]
        settings = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(command, env=settings, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.returncode

    assert (status("end", "session"), len(backups())) == (0, 1)
    assert status("export") == 1  # its output is its whole job
    assert status("plya") == 2


@pytest.mark.parametrize("command", ["new Second", "run -", "import - --name Second", "use Bridge"])
def test_on_a_full_disk_no_campaign_is_made_that_would_not_be_current(table, monkeypatch, command):
    def full(path, *_):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    stdin = table("export").out if "import" in command else "campaign Second 2d6"
    before = campaigns(table), set(home().iterdir())
    monkeypatch.setattr(Path, "write_text", full)
    assert "No space left" in table(command, stdin=stdin, status=1).err
    assert (campaigns(table), set(home().iterdir())) == before
