"""The index behind `search`: with pg_trgm and without, and as a disposable copy."""

from uuid import uuid4

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from ledger import Ledger
from projections import CampaignView
from projections.audit.rebuild import rebuild
from projections.audit.verify import verify
from projections.log import query
from tests.support.databases import sql_row, sql_rows

pytestmark = pytest.mark.long


LINES = 'actor Søren STR 3\nnote "Harl has a brother."\nnote "Harl is away."'


@pytest.fixture(autouse=True)
def as_in_a_long_campaign(monkeypatch):
    monkeypatch.setattr(query, "_SHORT_LOG", 0)


def found(ledger, campaign, text):
    return [each["entry"] for each in CampaignView(ledger, campaign).search(text)]


def check_answers(url, *, indexed):
    with Ledger(url) as ledger:
        for title in ("One", "Two"):
            campaign = ledger.create(title).campaign
            ledger.run(LINES, campaign)
        assert sql_row(ledger, "SELECT to_regclass('session_log_words') IS NOT NULL") == (indexed,)
        assert found(ledger, campaign, "broth harl") == [3]
        assert found(ledger, campaign, "soren") == [2]
        assert found(ledger, campaign, "is") == [4]
        assert CampaignView(ledger, campaign).about("soren")["name"] == "Søren"


def test_with_the_extension(url):
    check_answers(url, indexed=True)


def test_for_a_role_that_may_not_create_the_extension(databases):
    role = f"gm_{uuid4().hex}"
    with databases.fresh("TEMPLATE template0") as url:
        with psycopg.connect(url) as admin:
            admin.execute(f"CREATE ROLE {role}; GRANT ALL ON SCHEMA public TO {role}")
        check_answers(make_conninfo(url, options=f"-c role={role}"), indexed=False)


def test_when_the_extension_cannot_be_installed(databases):
    """The server's own files cannot be taken away, so it is made to answer as if they were."""
    with databases.fresh("TEMPLATE template0") as url:
        with psycopg.connect(url) as admin:
            admin.execute("""
                CREATE FUNCTION missing() RETURNS event_trigger LANGUAGE plpgsql
                AS $$ BEGIN RAISE feature_not_supported; END $$;
                CREATE EVENT TRIGGER missing ON ddl_command_start
                WHEN TAG IN ('CREATE EXTENSION') EXECUTE FUNCTION missing()
            """)
        check_answers(url, indexed=False)


@pytest.mark.parametrize("column", ["words", "subjects"])
def test_verify_compares_the_index_and_rebuild_makes_it_again(new_game, column):
    game = new_game(LINES)
    ledger, listing = game.ledger, game.view().listing
    assert found(ledger, game.id, "soren") == [2]
    sql_rows(ledger, f"UPDATE session_log SET {column} = NULL WHERE campaign_id = %s", game.id)
    assert not verify(ledger, listing).ok
    rebuild(ledger, listing)
    assert verify(ledger, listing).ok
    assert found(ledger, game.id, "soren") == [2]
