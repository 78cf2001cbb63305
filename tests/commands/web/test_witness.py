"""A player's page keeps receipts, and notices when the history no longer holds them."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.commands.web.tabletop import PHONE, Device
from tests.support.databases import sql_rows
from tests.support.game import Game

pytestmark = pytest.mark.long

ALARM = "The history has changed since you saw it"
STORY = "actor Mira player Ana STR 4\nsession One\ngain Mira gold 500\nend session"


@pytest.fixture
def visit(browser, server):
    """Open Ana's History on one phone, which keeps its storage from visit to visit."""
    phone = browser.new_context(**PHONE)
    yield lambda game: unfolded(Device(phone, server.seat(game, "Ana").link).open("History"))
    phone.close()


def unfolded(device):
    """Open History's folds. During an alarm there are none."""
    device.shows("Chronicle").page.evaluate(
        "document.querySelectorAll('main details').forEach((fold) => { fold.open = true })"
    )
    return device


def roll_back(game, entry):
    """Cut off the later entries, as restoring an older dump of the database does."""
    with game.ledger.db.writing(game.id):
        sql_rows(game.ledger, "SET LOCAL session_replication_role = replica")  # past the triggers
        cut = "DELETE FROM events WHERE campaign_id = %s AND entry > %s"
        sql_rows(game.ledger, cut, game.id, entry)


def test_an_undo_raises_no_alarm_and_the_saved_receipts_verify(visit, new_game, cli):
    game = new_game(STORY)
    ana = visit(game).shows("holds them all")
    game.run("note oops\nundo")
    ana.open("Review").shows("Undo").open("History").shows("holds them all").close()
    ana = visit(game).shows("holds them all")
    expect(ana.page.locator(".alarm")).to_have_count(0)
    archive, saved = (ana.download(each).path() for each in ("Archive", "Save my receipts"))
    cli("verify", str(archive), "--receipts", str(saved))


def test_a_rollback_under_an_open_page_leaves_one_history_and_one_alarm(visit, new_game, cli):
    game = new_game(STORY)
    ana = visit(game).shows("holds them all").open("Review").shows("500")
    roll_back(game, 3)
    cli("rebuild", "--campaign", str(game.id))
    game.run("gain Mira gold 7\nnote later\nnote last")
    ana.shows(ALARM, ".alarm").shows("last", ".log").shows("7 gold", ".log")
    expect(ana.page.locator(".log")).not_to_contain_text("500")
    saved = ana.download("Save my receipts").path()
    archive = ana.open("History").download("Archive").path()
    assert "rewritten" in cli("verify", str(archive), "--receipts", str(saved), status=1).out

    ana.page.on("dialog", lambda dialog: dialog.accept())
    ana.tap("Forget them").shows("holds them all")
    with ana.page.expect_response("**/page/receipts"):
        game.record("note afterwards")
    ana.open("Review").shows("afterwards").close()
    expect(visit(game).shows("holds them all").page.locator(".alarm")).to_have_count(0)


def test_an_older_backup_under_another_name_is_known_for_a_copy(visit, new_game, cli, tmp_path):
    game, backup = new_game(STORY), str(tmp_path / "older.jsonl")
    title = game.view().listing.title
    cli("export", "-o", backup, "--campaign", str(game.id))
    game.run("session Two\ngain Mira gold 9")
    visit(game).shows("holds them all").close()
    cli("import", backup, "--name", f"Again {title}")
    copy = Game(game.ledger, game.ledger.catalog.find(f"Again {title}").id)
    copy.run("session Other\nnote one\nnote two")
    lacks = "up to entry 5, and lacks some or all of the rest, up to entry 7"
    ana = visit(copy).shows(title, ".alarm").shows(lacks, ".alarm").tap("Dismiss")
    ana.page.reload()
    ana.shows("holds them all").shows(lacks, ".witness")
    expect(ana.page.locator(".alarm")).to_have_count(0)


def test_receipts_stay_with_a_campaign_whose_title_another_takes(visit, new_game, cli):
    old, new = new_game(STORY), new_game("actor Mira player Ana STR 4")
    title = old.view().listing.title
    visit(old).shows("holds them all").close()
    old.record("note later")
    cli("retitle", f"Once {title}", "--campaign", str(old.id))
    cli("retitle", title, "--campaign", str(new.id))
    ana = visit(new).shows("Receipts kept: 1. The server says that the history holds them all")
    expect(ana.page.locator(".alarm")).to_have_count(0)
    visit(old).shows("Receipts kept: 2.")


def test_a_browser_that_lost_its_storage_says_since_when_it_is_a_witness(visit, new_game):
    ana = visit(new_game(STORY)).shows("holds them all")
    ana.page.evaluate("localStorage.clear()")
    for month in (3, 4):
        ana.page.clock.set_fixed_time(datetime(2031, month, 15, 12, tzinfo=UTC))
        ana.page.reload()
        unfolded(ana).shows("a witness since 15 March 2031")
