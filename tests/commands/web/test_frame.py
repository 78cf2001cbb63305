"""What every page stands on: following through faults, tabs, and the outbox of several tabs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_a_page_follows_through_a_hand_in_mid_refresh_and_through_faults(sit, party):
    party.record("end hand")
    ana = sit(party, "Ana").shows("Mira")

    def begin_a_hand(route):
        answer = route.fetch()
        party.record("hand Mira Tom")
        route.fulfill(response=answer)

    ana.page.route("**/api/page?*", begin_a_hand, times=1)
    party.record("scene Bridge")
    ana.shows("your turn").shows("Bridge", "header")

    def spoil_the_clocks(route):
        page = route.fetch().json()
        page["table"]["clocks"] = None
        route.fulfill(json=page)

    ana.page.route("**/api/page?*", spoil_the_clocks, times=1)
    party.record("note spoilt")
    ana.shows("The clocks could not be shown").shows("spoilt", ".log")

    ana.page.route("**/api/page?*", lambda route: route.abort(), times=1)
    party.record("note missed")
    ana.shows("offline", ".seat").shows("missed", ".log").shows("live", ".seat")
    expect(ana.page.locator(".fault")).to_have_count(0)
    assert all("TypeError" in fault for fault in ana.faults)
    ana.faults.clear()


def test_back_returns_to_a_tab_and_giving_up_stops_every_window(sit, party):
    ana = sit(party, "Ana").tap("dodge", group="Card").open("Sheet").shows("dagger")
    ana.page.go_back()
    expect(ana.page.locator("[aria-current=page]")).to_have_text("Play")

    ana.page.route("**/api/lines", lambda route: route.abort())
    ana.tap("Play face down").shows("Waiting to send", ".alerts")
    other = ana.context.new_page()
    other.route("**/api/lines", lambda route: route.abort())
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto(ana.page.url)
    other.get_by_role("button", name="Give up").click()
    expect(ana.page.locator(".alerts")).to_have_text("")
    other.close()
    ana.page.unroute("**/api/lines")
    ana.tap("Pass").shows("Mira passes", ".log")
    assert party.events("BidPlaced") == []

    ana.page.add_init_script("delete Promise.any")
    ana.page.route("**/main.js", lambda route: route.abort())
    ana.page.reload()
    ana.shows("This browser is too old", "#page")
