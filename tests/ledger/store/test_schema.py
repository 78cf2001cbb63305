"""Alembic owns every table, and the user's own database is treated with care."""

import sys
from uuid import uuid4

import psycopg
import pytest
from alembic.script import ScriptDirectory

from ledger import Ledger, NoDatabaseError
from ledger.postgres.cluster import ROLE
from ledger.store.connect import SCHEMA, own_url
from ledger.store.migrate import alembic_config
from tests.support.cli import spawn
from tests.support.databases import sql_row
from tests.support.game import ROOT
from tests.support.releases import RELEASE_1

pytestmark = pytest.mark.long


EMPTY = "TEMPLATE template0"


def test_the_program_knows_alembics_head():
    assert ScriptDirectory.from_config(alembic_config()).get_heads() == [SCHEMA]


def test_alembic_upgrades_from_the_checkout_to_exactly_the_described_tables(databases, monkeypatch):
    with databases.fresh(EMPTY) as url:
        monkeypatch.setenv("LEDGER_DATABASE_URL", url.replace("postgresql:", "postgresql+psycopg:"))
        alembic = {"program": [sys.executable, "-m", "alembic"], "cwd": ROOT}
        spawn("upgrade", "head", **alembic)
        assert "No new upgrade operations" in spawn("check", **alembic).out
        with psycopg.connect(url) as connection:
            first_key_columns = connection.execute(
                "SELECT DISTINCT attname FROM pg_index JOIN pg_class ON oid = indrelid "
                "JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0] "
                "WHERE indisprimary AND relnamespace = 'public'::regnamespace "
                "AND relname <> 'ledger_schema_version'"
            ).fetchall()
        assert first_key_columns == [("campaign_id",)]


def test_a_database_that_is_not_empty_is_migrated_only_on_request(databases, cli, monkeypatch):
    with databases.fresh(EMPTY) as url:
        with psycopg.connect(url) as connection:
            connection.execute("CREATE TABLE recipes (name text)")
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        assert "ledger db upgrade" in cli("list", status=3).err
        assert f"is now {SCHEMA}" in cli("db upgrade").out
        assert cli("list --json").json == []


def versions(url):
    """Ours, and those in Alembic's usual table, or None if it is gone."""
    with psycopg.connect(url, autocommit=True) as connection:
        (ours,) = connection.execute("SELECT * FROM ledger_schema_version").fetchall()
        if connection.execute("SELECT to_regclass('alembic_version')").fetchone() == (None,):
            return ours[0], None
        return ours[0], [row[0] for row in connection.execute("SELECT * FROM alembic_version")]


@pytest.mark.parametrize("theirs", ["0003", "ae1027a6acf"])
def test_another_applications_version_is_neither_read_nor_changed(
    databases, cli, monkeypatch, theirs
):
    with databases.fresh(EMPTY) as url:
        with psycopg.connect(url) as connection:
            connection.execute(f"CREATE TABLE alembic_version AS SELECT '{theirs}' AS version_num")
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        assert "tables of something else" in cli("list", status=3).err
        cli("db upgrade")
        cli("new Beside")
        assert versions(url) == (SCHEMA, [theirs])


@pytest.mark.parametrize("theirs", [None, ["ae1027a6acf"]])
def test_release_1s_version_moves_to_our_own_table(databases, cli, monkeypatch, theirs):
    with RELEASE_1.restored(databases, upgrade=False) as url:
        if theirs:
            with psycopg.connect(url) as connection:
                connection.execute("INSERT INTO alembic_version VALUES (%s)", theirs)
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        assert "older schema 0003" in cli("list", status=3).err
        cli("db upgrade")
        assert versions(url) == (SCHEMA, theirs)
        cli("verify --campaign", RELEASE_1.campaigns["corners"].title)


def test_a_url_may_name_the_public_schema_and_an_unknown_parameter_is_named(cli, url, monkeypatch):
    for spelling in (f"{url}&schema=public", url.replace("?", "?schema=public&")):
        monkeypatch.setenv("LEDGER_DATABASE_URL", spelling)
        assert cli("db url").out.strip() == url
    assert own_url("postgresql://gm@db/games?schema=public") == "postgresql://gm@db/games"
    monkeypatch.setenv("LEDGER_DATABASE_URL", f"{url}&schema=games")
    assert "parameter `schema`" in cli("list", status=3).err


def test_a_newer_schema_is_refused(cli, url):
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE ledger_schema_version SET version_num = '9999'")
    for command in ("list", "db upgrade"):
        assert "newer than this program" in cli(command, status=3).err


def test_a_database_that_cannot_hold_every_name_is_refused_with_advice_that_works(databases):
    with (
        databases.fresh(f"{EMPTY} ENCODING LATIN1") as url,
        pytest.raises(NoDatabaseError, match="UTF8") as refusal,
    ):
        Ledger(url)
    advice = str(refusal.value).partition("createdb ")[2]
    name = f"advised_{uuid4().hex}"
    words = advice.replace("USER NAME", f"{ROLE} {name}").split()
    spawn(*words, f"--maintenance-db={url}", program=[databases.programs / "createdb"])
    Ledger(databases.cluster.url(name)).close()


def test_commits_wait_for_the_disk_whatever_the_servers_default(url):
    with Ledger(f"{url}&options=-csynchronous_commit%3Doff") as ledger:
        assert sql_row(ledger, "SHOW synchronous_commit") == ("on",)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://gm:hunter2@/none?host={folder}",
        "postgresql://gm@/none?host={folder}&password=hunter2",
        "host={folder} password=hunter2",
        "postgresql://gm:hunter2%zz@/none?host={folder}",
        "postgresql://gm:hunter2@/none?host={folder}&port=hunter2",
        "postgresql://gm:x/y?hunter2=@/none?host={folder}",
        "mysql://gm:hunter2@/none",
    ],
)
def test_an_unreachable_database_is_one_line_with_no_password(cli, monkeypatch, tmp_path, address):
    monkeypatch.setenv("LEDGER_DATABASE_URL", address.format(folder=tmp_path))
    for command in ("status", "db status", "db upgrade"):
        result = cli(command, status=3)
        assert (result.out, result.err.count("\n")) == ("", 1)
        assert "LEDGER_DATABASE_URL" in result.err
        assert "hunter2" not in result.err
