"""The reminder of armor and weapons that are not Active."""

from projections.games import read_side_of
from tests.support.memory import Memory

SHEETS = """
    actor Mira player Ana STR 3
    actor Brute STR 3
    item Mira leathers armor 1
    item Mira rope climb +2
    item Mira knife strike +1 secret
    item Brute club strike +2
    item Brute shield armor 1
    break Brute shield
"""


def listed(viewer, lines=""):
    table = Memory(lines=f"{SHEETS}{lines}\nhand Mira Brute").table_view(viewer).table
    gear = read_side_of("no-dice").presenter.inactive_gear(table).data
    return {each["actor"]: each["items"] for each in gear}


def test_h16_inactive_armor_and_weapons_are_listed_to_those_who_may_see_them():
    assert listed("gm") == {"Mira": ["leathers", "knife"], "Brute": ["club"]}
    assert listed("Ana") == {"Mira": ["leathers", "knife"]}
    assert listed("public") == {"Mira": ["leathers"]}


def test_h16_hidden_armor_looks_to_the_gm_like_armor_that_is_not_active():
    assert listed("gm", "activate Mira leathers hidden") == listed("gm")
    assert listed("Ana", "activate Mira leathers hidden") == {"Mira": ["knife"]}
    assert listed("gm", "activate Mira leathers veiled")["Mira"] == ["knife"]
