"""The command line, as scripts and GMs meet it."""

import re
import sys

import pexpect
import pytest
from freezegun import freeze_time
from rich.cells import cell_len

from commands.cli.index import COMMANDS
from commands.main import run
from commands.terminal import render
from ledger.games import all_games
from projections.narration.lines import Line
from tests.support.cli import PROGRAM, spawn
from tests.support.game import EXAMPLES

pytestmark = pytest.mark.long

VERBS = sorted({name for game in all_games() for name in game.verbs})


@pytest.fixture
def table(cli):
    cli("new Bridge")
    cli.lines("""
        actor Mira player Ana STR 4 AGI 5 FIT 2 QUI 2
        actor Brute STR 12 AGI 3 FIT 4
        hand Mira Brute
    """)
    return cli


def test_each_line_says_what_happened_what_it_cost_and_what_comes_next(table):
    assert (
        table("play Mira dodge AGI 2").words
        == "5 Mira plays face down. Next: Brute to play or pass."
    )
    played = table("play Brute strike STR 9 at Mira").words
    assert "Brute STR: available 12 \u2192 3, bid 0 \u2192 9 Next: reveal." in played
    assert "Provisional" in (revealed := table("reveal").words)
    assert "Brute strikes Mira (9 - 5 - 2 = 2)" in revealed
    assert "Next: Mira to play or pass, then Brute." in table("resolve").words
    status = table("status").words
    assert "AGI 3/5 \u2588\u2588\u2588\u00b7\u00b7 FIT 0/2 xx" in status
    assert "Hand 1.1, Round 2 (1.1.2)" in status


def test_status_json_has_the_contracts_fields(table):
    table.lines("activate Mira dodge AGI 2\npass Mira")
    status = table("status --json --as Ana").json
    assert (status["campaign"], status["system"], status["entry"]) == ("Bridge", "no-dice", 6)
    assert (status["hand"]["round"], status["hand"]["waiting_for"]) == (1, ["Brute"])
    mira, brute = status["actors"]
    assert mira["pools"]["AGI"] == {"maximum": 5, "available": 3, "bid": 2, "spent": 0, "damage": 0}
    assert mira["active"][0]["card"] == "dodge"
    assert "pools" not in brute
    assert table("cards --json").json[0]["actor"] == "Mira"
    assert table("sheet mi --json --as Ana").json == mira


def test_exit_statuses_and_streams(table):
    for command, status in {
        "play Mira dodge AGI 9": 1,
        "expect round 7": 1,
        "sheet Nobody": 1,
        "status --as Nobody": 1,
        "status --at 99": 1,
        "log --type nonsense": 1,
        "status --campaign Nowhere": 1,
        "new bridge": 1,
        "play Mira dodge": 2,
        "note --jsno": 2,
        "plya": 2,
        "status --nope": 2,
        "log --last -1": 2,
        "new X --system chess": 2,
        "run no-such-file": 2,
        "verify --receipt nonsense": 2,
        "replay 1.x": 2,
    }.items():
        result = table(command, status=status)
        assert (result.out, bool(result.err)) == ("", True), command
    assert table("status --json").json["entry"] == 4


def test_a_negative_number_is_a_word_and_options_go_anywhere(cli):
    cli.example("mansion")
    cli("new Other")
    result = cli("--campaign 'the man' check Sasha --json stealth -2 roll 7").json
    assert (result["line"], result["entry"]) == ("check Sasha stealth -2 roll 7", 15)


def test_a_key_gives_the_same_answer_twice(table):
    first = table("note hello --key k1 --json").json
    table("note between")
    assert table("note hello --key k1 --json").json == first
    table("note goodbye --key k1", status=1)
    duel = ("run --key k2 --json", EXAMPLES / "duel.ledger")
    assert table(*duel).json == table(*duel).json


@freeze_time("2027-05-17 19:30")
def test_log_filters(cli):
    cli.example("duel")
    cli.lines("session\nrename Brute Ogre\ndamage Ogre FIT 1\nretire Ogre")

    def entries(filters):
        return [entry["entry"] for entry in cli(f"log --json {filters}").json]

    assert entries("--session 2") == [27, 28, 29, 30]
    assert entries("--type damage") == entries("--type DamageDealt") == [14, 19, 23, 29]
    assert entries("--type damage --actor Ogre") == [29]
    assert entries("--actor mira --type bid --type pass --last 2") == [20, 24]
    assert entries("--last 0") == entries("--session 9") == []
    first = cli("log --json").json[0]
    assert first["time"] == "2027-05-17T19:30:00.000000+00:00"
    assert first["events"][0]["type"] == "CampaignCreated"
    assert "14 1.1.1 Phase 1, Mira dodges, at Strength" in cli("log").words


