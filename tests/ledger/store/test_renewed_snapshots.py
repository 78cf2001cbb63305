"""After an upgrade, the replay that makes the projections again makes the snapshots too."""

import pytest

from ledger import Ledger
from ledger.store.mappers import Snapshot
from projections import CampaignView, keep_current
from projections.audit.verify import verify
from tests.support.databases import sql_rows


@pytest.mark.parametrize("first_use", ["reading", "writing"])
def test_outdated_snapshots_are_renewed_on_first_use(url, first_use):
    with keep_current(Ledger(url)) as ledger:
        campaign = ledger.create("Old").campaign
        ledger.run("note one\nnote two\nundo", campaign)
        sql_rows(ledger, "UPDATE snapshots SET topic = 'CampaignSnapshot.1'")
        sql_rows(ledger, "DELETE FROM projection_positions")
    with keep_current(Ledger(url)) as ledger:
        if first_use == "reading":
            CampaignView(ledger, campaign).status()
        else:
            ledger.record(campaign, "undo")  # which takes a snapshot of its own
        assert sql_rows(ledger, "SELECT DISTINCT topic FROM snapshots") == [(Snapshot.TOPIC,)]
        assert verify(ledger, ledger.catalog.find(campaign)).ok
