"""Twin campaigns that differ only in secrets look the same to whoever may not see them."""

import re
import shutil

import pytest
from freezegun import freeze_time

from commands.cli.index import SECTIONS
from projections.exports.notation import notation_chunks
from projections.progress import no_progress
from projections.queries.entry_report import line_report_data
from tests.support.memory import Memory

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
    try <gm:Mira observe|Brute climb> difficulty <gm:1|9> secret
    hand Mira Tomas Brute
    activate Mira <Ana:cloak|observe INT 3> hidden
    activate Mira block STR <Ana:1|2 AGI 1> veiled
    activate Brute <gm:block STR 5|observe INT 1> hidden
    play Mira <Ana:dodge AGI 1|throw AGI 3 at Brute and sneak AGI 2 at Tomas>
    withdraw Mira
    play Mira <Ana:move AGI 5|strike STR 1 at Tomas>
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
    retire <gm:Lurker|Assassin>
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
"""
UNDONE_READINGS = [
    *("status --all", "log", "log --struck", "stats", "sessions", "recap", "disputes"),
    *(f"status --all --at {entry}" for entry in (12, 16, 18, 20, 22, 23)),
    *(f"sheet {name} --history --at {at}" for name in ("Mira", "Brute") for at in (17, 22)),
    *(f"{command} {entry}" for command in ("explain", "replay") for entry in (12, 16, 22, 24)),
    *(
        f"log --struck {only}"
        for only in ("--actor Tomas", "--type damage", "--type note --last 2")
    ),
    *(f"search --struck {word}" for word in ("maid", "amulet", "omen", "assassin", "e")),
    *("about Mira", "about Tomas"),
]
COMBAT_READINGS = [
    *("status --all", "status --at 14", "log", "stats", "recap", "recap --session 1"),
    *("replay 1.1", "explain 1.1", "whatif 1.1 Mira easy", "odds attack Mira sword vs Brute"),
    *("sheet Imp --history", "about Brute", "about Imp", "search maid", "search soul"),
]
NOTEBOOK_READINGS = [
    *(
        "status --all",
        "status --at 32",
        "status --at 40",
        "status --at 47",
        "log",
        "stats",
        "sessions",
    ),
    *("recap", "recap --session 1", "sheet Mira", "sheet Brute", "sheet Mira --history"),
    *(f"about {name}" for name in ("Mira", "Tomas", "Brute", "Dawn")),
    *(f"search {words}" for words in ("maid", "amulet", "'knife maid'", "omen", "fame", "e")),
    "explain 39",
]
ASKING_AFTER_SECRETS = [f"about {name}" for name in ("Assassin", "crown", "Omen", "Pit", "afraid")]
READINGS = [
    *("status", "status --all", "status --at 10", "cards", "cards --all", "log", "log --struck"),
    *(f"sheet {name}{more}" for name in ("Mira", "Tomas", "Brute") for more in ("", " --history")),
    *(f"log --actor {name}" for name in ("Mira", "Brute", "Assassin1", "Lurker", "L", "Pit")),
    *(f"sheet {name}" for name in ("Assassin1", "Lurker1", "Asassin", "T")),
    *("log --type note --last 2", "log --type sealed", "disputes", "stats", "list", "receipt"),
    *(f"search {word}" for word in ("maid", "amulet", "Assassin", "sneak", "ghosts", "e")),
    *(f"search {word}" for word in ("curse", "omen", "mithril", "lantern")),
    *(f"replay {address}" for address in ("last", "1.1", "1.2")),
    "verify",
]
NO_DICE_READINGS = [
    *(f"status --at {entry}" for entry in (35, 37, 39, 44, 49, 51, 58)),
    "whatif 1.1.1 'play Tomas strike STR 4 at Mira'",
    "whatif 1.1.1 'play Tomas strike STR 4 at Brute'",
    "whatif 1.1.1 'play Mira sneak AGI 6 at Brute'",
    "whatif 1.1.1 'play Brute strike STR 11 at Mira'",
    "whatif 1.1.1 'play Mira hex WIL 1 with ring'",
    "whatif 1.1.1 'drop Mira cloak'",
    "whatif 1.1.1 'play Tomas climb AGI 1 at Pit'",
    "whatif 1.1.1 'play Mira curse WIL 1'",
    "whatif 1.2.1 'play Mira move AGI 2'",
]
# The readings that are meant to be refused: they ask after what is hidden, or is not there.
_ALWAYS = [
    *(f"log --actor {name}" for name in ("Assassin1", "Lurker", "L", "Pit")),
    *("sheet Assassin1", "sheet Asassin", "log --type sealed"),
]
_AT_PIT, _CLOAK = "whatif 1.1.1 'play Tomas climb AGI 1 at Pit'", "whatif 1.1.1 'drop Mira cloak'"
_CURSE = "whatif 1.1.1 'play Mira curse WIL 1'"
REFUSED = {
    ("no-dice", "public"): [
        *(*_ALWAYS, _AT_PIT, _CLOAK, _CURSE, "sheet Lurker1"),
        "whatif 1.1.1 'play Mira hex WIL 1 with ring'",
    ],
    ("no-dice", "Ana"): [*_ALWAYS, _AT_PIT, _CURSE, "sheet Lurker1"],
    ("no-dice", "gm"): [
        *(*_ALWAYS, _AT_PIT, _CLOAK, _CURSE, "sheet T"),
        "whatif 1.1.1 'play Brute strike STR 11 at Mira'",
    ],
    ("2d6", "public"): [*_ALWAYS, "sheet Lurker1", "replay 1.1", "replay 1.2"],
    ("2d6", "Bo"): [*_ALWAYS, "sheet Lurker1", "replay 1.1", "replay 1.2"],
}
EXPORTS = [f"export --format {each}" for each in ("archive", "ledger", "markdown", "html", "csv")]
_NOISE = re.compile(r"\b[0-9a-f]{32,64}\b|[0-9a-f]{8}-[0-9a-f-]{27}")


def twin(script, viewer, second):
    def choose(secret):
        differs = second and viewer not in secret[1].split()
        return secret[3] if differs else secret[2]

    return re.sub(r"<([\w ]+):(.*?)\|(.*?)>", choose, script)


@pytest.fixture
def readings(cli, databases, monkeypatch):
    def read(script, viewer, commands=None):
        with databases.fresh() as url, freeze_time("2027-05-17 19:30"):
            monkeypatch.setenv("LEDGER_DATABASE_URL", url)
            entries = len(cli.lines(script, "--json").json["entries"])
            if commands is None:
                commands = with_json(READINGS + NO_DICE_READINGS * ("no-dice" in script)) + EXPORTS
                commands += [f"explain {entry}" for entry in range(8, entries + 1)]
            results = {each: cli(f"{each} --as {viewer}", status=None) for each in commands}
        return {c: (r.status, _NOISE.sub("*", r.out), r.err) for c, r in results.items()}

    return read


def with_json(commands):
    return commands + [f"{each} --json" for each in commands]


@pytest.mark.parametrize(
    ("script", "viewer"),
    [(NO_DICE, "public"), (NO_DICE, "Ana"), (NO_DICE, "gm"), (TWO_D6, "public"), (TWO_D6, "Bo")],
    ids=lambda value: value.split()[2] if "\n" in value else value,
)
def test_twins_look_the_same_in_every_command_and_format(readings, script, viewer):
    scripts = [twin(script, viewer, second) for second in (False, True)]
    assert scripts[0] != scripts[1]
    one, other = (readings(each, viewer) for each in scripts)
    for command in one:
        assert one[command] == other[command], command
    # Twins that are both refused, or both silent, would look alike and show nothing.
    refused = {command.removesuffix(" --json") for command, (status, *_) in one.items() if status}
    assert refused == set(REFUSED[script.split()[2], viewer])
    assert [command for command, (_, out, err) in one.items() if not (out or err)] == []


@pytest.mark.parametrize(
    ("system", "viewer"), [("no-dice", "Ana"), ("no-dice", "public"), ("2d6", "Bo")]
)
def test_twins_look_the_same_between_fights(readings, tmp_path, system, viewer):
    script = BETWEEN_FIGHTS.format(system=system, **WORDS_OF[system])
    compare_with_folders(readings, tmp_path, script, viewer, with_json(NOTEBOOK_READINGS))


@pytest.mark.parametrize(("system", "viewer"), [("no-dice", "Ana"), ("2d6", "public")])
def test_twins_look_the_same_once_their_differences_are_undone(readings, tmp_path, system, viewer):
    script = UNDONE.format(system=system, titles=UNDONE_TITLES, **WORDS_OF[system])
    titles = ["status --all --at 27", "cards --at 27", "explain 25", "explain 26"]
    compare_with_folders(readings, tmp_path, script, viewer, with_json(UNDONE_READINGS + titles))


def test_twins_have_the_same_archive_once_their_differences_are_undone(readings):
    script = UNDONE.format(system="2d6", titles="", **WORDS_OF["2d6"])
    one, other = (readings(twin(script, "Bo", second), "Bo", EXPORTS[:1]) for second in (0, 1))
    assert one == other


def test_twins_look_the_same_through_a_combat_and_its_aftermath(readings, tmp_path):
    asked = [each for each in with_json(COMBAT_READINGS) if each != "log --json"]
    compare_with_folders(readings, tmp_path, COMBAT, "Ana", asked)
    # The log's JSON lists the types of sealed events, and a success has one more than a failure.
    script = COMBAT.replace("roll <gm:4|10>", "roll <gm:8|10>").split("2d6", 1)[1]
    one, other = (Memory("2d6", twin(script, "Ana", second)).log("Ana") for second in (False, True))
    assert one == other


def compare_with_folders(readings, tmp_path, script, viewer, asked):
    told = []
    formats = ["vault"] if viewer == "public" else ["vault", "handouts"]
    for second in (False, True):
        folders = [f"export --format {each} -o {tmp_path / each}" for each in formats]
        # The archive and `verify` count the events of an expiry, as docs/format.md says.
        commands = asked + ASKING_AFTER_SECRETS + EXPORTS[1:] + folders
        results = readings(twin(script, viewer, second), viewer, commands)
        assert {c for c, (status, *_) in results.items() if status} == set(ASKING_AFTER_SECRETS)
        for each in formats:
            pages = [path for path in (tmp_path / each).rglob("*.*") if path.name[0] != "."]
            assert pages
            results |= {path: _NOISE.sub("*", path.read_text("utf-8")) for path in pages}
            shutil.rmtree(tmp_path / each)
        told.append(results)
    assert told[0].keys() == told[1].keys()
    for command in told[0]:
        assert told[0][command] == told[1][command], command


def test_the_comparison_would_notice_a_secret(readings):
    one, other = (readings(twin(TWO_D6, "public", second), "gm") for second in (False, True))
    assert {"status", "log --json", "stats", *EXPORTS} <= {c for c in one if one[c] != other[c]}


def test_every_reading_command_is_compared():
    asked = READINGS + NO_DICE_READINGS + NOTEBOOK_READINGS + COMBAT_READINGS
    compared = {command.split()[0] for command in asked}
    assert {*SECTIONS["Reading"], *SECTIONS["Settling an argument"]} <= compared


def test_refusals_tell_a_player_nothing_of_a_hidden_actor(new_game):
    games = [new_game(twin(NO_DICE, "Ana", second).split("no-dice")[1]) for second in (False, True)]
    for target in ("Assassin1", "Asassin", "L", "Pit", "Trap", "Friends"):
        line = f"play Mira strike STR 1 at {target}"
        assert games[0].refuses(line, author="Ana") == games[1].refuses(line, author="Ana")


def test_refusals_and_provisional_outcomes_tell_the_gm_nothing_of_a_players_cards(cli):
    told = []
    for name, hidden in (("One", "mail"), ("Two", "dodge AGI 4")):
        cli(f"new {name}")
        cli.lines(f"""
            actor Mira player Ana AGI 5 FIT 3
            actor Brute STR 9
            item Mira mail armor 2
            hand Mira Brute
            activate Mira {hidden} hidden
        """)
        refusals = [cli(line, status=1).err for line in ("play Mira move AGI 6", "drop Mira dodg")]
        cli.lines("pass Mira\nplay Brute strike STR 9 at Mira")
        told.append((refusals, cli("reveal").out))
    assert told[0] == told[1]
    assert "9 - 5 = 4" in told[0][1]


FACE_DOWN = """
    actor Mira player Ana STR 4 AGI 6 INT 4
    actor Tomas player Bo STR 4 AGI 3
    actor Brute STR 9 AGI 3
    item Mira mail armor 2
    hand Mira Tomas Brute
    activate Mira <Ana:mail|dodge AGI 2> hidden
    play Mira <Ana:climb AGI 4|strike STR 2 at Tomas>
    play Tomas <Bo:move AGI 1|climb AGI 3>
    play Brute strike STR 9 at Mira
