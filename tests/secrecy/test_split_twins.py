"""A split party's twins look the same, whatever lurks or waits in a contest that is set aside."""

from tests.secrecy.test_twin_campaigns import compare_with_folders

SPLIT = """
    campaign Twins no-dice
    actor Mira player Ana STR 4 AGI 6 FIT 3
    actor Tomas player Bo STR 4 AGI 6 FIT 4
    actor Brute STR 4 AGI 3 FIT 6
    actor Rat STR 4 AGI 3 FIT 6
    actor <gm:Lurker|Assassin> STR 3 AGI 4
    hide <gm:Lurker|Assassin>
    scene <gm:"Omen"|"The pit"> with <gm:Tomas|Tomas,Brute,Assassin> secret
    sequence Tomas Brute <gm:Lurker|Assassin>
    play Tomas <Bo:move AGI 3|strike STR 4 at Brute>
    play <gm:Lurker move AGI 2|Assassin strike STR 3 at Tomas>
    scene "The roof" with Mira
    hand Mira Rat
    play Mira strike STR 4 at Rat
    pass Rat
    reveal
    resolve
    cut <gm:Brute|Assassin>
    scene "Below" with <gm:Tomas|Mira> secret
    cut Mira
"""


def test_twins_look_the_same_while_the_party_is_split(readings, tmp_path):
    asked = ["status", "status --json", "status --at 18", "log", "log --json", "recap"]
    compare_with_folders(readings, tmp_path, SPLIT, "Ana", [*asked, "replay 1.1", "replay 1.2"])
