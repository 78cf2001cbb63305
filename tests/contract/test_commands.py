"""Release 1's commands keep their flags, their exit statuses and their JSON."""

import json
import shlex

import pytest

from tests.support.compatible import check_alike
from tests.support.releases import RELEASE_1

pytestmark = pytest.mark.long

# His club is Active, and now counts unless the line says otherwise (P5).
UNARMED = "play Brute strike STR 5 at Mira"
READING = "--campaign=X --as=gm --json"
# Verbs and `whatif` take an unknown flag for a word, so only their use can check theirs.
FLAGS = {
    "new": "--system=2d6 --json --key=K",
    "use": "--json",
    "list": "--all --shelved --as=gm --json",
    "retitle": "--campaign=X --json",
    "shelve": "--restore --campaign=X --json",
    "run": f"--check --name=X --quiet --key=K {READING}",
    "roster": f"--check --ignore=X --key=K {READING}",
    "status": f"--at=1 --all {READING}",
    "sheet": f"--at=1 --history {READING}",
    "cards": f"--at=1 --all {READING}",
    "log": f"--session=1 --actor=X --type=X --last=1 -n1 --struck {READING}",
    "search": f"--session=1 --struck {READING}",
    "stats": f"--session=1 {READING}",
    "replay": f"--step {READING}",
    "explain": READING,
    "disputes": f"--open {READING}",
    "receipt": f"--at=1 {READING}",
    "verify": f"--receipt=R {READING}",
    "rebuild": "--campaign=X --json",
    "export": f"--format=csv --session=1 --output=X -oX {READING}",
    "import": "--name=X --json",
    "shell": "--campaign=X",
    "serve": "--port=0 --lan --url=X --campaign=X",
    "seat": "--revoke --url=X --campaign=X --json",
    "db url": "--json",
    "db status": "--json",
}


def test_every_flag_is_still_taken(cli):
    for command, flags in FLAGS.items():
        cli(f"{command} {flags} --help")
        cli(f"{command} --no-such-flag --help", status=2)  # or the line above proves nothing


def test_every_command_answers_as_before(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for step in RELEASE_1.records("commands"):
        if UNARMED in step["command"]:
            step = json.loads(json.dumps(step).replace(UNARMED, f"{UNARMED} with nothing"))
        command = shlex.join(step["command"])
        result = cli(command, stdin=step.get("stdin", ""), status=None)
        assert result.status == step["status"], (command, result)
        if "answer" in step:
            check_alike(result.json, step["answer"], command)
        elif step["status"]:
            assert (result.out, bool(result.err)) == ("", True), command


def test_without_a_database_the_exit_status_is_3(cli, databases, monkeypatch):
    monkeypatch.setenv("LEDGER_DATABASE_URL", databases.cluster.url("missing"))
    for command in ("status", "note hello", "db status"):
        cli(command, status=3)
