"""Scripts that each make two campaigns, which differ only in their secrets."""

import re

# <WHO MAY SEE IT: in one twin | in the other>
NO_DICE = """
    campaign Twins no-dice
    card lurk relevant INT companion
    card gloom relevant INT maintainable hinders climb
    rule turn-order free
    card hex relevant WIL ability
    card charm relevant WIL ability maintainable
    actor Mira player Ana STR 4 AGI 6 FIT 3 QUI 3 INT 4 WIL 3
    actor Tomas player Bo STR 4 AGI 3 FIT 4 INT 2
    actor Brute STR <gm:9|12> AGI 3 FIT <gm:6|9> INT 2 <gm:KNO 1|PRE 5 WIL 2>
    actor <gm:Lurker x2|Assassin x5> STR <gm:1|7>
    actor <gm:Trap|Pit> environment STR 1
    item <gm:Lurker|Assassin> <gm:knife|poison strike +4>
    damage <gm:Lurker|Assassin> STR 1
    group <gm:Traitors|Friends> Tomas,Brute
    item Mira <gm Ana:ring|amulet climb +1> secret
    item Mira cloak armor <gm Ana:1|3> secret
    item Brute <gm:flail strike +1|net>
    ability Mira <gm Ana:hex 1|charm 3> secret
    ability Brute hex <gm:1|2>
    soak Brute <gm:FIT|STR>
    card <gm:curse relevant WIL|blight relevant KNO area> ability secret
    ability Brute <gm:curse 2|blight 1>
    item Brute staff <gm:curse +1|blight +3>
    card <gm Ana:glamour relevant WIL|omen relevant INT guards strike> ability secret
    ability Mira <gm Ana:glamour|omen> 1
    activate Brute staff open
    session
    note <gm:"the butler"|"the maid did it"> secret <gm:|amends 5>
    activate Tomas gloom INT 1 hidden
    try <gm:Mira observe|Brute,Mira climb> difficulty <gm:1|9> secret
    hand Mira Tomas Brute
    activate Mira <Ana:cloak|observe INT 3> hidden
    activate Mira block STR <Ana:1|2 AGI 1> veiled
    activate Brute <gm:block STR 5|observe INT 1> hidden
    play Mira <Ana:dodge AGI 1|throw AGI 3 at Brute and sneak AGI 2 at Tomas>
    withdraw Mira
    play Mira <Ana:move AGI 5 for "the door"|strike STR 1 at Tomas>
    undo
    redo
    undo
    play Mira move AGI 1
    play <gm:Traitors|Friends> move AGI 1
    reveal
    ruling Tomas,<gm:Lurker|Assassin> move modifier +1
    resolve
    dispute 1.1.1 why
    drop Mira <Ana:cloak|observe>
    play Mira <Ana:dodge AGI 1|move AGI 2 and sneak AGI 1 at Brute>
    play Tomas <Bo:move AGI 1|strike STR 4 at Brute>
    play Brute <gm:move AGI 1|strike STR 3 at Mira>
    damage Mira AGI 4
    damage Brute body 1
    end hand
    sequence Mira Tomas Brute
    play Tomas <Bo:move AGI 3|pause AGI>
    abort Tomas
    play Mira move AGI 1
    play Mira observe INT 1 <Ana:|and lurk INT 1>
    play Brute <gm:move AGI 2|grapple STR 3 at Mira>
    reveal
    resolve
    play Tomas <Bo:observe INT 1|dodge AGI 3>
"""
TWO_D6 = """
    campaign Twins 2d6
    actor Mira player Ana stealth +3 hp 12
    actor Tomas player Bo melee +1 hp 9
    actor Brute melee +1 <gm:lore +1|menace +4> hp <gm:10|30>
    actor <gm:Lurker x2|Assassin x5> stealth +<gm:1|5>
    item Mira <gm Ana:ring|amulet> secret
    item Brute <gm:hide armor 1|club>
    check <gm:Mira stealth|Assassin1> roll <gm:2|6+5> for <gm:traps|ghosts> secret
    oppose Brute melee vs Tomas roll <gm:3 9|6 7 roll 12 2> secret
    attack Tomas vs Brute roll <gm:3 9|11 3> secret
    attack Brute melee vs Mira roll 9 5
    set Brute <gm:lore|melee> +2
    dispute 11 why
    item Mira <gm Ana:mithril|dragonskin> armor 2 secret
    item Mira <gm Ana:vest armor 1|lantern> secret
    attack Brute vs Mira roll 9 5
    attack Brute vs Mira roll 6 5
    attack Brute vs Mira roll 3 9
    check Mira stealth with <gm Ana:ring|amulet> roll 7
    break Mira <gm Ana:ring|amulet>
    oppose Mira with <gm Ana:ring|amulet> vs Brute roll 8 4
"""
# For either game, with its own words in the braces.
BETWEEN_FIGHTS = """
    campaign Twins {system}
    actor Mira player Ana {sheet}
    actor Tomas player Bo {sheet}
    actor Brute {sheet}
    actor <gm:Lurker|Assassin> {sheet}
    describe <gm:Lurker|Assassin> <gm:"thin"|"a maid with a knife">
    note <gm:"it limps"|"the maid's Assassin"> about <gm:Lurker|Assassin>
    note "it snores" about Brute
    describe Brute "big"
    describe Brute <gm:"a coward"|"the heir"> secret
    describe Mira <gm:"doomed"|"the maid's child"> secret
    describe <gm:"crown"|"amulet"> "it glows"
    counter Brute <gm:gold 70|rubies 3 max 4>
    counter Mira <gm Ana:taint 3|fame 9 max 12> secret
    gain Mira,Tomas gold 20
    clock <gm:Flood 6|Omen 4> secret
    clock Dawn 3
    item Mira <gm Ana:darts x5|amulet x2> secret
    describe <gm Ana:darts|amulet> "well made"
    item Brute <gm:bolts x30|rocks x4>
    session One on 2027-05-10
    scene Gate
    {meeting}
    tick <gm:Flood 2|Omen 4> <gm:"rain"|"the maid">
    tick Dawn
    gain Mira <gm Ana:taint 1|fame 2> <gm Ana:"a lie"|"the maid">
    pay Mira gold 5 to Brute "toll"
    pay Tomas gold 1 to <gm:Lurker|Assassin>
    pay Mira <gm Ana:taint|fame> 1 to Brute
    lose Mira <gm Ana:darts x2|amulet x1>
    give Brute <gm:bolts x9|rocks x1> to <gm:Lurker|Assassin>
    note <gm Ana:"a wink"|"the maid knows"> about <gm Ana:Brute|Tomas> to Ana
    note <gm:"lies"|"an omen"> about <gm:Lurker|"The Pit"> secret
    condition Mira <gm Ana:cursed -1 until scene|marked -1 until session> secret
    condition Brute <gm:drunk rounds 1|afraid until scene> secret
    condition Brute bruised until scene
    condition <gm:Lurker ready|Assassin asleep no-action>
    raise Brute {number} <gm:1|4> until scene
    {attempt}
    roll <gm:d6 is 2|3d20 is 41> <gm:|for "the maid"> secret
    spawn <gm:Lurker x2|Assassin x5>
    rest <gm:Lurker|Assassin>
    scene <gm:"Ambush"|"The maid"> secret
    scene Yard
    <gm:ally Lurker|ally Assassin1,Assassin2>
    kill <gm:Lurker1|Assassin3 for "poison">
    retire <gm:Lurker|Assassin>
    return <gm:Lurker|Assassin>
    session Two
    rest Mira,Brute
"""
WORDS_OF = {
    "no-dice": {
        "sheet": "STR 4 AGI 3",
        "meeting": "show Brute",
        "number": "STR",
        "harm": "STR",
        "attempt": "try Mira climb difficulty 1",
    },
    "2d6": {
        "sheet": "melee +1 hp 9",
        "meeting": "allow Brute waves",
        "number": "melee",
        "harm": "",
        "attempt": "check Mira melee roll 9",
    },
}
COMBAT = """
    campaign Twins 2d6
    character Mira player Ana shape 6 agility 9 mind 8 soul 7 sword 3 magical 2 lore 1
    creature Brute <gm:large|small> shape <gm:6|8> agility <gm:6|8> axe 1 <gm:lore 1|omens 3>
    set Brute background <gm:"a butler"|"the maid's brother">
    creature Imp <gm:tiny|medium> shape <gm:1|3> agility <gm:7|6> hp <gm:2|9>
    character <gm:Lurker|Assassin> magical <gm:1|3> background <gm:"cook"|"maid">
    session One
    combat Mira vs Brute Imp roll 9 4
    attack Mira sword vs Imp agility roll 11 3
    cast Mira create energy roll 2 for "a flash"
    mishap Mira "her hair smoulders"
    cast Brute <gm:control mind|destroy soul> roll <gm:3|12> for <gm:"fear"|"the maid"> secret
    attack Brute axe vs Mira roll 9 6
    session Two
    attack Mira sword vs Brute roll 8 7
    cast <gm:Lurker feel time|Assassin convey body> roll <gm:9|4> secret
    lower Brute shape <gm:1|2> until scene
    heal Brute 2
    fate Imp "bottled"
    end combat
    treat Imp
    advance Brute <gm:axe|omens> roll <gm:4|10>
    set Brute agility <gm:3|12>
    advance Mira lore roll 8
    scene Later
"""
READ_ALOUD = """
    campaign Twins 2d6
    actor Mira player Ana hp 9
    actor Tomas player Bo hp 9
    actor Wren player Cy hp 9
    actor Brute hp <gm:9|14>
    actor <gm:Lurker|Assassin> hp 30
    note "smoke rises" secret
    note <gm:"it limps"|"the maid's friend"> about <gm:Lurker|Assassin> secret
    note <gm Ana:"a wink"|"the maid knows"> secret
    note <gm:"the butler"|"the maid did it"> secret
    session One
    show note 7
    show note 8
    show note 9 to Mira
    note <gm Ana Cy:"run"|"the maid"> to Mira,Wren
    say Brute "who goes there?"
    say <gm:Lurker|Assassin> <gm:"soon"|"the maid"> secret
    roll <gm:Lurker d6! vs 2 is 1|Assassin 3d20 vs 9 is 41>
    damage <gm:Lurker d8 is 2|Assassin 3d6 is 11>
    heal Brute d4 is 2
"""
# What is struck differs between the twins, though all could read it before the undo.
UNDONE = """
    campaign Twins {system}
    actor Mira player Ana {sheet}
    actor Tomas player Bo {sheet}
    actor Brute {sheet}
    actor <gm:Lurker|Assassin> {sheet}
    describe <gm:Lurker|Assassin> <gm:"thin"|"a maid with a knife">
    note <gm:"it limps"|"the maid's friend"> about <gm:Lurker|Assassin>
    item Brute <gm:net|amulet> secret
    counter Mira <gm Ana:taint|fame> 3 secret
    session One
    {meeting}
    note <gm:"the butler"|"the maid did it"> about <gm:Mira|Tomas> amends <gm:2|3>
    undo
    describe Mira <gm:"doomed"|"the maid's child">
    item Mira <gm:ring|amulet>
    damage Mira {harm} <gm:1|2> <gm:"a fall"|"the maid">
    counter Mira <gm Ana:taint|fame> 3 open
    undo to 14
    rename Tomas <gm:Tom|Maid>
    set Brute player Ana
    clock <gm:Flood 6|Omen 4>
    {attempt}
    dispute 22 why
    undo to 11 "too soon"
    {titles}
    note "this stands"
"""
# An archive cannot leave out these fields, which are not sealed.
UNDONE_TITLES = """
    scene <gm:Gate|"The maid">
    set <gm:Lurker|Assassin> player Bo
    session <gm:Two|"The maid">
    undo to 11
    redo
    undo to 11
"""


def twin(script, viewer, second):
    def choose(secret):
        differs = second and viewer not in secret[1].split()
        return secret[3] if differs else secret[2]

    return re.sub(r"<([\w ]+):(.*?)\|(.*?)>", choose, script)
