"""What Tab offers."""

import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from commands.cli.index import COMMANDS
from commands.entry.completion.offers import half_line, offers_for, vocabulary_of
from commands.entry.completion.vocabulary import sheets_elsewhere
from commands.main import PROGRAM
from commands.shell.completion import LineCompleter
from commands.shell.screen import bar_text
from commands.shell.secrecy import text_for_history
from ledger import Ledger
from ledger.games import all_games
from ledger.notation.lexer import split
from projections.view import View
from tests.support.cli import spawn


def tab_on(game, is_screen_shared=False):
    state = SimpleNamespace(
        table_view=game.view().table_view(),
        titles=["Salt Road"],
        is_screen_shared=is_screen_shared,
        bestiaries=lambda: {"Salt Road": ["Wolf"]},
    )
    completer = LineCompleter(state, PROGRAM)
    asked = CompleteEvent(completion_requested=True)
    return lambda text: [each.text for each in completer.get_completions(Document(text), asked)]


@pytest.fixture(scope="module")
def wall(new_game):
    return new_game("""
        actor Mira player Ana STR 4 AGI 5 QUI 2 INT 3
        actor "Old Tom" STR 2 AGI 2
        actor Guard x2 STR 3 AGI 3 INT 3
        actor at STR 1
        item Mira dagger strike +2
        item Mira "silk rope" climb +1
        activate Mira dagger
        gain Mira gold 20
        counter Mira guilt 1 secret
        counter Guard1 bribes 3
        item Guard2 poison secret
        clock "The alarm" 4
        clock Treason 6 secret
        condition Mira soaked
        condition Guard1 cursed secret
        hand Mira Guard
    """)


@pytest.fixture(scope="module")
def rooftops(new_game):
    lines = """
        actor Sasha player Ana stealth +2 "sleight of hand" +1 hp 9
        actor Guard perception +1
        item Sasha picks
        item Sasha lamp
        break Sasha lamp
        gain Sasha gold 5
        clock Dawn 4
        condition Sasha limping
    """
    return new_game(lines, "2d6")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pla", ["play"]),
        ("play ", ["Mira"]),
        ("pass ", ["Mira", "all"]),
        ("withdraw ", []),
        ("PLAY mi S", ["sneak", "strike", "shoot"]),
        ("play Mira p", []),
        ("play Mira strike ", ["STR", "AGI"]),
        ("play Mira strike 3 ", ["STR", "AGI", "at", "with", "helping", "for", "and"]),
        ("play Mira strike STR ", []),
        ("play Mira strike str3 ", ["AGI", "at", "with", "helping", "for", "and"]),
        ("play Mira dodge AGI 1 m", ["maintain"]),
        ("play Mira strike STR 3 at ", ["Guard1", "Guard2", "Guard", "Mira"]),
        ("play Mira strike STR 3 at Guard1 with ", ["dagger", "nothing"]),
        ("play Mira strike STR 3 with dagger a", ["AGI", "at", "and"]),
        ("play Mira strike STR 3 and ", ["sneak"]),
        ("play Mira sneak AGI 1 at Guard1,g", ["Guard2", "Guard"]),
        ("play Mira sneak AGI 1 and observe ", ["INT", "QUI"]),
        ("play Mira climb AGI 1 with s", ['"silk rope"']),
        ("activate Mira ", ['"silk rope"', "observe", "grapple", "dodge", "block"]),
        ('activate Mira "silk rope" ', ["hidden", "veiled", "open"]),
        ("drop Mira ", ["dagger"]),
        ("join ", ['"Old Tom"', '"at"']),
        ('join "old t', ['"Old Tom"']),
        ("end ", ["session", "hand"]),
        ('damage "Old Tom" ', ["STR", "AGI", "body", "mind", "spirit"]),
        ("set Mira player ", ["Ana", "gm"]),
        ("rule ties ", ["simultaneous", "reactions-first"]),
        ("give Mira dagger ", ["to"]),
        ('note "play ', []),
        ("play Mira # ", []),
        ("pay ", ["Mira", "Guard1", "Guard"]),
        ("pay Mira ", ["gold", "guilt", "all"]),
        ("pay Mira 5 go", ["gold"]),
        ("pay Mira gold 5 to ", ['"Old Tom"', "Guard1", "Guard2", '"at"']),
        ("gain Guard2 ", ["gold", "guilt", "bribes"]),
        ("counter Mira gold 5 ", ["max", "secret", "open"]),
        ("tick ", ['"The alarm"', "Treason"]),
        ("clock Flood 6 ", ["secret", "open"]),
        ("lift ", ["Mira", "Guard1", "Guard"]),
        ("lift Mira ", ["soaked"]),
        ("condition Guard2 ", ["soaked", "cursed"]),
        ("condition Mira dazed strike -2 u", ["until"]),
        ("condition Mira dazed no-action until sc", ["scene"]),
        ("condition Mira dazed rounds 2 se", ["secret"]),
        ('raise "Old Tom" ', ["STR", "AGI"]),
        ('note "Psst" to ', ["Ana"]),
        ("note psst ", ["about", "secret", "amends"]),
        ('note "Psst" about da', ["dagger"]),
        ("describe Gu", ["Guard1", "Guard2", "Guard"]),
        ("spawn ", ["Mira", '"Old Tom"', "Guard", '"at"', 'Wolf from "Salt Road"']),
        ("spawn Wolf x3 from ", ['"Salt Road"']),
        ("roll 3d6+1 ", ["adv", "dis", "vs", "is", "for", "secret"]),
        ("expect clock Tr", ["Treason"]),
        ("expect Guard1 counter ", ["bribes"]),
        ("sheet o", ['"Old Tom"']),
        ("log --a", ["--actor", "--as"]),
        ("status --as ", ["gm", "public", "all", "Ana"]),
        ("ledger use s", ['"Salt Road"']),
        ("run examples/du", ["examples/duel.ledger"]),
        ("db st", ["status", "stop"]),
        ("help reso", ["resolve"]),
    ],
)
def test_no_dice(wall, typed, offered):
    assert tab_on(wall)(typed) == offered


