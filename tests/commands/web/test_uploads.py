"""Uploaded files: the choice of a sheet, of an encoding, and of columns to leave out."""

import pytest

from tests.commands.web.tabletop import SCREEN, Device
from tests.support.rosters import xlsx
from tests.support.serving import Seat

pytestmark = pytest.mark.long


WORKBOOK = xlsx(
    {
        "Friends": [["Name", "STR"], ["Ida", 3]],
        "Foes": [["Name", "STR", None, "Notes"], ["Ogre", 9, "big", "slow"]],
    }
)
OLD_ROSTER = "Name,STR\nJędrzej,3".encode("cp1250")


def test_the_route_asks_for_a_sheet_and_takes_it(server, party):
    http, entry = server.seat(party, "gm").http, party.campaign.entry
    asked = http.post("/api/roster", content=WORKBOOK).json()
    assert (asked["recorded"], asked["sheets"]) == (False, ["Friends", "Foes"])
    assert party.campaign.entry == entry
    added = http.post("/api/roster?sheet=Friends", content=WORKBOOK).json()
    assert (added["recorded"], added["actors"]) == (True, ["Ida"])


def test_the_route_refuses_an_old_code_page_until_it_is_named(server, party):
    http = server.seat(party, "gm").http
    refused = http.post("/api/roster", content=OLD_ROSTER)
    assert refused.status_code == 400
    assert all(part in refused.json()["plain"] for part in ("Line 2", "workbook", "encoding"))
    assert "--" not in refused.json()["plain"]
    added = http.post("/api/roster?encoding=cp1250", content=OLD_ROSTER).json()
    assert added["actors"] == ["Jędrzej"]


def test_the_page_offers_the_sheets_the_columns_and_the_encodings(sit, party):
    gm = sit(party, "gm").open("Cast")
    gm.upload("Choose a roster", "all.xlsx", WORKBOOK).tap("Foes", group="Sheet")
    gm.tap("Column C", group="Columns to ignore")
    gm.button("Column C").and_(gm.page.locator("[aria-pressed=true]")).wait_for()
    gm.page.get_by_text("Working…").wait_for(state="detached")
    gm.tap("Notes", group="Columns to ignore").shows("adds Ogre")
    gm.tap("Add them").shows("Added Ogre")
    gm.upload("Choose a roster", "old.csv", OLD_ROSTER).shows("Line 2")
    gm.page.get_by_label("Encoding").select_option(label="Central European")
    gm.shows("adds Jędrzej").tap("Add them").shows("Added Jędrzej")
    assert party.pool("Jędrzej", "STR") == (3, 0, 0, 0)


def test_the_start_page_offers_the_encodings(server, browser):
    link = Seat(server.url, server.start_token).link
    host = Device(browser.new_context(**SCREEN), link)
    host.upload("Choose a file", "old.ledger", "campaign Jędrzej no-dice".encode("cp1250"))
    host.tap("Import").shows("Line 1")
    host.page.get_by_label("Encoding").select_option(label="Central European")
    host.tap("Import").shows("Imported Jędrzej")
    assert host.faults == []
