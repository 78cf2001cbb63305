"""The lines that keep a campaign between fights, from a seat."""

import pytest

LINES = """
    counter Mira mana 3 max 5
    gain Mira gold 1,200
    pay Mira gold 50 to Brute
    clock "The alarm" 4
    tick alarm
    item Mira arrows x20
    stash Cart
    give Mira arrows x2 to Brute
    lose Mira arrows x1
    raise Mira {number} 1 until scene
    lower Mira {number} 1
    condition Mira soaked -1
    lift Mira soaked
    rest Mira
    describe Mira "Tall."
    spawn Brute x2
    session "Later" on 2024-05-17
    roll 3d6 is 12
"""


@pytest.mark.parametrize(("system", "number"), [("no-dice", "STR"), ("2d6", "hp")])
def test_the_gm_sends_them_all_and_a_player_only_their_own(server, new_game, system, number):
    game = new_game(f"actor Mira player Ana {number} 4\nactor Brute {number} 4", system)
    game.run("show Brute")
    gm, ana = server.seat(game, "gm"), server.seat(game, "Ana")
    for line in LINES.format(number=number).strip().splitlines():
        if line.split()[0] in ("pay", "give", "lose", "describe"):
            ana.send(line.strip())
        else:
            ana.send(line.strip(), status=403)
            gm.send(line.strip())
    for line in ("roll 4d6kh3", 'note "Hm." about Mira'):
        server.seat(game, "public").send(line, status=403)
        ana.send(line)
    assert ana.post("roll d6 is ?6").is_client_error
    mira, _ = ana.get("status")["actors"]
    assert [(c["name"], c["value"]) for c in mira["counters"]] == [("mana", 3), ("gold", 1150)]
