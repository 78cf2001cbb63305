"""From nothing: the start page, its own token, and opening a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from commands.cli.serving import has_browser
from tests.commands.web.tabletop import SCREEN, Device
from tests.faults.rig import wait_until
from tests.support.serving import Seat, serving

pytestmark = pytest.mark.long


NEW = {"name": "Mine", "system": "2d6"}


@pytest.fixture(scope="module")
def empty(databases, tmp_path_factory):
    """A server that began with no campaign, and a browser that only notes its link."""
    folder = tmp_path_factory.mktemp("start")
    noting = folder / "browser"
    noting.write_text(f'#!/bin/sh\necho "$1" > {folder}/noted && mv {folder}/noted {folder}/link\n')
    noting.chmod(0o755)
    with databases.fresh() as url, serving(url, None, browser=str(noting)) as server:
        server.opened = folder / "link"
        yield server


def test_with_no_campaign_the_browser_is_sent_to_the_start_page(empty):
    wait_until(empty.opened.exists)
    assert empty.opened.read_text() == f"{empty.url}/#{empty.start_token}\n"


@pytest.mark.parametrize(
    ("platform", "settings", "at_terminal", "opens"),
    [
        ("win32", {}, True, True),
        ("darwin", {}, True, True),
        ("darwin", {}, False, False),
        ("darwin", {"SSH_CONNECTION": "yes"}, True, False),
        ("linux", {}, True, False),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True, True),
        ("linux", {"BROWSER": "firefox"}, False, True),
    ],
)
def test_a_browser_is_opened_where_there_is_one(platform, settings, at_terminal, opens):
    assert has_browser(platform, settings, at_terminal=at_terminal) is opens


@pytest.mark.parametrize("seat", ["gm", "Ana", "public"])
def test_no_seat_opens_the_start_page(server, party, seat):
    http = server.seat(party, seat).http
    asked = {"open": {"campaign": str(party.id)}, "new": NEW, "example": {"example": "dispute"}}
    asked["bestiary"] = {"campaign": str(party.id), "shared": True}
    answers = [http.get("/api/start"), http.post("/api/start/import", content=b"campaign X")]
    answers += [http.post(f"/api/start/{route}", json=body) for route, body in asked.items()]
    assert {answer.status_code for answer in answers} <= {401, 403}


def test_the_start_token_is_no_seat_and_opens_only_its_own_server(server, empty):
    host = Seat(empty.url, empty.start_token)
    assert host.http.get("/api/status").status_code == 401
    assert host.at(server).http.get("/api/start").status_code == 401


@pytest.mark.parametrize(
    ("file", "contents", "told"),
    [
        ("notes.ledger", b"scene Dawn\n", "no whole campaign"),
        ("half.ledger", b"campaign Half no-dice\nactor Mira STR 3\nhand Nobody\n", "half.ledger:3"),
        ("photo.png", b"\x89PNG\r\n\x1a\n", "photo.png"),
        ("empty.jsonl", b"", "empty.jsonl"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(empty, file, contents, told):
    host = Seat(empty.url, empty.start_token)
    before = host.get("start")["campaigns"]
    answer = host.http.post("/api/start/import", params={"file": file}, content=contents)
    assert answer.is_client_error
    assert told in answer.json()["error"]
    assert host.get("start")["campaigns"] == before


def test_a_file_of_lines_past_the_limit_is_refused(empty):
    host, contents = Seat(empty.url, empty.start_token), b" " * (64 * 2**20 + 1)
    answer = host.http.post("/api/start/import", params={"file": "a.ledger"}, content=contents)
    assert answer.status_code == 413
    assert "64 MiB" in answer.json()["error"]


def test_an_example_is_tried_backed_up_and_imported_under_another_name(empty, browser):
    host = Device(browser.new_context(**SCREEN), f"{empty.url}/#{empty.start_token}")
    host.tap("Begin").shows("Give it a name")
    with host.page.expect_event("load"):
        host.page.locator(".examples button").nth(1).click()
    host.page.on("dialog", lambda dialog: dialog.accept())
    backup = host.shows("(example)", "h1").open("History").download("Backup")
    host.page.go_back()
    with host.page.expect_event("load"):
        host.page.go_back()
    host.shows("last opened")
    host.upload("Choose a file", backup.suggested_filename, Path(backup.path()).read_bytes())
    host.type("Under another name (optional)", "A <b>copy").tap("Import")
    with host.page.expect_event("load"):
        host.tap("Open A <b>copy")
    expect(host.page.locator("h1")).to_have_text("A <b>copy")
    assert host.faults == []


def test_an_empty_database_points_to_the_backups_in_the_home(
    databases, browser, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("LEDGER_HOME", str(tmp_path))
    with databases.fresh() as url:
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        monkeypatch.delenv("LEDGER_CAMPAIGN")
        cli("new Lost")
        cli("db backup")
    with databases.fresh() as url, serving(url, None, home=tmp_path) as server:
        host = Device(browser.new_context(**SCREEN), f"{server.url}/#{server.start_token}")
        host.shows("Bring them back with: ledger db restore")
        host.close()


def test_a_bestiary_is_shared_on_the_start_page(empty, browser):
    host = Seat(empty.url, empty.start_token)
    beasts, marsh = (
        Seat(empty.url, host.http.post("/api/start/new", json=NEW | {"name": name}).json()["token"])
        for name in ("Beasts", "Marsh")
    )
    beasts.send("actor Wolf hp 4")
    start = Device(browser.new_context(**SCREEN), host.link).unfold("Bestiaries")
    chip = start.button("Beasts", "Shared as a bestiary")
    for pressed, status in (("true", 200), ("false", 409)):
        chip.click()
        expect(chip).to_have_attribute("aria-pressed", pressed)
        marsh.send("spawn Wolf from Beasts", status=status)
    start.close()
