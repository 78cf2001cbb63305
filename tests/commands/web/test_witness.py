"""A player's page keeps receipts, and notices when the history no longer holds them."""

import pytest
from playwright.sync_api import expect

from tests.commands.web.tabletop import PHONE, Device

pytestmark = pytest.mark.long

ALARM = "The history has changed since you saw it"
STORY = "actor Mira player Ana STR 4\nsession One\ngain Mira gold {gold}\nend session"


def test_an_undo_raises_no_alarm_and_a_rewritten_history_does(browser, server, new_game, cli):
    true, forged = new_game(STORY.format(gold=500)), new_game(STORY.format(gold=5))
    phone, title = browser.new_context(**PHONE), true.view().listing.title

    def visit(game):
        return Device(phone, server.seat(game, "Ana").link).open("History")

    ana = visit(true).shows("holds them all")
    true.run("note oops\nundo")
    ana.open("Review").shows("Undo, back").open("History").shows("holds them all")
    ana.close()
    ana = visit(true).shows("holds them all")
    expect(ana.page.locator(".alarm")).to_have_count(0)
    archive, saved = (ana.download(each).path() for each in ("Archive", "Save my receipts"))
    cli("verify", str(archive), "--receipts", str(saved))
    ana.close()

    cli("retitle", f"Once {title}", "--campaign", str(true.id))
    cli("retitle", title, "--campaign", str(forged.id))
    ana = visit(forged).shows(ALARM, ".alarm")
    ana.page.reload()
    saved = ana.shows(ALARM, ".alarm").download("Save my receipts").path()
    archive = ana.download("Archive").path()
    assert "rewritten" in cli("verify", str(archive), "--receipts", str(saved), status=1).out
