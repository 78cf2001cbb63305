"""The routes: what they answer, what they refuse, and their description."""

import re

import httpx
import msgspec
import pytest

from commands.web.guards import RateLimit
from commands.web.page import PageAnswer
from commands.web.refusals import Refusal, TooFastError
from commands.web.routes.history import FoundEntry, RecapAnswer, StatsAnswer
from commands.web.routes.lines import Report
from commands.web.routes.seats import Revoked, SeatLink
from commands.web.routes.table import Choices, Outcomes
from ledger.seats.tokens import Token
from projections.games.no_dice.status import NoDiceStatus
from projections.queries.log import EntryData
from projections.queries.sessions import Session
from tests.support.serving import Seat


@pytest.mark.parametrize("viewer", ["gm", "Ana", "Bo", "public"])
def test_status_and_log_are_the_json_of_the_commands(server, party, cli, viewer):
    party.run('note "a trap" secret\nplay Mira dodge AGI 2\npass Tom\nundo')
    seat = server.seat(party, viewer)
    assert seat.get("status") == cli(f"status --json --as {viewer}").json
    assert seat.get("status", **{"as": "all"}) == cli(f"status --json --as {viewer}").json
    assert seat.get("log") == cli(f"log --json --as {viewer}").json
    assert seat.get("log", last=2, struck=True) == party.log(viewer, last=2, struck=True)
    assert seat.get("log", actor="Mira", type="bid") == party.log(
        viewer, actor="Mira", types=["bid"]
    )


@pytest.mark.parametrize("length", [200, 401])
def test_a_long_log_is_sent_whole(server, new_game, length):
    game = new_game("note more\n" * (length - 1))
    seat = server.seat(game, "public")
    assert [entry["entry"] for entry in seat.get("log")] == list(range(1, length + 1))
    assert [entry["entry"] for entry in seat.get("log", after=7, upto=9)] == [8, 9]
    assert seat.get("log", last=0) == seat.get("log", upto=0) == []


def test_an_entry_records_who_sent_it(server, party):
    report = server.seat(party, "Ana").send("play Mira dodge AGI 2")
    assert report["text"] == ["Mira plays face down: dodge AGI 2."]
    assert party.log("public")[-1]["author"] == "Ana"


@pytest.mark.parametrize(
    ("seat", "line", "status"),
    [
        ("Ana", "reveal", 403),
        ("Ana", "undo", 403),
        ("Ana", "pass all", 403),
        ("Ana", "play Tom dodge AGI 1", 403),
        ("Ana", "heal Mira FIT 1", 403),
        ("Ana", "campaign Mine no-dice", 403),
        ("Ana", "expect round 1", 403),
        ("gm", "expect Mira AGI bid 0", 403),
        ("gm", "\ufeff \tEXPECT  nobody at all", 403),
        ("public", "note hello", 403),
        ("public", 'note "never closed', 403),
        ("gm", "note fine\nexpect Mira AGI bid 0", 400),
        ("gm", "campaign Other no-dice", 400),
        ("gm", "", 400),
        ("gm", "note \x00", 400),
        ("Ana", "ply Mira", 400),
        ("Ana", "play Mira dodge AGI 6", 409),
        ("Bo", "pass Tom", 409),
        pytest.param("gm", "note " + "x" * 20_001, 409, id="long text"),
        pytest.param("gm", "note " + "x" * 70_000, 413, id="long request"),
    ],
)
def test_a_refused_line_has_its_status_and_records_nothing(server, party, seat, line, status):
    before = party.campaign
    msgspec.convert(server.seat(party, seat).send(line, status=status), Refusal)
    assert party.campaign == before


def test_a_players_check_names_no_dice_and_no_situation(server, new_game):
    game = new_game("actor Sasha player Bo stealth +3", "2d6")
    bo = server.seat(game, "Bo")
    bo.send("check Sasha stealth roll 12", status=403)
    bo.send("check Sasha stealth easy", status=403)
    assert bo.send("check Sasha stealth")["events"][-1]["type"] == "CheckRolled"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"line": 3}',
        b'{"line": "note \\ud800"}',
        b"[" * 60_000,
        b'{"line": "note a", "author": "gm"}',
    ],
    ids=range(7),
)
def test_a_body_that_is_no_line_is_malformed(server, party, body):
    response = server.seat(party, "Ana").http.post("/api/lines", content=body)
    assert (response.status_code, response.json()["kind"]) == (400, "malformed")


def test_a_body_with_no_stated_length_is_limited_too(server, party):
    response = server.seat(party, "gm").http.post("/api/lines", content=iter([b" " * 9000] * 8))
    assert response.status_code == 413
    assert "64 KiB" in response.json()["error"]


@pytest.mark.parametrize(
    "path",
    ["log?last=-1", "log?after=1" + "0" * 30, "log?actor=%00", "choices", "choices?actor=%00"],
)
def test_a_bad_query_is_malformed(server, party, path):
    assert server.seat(party, "gm").http.get(f"/api/{path}").status_code == 400