def test_a_roster_may_be_a_workbook(wall, tmp_path, monkeypatch):
    for name in ("party.ods", "party.xlsx"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    assert tab_on(wall)("roster par") == ["party.ods", "party.xlsx"]
    assert tab_on(wall)("roster party.ods --sh") == ["--sheet"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pla", []),
        ("ch", ["character", "check"]),
        ("check Sasha s", ["stealth", '"sleight of hand"', "secret"]),
        ("check Sasha stealth,", ['"sleight of hand"', "unskilled"]),
        ("check Sasha stealth hard with ", ["picks"]),
        ("check Sasha -2 roll 4+5 f", ["for"]),
        ("attack Sasha stealth v", ["vs"]),
        ("oppose Sasha stealth vs Guard p", ["perception"]),
        ("repair Sasha ", ["lamp"]),
        ("damage Sasha ", ["hp"]),
        ("raise Sasha ", ["stealth", '"sleight of hand"', "hp"]),
        ("condition Sasha dazed st", ["stealth"]),
        ("lift Sasha ", ["limping"]),
        ("pay Sasha ", ["gold", "all"]),
    ],
)
def test_two_d6(rooftops, typed, offered):
    assert tab_on(rooftops)(typed) == offered


@pytest.fixture(scope="module")
def ford(new_game):
    """Zephyr has acted twice, Ilse has not, and Orc2 is out. The Troll looks on."""
    lines = """
        character Zephyr player Ana shape 7 agility 11 mind 6 soul 6 sword 4 stealth 2
        character Ilse player Bo shape 4 agility 5 mind 9 soul 12 magical 3 background nun
        creature Orc x2 medium shape 5 agility 9 axe 1
        actor Troll hp 9
        actor Rat hp 1
        combat Zephyr Ilse vs Orc roll 7 7
        damage Orc2,Rat 10
        act Zephyr move
        act Zephyr defend
    """
    return new_game(lines, "2d6")


