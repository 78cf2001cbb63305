"""Compiled SQL is kept between commands, and never outlives the code that it came from."""

import os
import sys
from importlib import import_module

import pytest

from ledger.home import home, make_home

SOURCE = """
from ledger.store.statements import compiled_once, sa

built = []

@compiled_once
def answer():
    built.append(1)
    return sa.select(sa.literal({}) + sa.bindparam("more", type_=sa.Integer))
"""


@pytest.fixture
def command(ledger, tmp_path, monkeypatch):
    """Runs the statement as a new process would. Gives its answer, and how often it was built."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "asking.py").write_text(SOURCE.format(1))
    os.utime(tmp_path / "asking.py", (2, 2))

    def run():
        module = import_module("asking")
        try:
            return ledger.db.query(module.answer(), more=10)[0][0], len(module.built)
        finally:
            del sys.modules["asking"]

    return run


def test_it_is_built_once_and_again_when_its_source_changes(command, tmp_path):
    make_home(home())
    assert [command(), command()] == [(11, 1), (11, 0)]
    (tmp_path / "asking.py").write_text(SOURCE.format(2))
    os.utime(tmp_path / "asking.py", (1, 1))
    assert [command(), command()] == [(12, 1), (12, 0)]


def test_a_process_that_outlives_an_upgrade_leaves_no_old_sql_behind(command, tmp_path):
    make_home(home())
    server = import_module("asking")
    (tmp_path / "asking.py").write_text(SOURCE.format(2))
    server.answer()
    del sys.modules["asking"]
    assert command() == (12, 1)


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff\x00"])
def test_a_damaged_copy_is_replaced(command, damage):
    make_home(home())
    command()
    (file,) = (home() / "compiled-sql").iterdir()
    file.write_bytes(damage)
    assert [command(), command()] == [(11, 1), (11, 0)]


def test_with_no_home_nothing_is_written(command):
    assert [command(), command()] == [(11, 1), (11, 1)]
    assert not home().exists()
