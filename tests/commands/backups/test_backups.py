"""When backups are made, which are kept, a second folder, and restoring from them."""

import os
import shutil
from datetime import timedelta

import pytest
from freezegun import freeze_time

from commands.backups import writing
from commands.backups.files import backups_in
from commands.backups.pruning import KEPT
from ledger.home import home
from tests.support.archives import records_of

pytestmark = pytest.mark.long


@pytest.fixture
def clock():
    with freeze_time("2027-05-17 19:30") as held:
        yield held


@pytest.fixture
def mill(cli, clock):
    cli.lines("campaign Mill 2d6\nactor Zoë hp 3\nsession")
    return cli


def files(folder=None):
    return sorted((folder or home() / "backups").glob("*.jsonl"), key=lambda f: f.stat().st_size)


def contents():
    return {file: file.read_bytes() for file in files()}


def check_newest_is_whole(cli, folder=None):
    assert files(folder)[-1].read_text("utf-8") == cli("export --json").json["content"]


def saved(folder=None):
    """How many entries each backup has."""
    return sorted(each.entries for each in backups_in(folder or home() / "backups"))


def damage(file):
    file.write_bytes(file.read_bytes().replace(b"hp", b"HP"))


def test_a_bestiary_and_an_open_session_are_backed_up_every_ten_minutes(cli, clock):
    cli("new Beasts --system 2d6")
    assert saved() == [1]
    clock.tick(timedelta(minutes=9, seconds=59))
    cli("actor Wolf hp 3")
    assert saved() == [1]
    clock.tick(1)
    assert cli("actor Bear hp 9").err == ""
    assert saved() == [3]
    clock.tick(3600)
    cli("status")
    cli("retitle Menagerie")
    check_newest_is_whole(cli)
    assert saved() == [3]


@pytest.mark.parametrize("in_shell", [False, True])
def test_run_roster_and_import_are_backed_up_at_once(mill, tmp_path, in_shell):
    (lines := tmp_path / "more.ledger").write_text("note one\nnote two")
    (roster := tmp_path / "cast.csv").write_text("Name,HP\nPip,3\n")

    def do(command):
        mill("shell", stdin=command) if in_shell else mill(command)

    do(f"run {lines}")
    assert saved() == [5]
    do(f"roster {roster}")
    assert saved() == [6]
    do(f"import {files()[0]} --name Copy")
    assert saved() == [6, 6]


def test_a_backup_dated_in_the_future_puts_off_no_other(mill, clock):
    clock.tick(-3600)
    mill("note the clock was put back")
    assert saved() == [4]


def test_five_sessions_and_the_latest_are_kept_after_a_restore_too(mill, clock, lose_database):
    mill.lines("note Zoë\n" * 50)
    lose_database()
    mill("db restore")
    ends = []
    for _ in range(KEPT + 2):
        ends.append(mill("end session --json").json["entry"])
        for line in ("note between sessions", "session", "note in play"):
            clock.tick(600)
            mill(line)
    assert saved() == [*ends[-KEPT:], ends[-1] + 3]


def test_what_does_not_read_back_gets_no_name_and_pushes_nothing_out(mill, monkeypatch):
    before, write_new = contents(), writing.write_new
    monkeypatch.setattr(writing, "write_new", lambda path, *a: (write_new(path, *a), damage(path)))
    assert "the backup failed" in mill("session").err
    assert {file: file.read_bytes() for file in (home() / "backups").iterdir()} == before


def test_a_damaged_newest_backup_is_replaced_by_a_sound_one(mill):
    mill("session")
    damage(files()[-1])
    (made,) = mill("db backup --json").json["backups"]
    mill("verify", made["file"])
    check_newest_is_whole(mill)
    mill("doctor")


def test_a_damaged_spare_of_release_2_is_never_built_upon(mill):
    mill("session")
    shutil.copy(file := files()[-1], spare := file.with_name(f".{file.name}.spare"))
    damage(spare)
    mill("doctor", status=1)
    for _ in range(3):
        mill("session")
        check_newest_is_whole(mill)
    assert sorted((home() / "backups").iterdir()) == sorted(files())
    mill("doctor")


