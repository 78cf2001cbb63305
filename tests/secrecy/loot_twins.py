"""Twin campaigns whose receivers differ in what Ana cannot see."""

from tests.secrecy.twin_scripts import twin

SHEETS = {"no-dice": "STR 4", "2d6": "hp 6"}
SCRIPT = """
    actor Mira player Ana {sheet}
    actor Tomas player Bo {sheet}
    actor Brute {sheet}
    actor Guard x<gm:2|4> {sheet}
    actor <gm:Assassin|Lurker> {sheet}
    show Brute Guard1 Guard2
    stash Cart
    gain Mira,Cart gold 90
    gain Mira gems 9
    item Mira,Cart arrows x20
    item Mira sword
    item Mira rope
    item Mira lamp
    item Mira <Ana:ring|charm> secret
    counter Brute gold <gm:0|5 max 6 secret>
    counter Brute <gm:dread 1|gems 1000000000>
    counter Guard1 gold 1 <gm:open|secret>
    counter Tomas gold <gm Bo:1|7 max 8> secret
    counter Tomas <gm Bo:Gems 4|fame 2> secret
    item Brute <gm:club|sword armor 1 secret>
    item Brute <gm:stones x2|arrow x3>
    item Brute <gm:stones x1|rope>
    item Tomas arrows <gm Bo:x1|x5 armor 1> secret
    item Tomas <gm Bo:map|key> secret
"""


def script_of(system, second):
    script = twin(SCRIPT.format(sheet=SHEETS[system]), "Ana", second)
    return script + ("hide Assassin" if system == "no-dice" and not second else "note Dusk secret")
