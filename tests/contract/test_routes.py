"""Release 1's HTTP routes keep their methods, parameters, statuses and JSON."""

import json

import pytest

from ledger import Ledger
from tests.support.compatible import check_alike, check_same
from tests.support.releases import RELEASE_1
from tests.support.serving import Seat, serving
from tests.support.withdrawal import less_withdrawn

BRIDGE = """
    campaign Bridge no-dice
    actor Mira player Ana STR 3 AGI 5 FIT 3 QUI 2
    actor Brute STR 12 AGI 3 FIT 4
    item Mira dagger strike +2
    hand Mira Brute
"""
VAULT = """
    campaign Vault 2d6
    actor Sasha player Bo stealth +2 hp 12
    actor Guard melee +1 hp 10
    item Sasha leathers armor light
"""
SEATS = {
    "gm": ("Bridge", "gm"),
    "Ana": ("Bridge", "Ana"),
    "public": ("Bridge", "public"),
    "referee": ("Vault", "gm"),
    "Bo": ("Vault", "Bo"),
}
# Each route's parameters, and those of them that are required.
ROUTES = {
    "get /api/status": ("", ""),
    "get /api/table": ("", ""),
    "get /api/choices": ("actor", "actor"),
    "get /api/log": ("session actor type last struck after upto", ""),
    "get /api/stream": ("last-event-id", ""),
    "post /api/lines": ("idempotency-key", ""),
    "post /api/seats": ("", ""),
    "delete /api/seats": ("seat", "seat"),
}
STATUSES = {"200", "400", "401", "403", "409", "413", "429", "500", "503"}


@pytest.fixture(scope="module")
def served(databases):
    """Each test keeps to campaigns of its own. Any server answers for all in its database."""
    with databases.fresh() as url:
        with Ledger(url) as book:
            book.run(BRIDGE)
            book.run(VAULT)
        with serving(url, "Bridge") as server:
            yield url, server


@pytest.fixture
def server(served):
    return served[1]


@pytest.fixture
def seat(served, cli, monkeypatch):
    url, server = served
    monkeypatch.setenv("LEDGER_DATABASE_URL", url)
    return lambda title, name: Seat(
        server.url, cli("seat --json", name, "--campaign", title).json["token"]
    )


def in_any_order(answer):
    """The Targets among an Actor's choices now come foes first, and the manual gave no order."""
    has_targets = isinstance(answer, dict) and "targets" in answer
    return answer | {"targets": sorted(answer["targets"])} if has_targets else answer


def test_every_route_answers_as_before(server, seat):
    seats = {name: seat(*place) for name, place in SEATS.items()}
    seats["nobody"] = Seat(server.url, "x" * 48)
    for step in RELEASE_1.records("routes"):
        method, path, body = step["method"], step["path"], step.get("body")
        where = f"{step['seat']}: {method} {path} {body!s:.80}"
        client = seats[step["seat"]].http
        response = client.request(method, path, json=body, headers=step.get("headers"))
        assert response.status_code == step["status"], (where, response.text)
        assert response.headers["content-type"].startswith("application/json"), where
        assert response.headers["cache-control"] == "no-store", where
        _, viewer = SEATS.get(step["seat"], (None, None))
        check_alike(
            *map(in_any_order, (response.json(), less_withdrawn(step["answer"], viewer))), where
        )


def test_the_description_keeps_every_route_and_needs_no_token(server):
    client = Seat(server.url, "none").http
    del client.headers["Authorization"]
    assert client.get("/").headers["content-type"].startswith("text/html")  # where links lead
    paths = client.get("/openapi.json").json()["paths"]
    for route, (names, required) in ROUTES.items():
        method, path = route.split()
        described = paths[path][method]
        parameters = {x["name"].lower(): x["required"] for x in described.get("parameters", ())}
        assert set(names.split()) <= set(parameters), route
        assert {name for name in parameters if parameters[name]} <= set(required.split()), route
        assert set(described["responses"]) >= STATUSES, route


def test_the_stream_resumes_goes_on_and_ends_with_its_seat(seat, cli):
    pinned = RELEASE_1.campaigns["corners"]
    cli("import -", stdin=pinned.archive)
    gm, ana = seat(pinned.title, "gm"), seat(pinned.title, "Ana")
    log, latest = pinned.answer(["log", "--struck"], "Ana"), pinned.entries
    with ana.stream(after=latest - 8) as entries:
        for old in log[-8:]:
            turn = pinned.tables["Ana"][old["entry"]]["turn"]
            check_same(next(entries), old | {"turn": turn}, f"stream, entry {old['entry']}")
    with ana.http.stream("GET", "/api/stream") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = (x for x in response.iter_lines() if x.startswith(("id:", "data:", "event:")))
        assert next(lines) == f"id: {latest}"
        gm.send("note hello")
        assert next(lines) == f"id: {latest + 1}"
        assert json.loads(next(lines).removeprefix("data: "))["line"] == 'note "hello"'
        gm.http.delete("/api/seats?seat=Ana")
        assert list(lines) == []


def test_lines_sent_too_fast_are_told_how_long_to_wait(seat, cli):
    cli("new Hurried")
    gm = seat("Hurried", "gm")
    answers = (gm.http.post("/api/lines", json={}) for _ in range(5_000))
    refusal = next(answer for answer in answers if answer.status_code != 400)
    assert refusal.status_code == 429
    assert int(refusal.headers["Retry-After"]) >= 1
    check_alike(refusal.json(), {"error": "", "kind": "too-fast", "rule": None}, "429")
