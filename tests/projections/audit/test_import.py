"""Moving a campaign between databases."""

import pytest

from ledger import Ledger, LedgerError
from projections import keep_current
from projections.audit.verify import verify
from tests.support.archives import exported, imported, records_of
from tests.support.databases import sql_rows
from tests.support.game import Game

pytestmark = pytest.mark.long


@pytest.fixture
def send(cli):
    """Import a game of the shared database into the command line's own."""
    return lambda text, *more, status=0: cli("import -", *more, stdin=text, status=status)


def test_a_new_campaign_arrives_with_its_times_and_receipt_and_is_current(duel, cli, send):
    duel.run("play Mira dodge AGI 2")
    answer = send(exported(duel, "archive"), "--json").json
    assert (answer["outcome"], answer["added"]) == ("new", 7)
    assert answer["receipt"] == cli("receipt").out.strip() == duel.campaign.receipt
    assert cli("log --json --as all").json == duel.log()
    cli("play Brute strike STR 3 at Mira")
    cli("verify")


def test_only_new_entries_are_added(duel, cli, send):
    send(short := exported(duel, "archive"))
    assert "already has all of this archive" in send(short).words
    duel.run('note one\nundo to 4 "back past the first import"\nnote two')
    assert "Added 3 entries" in send(exported(duel, "archive")).words
    assert "further on here (entry 9) than in this archive (entry 6)" in send(short).words
    assert cli("status --json --as all").json == duel.status()
    assert cli("verify --json").json["receipt"] == duel.campaign.receipt


def test_a_diverged_copy_is_refused_with_the_entry_where_they_part(duel, cli, send):
    duel.run("note shared")
    send(exported(duel, "archive"))
    cli("note here")
    receipt = cli("receipt").out
    theirs = exported(duel.run("note there\nnote further"), "archive")
    assert "they part at entry 8" in send(theirs, status=1).err
    assert cli("receipt").out == receipt

    assert "separate copy" in send(theirs, "--name", "Theirs").words
    assert cli("log --json --as all").json == duel.log()
    assert cli("verify --json").json["receipt"] != duel.campaign.receipt
    assert cli("receipt --campaign", duel.view().listing.title).out == receipt


def test_a_title_that_is_taken_needs_another_name_once(duel, cli, send):
    cli("new", duel.view().listing.title.upper())
    assert "--name NAME" in send(exported(duel, "archive"), status=1).err
    assert len(cli("list --json").json) == 1
    answer = send(exported(duel, "archive"), "--name", "Ours", "--json").json
    assert (answer["campaign"], answer["receipt"]) == ("Ours", duel.campaign.receipt)
    for again in ([], ["--name", "ours"]):
        answer = send(exported(duel.run("note more"), "archive"), *again, "--json").json
        assert (answer["campaign"], answer["outcome"]) == ("Ours", "extended")


@pytest.mark.parametrize("viewer", ["gm", "public"])
def test_a_redacted_archive_verifies_and_is_not_imported(new_game, cli, send, viewer):
    text = exported(game := new_game("note open"), "archive", viewer)  # nothing in it is sealed
    cli("verify - --receipt", game.campaign.receipt, stdin=text)
    assert f"redacted for the viewer {viewer}" in send(text, status=1).err
    assert cli("list --json").json == []


def test_a_redacted_part_keeps_only_its_digest(duel):
    duel.run("play Mira dodge AGI 2")
    for viewer, members in (("gm", 1), ("public", 1), ("Ana", 4), ("all", 4)):
        header, *_, bid, _ = records_of(exported(duel, "archive", viewer))
        assert header["viewer"] == viewer
        assert len(bid["state"]["plays"]) == len(bid["state"]["line"]) == members


def test_one_session_comes_with_all_before_it(new_game, cli, send):
    game = new_game("session\nnote one\nend session")
    receipt = game.campaign.receipt
    game.run("note between\nsession\nnote two\nsession\nundo")
    assert send(exported(game, "archive", session=1), "--json").json["receipt"] == receipt
    assert send(exported(game, "archive", session=2), "--json").json["entry"] == 9
    with pytest.raises(LedgerError, match="no session 3: the latest is 2"):
        exported(game, "archive", session=3)


def test_a_fault_after_the_new_entries_keeps_none_of_them(duel, cli, send):
    send(exported(duel, "archive"))
    receipt = cli("receipt").out
    longer = exported(duel.run("note one\nnote two"), "archive")
    send("".join(longer.splitlines(keepends=True)[:-1]), status=1)
    assert cli("receipt").out == receipt


def damage(ledger, sql):
    sql_rows(ledger, "ALTER TABLE events DISABLE TRIGGER USER")
    sql_rows(ledger, sql)


def test_an_archive_mends_a_history_that_lost_its_end(url):
    with keep_current(Ledger(url)) as ledger:
        game = Game(ledger, ledger.run("campaign A 2d6\nnote a\nactor Ulf hp 3\nundo").campaign)
        archive, receipt = exported(game, "archive"), game.campaign.receipt
        damage(ledger, "DELETE FROM events WHERE entry > 2")
        imported(ledger, archive)
        audit = verify(ledger, game.view().listing)
    assert (audit.findings, audit.receipt) == ([], receipt)


def test_an_altered_history_is_neither_exported_nor_taken_for_the_archives(url):
    with keep_current(Ledger(url)) as ledger:
        game = Game(ledger, ledger.run("campaign A 2d6\nscene one").campaign)
        archive = exported(game, "archive")
        damage(ledger, """UPDATE events SET state = state || '{"title": "x"}' WHERE entry = 2""")
        with pytest.raises(LedgerError, match=r"Entry 2: .* could not be imported"):
            exported(game, "archive")
        with pytest.raises(LedgerError, match=r"A is damaged here\. Entry 2"):
            imported(ledger, archive)
        assert imported(ledger, archive, "B").table.scene == "one"
