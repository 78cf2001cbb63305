"""The benchmark still runs, at a size too small for its figures to mean anything."""

from contextlib import closing
from functools import cache

import pytest

from benchmarks import whole
from benchmarks.__main__ import MEASURES, machine, measure
from benchmarks.campaigns import Site, generate, open_ledger
from benchmarks.figures import Figure, markdown
from benchmarks.plan import Plan
from projections.audit.verify import verify
from tests.support.databases import sql_rows

pytestmark = pytest.mark.long


TINY = Plan(
    short=250,
    year=250,
    decade=250,
    century=250,
    repeats=2,
    lookups=1,
    launches=1,
    passes=1,
    streams=3,
    rows=2,
    lines=5,
)


def test_the_generated_campaign_is_a_real_game_that_verifies(url):
    with open_ledger(url) as ledger:
        generate(ledger, 400)
        campaign = generate(ledger, 1_500)  # taken up again in mid-Hand
        audit = verify(ledger, ledger.catalog.find(campaign))
        table = ledger.history.current(campaign).table
        topics = {topic for (topic,) in sql_rows(ledger, "SELECT DISTINCT topic FROM events")}
    assert audit.ok
    assert len(table.players) == 6
    assert sum(actor.player is None for actor in table.actors.values()) >= 300
    assert {
        "CardsRevealed",
        "DamageDealt",
        "CardDropped",
        "SessionEnded",
        "EntriesStruck",
    } <= topics


def test_every_measure_gives_figures(private_home, monkeypatch):
    # The campaigns are all one here, so once through the commands will do.
    monkeypatch.setattr(whole, "_times", cache(whole._times))
    monkeypatch.setattr(Site, "kept", cache(Site.kept))
    monkeypatch.setattr(Site, "settle", lambda site: None)
    site = Site(private_home)
    with closing(site.admin):
        assert "fsync on" in machine(site)
        for name in MEASURES:
            figures = list(measure(site, TINY, [name]))
            assert figures
            assert all(figure.ours > 0 and figure.baseline > 0 for figure in figures)


@pytest.mark.parametrize(
    ("at_most", "ending"), [(3, "| 3 |"), (2, "| 2 **missed** |"), (None, "|  |")]
)
def test_a_missed_target_is_marked(at_most, ending):
    row = markdown([Figure("A play", 0.0025, "an INSERT", 0.001, at_most)]).splitlines()[-1]
    assert row == f"| A play | 2.50 ms | an INSERT | 1.00 ms | 2.50 {ending}"
