"""Two campaigns that differ only in a secret look the same to whoever may not see it."""

import json
import re
from itertools import islice

import pytest

from ledger import Ledger
from tests.support.game import Game
from tests.support.serving import serving

TABLE = """
    actor Mira player Ana STR 4 AGI 5 QUI 2 INT 3
    actor Tom player Bo STR 5 AGI 4 QUI 3
    actor Brute {brute} AGI 3 FIT 4
    actor {lurker} AGI 4
    item Mira {charm} armor 1 secret
    note {note} secret
    rule turn-order free
    {kind} Mira Tom Brute
    play Mira {hers}
    {take_back} Mira
    play Mira {hers}
    play Brute {its}
    note {undone}
    item Tom {undone}
    undo to 13
"""
ALIKE = {
    "brute": "STR 9",
    "lurker": "Lurker",
    "charm": "charm",
    "note": "trap",
    "undone": "slip",
    "hers": "dodge AGI 1",
    "its": "strike STR 2 at Tom",
}
HERS = {"hers": "strike STR 4 at Brute and sneak AGI 5"}
THE_GMS = {
    "brute": "STR 6",
    "lurker": "Spy",
    "note": "ambush",
    "its": "block STR 6 AGI 3",
    "undone": "traitor",
}
DIFFERENCES = {
    "gm": HERS,
    "Ana": THE_GMS,
    "Bo": HERS | THE_GMS | {"charm": "amulet"},
    "public": HERS | THE_GMS | {"charm": "amulet"},
}
NAMES = ("Mira", "Tom", "Brute", "Lurker", "Lur", "Spy")
IDS = ("2.1", "4.1", "5.1", "99.1")  # Mira, Brute, the Lurker and nobody
# Recorded, these would show the GM a card or change the table. A preview must not.
ONLY_TRIED = ["reveal", "actor Mira player Bo", "damage Mira body 9", "withdraw Mira", "undo 9 why"]
LINES = [
    "expect Mira AGI bid 1",
    "play Tom strike STR 1 at Lurker",
    "play Tom strike STR 1 at Spi",
    "play Tom strike STR 1 with charm",
    "play Tom dodge AGI 9",
    "play Mira dodge AGI 9",
    "play Brute strike STR 12",
    "drop Mira dodge",
    "withdraw Lurker",
    "dispute 999 why",
    "ruling Mira dodge void",
    "resolve",
    "play Tom move AGI 2",
    'dispute 11 "what was that?"',
]

HALF_TYPED = [
    "play ",
    "play Tom strike STR 1 at ",
    "drop Mira ",
    "give Mira ",
    "damage ",
    "lose Mira c",
]
SOUGHT = ["trap", "ambush", "charm", "amulet", "Lurker", "Spy", "dodge", "strike", "traitor"]
REQUESTED = [f"try Tom sneak at {name}" for name in NAMES[2:]] + [
    "lose Mira charm",
    "spend Brute STR 8",
    "spawn Lurker",
    "actor Spy STR 1",
    "ruling Mira dodge void",
    "ruling strike +1",
    "show Lurker",
]
FORMS = [
    {"form": form, "values": {"who": who, "actor": who}, "at": at}
    for at, forms in (
        (None, ("ask", "soak", "note", "try", "edit", "give", "lose", "spend", "ruling")),
        ("1.1.1", ("play", "gear", "ruling", "edit", "item", "ability", "lift", "card")),
    )
    for form in forms
    for who in ("Mira", "Brute")
]