def test_a_combat_offers_what_the_rules_allow_now(ford):
    expected = {
        "act ": ["Ilse"],
        "act Ilse ": ["move", "defend", "special"],
        "cast ": ["Ilse"],
        "cast Ilse c": ["convey", "create", "control"],
        "cast Ilse create m": ["matter", "mind"],
        "attack ": ["Ilse"],
        "attack Ilse ": [
            *("shape", "agility", "mind", "soul", "magical", "background", "unskilled"),
            *("easy", "average", "hard", "vs", "at"),
        ],
        "attack Ilse agility vs ": ["Orc1"],
        "attack Ilse agility at ": ["Orc1"],
        "attack Ilse vs Orc1 a": ["agility", "axe", "average"],
        "oppose Zephyr vs ": ["Orc1", "Troll", "Orc", "Ilse"],
        "fate ": ["Orc2", "Rat", "Orc"],
        "treat ": ["Rat"],
        "recover ": ["Rat"],
        "join ": ["Troll"],
        "join Troll with ": ["Zephyr", "Ilse", "Orc1", "Orc2"],
        "leave Zephyr ": ["Ilse", "Orc1", "Orc2", "Orc"],
        "combat ": ["Troll"],  # for another part of a split party
        "end ": ["combat", "session"],
        "advance Zephyr ": ["stealth"],
        "lower Zephyr s": ["shape", "soul", "sword", "stealth"],
        "set Orc1 ": ["axe", "shape", "agility", "hp", "background", "player"],
        "set Troll ": ["hp", "player"],
        "expect Orc1 score ": ["shape", "agility"],
        "expect Orc1 skill ": ["axe"],
        "creature Wolf x2 m": ["medium", "massive"],
        "character Wren shape 2d6 sword 1 s": ["soul", "stealth"],
    }
    tab = tab_on(ford)
    assert {typed: tab(typed) for typed in expected} == expected
    for viewer, offered in (("Ana", []), ("Bo", [("Ilse", "Ilse")])):
        assert (
            offers_for(half_line("cast "), vocabulary_of(ford.view(viewer).table_view())) == offered
        )


def test_verbs_and_the_bar_follow_a_combat(new_game):
    game = new_game("actor Max player Ana hp 5 \n actor Orc hp 5 \n actor Imp hp 5", "2d6")

    def now():
        steps = {"combat", "act", "attack", "next", "join", "leave", "fate", "treat", "recover"}
        return steps & set(tab_on(game)("")), bar_text(game.view().table_view(), None).split(" | ")[
            1
        ]

    assert now()[0] == {"combat", "attack"}
    assert tab_on(game)("combat Max Imp vs ") == ["Orc"]
    game.run("combat Max vs Orc roll 9 3")
    assert now() == (
        {"act", "attack", "next", "join", "leave", "combat"},
        "next: Max (2 actions) to act",
    )
    assert tab_on(game.run("damage Orc 5"))("fa") == ["fate"]
    game.run("end combat")
    assert now()[0] == {"combat", "attack", "fate", "treat", "recover"}
    assert tab_on(game)("end ") == ["session"]


def test_verbs_and_the_bar_follow_the_round(duel):
    def now():
        steps = {"hand", "play", "pass", "withdraw", "reveal", "ruling", "resolve", "abort"}
        return steps & set(tab_on(duel)("")), bar_text(duel.view().table_view(), None).split(" | ")[
            1
        ]

    assert now() == ({"play", "pass", "hand"}, "waiting for Mira and Brute")
    duel.run("play Mira dodge AGI 2 \n play Brute block STR 1")
    assert now() == ({"withdraw", "reveal"}, "next: reveal")
    assert tab_on(duel)("withdraw ") == ["Mira", "Brute"]
    duel.run("reveal")
    assert now() == ({"ruling", "resolve"}, "next: any rulings, then resolve")
    assert tab_on(duel)("ruling Mira ") == ["dodge"]
    duel.run("resolve \n end hand \n sequence Mira Brute \n play Mira move AGI 1")
    assert now() == ({"play", "abort", "reveal", "hand"}, "next: queue more Actions, or reveal")
    assert tab_on(duel)("play Mira p") == ["pause"]


def test_a_face_down_card_changes_no_offer(new_game):
    def offers(secrets):
        table = (
            "actor Mira player Ana AGI 5 INT 3 STR 1 \n actor Brute STR 3 \n sequence Mira Brute"
        )
        tab = tab_on(new_game(f"{table} \n {secrets}"))
        lines = ("", "play ", "play Mira ", "play Mira dodge ", "drop ", "drop Mira ", "abort ")
        return [tab(line) for line in lines]

    hidden = "activate Mira observe INT 3 hidden \n play Mira dodge AGI 5 maintain"
    assert (offered := offers(hidden)) == offers("play Mira move AGI 1")
    assert "dodge" in offered[2]
    assert "AGI" in offered[3]


