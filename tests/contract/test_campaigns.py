"""Release 1's campaigns open, verify, answer as before and can be played on.

Like all of this folder, it uses only what users can, so that it outlives any restructuring.
"""

import json
import shlex
from itertools import groupby

import psycopg
import pytest
from psycopg.rows import dict_row

from ledger import Ledger, RefusedError
from projections import CampaignView
from tests.support.compatible import check_exact, check_same
from tests.support.releases import RELEASE_1, SOAK, check_plays_on, check_verifies, in_turn
from tests.support.serving import Seat, serving

pytestmark = pytest.mark.long

CAMPAIGNS = RELEASE_1.campaigns
each_campaign = pytest.mark.parametrize("pinned", CAMPAIGNS.values(), ids=CAMPAIGNS)


@pytest.fixture(scope="module")
def upgraded(databases):
    """No test adds an entry to it."""
    with RELEASE_1.restored(databases) as url:
        yield url


@pytest.fixture(scope="module")
def to_play_on(databases):
    with RELEASE_1.restored(databases) as url:
        yield url


def check_tables(url, pinned, entries):
    with Ledger(url) as book:
        views = {viewer: CampaignView(book, pinned.title, viewer) for viewer in pinned.tables}

        def check(viewer, at):
            entry = at or pinned.entries
            where = f"{pinned.name}: status --as {viewer} --at {at}"
            table, whole = pinned.tables[viewer][entry], pinned.tables["all"][entry]
            check_same(views[viewer].status(at=at), table, where, whole=whole)

        for viewer in views:
            check(viewer, None)
        for entry in entries:
            # Every corner is there for a reason, and only `all` sees the whole of it.
            always = ["all"] if pinned.name == "corners" else []
            for viewer in dict.fromkeys([*always, *in_turn(list(views), entry)]):
                check(viewer, entry)


def check_answer(cli, pinned, asked):
    command, viewer = asked["command"], asked["viewer"]
    options = ["--json", "--as", viewer, "--campaign", pinned.title]
    result = cli(shlex.join(command), *options, status=asked["status"])
    if asked["status"] == 0:
        where = f"{pinned.name}: {shlex.join(command)} --as {viewer}"
        check_same(result.json, asked["answer"], where, whole=pinned.answer(command, "all"))


def check_rows(url, pinned):
    with psycopg.connect(url, row_factory=dict_row) as connection:
        for table, rows in pinned.rows.items():
            found = connection.execute(f"SELECT * FROM {table} WHERE campaign_id = %s", [pinned.id])
            found = sorted(found, key=lambda row: (row["actor_id"], row["place"]))
            check_exact(found, rows, f"{pinned.name}: {table}")


@each_campaign
def test_the_dump_gives_the_table_after_every_entry(upgraded, pinned):
    check_tables(upgraded, pinned, range(1, pinned.entries + 1))
    check_rows(upgraded, pinned)


@each_campaign
def test_the_dump_answers_as_before(cli, monkeypatch, upgraded, pinned):
    monkeypatch.setenv("LEDGER_DATABASE_URL", upgraded)
    by_command = groupby(pinned.answers, key=lambda asked: asked["command"])
    # The start differs, so that each kind of command meets each viewer in some campaign.
    for number, (_, for_viewers) in enumerate(by_command, list(CAMPAIGNS).index(pinned.name)):
        for asked in in_turn(list(for_viewers), number):
            check_answer(cli, pinned, asked)


@each_campaign
def test_the_dump_verifies_and_can_be_played_on(cli, monkeypatch, to_play_on, pinned):
    monkeypatch.setenv("LEDGER_DATABASE_URL", to_play_on)
    check_verifies(cli, pinned, pinned.entries)
    check_plays_on(cli, to_play_on, pinned)


@each_campaign
def test_an_archive_imports_answers_and_can_be_played_on(cli, url, pinned):
    imported = cli("import - --json", stdin=pinned.archive).json
    assert (imported["id"], imported["receipt"]) == (pinned.id, pinned.receipts[-1])
    exported = [json.loads(line) for line in cli("export").out.split("\n") if line]
    check_exact(exported[1:-1], RELEASE_1.records(pinned.name)[1:-1], f"{pinned.name}: export")
    check_tables(url, pinned, range(1, pinned.entries + 1, 1 if SOAK else 21))
    check_rows(url, pinned)
    for asked in pinned.answers if SOAK else pinned.answers[:1]:  # the first is the whole log
        check_answer(cli, pinned, asked)
    check_plays_on(cli, url, pinned)


@pytest.mark.parametrize("name", ["corners", "corners-public"])
def test_an_archive_verifies_as_a_file(cli, name):
    receipt = CAMPAIGNS["corners"].receipts[-1]
    audit = cli(
        "verify - --json --receipt", receipt, stdin=RELEASE_1.unpacked(f"{name}.jsonl")
    ).json
    assert (audit["ok"], audit["receipt"]) == (True, receipt)


@pytest.mark.parametrize("name", [name for name in CAMPAIGNS if name != "corners"])
def test_old_keys_still_record_nothing(upgraded, name):
    pinned = CAMPAIGNS[name]
    with Ledger(upgraded) as book:
        made = book.create(pinned.title, pinned.system, key="made")
        assert (str(made.campaign), made.repeated) == (pinned.id, True)
        for sent in pinned.keys if SOAK else pinned.keys[::3]:
            again = book.record(pinned.title, sent["line"], author=sent["author"], key=sent["key"])
            assert (again.entries, again.repeated) == ([sent["entry"]], True)
        with pytest.raises(RefusedError, match="key"):
            book.record(pinned.title, "note other", author=sent["author"], key=sent["key"])


def test_old_links_open_their_seats_and_revoked_ones_do_not(upgraded):
    with serving(upgraded, "Corners") as server:
        for pinned in CAMPAIGNS.values():
            seats = {name: Seat(server.url, token) for name, token in pinned.tokens.items()}
            for name, seat in seats.items():
                status = seat.get("status")
                assert (status["campaign"], status["viewer"]) == (pinned.title, name)
            for token in pinned.revoked:
                assert Seat(server.url, token).http.get("/api/status").status_code == 401
            for sent in {each["author"]: each for each in pinned.keys}.values():
                again = seats[sent["author"]].send(sent["line"], sent["key"])
                assert (again["entry"], again["repeated"]) == (sent["entry"], True)
        # The GM's page shows the link that it gave out before, and can still end it.
        gm = seats["gm"].http
        assert gm.post("/api/seats", json={"seat": "Bo"}).json()["token"] == pinned.tokens["Bo"]
        assert gm.delete("/api/seats?seat=Bo").json()["revoked"] == 1
        assert seats["Bo"].http.get("/api/status").status_code == 401
