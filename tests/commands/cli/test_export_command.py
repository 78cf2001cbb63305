"""Where `export` writes, and backups."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from freezegun import freeze_time

from commands.backups.pruning import KEPT
from commands.files import output
from tests.support.archives import records_of
from tests.support.cli import spawn


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    cli.lines('campaign Mill 2d6\nactor Zoë hp 3\ncheck Zoë roll 9\nnote "a \\u009b trap" secret')
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_extension_picks_the_format_and_the_format_its_viewer(cli, folder):
    for name, chosen, viewer in (
        ("a.jsonl", "archive", "all"),
        ("a.ledger", "ledger", "all"),
        ("a.md", "markdown", "public"),
        ("a.html", "html", "public"),
        ("A.CSV", "csv", "public"),
    ):
        answer = cli("export --json -o", name).json
        assert (answer["format"], answer["viewer"]) == (chosen, viewer)
        text = (folder / name).read_bytes().decode()
        assert ("trap" in text) == (viewer == "all")
        assert viewer in text
        assert not {"\r", "\x9b"} & set(text)
    assert mode(folder / "a.jsonl") == 0o600
    assert cli("export --json --format csv --as gm -o b.md").json["format"] == "csv"


def test_standard_output_gets_the_same_text(cli, folder):
    cli("export -o a.jsonl")
    text = (folder / "a.jsonl").read_text("utf-8")
    escaped = text.replace("\u00eb", "\\u00eb")
    assert cli("export").out == cli("export -o -").out == escaped != text
    assert cli("export -o /dev/stdout").out == escaped
    assert cli("export --json").json["content"] == text
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert spawn("export", env=ascii_only, encoding="utf-8").out == escaped
    assert "Zo\u00eb" in spawn("export", "--format=ledger", env=ascii_only, encoding="utf-8").out


def test_a_terminal_gets_no_raw_controls(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    output.write_standard_output(["\ufeffa\x1b[2J\r\n"])
    assert capsys.readouterr().out == "a\\u001b[2J\\u000d\n"


def test_refusals_leave_no_file(cli, folder):
    for arguments, status, told in (
        ("-o notes.txt", 2, "does not tell the format"),
        ("--format pdf", 2, "Choose archive, ledger, markdown, html, csv, vault or handouts"),
        ("--format vault", 2, "a folder of files. Name one"),
        ("--format vault -o missing/v", 1, "Cannot write missing/v: its folder does not exist"),
        ("--format vault --session 2 -o v", 1, "There is no session 2"),
        ("--format handouts -o h", 1, "Nobody plays an Actor yet"),
        ("-o missing/a.csv", 1, "Cannot write missing/a.csv: its folder does not exist"),
        ("--format csv -o .", 1, "it is a folder"),
        (f"-o {'x' * 300}.csv", 1, "too long"),
        ("--session 2 -o a.csv", 1, "There is no session 2: the latest is 1"),
        ("--as Nobody -o a.csv", 1, "is not a viewer"),
    ):
        assert told in cli(f"export {arguments}", status=status).err
    assert list(folder.iterdir()) == []


def test_a_vault_is_public_and_is_updated_around_the_users_edits(cli, folder):
    cli("describe Zoë 'A miller.'")
    assert cli("export --json --format vault -o v").json["viewer"] == "public"
    assert "trap" not in (folder / "v/Sessions/Session 1.md").read_text("utf-8")
    (folder / "v/Actors/Zoë.md").write_text("mine")
    cli("note 'The wheel turns.'")
    told = cli("export --format vault -o v").words
    assert "2 updated and 1 kept" in told
    assert told.endswith("Actors/Zoë.md")
    assert "The wheel turns." in (folder / "v/Sessions/Session 1.md").read_text("utf-8")
    assert "holds what public sees" in cli("export --format vault --as gm -o v", status=1).err


def test_handouts_are_private_and_come_with_a_warning(cli, folder):
    cli("actor Mira player Ana hp 3")
    assert "can hold their face-down cards" in cli("export --format handouts -o h").words
    assert (mode(folder / "h"), mode(folder / "h/Ana.html")) == (0o700, 0o600)


def test_an_interrupted_export_leaves_the_old_file(tmp_path):
    def chunks():
        yield "half" * 10_000
        raise KeyboardInterrupt

    (old := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        output.write_file(str(old), chunks(), private=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_killed_exports_draft_goes_with_the_next_export_to_its_folder(tmp_path):
    killed = (
        "import os, sys; from commands.files.output import write_file; "
        "write_file(sys.argv[1], map(os.kill, [os.getpid()], [9]), private=True)"
    )
    done = subprocess.run([sys.executable, "-c", killed, tmp_path / "a.csv"])
    assert done.returncode == -signal.SIGKILL
    assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
    (tmp_path / ".ledger-export-mine.part").write_text("a user's own")

    def while_another_export_runs():
        yield "begun "
        output.write_file(str(tmp_path / "c.csv"), ["other"], private=False)
        yield "and ended"

    output.write_file(str(tmp_path / "b.csv"), while_another_export_runs(), private=False)
    left = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert left == {
        ".ledger-export-mine.part": "a user's own",
        "b.csv": "begun and ended",
        "c.csv": "other",
    }


def test_a_link_and_a_pipe_stay_what_they_are(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    output.write_file(str(link), ["new"], private=True)
    assert (link.is_symlink(), real.read_text(), mode(real)) == (True, "new", 0o640)
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_text)
        output.write_file(str(pipe), ["through"], private=True)
    assert (read.result(), pipe.is_fifo()) == ("through", True)


@freeze_time("2027-05-17 19:30")
def test_ending_a_session_keeps_the_last_few_whole_archives(cli, folder, tmp_path):
    kept = tmp_path / "home" / "backups"
    cli.lines("campaign Other 2d6\nsession\nend session")
    cli("use Mill")
    for _ in range(KEPT + 1):
        cli("session --as public")
    assert "backed up" in cli("end session --key k --as public").err
    assert "backed up" not in cli("end session --key k").err
    assert mode(kept) == 0o700
    assert len(list(kept.glob("other-*"))) == 1
    files = sorted(kept.glob("mill-*"))
    assert [file.name.split("-")[2] for file in files] == ["3", "4", "5", "6", "7"]
    assert records_of(files[-1].read_text("utf-8")) == records_of(cli("export").out)


def test_a_failed_backup_warns_and_the_entry_stands(cli, folder, tmp_path):
    shutil.rmtree(tmp_path / "home" / "backups")
    (tmp_path / "home" / "backups").write_text("a file, where the folder should be")
    done = cli("end session --json")
    assert "That is recorded, but the backup failed" in done.err
    assert done.json["entry"] == cli("status --json").json["entry"] == 5


def test_a_piped_archive_survives_windows_powershell(cli):
    cli("new 'Zo\u00eb \U0001f409'")
    cli("note", "\u9f8d \\\u00e9 \U0001f3b2 \u2028")
    receipt, piped = cli("receipt").out.strip(), cli("export").out
    redirected = piped.encode().decode("cp437").replace("\n", "\r\n").encode("utf-16")
    cli("verify - --receipt", receipt, stdin=redirected)
    assert cli("import - --json", stdin=redirected).json["campaign"] == "Zo\u00eb \U0001f409"
