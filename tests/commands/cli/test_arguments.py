"""How the program reads its arguments: help, options, words with a dash, and completion."""

import os
import subprocess

import pytest

from commands.cli.index import COMMANDS
from commands.main import command_names
from commands.shell.lines import OWN_WORDS
from tests.support.cli import PROGRAM

pytestmark = pytest.mark.long


@pytest.fixture
def table(cli):
    cli("new Bridge")
    cli("note first")
    return cli


def notes(cli, campaign="Bridge"):
    entries = cli("log --json --type note --campaign", campaign).json
    return [entry["events"][0]["note"]["text"] for entry in entries]


def test_asking_for_help_gives_help_and_records_nothing(table):
    before = table("log --json --struck").json
    for name in command_names():
        text = table(f"{name} --help").out
        assert text.startswith(f"Usage: ledger {name} ")
        for asked in (f"{name} -h", f"{name} -help", f"help {name}", f"{name.upper()} -h"):
            assert table(asked).out == text, asked
        assert table("shell", stdin=f"{name} -h").out == text, name
    assert table("undo 2 oops -h --json").out.startswith("Usage: ledger undo ")
    assert table("shell", stdin="undo oops -h").out.startswith("Usage: ledger undo ")
    assert table("db stop -h").out.startswith("Usage: ledger db stop ")
    assert table("log --json --struck").json == before
    assert len(table("list --all --json").json) == 1


def test_the_shells_own_words_give_help_too(table):
    listed = table("shell", stdin="help").out
    for asked in ("-h", "quit -h", *(f"{word} -h" for word in OWN_WORDS)):
        assert table("shell", stdin=f"{asked}\nhelp").out == listed * 2, asked


def test_help_keeps_the_notations_brackets_and_opens_with_the_first_commands(cli):
    assert "undo [ENTRY] [to ENTRY] [REASON]" in cli("undo -h").out
    assert cli("").out == cli("-h").out == cli("help").out
    listed = cli("--help").out.split()
    assert listed.index("status") < listed.index("shelve") < listed.index("reveal")


def test_a_word_with_a_dash_stays_whole(table):
    words = ["-h2", "-5h", "-hh", "-2", "-the hall is dark", "--and so on", "-a=h"]
    for word in words:
        table("note", word)
        table("note --json", word)
    table("note", '"-h"')
    table("note -- -h")
    table("shell", stdin='note "-h"\nnote "-h" --json\nnote -5h')
    assert notes(table) == ["first", *(w for w in words for _ in "12"), *["-h"] * 4, "-5h"]


def test_a_what_if_takes_negative_numbers(cli):
    cli.example("duel")
    whole = cli("whatif 1.1.1", "ruling Brute strike modifier -2")
    assert cli("whatif 1.1.1 ruling Brute strike modifier -2") == whole


def test_an_option_before_the_command_is_the_commands_own(table, monkeypatch):
    table("new Other")
    monkeypatch.setenv("LEDGER_CAMPAIGN", "Other")
    table("--campaign Bridge --key=-k NOTE second")
    table("--key -k --campaign Other note second --campaign Bridge")
    table("note third")
    assert (notes(table), notes(table, "Other")) == (["first", "second"], ["third"])
    assert table("--as public --json status").json["viewer"] == "public"
    assert table("export --format ledger").out  # the default of --as is not handed on
    assert "--key" in table("--key k status", status=2).err


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("plya", "Did you mean 'play'"),
        ("campaign X", "ledger new NAME"),
        ("--json", "The command is missing"),
        ("--jsno status", "--json"),
        ("note hello --jsno", '"--jsno" is not an option'),
        ("log --lats 2", "--last"),
        ("log --last many", "ledger log --help"),
        ("sheet", "Missing argument"),
        ("sheet Mira Brute", "extra argument(s) (Brute)"),
        ("note hello --key", "requires an argument"),
    ],
)
def test_a_malformed_command_is_refused_on_one_line(cli, command, said):
    (line,) = cli(command, status=2).err.splitlines()
    assert said in line


def test_a_line_that_is_recorded_succeeds_though_nobody_reads_the_answer(table):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, "note", "long " * 1900, "--json"], stdout=writing)
    os.close(writing)
    assert (done.returncode, len(notes(table))) == (0, 2)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", {"reveal", "resolve", "replay", "rename"}),
        ("", {"play", "check", *COMMANDS}),
        ("--json und", {"undo"}),
        ("help pl", {"play"}),
        ("db st", {"status", "stop"}),
        ("log --s", {"--session", "--struck"}),
        ("play Mira --k", {"--key"}),
        ("status --as p", {"public"}),
        ("new X --system 2", {"2d6"}),
        ("export --format h", {"html"}),
    ],
)
def test_the_system_shell_is_offered_commands_options_and_values(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_LEDGER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"ledger {typed}")
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ") + 1))
    offers = set(cli("").out.split())
    assert offered <= offers
    assert all(offer.startswith(typed.rpartition(" ")[2]) for offer in offers)