@pytest.mark.parametrize("leftover", [".{}.spare", ".ledger-backup-0123.part"])
def test_a_leftover_with_the_only_sound_copy_outlasts_the_doctors_cure(
    mill, lose_database, leftover
):
    mill("session")
    early = contents()
    mill.lines("note one\nnote two\nnote three")
    receipt, newest = mill("receipt").out, files()[-1]
    shutil.copy(newest, hidden := newest.with_name(leftover.format(newest.name)))
    os.truncate(newest, newest.stat().st_size - 200)  # half synced
    lose_database()
    mill("import", *early)
    mill("db backup")
    assert newest.exists()
    newest.unlink()
    mill("db backup")
    assert hidden.exists()
    mill("db restore")
    assert mill("receipt").out == receipt


def test_a_draft_goes_only_once_a_backup_holds_all_of_it(mill, clock, tmp_path):
    mill("db backup --also", second := tmp_path / "synced")
    whole, first = files()[-1].read_bytes(), home() / "backups"
    (cut := first / ".ledger-backup-01.part").write_bytes(whole[:-300])
    (other := first / ".ledger-backup-02.part").write_bytes(whole[:-300].replace(b"hp", b"HP"))
    (being_written := second / ".ledger-backup-03.part").write_bytes(whole)
    os.utime(being_written, (now := clock().timestamp(), now))
    mill("session")
    assert [each.exists() for each in (cut, other, being_written)] == [False, True, True]
    clock.tick(timedelta(days=1))
    mill("session")
    assert not being_written.exists()


def test_a_history_that_went_another_way_replaces_no_backup_of_the_true_one(
    mill, lose_database, tmp_path
):
    """The clock stands still, so that the two histories would give their backups one name."""
    mill("export -o", early := tmp_path / "early.jsonl")
    mill.lines("note true\nsession")
    true = contents()
    lose_database()
    mill("import", early)
    mill("note false")
    for _ in range(KEPT + 2):
        assert "1 backup with entries that the database lacks" in mill("session").err
    assert true.items() < contents().items()
    check_newest_is_whole(mill)
    assert "have diverged" in mill("db restore", status=1).words


@pytest.mark.parametrize("own_is_damaged", [False, True])
def test_of_two_homes_on_one_folder_each_restores_its_own(
    mill, clock, databases, lose_database, tmp_path, monkeypatch, own_is_damaged
):
    mill("db backup --also", shared := tmp_path / "synced")
    mill("session")
    with databases.fresh() as theirs, monkeypatch.context() as other_home:
        other_home.setenv("LEDGER_HOME", str(tmp_path / "other"))
        other_home.setenv("LEDGER_DATABASE_URL", theirs)
        mill("db restore", shared)
        mill("db backup --also", shared)
        clock.tick(3600)
        mill.lines("note theirs is longer\nnote and newer")
        their_file = files(shared)[-1]
    clock.tick(-1800)
    mill.lines("note ours")
    receipt = mill("receipt").out
    unused = {str(their_file)}
    if own_is_damaged:
        damage(files()[-1])
        unused.add(str(files()[-1]))
    lose_database()
    assert {each["file"] for each in mill("db restore --json", status=1).json["unused"]} == unused
    assert mill("receipt").out == receipt


def test_the_longest_history_is_restored_whatever_the_dates_say(
    mill, clock, databases, lose_database, monkeypatch, tmp_path
):
    mill("export -o", early := tmp_path / "early.jsonl")
    mill.lines("note true\nnote longer")
    receipt = mill("receipt").out
    with databases.fresh() as rolled_back:
        monkeypatch.setenv("LEDGER_DATABASE_URL", rolled_back)
        clock.move_to("2099-01-01")
        mill("import", early)
        mill.lines("note shorter")
    lose_database()
    (unused,) = mill("db restore --json", status=1).json["unused"]
    assert "-20990101T" in unused["file"]
    assert mill("receipt").out == receipt


