"""The shell, with its lines on a pipe."""

import pytest

from commands.shell import history, lines
from commands.shell.state import ShellState
from ledger import Ledger
from ledger.home import home
from tests.support.databases import backend_of

TABLE = """new Duel
actor Mira player Ana STR 4 AGI 5
actor Brute STR 12 AGI 3
hand Mira Brute
"""


def test_it_records_lines_runs_commands_and_goes_on_after_a_fault(cli):
    typed = (
        TABLE.encode() + b'# a comment\n\nfrob\nnote "\xff"\nrun -\nserve\nsheet Mi\npass Brute\n'
    )
    done = cli("shell", stdin=typed, status=1)
    assert "Mira (Ana)" in done.out
    faults = ("not a verb", "can be stored", "standard input", "terminal of its own", "(H1)")
    assert all(f in line for f, line in zip(faults, done.err.splitlines(), strict=True))
    assert not (home() / "shell-history").exists()


def test_a_verb_takes_the_options_of_the_command_line(cli):
    line = 'note "secret" --key once --json\n'
    done = cli("shell", stdin=TABLE + line + line + "exit\nnote late")
    assert "That key has been used" in done.err
    assert cli("log --json --as public").json[-1]["line"] == 'note "secret"'
    assert cli("status --json").json["entry"] == 5


@pytest.mark.parametrize(
    "typed",
    [
        "strike STR 977",
        "strike STR 9777",
        "strike 977",
        'strike "977',
        "strike WIL 977",
        "strike STR 1 at Nobody977",
        "strike STR 1 with sword977",
        "strike STR 1 maintain",
        "s STR 977",
        ", Brute strike STR 1",
        "strike " + "977 " * 20_000,
    ],
    ids=lambda typed: typed[:30],
)
def test_the_line_after_play_actor_is_never_quoted(cli, typed):
    done = cli("shell", stdin=f"{TABLE}play Mira\n{typed}\nplay Mira\npass\n")
    assert "Nothing was recorded" in done.err
    assert not any(word in done.out + done.err for word in ("strike", "977", "WIL"))
    assert cli("status --json").json["hand"]["passed"] == ["Mira"]


def test_use_moves_the_shell_and_another_terminal_does_not(cli, monkeypatch):
    cli("new One")
    cli("new Two")
    monkeypatch.setenv("LEDGER_CAMPAIGN", "One")
    cli("shell", stdin="scene First\nuse Two\nscene Second\n")
    assert cli("status --json").json["scene"] == "First"
    assert cli("status --json --campaign Two").json["scene"] == "Second"
    with ShellState("One") as state:
        (home() / "current-campaign").write_text(str(state.ledger.catalog.find("Two").id))
        assert state.view().listing.title == "One"


def test_commands_share_the_one_connection(cli):
    cli("new One")
    with ShellState(None) as state:
        backend = backend_of(ledger := state.ledger)
        assert "One" in cli("status").out
        assert backend_of(state.ledger) == backend
    assert ledger.db.engine.pool.checkedin() == 0


def test_news_is_what_others_recorded_and_a_flood_is_cut_short(cli, url):
    cli("new One")
    with ShellState(None) as state, Ledger(url) as other:
        state.catch_up()
        state.ledger.run("note rehearsed", "One", check=True)
        other.record("One", "note theirs")
        state.ledger.record("One", "note mine")
        assert [line.text for line in state.catch_up()] == ['Note: "theirs"']
        other.run("note again\n" * 25, "One")
        first, *rest = state.catch_up()
        assert (first.text, len(rest)) == ("5 earlier entries from elsewhere. See: log", 20)


def test_a_fault_in_the_program_ends_only_its_line(cli, monkeypatch):
    monkeypatch.setattr(lines, "report_lines", lambda *_: {}["dodge"])
    done = cli("shell", stdin="new One\nscene Here\nstatus\n")
    assert "KeyError" in done.err
    assert "dodge" not in done.err
    assert 'Scene: "Here"' in done.out


def test_the_history_file_is_trimmed_and_made_private(tmp_path):
    path = tmp_path / "history"
    path.write_text("".join(f"note {n}\n" for n in range(3000)))
    assert next(iter(history.LineHistory(path).load_history_strings())) == "note 2999"
    assert len(path.read_text().splitlines()) == history.KEPT_LINES
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("line", ["undo", "undo --json", "undo --key k", "withdraw Brute --key k"])
def test_taking_back_a_hidden_play_shows_its_card_only_on_request(cli, line):
    typed = f"{TABLE}pass Mira\nplay Brute\nstrike 7 at Mira\n{line}"
    assert "STR" not in cli("shell", stdin=typed).out.partition("plays face down")[2]
    asked = cli("shell", stdin=f"play Brute\nstrike 7 at Mira\n{line.split(' --')[0]} --as gm")
    assert "STR" in asked.out.partition("plays face down")[2]
