"""Backups that are killed, run out of room, are damaged, or share a folder with another home."""

import shutil

import pytest

from commands.backups.files import backups_in
from commands.backups.pruning import KEPT
from ledger.archive.reader import ArchiveReader
from ledger.home import home
from tests.faults.backing_up import end_session_and_die
from tests.faults.disks import filled, small_disk
from tests.faults.processes import Command, Process
from tests.faults.rig import rounds

pytestmark = pytest.mark.long
_FAULTS_TO_A_CAMPAIGN = 10


@pytest.fixture
def folder():
    (made := home() / "backups").mkdir(parents=True)
    return made


def entries_in(file):
    with file.open("rb") as stream:
        return [row.entry for row, _ in ArchiveReader(stream, file.name).events()][-1]


def contents(folder):
    return {file: file.read_bytes() for file in folder.glob("*.jsonl")}


def ready(cli, folder, number):
    """Gives the backups that stand before a fault."""
    if number % _FAULTS_TO_A_CAMPAIGN == 0:
        for file in folder.iterdir():
            file.unlink()
        cli.lines(f"campaign Mill{number} 2d6\nsession")
        for _ in range(KEPT + 1):
            cli("session")
    cli("note", "x" * 1_900)
    return contents(folder)


def check_none_is_lost(cli, folder, before, entry):
    """`entry` ended the session. Only a backup that holds it may push an earlier one out."""
    assert cli("receipt --json").json["entry"] == entry
    after = contents(folder)
    new = [entries_in(file) for file in after if after[file] != before.get(file)]
    assert new == [entry] or after == before
    cli("session")
    sizes = [entries_in(file) for file in folder.iterdir()]  # with any `.part`
    assert max(sizes) == entry + 1
    assert not list(folder.glob("*.part"))


def test_a_killed_backup_loses_no_earlier_one(cli, folder, chance, landed):
    for number in rounds(8, 300):
        before, entry = ready(cli, folder, number), cli("receipt --json").json["entry"] + 1
        longest = max(map(len, before.values()))
        step = chance.randrange(6) if number % 2 else None
        size = None if number % 2 else longest + chance.randint(1, 1_900)
        died = Process(end_session_and_die, step, size).hear() is None
        assert died or step >= 5  # a backup has no more steps than that
        check_none_is_lost(cli, folder, before, entry)
        landed[f"a backup killed, {'in mid-write' if size else 'between two steps'}"] += died


def test_a_backup_on_a_full_disk_warns_and_loses_no_earlier_one(cli, folder, chance, landed):
    with small_disk(folder, 4):
        for number in rounds(4, 400):
            before = ready(cli, folder, number)
            with filled(folder, but=chance.choice([0, 4096])):
                done = cli("session --json")
            assert "That is recorded, but the backup failed" in done.err
            assert "No space left" in done.err
            assert contents(folder) == before
            check_none_is_lost(cli, folder, before, done.json["entry"])
            landed["a backup on a disk that is really full"] += 1


def spoiled(data, chance):
    """The bytes with one changed, or with the end cut off."""
    place = chance.randrange(len(data) - 1)
    if chance.random() < 0.3:
        return data[:place]
    return data[:place] + (b"#" if data[place] != ord("#") else b"%") + data[place + 1 :]


def test_a_damaged_file_is_found_and_never_taken_for_a_backup(
    cli, folder, chance, landed, databases, monkeypatch
):
    for number in rounds(4, 100):
        ready(cli, folder, number)
        cli("session")
        newest = max(backups_in(folder), key=lambda each: each.entries).path
        file = chance.choice([newest, chance.choice(sorted(contents(folder)))])
        file.write_bytes(spoiled(file.read_bytes(), chance))
        checks = cli("doctor --json", status=1).json["checks"]
        assert any(check["found"].startswith(f"{file} is damaged") for check in checks)
        receipt = cli("receipt").out
        title = f"Mill{number - number % _FAULTS_TO_A_CAMPAIGN}"
        (made,) = (b for b in cli("db backup --json").json["backups"] if b["campaign"] == title)
        cli("verify", made["file"], "--receipt", receipt.strip())
        with databases.fresh() as empty, monkeypatch.context() as patch:
            patch.setenv("LEDGER_DATABASE_URL", empty)
            cli("db restore", status=None)
            assert cli("receipt").out == receipt
        file.unlink(missing_ok=True)
        landed["a damaged backup"] += 1


def test_two_homes_on_one_folder_lose_nothing_of_each_other(
    cli, chance, landed, databases, monkeypatch, tmp_path
):
    def at(settings, *command, **options):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, value)
            return cli(*command, **options)

    for number in rounds(1, 10):
        shared = tmp_path / f"shared{number}"
        with databases.fresh() as first, databases.fresh() as second:
            homes = [
                {"LEDGER_HOME": str(tmp_path / f"{name}{number}"), "LEDGER_DATABASE_URL": each}
                for name, each in (("first", first), ("second", second))
            ]
            at(homes[0], "run -", stdin="campaign Mill 2d6\nsession")
            at(homes[0], "db backup --also", shared)
            at(homes[1], "db restore", shared)
            at(homes[1], "db backup --also", shared)
            for _ in range(KEPT + 2):
                for settings in chance.sample(homes, chance.randint(0, 2)):
                    at(settings, "note more")
                racing = [Command("session", **settings) for settings in homes]
                receipts = [command.finish().answer["receipt"] for command in racing]
                assert not any("no copy" in command.err for command in racing)
                assert set(receipts) <= {each.closing.receipt for each in backups_in(shared)}
                landed["two homes backing up in one folder at once"] += 1
        for settings, receipt in zip(homes, receipts, strict=True):
            with databases.fresh() as empty:
                lost = settings | {"LEDGER_DATABASE_URL": empty}
                assert at(lost, "db restore --json", status=1).json["unused"]
                assert at(lost, "receipt").out.strip() == receipt
        shutil.rmtree(shared)
