"""Running the `ledger` program from tests."""

import io
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass

from commands.main import run
from tests.support.game import EXAMPLES

PROGRAM = [sys.executable, "-m", "commands"]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """Standard output with its wrapping taken out."""
        return " ".join(self.out.split())


def _checked(result, status):
    assert "Traceback" not in result.err, result.err
    assert status is None or result.status == status, result
    return result


class Cli:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, command, *more, status=0, stdin=b""):
        """`command` is split as a shell would; `more` are further arguments, as they are."""
        data = stdin.encode() if isinstance(stdin, str) else stdin
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        self._capsys.readouterr()
        code = run([*shlex.split(command), *map(str, more)])
        return _checked(Result(code, *self._capsys.readouterr()), status)

    def lines(self, text, *more, status=0):
        return self("run -", *more, stdin=text, status=status)

    def example(self, name):
        return self("run", EXAMPLES / f"{name}.ledger")


def spawn(*arguments, status=0, program=PROGRAM, **options):
    """The program in a process of its own."""
    done = subprocess.run(
        [*program, *map(str, arguments)], capture_output=True, text=True, timeout=200, **options
    )
    return _checked(Result(done.returncode, done.stdout, done.stderr), status)