# What each route is asked: a query, or for a POST a body. Every route must have a row.
ASKED = {
    "GET /api/status": [{}],
    "GET /api/table": [{}],
    "GET /api/choices": [{"actor": name} for name in NAMES],
    "GET /api/log": [{}, {"struck": True}, {"type": "bid", "last": 1}]
    + [{"actor": name} for name in NAMES],
    "GET /api/page": [{}, {"after": 9}, {"actor": NAMES}],
    "GET /api/prepared": [{}],
    "GET /api/page/log": [{"before": 12}],
    "GET /api/actors": [{"text": text} for text in ("", *NAMES)],
    "POST /api/preview": [{"line": line} for line in LINES + ONLY_TRIED],
    "POST /api/seats": [{"seat": "Nobody"}],
    "POST /api/page/seats": [{"seats": ["Nobody"]}],
    "DELETE /api/seats": [{"seat": "Nobody"}],
    "POST /api/batch": [{"lines": ["play Mira dodge AGI 9", "reveal"]}],
    "POST /api/roster": [{}],
    "POST /api/reminders": [{"player": "Ana"}],
    "GET /api/verbs": [{}],
    "POST /api/completions": [{"text": text} for text in HALF_TYPED],
    "GET /api/sheet": [{"actor": name} for name in NAMES],
    "GET /api/search": [{"text": text, "struck": True} for text in SOUGHT]
    + [{"text": text, "last": 1} for text in SOUGHT],
    "GET /api/export": [{"format": name} for name in ("html", "markdown", "csv", "ledger")],
    "GET /api/page/pulse": [{}],
    "GET /api/page/recap": [{}, {"secrets": True}],
    "GET /api/recap": [{}, {"full": True}],
    "POST /api/page/form": FORMS,
    "POST /api/requests": [{"line": line} for line in REQUESTED],
    "GET /api/requests": [{}],
    "POST /api/requests/{id}": [{"approve": True}, {"approve": False}],
    "DELETE /api/requests/{id}": [{}],
    "GET /api/about": [{"name": name} for name in (*NAMES, *SOUGHT)],
    "GET /api/page/notes": [{"actor": IDS}],
    "GET /api/page/codex": [{}, {"session": 1}, *({"text": text} for text in SOUGHT)],
    "GET /api/page/subject": [
        {"of": f"{kind}:{key}"}
        for kind, keys in (("actor", IDS), ("group", IDS), ("name", (*NAMES, *SOUGHT)))
        for key in keys
    ],
    "POST /api/page/screen": [{"at": "1.1.1", "step": 1}],
    "DELETE /api/page/screen": [{}],
    "POST /api/page/receipts": [{"receipts": []}],
    "POST /api/whatif": [{"at": "1.1.1", "lines": [line]} for line in LINES[1:7]],
}
ASKED |= {
    f"GET /api/{route}": [
        {"at": at} for at in ("1.1.1", "1.1", "last", "9", "11", "12", "14", "15")
    ]
    for route in ("replay", "explain", "page/terms")
}
ASKED["GET /api/replay"] = [
    query | {"steps": steps} for query in ASKED["GET /api/replay"] for steps in (False, True)
]
ASKED |= {
    f"GET /api/{route}": [{}]
    for route in (
        *("disputes", "sessions", "stats", "receipt"),
        *("page/forms", "page/sessions", "page/rounds", "page/downloads"),
    )
}
# No seat is answered here, so neither twin is.
ASKED_OF_THE_HOST = {"GET /api/start", "GET /api/start/notify"} | {
    f"POST /api/start/{route}"
    for route in ("open", "new", "example", "import", "bestiary", "notify", "notify/test")
}
PLAYED_OUT = {"GET /api/stream", "POST /api/lines"}  # by `everything_sent` itself


def ask(seat, route, sent):
    method, path = route.split()
    return seat.http.request(method, path, **{"json" if method == "POST" else "params": sent})


def everything_sent(server, game, viewer):
    seat, title = server.seat(game, viewer), game.status()["campaign"]
    answers = [ask(seat, route, sent) for route, row in ASKED.items() for sent in row]
    with seat.stream(after=0) as stream:
        streamed = list(islice(stream, game.campaign.entry))
        start = game.campaign.entry
        answers += [seat.post(line) for line in LINES]
        game.record("undo")
        streamed += islice(stream, game.campaign.entry - start)
    again = {route: row[: 4 if route.endswith("replay") else 2] for route, row in ASKED.items()}
    afterwards = [ask(seat, route, sent) for route, row in again.items() for sent in row]
    # Twins that are both turned away would look alike and show nothing.
    assert not {each.status_code for each in answers + afterwards} & {401, 404, 429}
    answered = {each.url.path for each in afterwards if each.status_code == 200}
    assert answered >= {"/api/status", "/api/table", "/api/log", "/api/page"}
    assert len(streamed) == game.campaign.entry
    texts = [f"{each.status_code} {each.text}" for each in answers + afterwards]
    texts += map(json.dumps, streamed)
    # A receipt is a salted hash, which differs between any two campaigns.
    varying = rf"{title}|{game.id}|\d{{4}}-\d\d-\d\d[T ][\d:.+]+|[0-9a-f]{{64}}"
    return [re.sub(varying, "", text) for text in texts]


def test_every_route_is_put_to_the_twins(server, party):
    paths = server.seat(party, "public").http.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert routes == {route for route, row in ASKED.items() if row} | PLAYED_OUT | ASKED_OF_THE_HOST


@pytest.mark.parametrize("viewer", DIFFERENCES)
@pytest.mark.parametrize(
    ("kind", "take_back"),
    [("hand", "withdraw"), ("sequence", "abort")],
)
def test_twins_look_the_same_in_every_answer(server, new_game, viewer, kind, take_back):
    words = ALIKE | {"kind": kind, "take_back": take_back}
    one, other = (new_game(TABLE.format(**words | more)) for more in ({}, DIFFERENCES[viewer]))
    assert one.status()["actors"] != other.status()["actors"]
    assert everything_sent(server, one, viewer) == everything_sent(server, other, viewer)


