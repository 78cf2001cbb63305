"""What a browser keeps of the pages, and what becomes of that when the program changes."""

import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import commands
from tests.commands.web.tabletop import SCREEN, Device
from tests.support.serving import serving

# However slow the machine is, no stream is then late enough to be polled for.
PATIENT = "{ const real = setTimeout; setTimeout = (then, ms) => real(then, ms * 100); }"


def test_only_a_file_under_the_present_hash_may_be_kept(server, party):
    http = server.seat(party, "Ana").http
    (folder,) = set(re.findall(r'"(static/\w+)/', http.get("/").text))
    script = http.get(f"/{folder}/js/main.js")
    assert script.headers["Cache-Control"] == "max-age=31536000, immutable"
    assert "default-src 'none'" in script.headers["Content-Security-Policy"]
    others = {"/": 200, "/api/page": 200, "/api/page/pulse": 200, "/static/0/js/main.js": 404}
    others |= {f"/{folder}/absent.js": 404, f"/{folder}/manifest.json?home=x": 400}
    for path, status in others.items():
        answer = http.get(path)
        assert (answer.status_code, answer.headers["Cache-Control"]) == (status, "no-store"), path


def test_a_page_of_another_version_records_nothing(server, party):
    http, entry = server.seat(party, "gm").http, party.campaign.entry
    answer = http.post("/api/lines", json={"line": "note old"}, headers={"Page-Version": "0"})
    assert (answer.status_code, party.campaign.entry) == (412, entry)


@pytest.mark.long
@pytest.mark.parametrize(("seat", "tab"), [("Ana", "Play"), ("gm", "Table"), ("gm", "Seats")])
def test_a_second_visit_makes_at_most_six_requests(sit, party, seat, tab):
    party.run("\n".join(f"actor Extra{n} player Guest{n} STR 1" for n in range(1, 4)))
    device = sit(party, seat).open(tab)
    link = device.page.url
    device.page.goto("about:blank")
    first = Counter(device.relay.paths)
    device.page.add_init_script(PATIENT)
    device.page.goto(link)
    device.shows("live", ".seat").page.wait_for_timeout(1000)  # for whatever else it might ask
    expect(device.page.get_by_text("Loading…")).to_have_count(0)
    second = Counter(device.relay.paths) - first
    assert second["/api/page"] == 1
    assert second.total() <= 6, second


@pytest.mark.long
def test_a_page_left_open_reloads_for_an_upgrade_and_keeps_what_was_typed(
    browser, shared_url, party, tmp_path, monkeypatch
):
    shutil.copytree(Path(commands.__file__).parent, tmp_path / "commands")
    monkeypatch.chdir(tmp_path)  # so that the copy is served
    with serving(shared_url, party.id) as old:
        gm = Device(browser.new_context(**SCREEN), f"{old.url}/#{old.token}")
        gm.type("Any line", "note half a thou")
        gm.open("Cast").page.get_by_role("searchbox").fill("Lurk")
        with (tmp_path / "commands/web/static/js/core/bidi.js").open("a") as script:
            script.write("window.isUpgraded = true;\n")
        other = Device(browser.new_context(), gm.page.url).shows("live", ".seat")
        assert other.page.evaluate("window.isUpgraded") is None  # a hash names one set of files
        other.close()
    with serving(shared_url, party.id, port=urlsplit(old.url).port):
        gm.page.wait_for_event("load")
        assert gm.shows("live", ".seat").page.evaluate("window.isUpgraded")
        expect(gm.page.get_by_role("searchbox")).to_have_value("Lurk")
        expect(gm.open("Table").page.get_by_label("Any line")).to_have_value("note half a thou")
    assert gm.faults == []