def test_a_shared_screen_is_offered_no_secret(wall):
    tab = tab_on(wall, is_screen_shared=True)
    assert tab("tick ") == ['"The alarm"']
    assert tab("gain Mira ") == ["gold"]
    assert (tab("lose Guard2 "), tab_on(wall)("lose Guard2 ")) == ([], ["poison"])
    assert (tab("lift "), tab("lift Guard1 ")) == (["Mira"], [])
    assert tab("describe Tr") == tab("describe Old") == tab("spawn W") == []


def test_a_player_is_offered_their_own_lines_and_no_secret(wall):
    def tab(text, viewer="Ana"):
        vocabulary = vocabulary_of(wall.view(viewer).table_view(), lambda: {"Bestiary": ["Wolf"]})
        return [typed for _, typed in offers_for(half_line(text), vocabulary)]

    assert (tab("ro"), tab("play "), tab("play dod")) == (["roll"], ["Mira"], ["dodge"])
    assert tab("spawn ") == tab("tick ") == tab("", "public") == []
    subjects = set(tab('note "Hm" about '))
    assert {"Guard1", '"The alarm"', "soaked"} <= subjects
    assert not {'"Old Tom"', "Treason", "cursed"} & subjects


def test_offers_need_no_terminal_library():
    code = "import sys, commands.entry.completion.offers; print('prompt_toolkit' in sys.modules)"
    assert spawn("-c", code, program=[sys.executable]).out == "False\n"


def test_the_sheets_of_other_campaigns_of_the_game_are_found(cli, url):
    for title, system in (("Beasts", "no-dice"), ("Dice", "2d6"), ("Own", "no-dice")):
        cli("new", title, "--system", system)
        cli("actor Wolf x2", *(["STR", 3] if system == "no-dice" else ["hp", 3]))
    with Ledger(url) as book:
        assert sheets_elsewhere(View(book, "Own")) == {"Beasts": ["Wolf"]}


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ('note "Psst" to Ana', False),
        ('describe Mira "A spy" secret', False),
        ('describe Lurker "Not yet met"', False),
        ("spawn Lurker x2", False),
        ("tick Treason", False),
        ("gain Mira guilt 1", False),
        ("lift Mira cursed", False),
        ('note "Hello" about Mira', True),
        ('describe Mira "Tall"', True),
        ("gain Mira gold 1", True),
        ("roll d6", True),
    ],
)
def test_the_history_keeps_a_line_of_the_campaign_only_if_all_may_read_it(new_game, line, is_kept):
    game = new_game("""
        actor Mira player Ana STR 1
        actor Lurker STR 1
        clock Treason 6 secret
        counter Mira guilt 1 secret
        condition Mira cursed secret
    """)
    assert text_for_history(line, split(line), None, game.record(line)) == (
        line if is_kept else None
    )
    assert text_for_history(line, split(line), None, None) is None  # refused


def test_cut_offers_what_is_set_aside_and_keeps_no_concealed_name(new_game):
    game = new_game("actor Imp x3 AGI 1\nhide Imp2\nsequence Imp1 Imp2\nsequence Imp3")
    assert [each.strip('"') for each in tab_on(game, True)("cut ")] == ["1.1", "Imp1"]
    assert (
        text_for_history("cut Imp2", split("cut Imp2"), None, game.record("cut Imp2")) == "cut 1.1"
    )


def test_every_start_of_every_example_can_be_completed(wall, rooftops):
    # These go on with a new name, a free text or nothing, or have nothing to act on here.
    silent = {
        *("session", "scene", "note", "group", "dispute", "actor", "card", "end", "reveal"),
        *("resolve", "withdraw", "abort", "demo", "new", "retitle", "search", "shell", "serve"),
        *("character", "creature", "act", "next", "fate", "treat", "recover", "cut"),
        *("foe", "return", "stash", "amend", "redo"),
    }
    for game, rules in zip((wall, rooftops), all_games(), strict=True):
        tab = tab_on(game)
        idle = silent | ({"join", "leave"} if game is rooftops else set())
        assert [name for name in {*rules.verbs, *COMMANDS} - idle if not tab(f"{name} ")] == []
        lines = [verb.example for verb in rules.verbs.values()] + [f"{c} " for c in COMMANDS]
        for line in lines:
            for end in range(len(line) + 1):
                assert all(offer.strip() for offer in tab(line[:end]))
