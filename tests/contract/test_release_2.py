"""Release 2's campaigns open, verify, give the same figures and can be played on."""

import io
import json
import tarfile

import pytest

from ledger import Ledger
from projections import CampaignView
from tests.support.compatible import check_exact, check_same
from tests.support.releases import RELEASE_2, check_plays_on, check_verifies, in_turn
from tests.support.serving import Seat, serving

pytestmark = pytest.mark.long

CAMPAIGNS = RELEASE_2.campaigns
each_campaign = pytest.mark.parametrize("pinned", CAMPAIGNS.values(), ids=CAMPAIGNS)

# Version 3 of the rules counts only the bearer's own turns (E6), and Oda sits this combat out.
_SEQUEL = CAMPAIGNS["2d6-corners"].sequel
for _step in _SEQUEL[6:8]:
    _step["table"]["actors"][1]["conditions"] = _SEQUEL[0]["table"]["actors"][1]["conditions"]


@pytest.fixture(scope="module")
def upgraded(databases):
    """No test adds an entry to it."""
    with RELEASE_2.restored(databases) as url:
        yield url


def check_figures(url, pinned, entries=()):
    """Check the present table for every viewer, and earlier ones for `all` and one other."""
    with Ledger(url) as book:
        views = {viewer: CampaignView(book, pinned.title, viewer) for viewer in pinned.tables}
        for at in [None, *entries]:
            entry = at or pinned.entries
            others = [each for each in views if each != "all" and entry in pinned.tables[each]]
            for viewer in ["all", *(in_turn(others, at) if at else others)]:
                where = f"{pinned.name}: status --as {viewer} --at {at}"
                table, whole = pinned.tables[viewer][entry], pinned.tables["all"][entry]
                check_same(views[viewer].status(at=at), table, where, whole=whole)


def test_the_campaigns_reach_every_event_type():
    reached = {event["topic"] for name in CAMPAIGNS for event in RELEASE_2.records(name)[1:-1]}
    assert reached == set((RELEASE_2.folder / "topics.txt").read_text().split())


@each_campaign
def test_the_dump_gives_the_figures_after_every_entry(upgraded, pinned):
    check_figures(upgraded, pinned, range(1, pinned.entries + 1))


def test_the_dump_verifies_and_can_be_played_on(cli, monkeypatch, databases):
    with RELEASE_2.restored(databases) as url:
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        for pinned in CAMPAIGNS.values():
            check_plays_on(cli, url, pinned)


@each_campaign
def test_an_archive_imports_and_can_be_played_on(cli, url, pinned):
    imported = cli("import - --json", stdin=pinned.archive).json
    assert (imported["id"], imported["receipt"]) == (pinned.id, pinned.receipts[-1])
    exported = [json.loads(line) for line in cli("export").out.split("\n") if line]
    check_exact(exported[1:-1], RELEASE_2.records(pinned.name)[1:-1], f"{pinned.name}: export")
    check_figures(url, pinned)
    check_plays_on(cli, url, pinned)


def test_the_backups_restore_and_can_be_played_on(cli, url, tmp_path):
    folder = tmp_path / "old backups"
    with tarfile.open(fileobj=io.BytesIO(RELEASE_2.unpacked("backups.tar"))) as backups:
        backups.extractall(folder, filter="data")
    assert list(folder.glob(".*.spare"))
    restored = cli("db restore --json", folder).json["campaigns"]
    assert {each["id"]: each["receipt"] for each in restored} == {
        pinned.id: pinned.receipts[-1] for pinned in CAMPAIGNS.values()
    }
    for pinned in CAMPAIGNS.values():
        check_figures(url, pinned)
        check_verifies(cli, pinned, pinned.entries)
    check_plays_on(cli, url, CAMPAIGNS["no-dice-corners"])


def test_old_keys_still_record_nothing(upgraded):
    with Ledger(upgraded) as book:
        for pinned in CAMPAIGNS.values():
            for sent in pinned.keys:
                author, key = sent["author"], sent["key"]
                again = book.record(pinned.title, sent["line"], author=author, key=key)
                assert (again.entries, again.repeated) == ([sent["entry"]], True)


def test_old_links_open_their_seats_and_an_old_request_still_waits(upgraded):
    corners = CAMPAIGNS["no-dice-corners"]
    with serving(upgraded, corners.title) as server:
        for name, token in corners.tokens.items():
            assert Seat(server.url, token).get("status")["viewer"] == name
        assert Seat(server.url, corners.revoked[0]).http.get("/api/status").status_code == 401
        waiting = Seat(server.url, corners.tokens["gm"]).get("page")["waiting"]
        (request,) = waiting["requests"]
        assert (request["player"], request["line"]) == ("Bo", 'try "Oda" "climb"')
