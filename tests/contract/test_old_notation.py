"""An older campaign's notation runs to the same table, though the rules have changed."""

import pytest

from ledger import Ledger, RefusedError
from projections import CampaignView, keep_current
from tests.support.releases import RELEASE_1, RELEASE_2

pytestmark = pytest.mark.long

CAMPAIGNS = {f"release 2 {name}": each for name, each in RELEASE_2.campaigns.items()}
CAMPAIGNS |= {f"release 1 {name}": RELEASE_1.campaigns[name] for name in ("corners", "2d6-1")}


def table_of(book, title):
    return CampaignView(book, title, "all").status() | {"campaign": None}


@pytest.mark.parametrize("pinned", CAMPAIGNS.values(), ids=CAMPAIGNS)
def test_its_export_runs_to_the_same_table(cli, url, pinned):
    cli("import -", stdin=pinned.archive)
    texts = {"Exported now": cli("export --format ledger").out}
    if pinned.release is RELEASE_2:
        texts["Exported then"] = pinned.notation
    with Ledger(url) as book:
        for title, text in texts.items():
            cli.lines(text, "--quiet", "--name", title)
            assert table_of(book, title) == table_of(book, pinned.title)
    assert cli("verify --json").json["ok"]


def test_a_file_says_which_rules_decide_its_lines(url):
    lines = "actor Odo\nitem Odo axe armor 1\nitem Odo axe strike +1\n"
    with keep_current(Ledger(url)) as book:
        for title, rules, armor in [("Old", 2, 0), ("New", 3, 1)]:
            book.run(f"campaign {title} no-dice\n# Rules: {rules}\n{lines}")
            assert CampaignView(book, title, "gm").sheet("Odo")["items"][0]["armor"] == armor
        with pytest.raises(RefusedError, match="Upgrade"):
            book.run(f"campaign Next no-dice\n# Rules: 99\n{lines}")
