"""`ledger seat`, `ledger serve`, and the tokens behind their links."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from commands.web import addresses
from ledger.seats.tokens import Token
from tests.support.databases import sql_rows
from tests.support.serving import Seat


def seat_from(server, link):
    return Seat(server.url, link.strip().partition("#")[2])


def status_code(seat):
    return seat.http.get("/api/status").status_code


def test_a_new_link_leaves_the_old_one_working_until_the_seat_is_revoked(server, cli, party):
    before = party.campaign
    first, second, bo = (seat_from(server, cli(f"seat {n}").out) for n in ("ana", "Ana", "Bo"))
    assert first.token != second.token
    assert first.get("status")["viewer"] == second.get("status")["viewer"] == "Ana"
    assert "Revoked 2 links" in cli("seat Ana --revoke").out
    assert [status_code(each) for each in (first, second, bo)] == [401, 401, 200]
    assert status_code(seat_from(server, cli("seat Ana").out)) == 200
    assert party.campaign == before  # seats are outside the chain


@pytest.mark.parametrize("name", ["all", "An", "Mira", "Nobody"])
def test_only_a_seat_has_a_link(cli, name):
    assert "is not a seat" in cli(f"seat {name}", status=1).err


def test_a_token_is_stored_hashed_and_belongs_to_one_campaign(server, party, duel, ledger):
    ana = server.seat(party, "Ana")
    token = Token.read(ana.token)
    stored = sql_rows(
        ledger, "SELECT t::text FROM seat_tokens t UNION ALL SELECT e::text FROM seat_events e"
    )
    assert token.digest in str(stored)
    assert ana.token not in str(stored)
    assert token.secret.hex() not in str(stored)
    server.seat(duel, "Ana")
    assert status_code(Seat(server.url, Token(duel.id, token.secret).text)) == 401


def test_the_gm_is_shown_the_same_link_until_it_is_revoked(server, party):
    gm = server.seat(party, "gm")

    def link():
        return gm.http.post("/api/seats", json={"seat": "Ana"}).json()["link"]

    first = link()
    assert first.startswith(f"{server.url}/#")
    assert link() == first
    assert gm.http.delete("/api/seats?seat=Ana").json() == {"seat": "Ana", "revoked": 1}
    assert seat_from(server, link()).get("status")["viewer"] == "Ana"
    assert status_code(seat_from(server, first)) == 401


@pytest.mark.parametrize(
    ("asker", "seat", "status"),
    [("Ana", "Bo", 403), ("public", "public", 403), ("gm", "GM", 403), ("gm", "all", 409)],
)
def test_links_that_cannot_be_had_over_http(server, party, asker, seat, status):
    http = server.seat(party, asker).http
    assert http.post("/api/seats", json={"seat": seat}).status_code == status
    assert http.post("/api/page/seats", json={"seats": [seat]}).status_code == status
    assert http.delete("/api/seats", params={"seat": seat}).status_code == status


def test_a_player_whose_arrival_was_undone_only_watches(server, party, cli):
    party.record("actor Late player Cy AGI 3")
    cy = server.seat(party, "Cy")
    party.record("undo")
    assert cy.get("status") == cli("status --json --as public").json
    assert "has no Actor" in cy.send("note hello", status=403)["error"]
    cli("seat Cy --revoke")
    assert status_code(cy) == 401


def test_a_link_leads_to_where_the_server_last_ran(cli):
    assert cli("seat public").out.startswith("http://127.0.0.1:8420/#")
    addresses.remember("http://127.0.0.1:9000")
    assert cli("seat gm --json").json["link"].startswith("http://127.0.0.1:9000/#")
    assert cli("seat gm --url https://localhost/table/").out.startswith("https://localhost/table/#")
    assert "cannot begin a link" in cli("seat gm --url javascript:x", status=2).err


def test_the_server_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections("inet")
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_lan_listens_on_every_address():
    with addresses.listen(0, lan=True) as listening:
        assert listening.getsockname()[0] == "0.0.0.0"


def test_a_port_that_is_taken_is_named(server, cli):
    port = server.url.rpartition(":")[2]
    assert f"Port {port} is taken" in cli("serve --port", port, status=1).err


def test_the_lan_address_is_the_one_that_a_phone_can_reach(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.0.9", "wlan0": "10.0.0.7"}

    def interfaces():
        return {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}

    states = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", interfaces)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert addresses.lan_address() == "10.0.0.7"
    del found["wlan0"], found["docker0"]
    assert addresses.lan_address() is None
