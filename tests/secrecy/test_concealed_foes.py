"""Nothing of a concealed Actor reaches a player, in any command, export or page."""

import json
import re

import pytest

from tests.secrecy.twin_scripts import twin
from tests.support.game import EXAMPLES
from tests.support.memory import Memory
from tests.support.random_play import play_randomly

# In one twin the foe watches, sneaks and is ruled on. In the other, the GM only takes notes.
WITH_OR_WITHOUT = """
    campaign Twins no-dice
    actor Mira player Ana STR 4 AGI 9 FIT 3 INT 4
    actor Tomas player Bo STR 4 AGI 3 FIT 4 INT 2
    actor Brute STR 9 AGI 3 FIT 6 INT 2
    <gm:actor Assassin STR 5 AGI 9 INT 9|note a secret>
    <gm:item Assassin poison strike +4|note b secret>
    <gm:hide Assassin|note c secret>
    session
    hand Mira <gm:Assassin|> Tomas Brute
    <gm:activate Assassin poison|note d secret>
    activate Tomas observe INT 1 hidden
    play Mira sneak AGI 3
    pass Tomas
    play Brute<gm:,Assassin|> observe INT 2
    reveal
    resolve
    <gm:play Assassin sneak AGI 4 and dodge AGI 1 maintain|note e secret>
    play Mira strike STR 4 at Brute
    pass all
    reveal
    <gm:ruling Assassin sneak modifier +1 for shadows|note f secret>
    resolve
    <gm:play Assassin observe INT 1 at Mira|note g secret>
    play Mira move AGI 1
    end hand
    sequence Mira Brute <gm:Assassin|>
    <gm:play Assassin move AGI 1|note h secret>
    play Mira move AGI 3
    reveal
    resolve
"""


def read_by_people(command):
    """JSON and archives show the types of sealed events, and the notation which lines are open."""
    return not re.search("--json|archive|ledger|verify|--type note", command)


def less_the_line(reading):
    """`explain` quotes the typed line only if the viewer may see all of it."""
    return [re.sub(r"^(Entry [^:\n]*).*", r"\1", str(part)) for part in reading]


def test_a_hand_with_a_concealed_foe_reads_like_one_without(readings):
    viewer = "Ana"  # she sees all that the public does
    one, other = (
        readings(twin(WITH_OR_WITHOUT, viewer, second), viewer) for second in (False, True)
    )
    for command, (_, out, _) in one.items():
        assert not re.search("Assassin|poison|shadows", out), command
        if read_by_people(command):
            assert less_the_line(one[command]) == less_the_line(other[command]), command
    assert "past Brute" in one["log"][1]
    assert "sealed" not in one["log"][1]


def test_the_heist_names_its_foe_to_a_player_only_once_it_is_noticed(cli):
    cli("run", EXAMPLES / "heist.ledger")
    told = cli("log --json --as Ana").json
    first = next(entry for entry in told if "Vell" in json.dumps(entry))
    assert (first["address"], first["text"][0]) == (
        "1.1.3",
        "Vell enters the story, now known to the players.",
    )
    assert "(Concealed) Vell joins in." in cli("log").out
    assert "(Concealed) Wick: sneak at" in cli("explain 1.1.1").out
    assert cli("verify --json").json["ok"]
    archive = cli("export").out
    cli("import - --name Copy", stdin=archive)
    assert cli("log --campaign Copy").out == cli("log --campaign", "The Counting House").out


@pytest.mark.parametrize("seed", range(3))
def test_random_play_never_names_a_foe_that_has_always_been_concealed(seed):
    game, unseen, seen_playing = Memory(), set(), []

    def after_each(before, refusal):
        table = game.table
        unseen.intersection_update(a.name for a in table.actors.values() if a.concealed)
        shown = json.dumps([game.log("Ana", last=1), game.status("Ana")])
        for name in unseen:
            assert not re.search(rf"{name}(?!\d)", shown)  # a spawned copy is another Actor
            seen_playing.append(table.named(name).has_played)
        if not unseen and table.hand and not table.hand.revealed:
            unseen.add(name := f"Shade{game.campaign.entry}x")
            game.run(f"actor {name} STR 9 AGI 9 INT 5 WIL 3 PRE 3\nhide {name}\njoin {name}")

    play_randomly(game, seed, 400, corrections=False, after_each=after_each)
    assert any(seen_playing)
