"""Two campaigns that differ only in a secret look the same to whoever may not see it."""

import json
import re
from itertools import islice

import pytest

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
    note undone
    undo
"""
ALIKE = {
    "brute": "STR 9",
    "lurker": "Lurker",
    "charm": "charm",
    "note": "trap",
    "hers": "dodge AGI 1",
    "its": "strike STR 2 at Tom",
}
HERS = {"hers": "strike STR 4 at Brute and sneak AGI 5"}
THE_GMS = {"brute": "STR 6", "lurker": "Spy", "note": "ambush", "its": "block STR 6 AGI 3"}
DIFFERENCES = {
    "gm": HERS,
    "Ana": THE_GMS,
    "Bo": HERS | THE_GMS | {"charm": "amulet"},
    "public": HERS | THE_GMS | {"charm": "amulet"},
}
READS = ["status", "table", "log", "log?struck=true", "log?type=bid&last=1"] + [
    f"{route}?actor={name}"
    for route in ("log", "choices")
    for name in ("Mira", "Tom", "Brute", "Lurker", "Lur", "Spy")
]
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


def everything_sent(server, game, viewer):
    seat, title = server.seat(game, viewer), game.status()["campaign"]
    answers = [seat.http.get(f"/api/{path}") for path in READS]
    with seat.stream(after=0) as stream:
        streamed = list(islice(stream, game.campaign.entry))
        start = game.campaign.entry
        answers += [seat.post(line) for line in LINES]
        answers += [seat.http.post("/api/seats", json={"seat": "Nobody"})]
        game.record("undo")
        streamed += islice(stream, game.campaign.entry - start)
    answers += [seat.http.get(f"/api/{path}") for path in READS[:4]]
    # Twins that are both turned away would look alike and show nothing.
    assert {each.status_code for each in answers[:5] + answers[-4:]} == {200}
    assert len(streamed) == game.campaign.entry
    texts = [f"{each.status_code} {each.text}" for each in answers] + [*map(json.dumps, streamed)]
    return [re.sub(rf"{title}|\d{{4}}-\d\d-\d\dT[\d:.+]+", "", text) for text in texts]


@pytest.mark.parametrize("viewer", DIFFERENCES)
@pytest.mark.parametrize(("kind", "take_back"), [("hand", "withdraw"), ("sequence", "abort")])
def test_twins_look_the_same_in_every_answer(server, new_game, viewer, kind, take_back):
    words = ALIKE | {"kind": kind, "take_back": take_back}
    one, other = (new_game(TABLE.format(**words | more)) for more in ({}, DIFFERENCES[viewer]))
    assert one.status()["actors"] != other.status()["actors"]
    assert everything_sent(server, one, viewer) == everything_sent(server, other, viewer)


def test_no_route_or_stream_names_a_concealed_foe(server, new_game):
    game = new_game(TABLE.format(**ALIKE, kind="hand", take_back="withdraw"))
    game.run("rename Lurker Vell\nhide Vell\njoin Vell")
    game.round("play Vell sneak AGI 4").run("pass Vell\nnote last")
    assert "Vell" in "".join(everything_sent(server, game, "gm"))
    assert "Vell" not in "".join(everything_sent(server, game, "Bo"))