def test_a_key_records_once(server, party):
    ana = server.seat(party, "Ana")
    first, again = ana.send("pass Mira", "k"), ana.send("pass Mira", "k")
    assert again == first | {"repeated": True}
    assert party.campaign.entry == first["entry"]
    assert "another line" in ana.send("withdraw Mira", "k", status=409)["error"]


def test_a_bid_that_arrives_a_round_late_is_refused(server, party):
    ana = server.seat(party, "Ana")
    turn = ana.get("status")["turn"]
    first = ana.send("play Mira dodge AGI 1", "first", turn=turn)
    party.round("pass Tom")
    assert "moved on" in ana.send("play Mira dodge AGI 2", turn=turn, status=409)["error"]
    assert ana.send("play Mira dodge AGI 1", "first", turn=turn)["entry"] == first["entry"]
    ana.send("play Mira dodge AGI 2", turn=ana.get("status")["turn"])


def test_choices_are_for_a_seats_own_actors(server, party):
    assert "play" in server.seat(party, "Ana").get("choices", actor="Mira")["verbs"]
    for other in ("Bo", "public"):
        assert server.seat(party, other).http.get("/api/choices?actor=Mira").status_code == 403


def test_every_route_needs_a_token_and_guessing_is_slowed(server, party):
    """From an address of its own, through the proxy header, so that no other test is slowed."""
    gm, stranger = server.seat(party, "gm"), {"X-Forwarded-For": "192.0.2.1"}
    guess = Seat(server.url, Token.new(party.id).text)
    paths = gm.http.get("/openapi.json").json()["paths"]
    for place, (path, methods) in enumerate(paths.items()):
        for method in methods:
            elsewhere = {"X-Forwarded-For": f"198.51.100.{place}"}
            response = guess.http.request(method, path, headers=elsewhere)
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    with httpx.Client(base_url=server.url, headers=stranger, trust_env=False) as nobody:
        assert nobody.get("/api/status", params={"token": gm.token}).status_code == 401
        answers = (nobody.get("/api/status") for _ in range(2000))
        refused = next(answer for answer in answers if answer.status_code != 401)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert gm.http.get("/api/status", headers=stranger).status_code == 200


def test_a_flood_of_lines_slows_only_its_own_seat(server, party):
    ana = server.seat(party, "Ana")
    answers = (ana.post("") for _ in range(2000))
    assert "120 lines" in next(each for each in answers if each.status_code == 429).text
    server.seat(party, "Bo").send("note unaffected")


def test_a_rate_limit_refills_up_to_its_burst():
    now = [0.0]
    limit = RateLimit("lines", burst=2, per_second=1, clock=lambda: now[0])
    for now[0], allowed in ((0, 2), (0.5, 0), (1, 1), (100, 2)):
        for _ in range(allowed):
            limit.spend("Ana")
        with pytest.raises(TooFastError):
            limit.spend("Ana")


@pytest.mark.parametrize("path", ["/", "/static/0/js/main.js", "/api/status", "/docs"])
def test_every_answer_carries_a_strict_policy(server, party, path):
    headers = server.seat(party, "public").http.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_the_description_fits_the_answers(server, party):
    gm = server.seat(party, "gm")
    party.round("play Mira strike STR 4 at Brute").run("play Mira dodge AGI 1\npass all")
    answers = [
        ("post", "lines", Report, gm.send("reveal")),
        ("get", "status", NoDiceStatus, gm.get("status")),
        ("get", "table", Outcomes, gm.get("table")),
        ("get", "log", EntryData, gm.get("log")[-1]),
        ("get", "choices", Choices, gm.get("choices", actor="Brute")),
        ("get", "page", PageAnswer, gm.get("page")),
        ("get", "stats", StatsAnswer, gm.get("stats")),
        ("get", "sessions", Session, gm.get("sessions")[0]),
        ("get", "search", FoundEntry, gm.get("search", text="Mira")[0]),
        ("get", "recap", RecapAnswer, gm.get("recap")),
        ("post", "seats", SeatLink, gm.http.post("/api/seats", json={"seat": "Bo"}).json()),
        ("delete", "seats", Revoked, gm.http.delete("/api/seats?seat=Bo").json()),
    ]
    text = gm.http.get("/openapi.json").text
    description = msgspec.json.decode(text)
    assert set(re.findall(r'/schemas/(\w+)"', text)) == set(description["components"]["schemas"])
    for method, route, kind, answer in answers:
        responses = description["paths"][f"/api/{route}"][method]["responses"]
        assert f"/schemas/{kind.__name__}'" in str(responses["200"])
        msgspec.convert(answer, kind)
        assert "409" in responses
        assert "422" not in responses


def test_a_remark_for_a_page_has_no_notation(server, party):
    report = server.seat(party, "gm").send("item Mira ring secret")
    assert "note TEXT secret" in report["remarks"][0]
    (remark,) = report["plain_remarks"]
    assert remark.startswith("Ana can read this secret.")
    assert "TEXT" not in remark
