"""Pages behind a tunnel that holds streams back."""

import pytest

from tests.faults.rig import wait_until

pytestmark = pytest.mark.long
PULSE = "/api/page/pulse"
WATCH = """() => {
    window.saidOffline = false;
    const look = () => { saidOffline ||= Boolean(document.querySelector(".offline")); };
    new MutationObserver(look).observe(document.body, {subtree: true, childList: true});
}"""


def after_polls(device, count):
    """Returns what else the page has asked for."""
    wanted = device.relay.paths.count(PULSE) + count
    wait_until(lambda: device.relay.paths.count(PULSE) >= wanted)
    return sorted(path for path in device.relay.paths if path not in (PULSE, "/api/stream"))


@pytest.mark.parametrize("part", ["headers", "body"])
def test_all_that_a_stream_would_tell_comes_without_it(sit, server, party, part):
    party.round("play Mira strike STR 4 at Brute")
    pages = gm, ana, screen = [sit(party, seat, holding=part) for seat in ("gm", "Ana", "public")]
    for device in pages:
        device.shows("live", ".seat").page.evaluate(WATCH)
    ana.tap("dodge", group="Card").tap("Play face down")
    gm.shows("Mira plays face down", ".log")
    party.record("note polled")
    ana.shows("polled", ".log")

    asking = server.seat(party, "Bo").http
    asking.post("/api/requests", json={"line": "note a pigeon"}).raise_for_status()
    gm.shows("a pigeon")
    gm_api = server.seat(party, "gm").http
    gm_api.post("/api/page/screen", json={"at": "1.1.1", "step": 1}).raise_for_status()
    screen.shows("step 2 of")

    link = gm.open("Seats").page.get_by_label("Link for Ana").inner_text()
    gm_api.delete("/api/seats?seat=Ana").raise_for_status()
    ana.shows("This link no longer works")
    wait_until(lambda: gm.page.get_by_label("Link for Ana").inner_text() != link)
    assert [device.page.evaluate("saidOffline") for device in pages] == [False] * 3


def test_a_poll_that_finds_nothing_fetches_and_draws_nothing(sit, party):
    gm = sit(party, "gm", holding="body").shows("live", ".seat")
    asked = after_polls(gm, 1)
    gm.page.evaluate("() => { window.drawn = 0; requestAnimationFrame = () => ++drawn; }")
    assert after_polls(gm, 2) == asked
    assert gm.page.evaluate("drawn") == 0


def test_polling_stops_out_of_sight_and_once_the_stream_speaks(sit, party):
    ana = sit(party, "Ana", holding="headers").shows("live", ".seat")
    clock = sit(party, "Bo", holding="headers")  # its polls count the time
    ana.set_hidden(True)
    wait_until(lambda: ana.relay.open_streams == 0)
    after_polls(clock, 1)
    asked = ana.relay.paths
    party.record("note meanwhile")
    after_polls(clock, 2)
    assert ana.relay.paths == asked

    def has_stopped_polling():
        polls = ana.relay.paths.count(PULSE)
        after_polls(clock, 3)
        return ana.relay.paths.count(PULSE) == polls

    ana.set_hidden(False).shows("meanwhile", ".log").relay.let_go()
    wait_until(has_stopped_polling)
    party.record("note streamed")
    ana.shows("streamed", ".log")

    ana.relay.hold_streams("body")
    party.record("note held again")
    ana.shows("held again", ".log").shows("live", ".seat")


def test_a_line_that_waited_through_a_reload_is_sent(sit, party):
    ana = sit(party, "Ana", holding="headers").tap("dodge", group="Card")
    ana.context.set_offline(True)
    ana.shows("Offline", ".alerts").tap("Play face down").shows("Waiting to send", ".alerts")
    link = ana.page.url
    ana.page.goto("about:blank")
    ana.context.set_offline(False)
    assert party.events("BidPlaced") == []
    ana.page.goto(link)
    ana.shows("Mira plays", ".log")
    assert len(party.events("BidPlaced")) == 1
