"""A rename that fails for a moment, as under a virus scanner or a syncing program."""

import errno
import time
from itertools import cycle
from pathlib import Path

import pytest

from ledger.home import home


@pytest.fixture
def hold_files(cli, monkeypatch):
    """A function after which renames fail, or succeed, in the order given, over and over."""
    cli.lines("campaign Mill 2d6\nactor Zoë hp 3\nsession")
    real = Path.replace

    def hold(*failures):
        fails = cycle(failures)

        def replace(source, target):
            if next(fails):
                raise PermissionError(errno.EACCES, "It is being used by another process")
            return real(source, target)

        monkeypatch.setattr(Path, "replace", replace)
        monkeypatch.setattr(time, "sleep", lambda _: None)

    return hold


def test_exports_outlast_a_rename_that_fails_once(cli, hold_files, tmp_path):
    hold_files(True, False)
    for name in ("Pip", "Hob"):  # into new places, and then over the old files
        cli("actor", name, "hp", 3)
        cli("export -o", file := tmp_path / "mill.jsonl")
        cli("export --format vault --as gm -o", vault := tmp_path / "vault")
        assert name in file.read_text("utf-8")
        assert list(vault.rglob(f"{name}.md"))


def test_a_backup_outlasts_a_rename_that_fails_once(cli, hold_files, tmp_path):
    hold_files(True, False)
    cli("db backup --also", second := tmp_path / "synced")
    receipt = cli("end session --json").json["receipt"]
    for folder in (home() / "backups", second):
        (file,) = folder.iterdir()
        cli("verify", file, "--receipt", receipt)


def test_a_rename_that_always_fails_is_given_up(cli, hold_files, tmp_path):
    hold_files(True)
    assert "another process" in cli("export -o", tmp_path / "mill.jsonl", status=1).err
    assert not list(tmp_path.glob("*.part"))
