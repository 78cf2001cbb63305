"""Files of the first release, which every later version must open."""

import json

import psycopg
import pytest

from tests.support.archives import FIXTURES, records_of
from tests.support.compatible import check_same

EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())
FIRST_TOPICS = """
    AbilitySet ActionAllowed ActionCancelled ActionDenied ActionResolved ActionTried ActionsAborted
    ActorRenamed ActorsAdded ActorsAppeared ActorsJoined ActorsLeft ActorsRetired AttackRolled
    BidPlaced BidsSpent CampaignCreated CardActivated CardDefined CardDropped CardLapsed
    CardTurnedUp CardsRevealed CheckRolled DamageDealt DamageHealed DisputeRaised DisputeSettled
    EntriesStruck GroupFormed HandBegan HandEnded HouseRuleSet ItemBroken ItemGained ItemLost
    ItemRepaired ModifierSet NoteAdded OppositionRolled PauseTaken PlayWithdrawn PlayerSet
    PointsRefunded PointsSpent PoolsRefreshed RoundBegan RoundEnded RulingMade SceneSet
    SequenceBegan SequenceEnded SessionEnded SessionStarted SoakChosen StatSet TurnPassed
"""


def check_opens(cli, system):
    expected = EXPECTED[system]
    cli("use", expected["status"]["all"]["campaign"])
    assert cli("receipt").out.strip() == expected["receipt"]
    for viewer, status in expected["status"].items():
        check_same(cli("status --json --as", viewer).json, status, f"status --as {viewer}")
    cli("verify")
    kept = records_of((FIXTURES / f"{system}.jsonl").read_text("utf-8"))
    assert records_of(cli("export").out)[1:-1] == kept[1:-1]
    cli("log --struck --as all")
    cli('note "Play goes on."')
    cli("verify --receipt", expected["receipt"])


@pytest.mark.parametrize("system", EXPECTED)
def test_a_format_1_archive_opens(cli, system):
    cli("import", FIXTURES / f"{system}.jsonl")
    check_opens(cli, system)
    cli("verify", FIXTURES / f"{system}-public.jsonl", "--receipt", EXPECTED[system]["receipt"])


def test_the_first_schemas_dump_opens_after_an_upgrade(cli, databases, monkeypatch):
    with databases.fresh("TEMPLATE template0") as url:
        with psycopg.connect(url) as connection:
            connection.execute((FIXTURES / "dump.sql").read_bytes())
            topics = {topic for (topic,) in connection.execute("SELECT topic FROM events")}
        assert topics == set(FIRST_TOPICS.split())
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        cli("db upgrade")
        for system in EXPECTED:
            check_opens(cli, system)