def test_two_campaigns_that_were_backed_up_under_one_title_both_come_back(mill, lose_database):
    mill("retitle Millpond")
    mill("new Mill")
    old, new = sorted(mill("list --json").json, key=lambda each: -each["entry"])
    lose_database()
    restored = mill("db restore --json").json["campaigns"]
    assert {each["id"]: (each["campaign"], each["retitled_from"]) for each in restored} == {
        new["id"]: ("Mill", None),
        old["id"]: ("Mill (2)", "Mill"),
    }


def test_a_users_own_files_in_the_folder_are_left_alone(mill, tmp_path):
    mill("db backup --also", second := tmp_path / "synced")
    mill("export -o", export := second / "mill.jsonl")
    mill("session")
    assert export.exists()


def test_a_second_folder_is_filled_at_once_and_at_each_end(mill, tmp_path):
    mill("db backup --also", second := tmp_path / "synced")
    check_newest_is_whole(mill, second)
    mill("session")
    check_newest_is_whole(mill, second)
    assert files(second)[-1].stat().st_mode & 0o077 == 0
    kept = files(second)
    mill("db backup")  # with nothing new, it pushes no older backup out
    assert files(second) == kept
    mill("db backup --no-second")
    mill("session")
    assert files(second) == kept


def test_a_missing_second_folder_warns_and_catches_up_when_it_is_back(mill, tmp_path):
    mill("db backup --also", second := tmp_path / "stick")
    second.rename(away := tmp_path / "away")
    assert f"The second folder got no copy. {second} is not there" in mill("session").err
    assert not second.exists()
    check_newest_is_whole(mill)
    mill("db backup", status=1)
    away.rename(second)
    mill("db backup")
    check_newest_is_whole(mill, second)


def test_a_second_folder_that_cannot_serve_is_refused(mill, tmp_path):
    (tmp_path / "file").touch()
    for name in ("", "a\nb", tmp_path / "no/such", tmp_path / "file", home() / "backups"):
        mill("db backup --also", name, status=1)
    mill("db backup --no-second --also", tmp_path, status=2)
    assert len(mill("db backup --json").json["backups"]) == 1


def test_a_lost_database_is_noticed_and_restored_by_one_command(mill, lose_database):
    mill.lines("campaign Other no-dice\nsession\nend session")
    mill("use Mill")
    mill("session")
    mill("session")
    before = mill("list --json").json
    lose_database()
    for command in ("status", "note x", "use Mill", "log --campaign Mill"):
        assert "ledger db restore" in mill(command, status=1).err
    assert "ledger db restore" in mill("list").words
    assert "Restored Mill up to entry 5" in mill("db restore").words
    assert mill("list --json").json == before
    mill("verify")
    assert [each["added"] for each in mill("db restore --json").json["campaigns"]] == [0, 0]


def test_a_lost_home_is_restored_from_its_second_folder(mill, lose_database, tmp_path):
    mill("db backup --also", second := tmp_path / "synced")
    receipt = mill("receipt").out
    lose_database()
    shutil.rmtree(home())
    assert "ledger db restore FOLDER" in mill("db restore", status=1).err
    mill("db restore", second)
    assert mill("receipt").out == receipt


def test_a_damaged_backup_is_named_and_the_one_before_is_restored(mill, lose_database):
    mill("session")
    receipt = mill("receipt").out
    mill("session")
    damage(newest := files()[-1])
    lose_database()
    answer = mill("db restore --json", status=1).json
    assert [each["file"] for each in answer["unused"]] == [str(newest)]
    assert mill("receipt").out == receipt


def test_a_database_that_was_rolled_back_is_brought_forward(mill, lose_database, tmp_path):
    mill("export -o", early := tmp_path / "early.jsonl")
    mill("session")
    whole = records_of(mill("export").out)
    lose_database()
    mill("import", early)
    assert mill("db restore --json").json["campaigns"][0]["added"] == 1
    assert records_of(mill("export").out) == whole
