"""A table as it is really reached: from another host on a LAN, and through a proxy with TLS."""

import os
import socket
import subprocess
from contextlib import ExitStack, suppress
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import Error

from tests.commands.web.tabletop import PHONE, SCREEN, Device
from tests.faults.rig import wait_until
from tests.support.programs import BROWSERS, program
from tests.support.serving import serving

pytestmark = pytest.mark.long


LAPTOP, HANDSET = "192.168.77.1", "192.168.77.2"  # inside the test's own namespaces
CADDYFILE = """
{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    storage file_system {folder}
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy {server}
}}
"""


@pytest.fixture
def hosts():
    """Two network namespaces with one cable between them. Gives the prefix of a command on each."""
    ip, names = program("ip"), [f"ledger-{uuid4().hex[:8]}" for _ in range(2)]

    def run(command):
        return subprocess.run([ip, *command.split()], check=True, capture_output=True).stdout

    with ExitStack() as made:
        for name in names:
            try:
                run(f"netns add {name}")
            except subprocess.CalledProcessError:
                pytest.skip("it needs the right to make network namespaces")
            made.callback(run, f"netns delete {name}")
        run(f"-n {names[0]} link add eth0 type veth peer name eth0 netns {names[1]}")
        for name, address in zip(names, (LAPTOP, HANDSET), strict=True):
            run(f"-n {name} address add {address}/24 dev eth0")
            run(f"-n {name} link set eth0 addrgenmode none up")
            run(f"-n {name} link set lo up")
        # Chromium drops its requests when the network changes, so it must have settled.
        wait_until(lambda: all(b"state UP" in run(f"-n {name} link show eth0") for name in names))
        yield [(ip, "netns", "exec", name) for name in names]


def play_by_a_link_from(gm, party, context):
    """Returns the link that the GM's page gave to Ana, once her play has reached that page."""
    link = gm.open("Seats").page.get_by_label("Link for Ana").inner_text()
    ana = Device(context, link).tap("dodge", group="Card").tap("Play face down")
    gm.open("Table").shows("Mira plays face down", ".log")
    party.record("note streamed")
    ana.shows("streamed", ".log").shows("live", ".seat")
    assert ana.faults == gm.faults == []
    return link


def test_lan_lets_in_another_host_and_nothing_else_does(
    hosts, chromium, shared_url, party, tmp_path
):
    laptop, handset = hosts
    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {" ".join(handset)} {program(*BROWSERS)} "$@"\n')
    launcher.chmod(0o755)
    with chromium(executable_path=launcher) as browser:
        with serving(shared_url, party.id, "--lan", port=8420, under=laptop) as server:
            assert server.url == f"http://{LAPTOP}:8420"
            gm = Device(browser.new_context(**SCREEN), f"{server.url}/#{server.token}")
            assert not gm.page.evaluate("isSecureContext")
            link = play_by_a_link_from(gm, party, browser.new_context(**PHONE))
            assert link.startswith(f"{server.url}/#")
        with (
            serving(shared_url, party.id, port=8420, under=laptop),
            pytest.raises(Error, match="CONNECTION_REFUSED"),
        ):
            browser.new_page().goto(link)


@pytest.fixture
def proxy(server, tmp_path):
    """Caddy in front of the server, with a certificate of its own making."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = tmp_path / "Caddyfile"
    settings.write_text(CADDYFILE.format(folder=tmp_path, port=port, server=server.url))
    command = [program("caddy"), "run", "--config", settings, "--adapter", "caddyfile"]
    home = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}

    def has_its_certificate():
        with suppress(httpx.TransportError):
            return httpx.get(f"https://localhost:{port}", verify=False, trust_env=False).is_success

    with subprocess.Popen(command, env=home) as caddy:
        try:
            wait_until(has_its_certificate)
            yield f"https://localhost:{port}"
        finally:
            caddy.kill()


def test_a_round_is_played_through_a_proxy_that_speaks_tls(proxy, browser, server, party):
    laptop, phone = (browser.new_context(**s, ignore_https_errors=True) for s in (SCREEN, PHONE))

    gm = Device(laptop, f"{proxy}/#{server.seat(party, 'gm').token}")
    assert play_by_a_link_from(gm, party, phone).startswith(f"{proxy}/#")


def manifest_of(device):
    """As Chromium reads it."""
    device.page.wait_for_selector("link[rel=manifest]", state="attached")
    return device.context.new_cdp_session(device.page).send("Page.getAppManifest")


def faults_of(device):
    """Why Chromium would not install the page."""
    session = device.context.new_cdp_session(device.page)
    return session.send("Page.getInstallabilityErrors")["installabilityErrors"]


def test_an_icon_on_the_home_screen_opens_its_own_seat(proxy, chromium, server, party, tmp_path):
    launch = chromium.func.__self__.launch_persistent_context  # nothing installs in incognito
    flags = [*chromium.keywords["args"], "--ignore-certificate-errors"]
    with launch(tmp_path / "profile", **chromium.keywords | {"args": flags}) as phone:
        token = server.seat(party, "Ana").token
        ana = Device(phone, f"{proxy}/#{token}")
        found = manifest_of(ana)
        assert faults_of(ana) == found["errors"] == ana.faults == []
        assert token not in str(found)
        icon = found["manifest"]["startUrl"]

        gm = Device(phone, f"{proxy}/#{server.seat(party, 'gm').token}")
        assert manifest_of(gm)["manifest"]["id"] != found["manifest"]["id"]
        assert Device(phone, icon).shows("Ana", ".seat").page.url == f"{proxy}/#{token}"
        assert faults_of(Device(phone, proxy).shows("Open your seat's link"))

        server.seat(party, "gm").http.delete("/api/seats?seat=Ana").raise_for_status()
        Device(phone, icon).shows("This link no longer works")
        manifest_of(Device(phone, f"{proxy}/#{server.seat(party, 'Ana').token}"))
        Device(phone, icon).shows("Ana", ".seat")
    with chromium() as browser:
        Device(browser.new_context(ignore_https_errors=True), icon).shows("Open your seat's link")


def test_safari_is_left_to_keep_the_whole_link(proxy, browser, server, party):
    phone = browser.new_context(**PHONE, ignore_https_errors=True)
    phone.add_init_script("navigator.standalone = false")
    link = f"{proxy}/#{server.seat(party, 'Ana').token}"
    found = manifest_of(Device(phone, link))
    assert "start_url" not in found["data"]
    assert found["manifest"]["startUrl"] == link
