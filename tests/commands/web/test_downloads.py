"""Taking files home from a plain-HTTP address, where Chrome blocks downloads."""

import pytest
from playwright.sync_api import expect

from tests.commands.web.tabletop import PHONE, Device
from tests.faults.rig import wait_until
from tests.support.serving import serving

pytestmark = pytest.mark.long


def test_the_gms_own_browser_opens_at_loopback(shared_url, party, tmp_path):
    noting, link = tmp_path / "browser", tmp_path / "link"
    noting.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/noted && mv {tmp_path}/noted {link}\n')
    noting.chmod(0o755)
    shared = ("--url", "http://table.test:8420")
    with serving(shared_url, party.id, *shared, browser=str(noting)) as server:
        wait_until(link.exists)
    assert server.url == shared[1]
    assert link.read_text().startswith("http://127.0.0.1:")
    assert link.read_text().endswith(f"#{server.token}\n")


def test_elsewhere_the_chronicle_opens_as_a_page_and_a_download_says_to_keep(
    chromium, server, party
):
    party.record('note "<b>bold</b> tracks"')
    link = server.seat(party, "Ana").link.replace("127.0.0.1", "table.test")
    flags = [
        *chromium.keywords["args"],
        "--host-resolver-rules=MAP table.test 127.0.0.1",
        "--no-proxy-server",
    ]
    with chromium(args=flags) as browser:
        ana = Device(browser.new_context(**PHONE), link).open("History")
        assert not ana.page.evaluate("isSecureContext")
        complaints = []
        ana.context.on("console", lambda message: complaints.append(message.text))
        with ana.context.expect_page() as opened:
            ana.button("Chronicle").first.tap()
        chronicle = opened.value
        expect(chronicle.locator("main")).to_contain_text("<b>bold</b> tracks")
        assert chronicle.evaluate("[document.styleSheets.length, window.opener]") == [1, None]
        ana.unfold("Other formats").tap("Archive").shows("Choose Keep", ".downloads")
        assert not [each for each in complaints if "Content Security Policy" in each]
        assert ana.faults == []
