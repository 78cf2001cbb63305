"""A database or a home that another application, a newer ledger or an accident has changed."""

import sys

import psycopg
import pytest

from ledger.home import home
from ledger.postgres.cluster import Cluster
from tests.support.cli import Cli, spawn
from tests.support.game import ROOT

pytestmark = pytest.mark.long


def test_our_autogenerate_leaves_another_applications_tables_alone(cli, url):
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE recipes (name text); CREATE INDEX ON recipes (name)")
    checked = spawn("check", program=[sys.executable, "-m", "alembic"], cwd=ROOT)
    assert "No new upgrade operations" in checked.out


def test_a_schema_of_our_own_keeps_our_tables_from_another_application(databases, cli, monkeypatch):
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with databases.fresh("TEMPLATE template0") as url, psycopg.connect(url) as theirs:
        theirs.execute("CREATE TABLE events (name text); CREATE SCHEMA ledger; COMMIT")
        monkeypatch.setenv("LEDGER_DATABASE_URL", f"{url}&options=-csearch_path%3Dledger")
        cli.lines("campaign Mill 2d6\nnote a lantern")
        assert "lantern" in cli("search lantern").out
        assert theirs.execute(tables).fetchall() == [("events",)]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE ledger_schema_version SET version_num = '9999'",
        "CREATE TABLE noted_elsewhere (); DELETE FROM ledger_schema_version",
    ],
)
def test_an_older_program_gives_the_cause_and_the_backups(cli, url, change):
    with psycopg.connect(url) as connection:
        connection.execute(change)
    for command in ("list", "db upgrade"):
        refusal = cli(command, status=3).err
        assert "newer campaign-ledger" in refusal
        assert f"ledger db restore {home() / 'backups'}" in refusal


@pytest.mark.parametrize("marker", [None, ""])
def test_a_cluster_without_its_version_gives_the_cause_and_the_backups(
    private_home, capsys, monkeypatch, marker
):
    cluster = Cluster(private_home)
    for folder in (cluster.folder, cluster.data, cluster.data / "base"):
        cluster.account.make_private_folder(folder)
    if marker is not None:
        (cluster.data / "PG_VERSION").write_text(marker)
    refusal = Cli(capsys, monkeypatch)("list", status=3).err
    assert "PG_VERSION is missing" in refusal
    assert f"{private_home / 'backups'}: ledger db restore" in refusal
    assert not cluster.password_file.exists()  # no new cluster was begun over it