def test_an_undo_takes_a_note_off_open_pages_and_the_shared_screen(sit, party):
    devices = [sit(party, seat) for seat in ("public", "Ana")]
    party.record("note Merrow will betray them")
    for device in devices:
        device.shows("betray")
    party.record("undo")
    for device in devices:
        assert "betray" not in device.shows("Undo").page.content()


def test_no_route_or_stream_names_a_concealed_foe(server, new_game):
    game = new_game(TABLE.format(**ALIKE, kind="hand", take_back="withdraw"))
    game.run("rename Lurker Vell\nhide Vell\njoin Vell")
    game.round("play Vell sneak AGI 4").run("pass Vell\nnote last")
    assert "Vell" in "".join(everything_sent(server, game, "gm"))
    assert "Vell" not in "".join(everything_sent(server, game, "Bo"))


BATCHES = [
    ["pass all", "reveal", "resolve", "spend Mira STR 3", "nonsense"],
    ["pass all", "reveal", "ruling Mira dodge void", "nonsense"],
    ["withdraw Mira", "undo", "pass all", "reveal", "resolve"],
    ["set Mira player gm", "drop Mira mail", "nonsense"],
    ["drop Mira mail", "nonsense"],
    ["withdraw Mira", "play Mira move AGI 5", "nonsense"],
    ["end hand", "try Brute strike at Mira", "heal Mira body 9", "nonsense"],
    ["expect Mira AGI bid 1"],
]


def test_a_refused_batch_is_the_same_for_twins_that_differ_in_a_players_cards(server, new_game):
    table = """
        actor Mira player Ana STR 4 AGI 5 FIT 3
        actor Brute STR 9 AGI 3 FIT 4
        item Mira mail armor 2
        hand Mira Brute
        activate Mira {} hidden
        play Mira {}
    """
    told = []
    for cards in (("mail", "dodge AGI 1"), ("dodge AGI 2", "strike STR 4 at Brute")):
        game = new_game(table.format(*cards))
        gm, entry = server.seat(game, "gm"), game.campaign.entry
        answers = [ask(gm, "POST /api/batch", {"lines": lines}) for lines in BATCHES]
        told.append([(each.status_code, each.text) for each in answers])
        assert game.campaign.entry == entry
        assert ask(gm, "POST /api/batch", {"lines": ["pass all", "reveal"]}).status_code == 200
    assert told[0] == told[1]
    assert not re.search("None|--as", str(told))


def told_of_others(gm, other_id):
    """Return all that a GM's seat is answered when it reaches for the campaign called Other."""
    titles = ("Other", "Oth", "Othre", "Nowhere", other_id)
    lines = [f"spawn {sheet} from {title}" for sheet in ("Voss", "Nobody") for title in titles]
    sources = ({}, {"from": '"Other"'}, {"from": '"Other"', "sheet": "Voss"})
    asked = {
        "POST /api/preview": [{"line": line} for line in lines],
        "POST /api/completions": [
            {"text": text} for text in ("spawn ", "spawn V", "spawn Voss ", "spawn Voss from ")
        ],
        "POST /api/page/form": [{"form": "spawn", "values": values} for values in sources],
        "POST /api/batch": [{"lines": [line, "nonsense"]} for line in lines],
        "POST /api/lines": [{"line": line} for line in lines],
    }
    return {route: [ask(gm, route, sent).text for sent in row] for route, row in asked.items()}


def test_to_a_seat_no_other_campaign_exists_unless_it_is_shared(databases, cli, monkeypatch):
    with databases.fresh() as url, Ledger(url) as book:
        monkeypatch.setenv("LEDGER_DATABASE_URL", url)
        own = Game(book, book.run("campaign Own no-dice\nactor Mira player Ana STR 3").campaign)
        other = "campaign Other no-dice\nactor Voss STR 7\nitem Voss poison strike +2 secret"
        with serving(url, own.id) as server:
            gm = server.seat(own, "gm")
            other_id = str(book.run(other).campaign)
            beside_another = told_of_others(gm, other_id)
            cli("retitle Gone --campaign Other")
            assert told_of_others(gm, other_id) == beside_another
            assert not re.search("poison|Gone", str(beside_another))
            assert own.campaign.entry == 2

            cli("retitle Other --campaign Gone")
            assert cli("bestiary Other --json").json["bestiary"] is True
            for route, answers in told_of_others(gm, other_id).items():
                assert answers != beside_another[route], route
            assert own.pool("Voss", "STR") == (7, 0, 0, 0)
            cli("bestiary Other --off")
            gm.send("spawn Voss from Other", status=409)
        cli("spawn Voss from Other --campaign Own")
