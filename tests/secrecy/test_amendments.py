"""Amendments that differ only in secrets look the same to whoever may not see them."""

import shlex

import pytest
from freezegun import freeze_time

from tests.secrecy.twin_readings import EXPORTS, NOISE, with_json
from tests.secrecy.twin_scripts import twin

CAMPAIGN = """
    campaign Twins no-dice
    actor Mira player Ana STR 5 AGI 4 FIT 6
    actor Odo player Bo STR 5 AGI 2 FIT 3
    actor Ogre STR 9 AGI 2 FIT <gm:2|9> QUI 1
    actor <gm:Lurker|Assassin> STR 3 FIT 4
    counter Mira <gm Ana:taint 3|fame 9> secret
    clock <gm:Flood|Omen> 6 secret
    session
    gain Mira <gm Ana:taint 5|fame 2>
    tick <gm:Flood 1|Omen 4>
    damage <gm:Lurker|Assassin> FIT 1
    try Odo climb difficulty <gm:1|9> secret
    hand Mira Odo Ogre
    play Mira strike STR 3 at Ogre
    pass Odo
    play Ogre strike STR 6 at Mira
    reveal
    resolve
    gain Odo gold 7
"""
WHAT_IFS = """
    9 "gain Mira <gm Ana:taint 1|fame 7>"
    10 <gm:none|"tick Omen 2">
    11 "damage <gm:Lurker FIT 4|Assassin STR 2>"
    12 "try Odo climb difficulty <gm:8|2> secret"
    1.1.1 "ruling Mira strike modifier +3"
    1.1.1 "condition Mira <gm Ana:mithril|blessed> strike +1 secret"
    19 "gain Odo gold 2" "gain Ogre <gm:gold 1|rubies 9>"
"""
READINGS = [
    *("status --all", "log", "stats", "recap", "replay 1.1", "sheet Mira --history", "about Ogre"),
    *(f"explain {entry}" for entry in (9, 10, 11, 12, *range(18, 27))),
    *(f"search {word}" for word in ("amended", "mithril", "omen", "assassin", "rubies")),
    "whatif 1.1.1 'ruling Mira strike modifier +1'",
    "whatif 19 none",
]


@pytest.mark.parametrize("viewer", ["Bo", "Ana"])
def test_twins_look_the_same_once_their_secrets_are_amended(cli, databases, monkeypatch, viewer):
    answers = []
    for second in (False, True):
        with databases.fresh() as url, freeze_time("2027-05-17 19:30"):
            monkeypatch.setenv("LEDGER_DATABASE_URL", url)
            cli.lines(twin(CAMPAIGN, viewer, second))
            for line in twin(WHAT_IFS, viewer, second).strip().splitlines():
                assert cli("whatif --apply --json", *shlex.split(line)).json["entries"], line
            cli("verify")
            commands = with_json(READINGS) + EXPORTS
            answers.append({c: NOISE.sub("*", cli(f"{c} --as {viewer}").out) for c in commands})
    for command, answer in answers[0].items():
        assert answer == answers[1][command], command
    assert "modifier +3" in answers[0]["log"]