"""
# Files that both twins refuse, by their form alone.
REFUSED_FILES = [
    "reveal\nresolve",
    "reveal\nruling Mira sneak void",
    "reveal\nexpect Mira AGI bid 0",
    "reveal\nexpect Mira strike phase 9",
    "reveal\nresolv",
    "withdraw Mira\nundo\nreveal\nresolve",
    "withdraw Mira\nset Mira player gm\nplay Mira move AGI 7",
    "withdraw Mira\nset Mira player gm\ndrop Mira nothing",
    "expect Mira AGI available 9",
    "expect Tomas AGI bid 9",
    "expect Mira AGI bid 6",
    "expect Mira active mail",
    "drop Mira dodge",
    "withdraw Mira\nplay Mira move AGI 6",
    "end hand\nactivate Mira mail\nnonsense",
    "lose Mira mail\nwithdraw Mira\nwithdraw Tomas\npass all\nreveal\nnonsense",
]
CHECKED_FILES = [
    "note first\nreveal",
    "withdraw Mira\nset Mira player gm",
    "damage Mira AGI 5\nend hand",
    "withdraw Mira\nset Mira player Bo\nset Mira player gm",
    "end hand\ntry Brute strike at Mira",
    "undo to 7\nset Mira player gm",
]


def test_files_that_record_nothing_tell_the_gm_nothing_of_a_players_cards(
    cli, databases, monkeypatch
):
    runs = [(lines, *flags) for lines in REFUSED_FILES for flags in ((), ("--check", "--json"))]
    runs += [(lines, "--check", *flags) for lines in CHECKED_FILES for flags in ((), ("--json",))]
    told = []
    for second in (False, True):
        with databases.fresh() as url, freeze_time("2027-05-17 19:30"):
            monkeypatch.setenv("LEDGER_DATABASE_URL", url)
            cli.lines("campaign Twins no-dice" + twin(FACE_DOWN, "gm", second))
            results = {run: cli.lines(*run, status=None) for run in runs}
        told.append({run: (r.status, _NOISE.sub("*", r.out), r.err) for run, r in results.items()})
    for run in runs:
        assert told[0][run] == told[1][run], run
        assert told[0][run][0] or "--check" in run, run
        assert not told[0][run][0] or run[0] in REFUSED_FILES, run


def test_checking_a_file_is_no_way_to_peek(cli):
    cli.lines("""
        campaign Peek no-dice
        actor Mira player Ana AGI 5
        actor Brute AGI 3
        hand Mira Brute
        play Mira dodge AGI 4
    """)
    peek = "pass all\nreveal\nresolve"
    assert "dodge" not in cli.lines(peek, "--check").out + cli.lines(peek, "--check", "--json").out
    assert cli.lines(peek, "--check", "--json").json["withheld"] == 2
    assert "dodge AGI 4" in cli.lines(peek, "--check", "--as", "all").out


def test_a_secret_blow_at_a_player_is_announced_without_its_source(new_game):
    game = new_game(
        "actor Sasha player Bo hp 9\nactor Lurker\nattack Lurker vs Sasha roll 9 5 secret", "2d6"
    )
    (entry,) = game.log("Bo", last=1)
    assert entry["text"][-1] == "Sasha takes 4 damage."
    assert "Lurker" not in str(entry)


def test_printing_what_was_recorded_shows_no_secret(new_game):
    game = new_game("actor Lurker STR 9")
    recorded = game.record('note "the butler" secret')
    printed = f"{recorded} {recorded.steps} {recorded.steps[0].entry}"
    assert "[3]" in str(recorded)
    assert "butler" not in printed
    assert "Lurker" not in printed


@pytest.mark.parametrize(
    "line",
    [
        *("condition {} poisoned STR -1", "item {} ring", "item {} darts x3"),
        *("counter {} taint 1", "ability {} hex 1"),
    ],
)
def test_the_answer_names_the_player_who_reads_a_secret(new_game, line):
    game = new_game("actor Brann player Bo STR 3\nactor Orc STR 3\ncard hex relevant WIL ability")
    view = game.view()

    def remarks(line):
        return line_report_data(view, view.result(game.record(line)))["remarks"]

    assert remarks(f"{line.format('Orc')} secret") == remarks('note "psst" to Bo') == []
    (remark,) = remarks(f"{line.format('Brann')} secret")
    assert "Bo" in remark


def test_an_export_adds_open_to_a_players_note_that_names_a_concealed_actor(new_game):
    game = new_game("actor Mira player Ana STR 3\nactor Spy STR 3\nhide Spy")
    game.record('note "a spy did it"', author="Ana")
    lines = "".join(notation_chunks(game.view("all"), None, no_progress)).partition("no-dice")[2]
    assert "a spy did it" in str(new_game(lines).log("public"))
