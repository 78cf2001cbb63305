"""The campaign's lines as a GM in a hurry types them. Each is read back as it was recorded."""

import pytest

from ledger import LedgerError
from projections.audit.decisions import fault_in
from tests.support.memory import Memory

TABLES = {
    "no-dice": """
        actor Mira player Ana STR 4 AGI 5
        actor Bo player Ben STR 3
        actor Theo STR 3
        actor Wolf STR 1
        actor "Wolf x2" STR 2
        actor clock STR 1
        actor about STR 1
        card rounds relevant STR
        gain Mira gold 2000
        item Mira arrows x20
        item Mira "200 beads"
        item Mira "x2"
        clock "The alarm" 4
    """,
    "2d6": 'actor Sasha "lock picking" +1 level +1 "level 2" +1 hp 12',
}


@pytest.fixture(scope="module")
def games():
    return {system: Memory(system, lines) for system, lines in TABLES.items()}


def game_for(games, line):
    return games["2d6" if "Sasha" in line else "no-dice"].copy()


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("gain Mira 1,500 gold for the chest", 'gain Mira gold 1500 "the chest"'),
        ("gain Mira hero points 2", 'gain Mira "hero points" 2'),
        ("pay Mira 5 gold to Bo for the room", 'pay Mira gold 5 to Bo "the room"'),
        ("pay Mira 5 gold for a ride to town", 'pay Mira gold 5 "a ride to town"'),
        ('pay Mira gold 5 "a bribe" to Bo', 'pay Mira gold 5 to Bo "a bribe"'),
        ('pay Mira gold 5 "to Bo"', 'pay Mira gold 5 "to Bo"'),
        ("clock The ritual 6 segments secret", 'clock "The ritual" 6 secret'),
        ("tick the alarm 2 for a noise", 'tick "The alarm" +2 "a noise"'),
        ("item Mira 20 bolts", "item Mira bolts x20"),
        ("give Mira 5 arrows to Bo", "give Mira arrows x5 to Bo"),
        ("lose Mira arrows 3", "lose Mira arrows x3"),
        ("lose Mira 200 beads", 'lose Mira "200 beads"'),
        ("condition Bo dazed no action for 1 round", "condition Bo dazed no-action rounds 1"),
        ("condition Bo sick -1 3 rounds", "condition Bo sick all -1 rounds 3"),
        ("condition Bo wet until the end of the scene", "condition Bo wet until scene"),
        ("condition Sasha sore lock picking -1", 'condition Sasha sore "lock picking" -1'),
        ("lower Mira strength by 2", "lower Mira STR 2"),
        ("raise Sasha 1 lock picking until scene", 'raise Sasha "lock picking" 1 until scene'),
        ('note to Ana "You feel cold."', 'note "You feel cold." to Ana'),
        ('note about Theo "He lies." secret', 'note "He lies." about Theo secret'),
        ("note we asked about Theo", 'note "we asked about Theo" about Theo'),
        ("note to be continued", 'note "to be continued"'),
        ('note to the north is "Ys"', r'note "to the north is \"Ys\""'),
        ("session The toll on May 17, 2024", 'session "The toll" on 2024-05-17'),
        ("session N 2024-05-17", 'session "N" on 2024-05-17'),
        ("session The toll (17 May 2024)", 'session "The toll" on 2024-05-17'),
        ("session 2024/05/17", "session on 2024-05-17"),
        ('session "N 2024-05-17"', 'session "N 2024-05-17"'),
        ("session The 12 days", 'session "The 12 days"'),
        ('gain Mira "glod" 5', 'gain Mira "glod" 5'),
        ('clock "alarm" 6', 'clock "alarm" 6'),
        ("session Assault on Precinct 13", 'session "Assault on Precinct 13"'),
        ("roll d20 + 5 for a bit of luck is 9", 'roll 1d20+5 for "a bit of luck" is 9'),
        # A new keyword takes no name away.
        ("gain clock max 3", "gain clock max 3"),
        ('note "Hm." about about', 'note "Hm." about about'),
        ('condition Bo keen "rounds" +1 rounds 2', 'condition Bo keen "rounds" +1 rounds 2'),
        ('condition Bo "no-action"', 'condition Bo "no-action"'),
        ("give Mira x2 to Bo", 'give Mira "x2" to Bo'),
        ('item Sasha "20" armor light', 'item Sasha "20" armor light'),
        # Without their quotes, these would be read back as longer names.
        ('raise Sasha "level" 2', 'raise Sasha "level" 2'),
        ('spawn "Wolf" x2', r'spawn "Wolf" x2 sheet "actor \"Wolf\" STR 1"'),
    ],
)
def test_a_line_is_recorded_in_one_form(games, typed, recorded):
    game = game_for(games, typed)
    assert game.record(typed).line.value == recorded
    assert fault_in(game.steps[-1], game) is None


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("gain Mira 2 hero points", "several words in quotes"),
        ("pay Mira gold 10 to Bo and Theo", "a line of its own"),
        ("gain Mira 4 gold and 7 silver", "a line of its own"),
        ("gain Mira gold 1 500", "left over"),
        ("tick alarm reset", "put `for` before it"),
        ("tick alarm for 2", "could be an amount"),
        ("pay Mira 5 gold for the room to Bo", "before `for`"),
        ("clock alarm 6", "Did you mean The alarm?"),
        ("gain Mira glod 5", "Did you mean gold?"),
        ("gain Mira gold coins 5", "Did you mean gold?"),
        ("session K on yesterday", "2024-05-17"),
        ("session K on last Friday", "2024-05-17"),
        ("session K 5/6/24", "2024-05-17"),
        ("session K 17 May", "2024-05-17"),
        ("gain Mira Bo gold 5", "with commas"),
        ("gain Mira and Bo 50 xp", "with commas"),
        ("gain Mira arrows 5", "item WHO NAME x5"),
        ("gain Sasha hp 3", "`heal`"),
        ("counter Mira gold -5", "`gain` or `pay`"),
        ("pay Mira 50 gold Bo", "[to ACTOR]"),
        ("pay Mira gold 5 to the innkeeper", "in quotes"),
        ("give Mira 50 gold to Bo", "pay WHO NAME N"),
        ("item Mira mail 2", "[xN]"),
        ("clock secret ritual 6", "end the `counter` or `clock` line"),
        ("condition Bo no-action", "needs a name"),
        ("condition Bo stunned 2", "rounds 2"),
        ("condition Bo on fire rounds 2", "needs quotes"),
        ("condition Bo sick rounds 2 until scene", "not both"),
        ("note to Ana you feel cold", '"you feel cold" to Ana'),
        ("note to Mira: you feel cold", '"you feel cold" to Ana'),
        ("note you feel cold to Ana", '"you feel cold" to Ana'),
        ("describe Old Mill A ruin", "name in quotes"),
        ("session on 5/6/24", "2024-05-17"),
        ("session on 2023-02-29", "no such day"),
        ("spawn Theo 3", "x3"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_with_the_way_out(games, typed, way_out):
    assert way_out in game_for(games, typed).refuses(typed, error=LedgerError)
