"""A request is a line. Approving it records exactly that line, once, or says why it cannot."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.games import game_of
from ledger.requests import read_request

CAMP = """
    actor Mira player Ana STR 4 AGI 5 FIT 3
    actor Tom player Bo STR 5 AGI 4
    counter Mira gold 10
    actor Guard x2 STR 3 FIT 3
    show Guard1
    actor Mimic STR 2
    clock Doom 6 secret
"""
SKIRMISH = """
    actor Wren player Ana hp 6 bow 1
    actor Orc1 hp 9 agility 2
    actor Orc10 hp 9
    combat Wren vs Orc1,Orc10 roll 9 3
"""


def ask(seat, line, status=200, **headers):
    response = seat.http.post("/api/requests", json={"line": line}, headers=headers)
    assert response.status_code == status, response.text
    return response.json()


def settle(seat, request, approve=True, **more):
    return seat.http.post(f"/api/requests/{request['id']}", json={"approve": approve, **more})


def take_back(seat, request):
    return seat.http.delete(f"/api/requests/{request['id']}")


def last_line(gm):
    return gm.get("log", last=1)[0]["line"]


@pytest.fixture
def camp(server, new_game):
    game = new_game(CAMP)
    return game, *(server.seat(game, name) for name in ("gm", "Ana", "Bo"))


def test_requests_wait_in_order_and_each_player_sees_the_answers_to_their_own(server, camp):
    game, gm, ana, bo = camp
    gain, rest = ask(ana, "gain Mira gold 5"), ask(bo, "rest Tom")
    greed, climb, slip = (
        ask(ana, each) for each in ("gain Mira gold 99", "try climb", "rest Mira")
    )
    listed = gm.get("requests")
    assert [each["player"] for each in listed] == ["Ana", "Bo", "Ana", "Ana", "Ana"]
    assert "15" in listed[0]["prospect"]["would"][0]
    assert listed[3]["prospect"]["needs"] == "difficulty"
    assert bo.get("requests") == [rest]
    assert server.seat(game, "public").get("requests") == []
    assert (settle(ana, gain).status_code, take_back(bo, gain).status_code) == (403, 409)

    assert settle(gm, gain).json()["state"] == "accepted"
    assert last_line(gm) == "gain Mira gold 5"
    settle(gm, greed, approve=False, text="Not today")
    assert settle(gm, climb).status_code == 409
    settle(gm, climb, line="try Mira climb difficulty 7 secret")
    assert take_back(ana, slip).status_code == 200
    assert [settle(gm, each).status_code for each in (greed, slip)] == [409, 409]
    assert take_back(ana, gain).status_code == 409
    answers = ana.get("requests")
    assert [(each["state"], each["text"], each["changed"]) for each in answers] == [
        ("accepted", None, False),
        ("declined", "Not today", False),
        ("accepted", None, True),
    ]
    assert "difficulty" not in str(answers)
    assert [each["id"] for each in gm.get("requests")] == [rest["id"]]


def test_racing_and_repeated_approvals_record_once(camp):
    game, gm, ana, _ = camp
    request = ask(ana, "gain Mira gold 5", **{"Idempotency-Key": "k"})
    assert ask(ana, "gain Mira gold 5", **{"Idempotency-Key": "k"}) == request
    entry = game.campaign.entry
    with ThreadPoolExecutor(4) as pool:
        statuses = set(pool.map(lambda _: settle(gm, request).status_code, range(4)))
    assert statuses == {200}
    assert settle(gm, request, line="gain Mira gold 6").status_code == 409
    assert (game.campaign.entry, gm.get("requests")) == (entry + 1, [])


def test_a_name_or_a_group_means_what_the_player_knew_it_to_mean(camp):
    game, gm, ana, _ = camp
    game.run("item Mira,Guard1 mail armor 1\nhand Mira Guard1")
    for typed, meant in (
        ("gain Mi gold 5", "gain Mira gold 5"),
        ("activate all gear", "activate Mira gear"),
        ("damage Guard body 1", "damage Guard1 body 1"),
    ):
        assert settle(gm, ask(ana, typed)).json()["line"] == meant == last_line(gm)
    assert "is not an Actor" in ask(ana, "damage Mimic body 1", 409)["error"]


@pytest.mark.parametrize(
    ("line", "meanwhile", "cause"),
    [
        ("pay Mira gold 8", "pay Mira gold 5", "5"),
        ("counter Guard1 debt 0", "counter Guard1 debt 3 secret", "cannot see"),
        ("clock Doom 4", "note later", "cannot see"),
        ("damage Guard1 body 1", "rename Guard1 Guard11", "Guard11"),
        ("damage Guard1 body 1", "rename Guard1 Sarge\nrename Mimic Guard1", "not the Actor"),
    ],
)
def test_one_that_is_impossible_or_means_something_else_says_so_to_the_gm_alone(
    camp, line, meanwhile, cause
):
    game, gm, ana, _ = camp
    request = ask(ana, line)
    entry = game.run(meanwhile).campaign.entry
    assert cause in gm.get("requests")[0]["prospect"]["problem"]
    refused = settle(gm, request)
    assert (refused.status_code, cause in refused.text) == (409, True)
    assert (game.campaign.entry, ana.get("requests")) == (entry, [request])


def test_real_dice_are_recorded_as_the_tables_and_never_as_the_ledgers(server, new_game):
    game = new_game(SKIRMISH, "2d6")
    gm, ana = server.seat(game, "gm"), server.seat(game, "Ana")
    for line in ("attack Wren bow vs Orc1 roll ?6+6 ?1+1", "roll d20 is ?20"):
        ask(ana, line, 400)
    for line in (
        'attack Wren bow at Orc1 for "the eye" roll 6+5 3',
        "check Wren,Orc10 roll 4 9",
        "damage Orc10 hp 1d6 is 2",
        "roll 1d20 is 17",
    ):
        assert settle(gm, ask(ana, line)).status_code == 200
        assert set(last_line(gm).split()) == set(line.split())
    ask(ana, "attack Wren bow vs Orc1")
    assert gm.get("requests")[0]["prospect"]["rolls"]


def test_a_request_to_end_one_combat_does_not_end_another(server, new_game):
    game = new_game(SKIRMISH + "actor Hob player Bo hp 6\nactor Rat hp 2", "2d6")
    gm, request = server.seat(game, "gm"), ask(server.seat(game, "Ana"), "end combat")
    game.run("combat Hob vs Rat roll 9 3")
    assert "asked in 1.1" in settle(gm, request).text
    game.run("cut Wren")
    assert settle(gm, request).status_code == 200
    assert [contest.address for contest in game.table.contests] == ["1.2"]


def test_a_requested_attack_on_one_who_has_since_fallen_says_so(server, new_game):
    game = new_game(SKIRMISH, "2d6")
    gm, request = server.seat(game, "gm"), ask(server.seat(game, "Ana"), "attack Wren bow at Orc1")
    game.run("damage Orc1 hp 9")
    assert "Orc1 is out" in gm.get("requests")[0]["prospect"]["problem"]
    assert settle(gm, request).status_code == 409


def test_a_requested_attack_meets_the_agility_that_the_player_cannot_see(server, new_game):
    game = new_game(SKIRMISH, "2d6")
    gm, ana = server.seat(game, "gm"), server.seat(game, "Ana")
    form = {"form": "ask", "values": {"foe": "Orc1"}}
    (line,) = ana.http.post("/api/page/form", json=form).json()["lines"]
    request = ask(ana, line)
    assert settle(gm, request).status_code == 200
    assert "agility" in str(gm.get("log", last=1)[0]["events"])
    assert "agility" not in str(request)


def test_bad_requests_are_refused_and_only_so_many_wait(server, camp):
    game, gm, ana, _ = camp
    for seat, line, status in (
        (gm, "rest Mira", 403),
        (server.seat(game, "public"), "rest Mira", 403),
        (ana, "expect Mimic STR available 2", 403),
        (ana, "undo", 403),
        (ana, "spawn Guard1", 403),
        (ana, "# nothing", 400),
        (ana, "rest Mira\nrest Tom", 400),
        (ana, f"note {'a' * 2000}", 409),
    ):
        ask(seat, line, status)
    assert "request" in ana.send("gain Mira gold 5", status=403)["error"]
    for status in (200, 200, 200, 200, 200, 409):
        ask(ana, "rest Mira", status)
    assert len(gm.get("requests")) == 5


def test_a_written_out_request_reads_as_itself(new_game):
    seen = new_game(CAMP).campaign.table.seen_by("Ana")
    for typed in ("try climb for the old wall", "roll d6 + 2 is 5 for luck", "item Mi 2 torches"):
        asked = read_request(game_of("no-dice"), seen, "Ana", typed)
        assert read_request(game_of("no-dice"), seen, "Ana", asked[0]) == asked


def test_about_tells_a_seat_what_it_knows(camp):
    game, gm, ana, _ = camp
    game.run('describe Guard1 "scarred"\ndescribe Guard1 "bribed" secret')
    assert [each["text"] for each in ana.get("about", name="Guard1")["descriptions"]] == ["scarred"]
    assert "bribed" in str(gm.get("about", name="Guard1")["lines"])
    assert ana.http.get("/api/about", params={"name": "Mimic"}).status_code == 409


@pytest.mark.parametrize(("table", "system"), [(CAMP, "no-dice"), (SKIRMISH, "2d6")])
def test_a_player_has_the_gms_default_forms_as_requests(server, new_game, table, system):
    ana = server.seat(new_game(table, system), "Ana")
    asks = {f["name"]: f["asks"] for section in ana.get("page/forms") for f in section["forms"]}
    assert (asks["gain"], asks["note"]) == (True, False)
    for name in filter(asks.get, asks):
        assert ana.http.post("/api/page/form", json={"form": name}).json()["asks"]


@pytest.mark.long
def test_an_attack_is_accepted_after_a_tie_and_a_typed_request_is_declined(sit, new_game):
    game = new_game(SKIRMISH, "2d6")
    gm, ana = sit(game, "gm"), sit(game, "Ana")
    ana.tap("Orc1", "bow +1", "More")
    for whose, total in (("Your", "8"), ("Their", "7")):
        ana.page.get_by_role("combobox", name=f"{whose} dice").select_option(total)
    ana.tap("Attack Orc1")
    gm.shows("having thrown 8", ".attention").type("A tie: the next pair, such as 8 5", "9 4")
    gm.tap("Accept").shows("hits", ".log")
    ana.shows("Accepted", ".asked").page.get_by_text("Type a line").click()
    ana.type("Any line", "gain Wren gold 500").tap("Send as a request")
    gm.shows("500", ".attention").tap("Decline")
    gm.type("A word for Ana (optional)", "Nice try").tap("Decline")
    ana.shows("Nice try", ".asked").tap("Clear the answers")
    assert ana.page.locator(".asked").count() == 0


def test_the_gms_status_and_shell_say_that_requests_wait(camp, cli):
    game, _, ana, _ = camp
    ask(ana, "rest Mira")
    assert "1 request from Ana" in cli(f"status --campaign {game.id}").out
    assert "request" not in cli(f"status --campaign {game.id} --as Bo").out
    shell = cli(f"shell --campaign {game.id}", stdin="note one\nnote two")
    assert shell.out.count("1 request from Ana") == 1
