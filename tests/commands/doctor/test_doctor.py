"""`ledger doctor` finds each fault, and its cure cures it."""

import shutil

import pytest

from commands.doctor import database
from commands.doctor import home as home_checks
from commands.web import addresses
from ledger import Ledger
from ledger.home import home
from ledger.postgres import server
from ledger.postgres.cluster import Cluster
from tests.support.cli import Cli
from tests.support.databases import backend_of

pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def _on_a_network(monkeypatch):
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.168.1.20")


@pytest.fixture
def well(cli, tmp_path):
    cli.lines("campaign Mill 2d6\nactor Zoë hp 3\nsession\nsession")
    cli("db backup --also", tmp_path / "synced")
    return cli


@pytest.fixture
def private(capsys, monkeypatch):
    """The command line with no database named."""
    return Cli(capsys, monkeypatch)


def troubles(cli, status=0):
    answer = cli("doctor --json", status=status).json
    assert answer["ok"] == (status == 0)
    subjects = dict.fromkeys(check["subject"] for check in answer["checks"])
    assert list(subjects) == ["home", "database", "backups", "network"]
    return [
        "{subject} {result}: {found} {cure}".format(**check)
        for check in answer["checks"]
        if check["result"] != "ok"
    ]


def trouble(cli, status=0):
    (only,) = troubles(cli, status)
    return only


def test_all_is_well(well):
    told = well("doctor").words
    assert "http://192.168.1.20:8420" in told
    assert told.endswith("All is well.")


def test_before_the_first_command_it_creates_nothing(private):
    assert troubles(private) == []
    assert not home().exists()


def test_a_home_that_cannot_be_written(private, tmp_path):
    home().write_text("a file")
    assert trouble(private, 1).startswith(f"home fault: {home()} cannot be written")


def test_a_home_with_little_room(well, monkeypatch):
    monkeypatch.setattr(home_checks, "_LITTLE_ROOM", 2**80)
    assert "MB free" in trouble(well)


def test_a_home_in_a_synced_folder(private, tmp_path, monkeypatch):
    monkeypatch.setenv("LEDGER_HOME", str(tmp_path / "OneDrive - Work" / "ledger"))
    assert "syncing can damage" in trouble(private)


def test_with_the_database_away_the_rest_is_still_checked(well, tmp_path, monkeypatch):
    monkeypatch.setenv("LEDGER_DATABASE_URL", f"postgresql://gm:hush@/x?host={tmp_path}")
    assert trouble(well, 3).startswith("database fault: Cannot reach the database")
    told = well("doctor", status=3).words
    assert "whose hashes all hold" in told
    assert "hush" not in told


def test_a_writer_that_has_stalled(well, url, monkeypatch):
    monkeypatch.setattr(database, "STALLED_SECONDS", 0)
    with Ledger(url) as other, other.db.writing(other.catalog.find("Mill").id):
        assert f"pg_terminate_backend({backend_of(other)})" in trouble(well, 1)


def test_a_lost_database(well, lose_database):
    lose_database()
    assert [each.endswith("ledger db restore") for each in troubles(well, 1)] == [True, True]
    well("db restore")
    assert troubles(well) == []


def test_a_database_that_is_behind_its_backups(well, lose_database, tmp_path):
    well("export -o", early := tmp_path / "early.jsonl")
    well("session")
    lose_database()
    well("import", early)
    assert "Mill lacks entries that are in" in troubles(well, 1)[0]
    well("db restore")
    assert troubles(well) == []


def test_a_backup_that_an_editor_has_saved_still_counts(well):
    (file,) = (home() / "backups").iterdir()
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert troubles(well) == []


def test_an_open_sessions_entries_that_are_in_no_backup(well):
    well("note one")
    well("note two")
    assert ["has 2 entries in no backup" in each for each in troubles(well)] == [True, True]
    well("db backup")
    assert troubles(well) == []


def test_a_damaged_backup(well):
    (file,) = (home() / "backups").iterdir()
    file.write_bytes(file.read_bytes().replace(b"hp", b"HP"))
    assert troubles(well, 1)[0].startswith(f"backups fault: {file} is damaged. Line ")
    file.unlink()
    assert "Mill has 4 entries in no backup" in trouble(well)
    well("db backup")
    assert troubles(well) == []


def test_a_second_folder_that_is_missing_or_was_never_named(well, tmp_path):
    shutil.rmtree(tmp_path / "synced")
    assert trouble(well).startswith("backups warning: The second folder")
    well("db backup --no-second")
    assert trouble(well).endswith("ledger db backup --also FOLDER")


@pytest.mark.parametrize(
    ("address", "served", "told"),
    [
        (None, "http://192.168.1.20:8420", "on no network"),
        ("8.8.8.8", "http://127.0.0.1:8420", "is a public one"),
        ("10.0.0.7", "http://192.168.1.20:8420", "last served at 192.168.1.20"),
    ],
)
def test_the_network_address(private, monkeypatch, address, served, told):
    monkeypatch.setattr(addresses, "lan_address", lambda: address)
    addresses.remember(served)
    assert told in trouble(private)


def test_a_damaged_cluster_is_set_aside_and_restored(private_home, private):
    private.lines("campaign Mill 2d6\nsession\nend session")
    receipt, cluster = private("receipt").out, Cluster(private_home)
    server.stop(cluster)
    (cluster.data / "global" / "pg_control").write_bytes(b"damaged")
    assert f"rename {cluster.folder}" in troubles(private, 3)[0]
    cluster.folder.rename(private_home / "damaged")
    assert troubles(private, 1)[0].endswith("ledger db restore")
    private("db restore")
    assert private("receipt").out == receipt
