"""A file is recorded whole or not at all, and each of its entries is told once."""

import io
import json
import sys
import tracemalloc

import pytest

from commands.main import run
from ledger import Ledger, limits
from ledger.notation.lexer import Word, split
from ledger.store.database import ConnectionLostError
from ledger.store.keys import Key
from ledger.store.writer import Writer
from tests.support.databases import sql_rows

pytestmark = pytest.mark.long


LINES = """actor Mira player Ana STR 3
# a comment
damage Mira body 1
expect Mira STR damage 1
undo
note "Zoë"
"""


def test_every_entry_is_told_in_order_and_an_undo_with_what_it_undid(cli):
    told = cli.lines(f"campaign Long no-dice\n{LINES}", "--json")
    assert told.out == json.dumps(told.json, indent=2, ensure_ascii=False) + "\n"
    entries = told.json["entries"]
    assert ([each["entry"] for each in entries], told.json["expectations"]) == ([1, 2, 3, 4, 5], 1)
    assert [each["line"] for each in entries[3]["undid"]] == ["damage Mira body 1"]
    assert 'Undid 6: note "again"' in cli.lines("note again\nundo").words
    nothing = cli.lines("expect Mira STR damage 0\n" * 2, "--json")
    assert nothing.out == json.dumps(nothing.json, indent=2) + "\n"


@pytest.mark.parametrize(("last", "status"), [("damage Nobody body 1", 1), ('note "open', 2)])
def test_a_bad_last_line_leaves_no_entry_and_no_report(cli, last, status):
    cli("new Long")
    refused = cli.lines(LINES + last, status=status)
    assert (refused.out, refused.err[:9]) == ("", "stdin:7: ")
    assert cli("status --json").json["entry"] == 1


def test_a_run_that_starts_again_tells_each_entry_once(cli, monkeypatch):
    cli("new Long")
    finish, faults = Writer.finish, [ConnectionLostError("lost")]

    def failing_once(writer):
        if faults:
            raise faults.pop()
        finish(writer)

    monkeypatch.setattr(Writer, "finish", failing_once)
    entries = cli.lines(LINES, "--json").json["entries"]
    assert ([each["entry"] for each in entries], faults) == ([2, 3, 4, 5], [])


def test_a_key_has_the_digest_that_stored_keys_have():
    lines = iter([[Word(""), Word("")], split('note "é a"'), split("note b")])
    digest = "f632ee50798a03dd05733385772e81be644a5d9ecd9fcb9720972583121ddf21"
    assert Key.of("k", "gm", lines).request_digest == digest


def test_a_large_cast_has_fewer_snapshots_and_one_at_the_end(cli, url, monkeypatch):
    monkeypatch.setattr("ledger.store.history.SNAPSHOT_EVERY", 2)
    cli.lines("campaign Long no-dice\nactor Mob x40 STR 1\n" + "note x\n" * 15)
    with Ledger(url) as ledger:
        stored = sql_rows(ledger, "SELECT version FROM snapshots ORDER BY version")
    assert stored == [(2,), (12,), (17,)]
    cli("verify")


def test_a_result_does_not_keep_a_table_for_each_line(cli, url):
    cli.lines("campaign Long no-dice\nactor Mob x1000 STR 1\nactor Mira STR 1")
    with Ledger(url) as ledger:
        ledger.record("Long", "item Mira rope")
        tracemalloc.start()
        recorded = ledger.run("".join(f"item Mob{n} torch\n" for n in range(1, 101)), "Long")
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    tables = sum(sys.getsizeof(step.after.table.actors) for step in recorded.steps)
    assert kept < tables / 2


@pytest.mark.parametrize("command", [["run"], ["roster"], ["verify", "--receipts"]])
def test_an_endless_file_is_refused_at_the_limit(command, monkeypatch, capsys):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert run([*command, "-"]) == 1
    assert "stdin: The limit is 64 MiB in a file" in capsys.readouterr().err


def test_a_file_of_just_the_limit_is_read(cli, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_FILE_MIB", 1)
    text = "campaign Long no-dice\n".ljust(2**20)
    assert "The limit is 1 MiB" in cli.lines(text + " ", status=1).err
    assert "Recorded 1 entry" in cli.lines(text).words


def test_the_answer_to_a_file_gives_the_line_that_takes_it_all_back(cli):
    assert "take it all back" not in cli.lines("campaign New 2d6\nactor Mira").out
    assert "take it all back" not in cli.lines("note a", "--check").out
    assert "take it all back" not in cli.lines("note a\nundo").out
    assert cli.lines("note b\nnote c").words.endswith("To take it all back: undo to 2")
    assert cli.lines("check Mira").words.endswith('To take it all back: undo to 6 "why"')
    cli('undo to 6 "why"')