def test_campaigns_are_made_chosen_retitled_and_shelved(cli, monkeypatch):
    assert "ledger new" in cli("status", status=1).err
    assert "No campaigns yet" in cli("list").out
    cli("new One")
    cli("shelve")
    assert "ledger list --all" in cli("list").words
    cli("shelve --restore")
    cli("new Two --system 2d6")
    receipt = cli("receipt").out
    cli("retitle 'Two, again'")
    assert cli("receipt").out == receipt
    cli("retitle one", status=1)
    assert "not a campaign" in cli("shelve", "", status=1).err
    cli("shelve")
    cli("use one")
    assert cli("list").out == "* One (no-dice, 1 entry)\n"
    assert [each["shelved"] for each in cli("list --all --json").json] == [False, True]
    monkeypatch.setenv("LEDGER_CAMPAIGN", "Two, again")
    assert cli("status --json").json["system"] == "2d6"
    cli("shelve --restore")
    assert len(cli("list --json").json) == 2


def test_run_checks_without_recording_and_names_the_file_and_line(cli, tmp_path):
    assert "would record 26 entries" in cli("run --check", EXAMPLES / "duel.ledger").words
    assert cli("list --json").json == []
    cli.example("duel")
    assert "duel.ledger:2: There is already" in cli("run", EXAMPLES / "duel.ledger", status=1).err
    cli("run --name Again", EXAMPLES / "duel.ledger")
    (path := tmp_path / "bad.ledger").write_text("note fine\n\nplay Mira\n")
    assert cli("run", path, status=2).err.startswith(f"{path}:3: ")
    assert cli("status --json").json["entry"] == 26


@pytest.mark.parametrize(("system", "actors"), [("no-dice", 6), ("2d6", 4)])
def test_the_sample_rosters(cli, system, actors):
    cli(f"new Party --system {system}")
    roster = EXAMPLES / f"{system}-roster.csv"
    assert "Zo\u00eb D'Arcy joins" in cli("roster --check", roster).words
    assert cli("status --json").json["actors"] == []
    cli("roster", roster)
    assert len(cli("status --json").json["actors"]) == actors


def test_the_demo_repeats_and_leaves_the_users_campaigns_alone(cli, tmp_path):
    cli("new 'Demo: Rooftops'")
    first, everything = cli("demo"), cli("list --all --json").json
    assert cli("demo").out == first.out
    assert cli("list --all --json").json == everything
    assert cli("list").out == "* Demo: Rooftops (no-dice, 1 entry)\n"
    told = [
        "The City Wall",
        "The Toll Bridge",
        "Rooftops (2)",
        "The Mansion",
        "Replay of",
        "settle last",
        "Session 2: What the fire left",
        "Session 3: Gull Rock",
    ]
    assert sorted(told, key=first.words.index) == told
    *shown, chronicle = first.out.splitlines()
    assert max(map(len, shown)) <= 80
    assert chronicle == str(tmp_path / "home" / "demo-salt-bell.html")
    page = (tmp_path / "home" / "demo-salt-bell.html").read_text("utf-8")
    assert "seven ships come in" in page
    assert "Vell is his brother" not in page


def test_users_text_stays_text_and_fits_80_columns(table):
    forged = "ok\n  99  Mira takes 9 damage.\x1b[2J\x9b\u202e [bold]x[/bold] " + "\u9f8d" * 90
    long_name = "\u9f8d" * 80
    table("note", forged)
    table("actor", long_name, "STR", "1000", "AGI", "3")
    table.lines(f"end hand\nsequence Mira {long_name}")
    table.lines(f"play {long_name} strike STR 99 at Mira\nreveal\nresolve")
    for command in ("log", "status", "cards --all", "replay last", "explain last", "log --json"):
        out = table(command).out
        assert not re.search("[\x1b\x9b\u202e]|^ *99 ", out, re.MULTILINE)
        assert "json" in command or max(map(cell_len, out.splitlines())) <= 80
    assert table("log --json --type note").json[0]["events"][0]["note"]["text"] == forged
    assert "\x1b" not in table("sheet", "\x1b[2J", status=1).err


def test_colour_is_for_terminals_only(table, monkeypatch):
    def on_a_terminal():
        return pexpect.run(PROGRAM[0] + " -m commands status", encoding="utf-8")

    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[32m\u2588" in on_a_terminal()
    assert "\x1b" not in spawn("status").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_terminal()
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "STR   4/4 ####" in spawn("status").out


@pytest.mark.parametrize("name", [*COMMANDS, "shell", *VERBS])
def test_every_command_is_listed_and_its_help_has_an_example(capsys, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "200")
    assert run(["--help"]) == run([name, "--help"]) == 0
    out = capsys.readouterr().out
    assert re.search(rf" {name}\s", out.partition(f"Usage: ledger {name}")[0])
    assert max(map(len, out.splitlines())) <= 80
    assert name == "db" or re.search(rf"Example:\s+(.*\| )?ledger {name}\b", out)


def test_a_one_shot_command_imports_no_web_server_shell_or_downloader(table):
    timed = spawn("status", program=[sys.executable, "-X", "importtime", "-m", "commands"])
    imported = {line.rpartition("|")[2].strip() for line in timed.err.splitlines()}
    assert "psycopg" in imported
    assert not imported & {"fastapi", "prompt_toolkit", "rattler"}


def test_a_sum_is_not_broken_across_rows():
    for padding in range(55, 80):
        rows = render(Line(f"{'x' * padding} fails (12 - 5 - 2 = -1)."))
        assert any("(12 - 5 - 2 = -1)" in row for row in rows)
