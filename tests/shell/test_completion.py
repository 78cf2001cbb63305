"""What Tab offers."""

from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from commands.cli.index import COMMANDS
from commands.main import PROGRAM
from commands.shell.bar import bar_text
from commands.shell.completion import LineCompleter
from ledger.games import all_games


def tab_on(game):
    completer = LineCompleter(
        SimpleNamespace(moment=game.view().moment(), titles=["Salt Road"]), PROGRAM
    )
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
        ("play Mira strike 3 ", ["STR", "AGI", "at", "with", "helping", "and"]),
        ("play Mira strike STR ", []),
        ("play Mira strike str3 ", ["AGI", "at", "with", "helping", "and"]),
        ("play Mira dodge AGI 1 m", ["maintain"]),
        ("play Mira strike STR 3 at ", ["Mira", "Guard1", "Guard2", "Guard"]),
        ("play Mira strike STR 3 at Guard1 with ", ["dagger"]),
        ("play Mira strike STR 3 with dagger a", ["AGI", "at", "and"]),
        ("play Mira strike STR 3 and ", ["sneak"]),
        ("play Mira sneak AGI 1 at Guard1,g", ["Guard2", "Guard"]),
        ("play Mira sneak AGI 1 and observe ", ["INT", "QUI"]),
        ("play Mira climb AGI 1 with s", ['"silk rope"']),
        ("activate Mira ", ['"silk rope"', "observe", "grapple", "dodge", "block"]),
        ('activate Mira "silk rope" ', ["hidden", "veiled"]),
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


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pla", []),
        ("ch", ["check"]),
        ("check Sasha s", ["stealth", '"sleight of hand"', "secret"]),
        ("check Sasha stealth,", ['"sleight of hand"', "unskilled"]),
        ("check Sasha stealth hard with ", ["picks"]),
        ("check Sasha -2 roll 4+5 f", ["for"]),
        ("attack Sasha stealth v", ["vs"]),
        ("oppose Sasha stealth vs Guard p", ["perception"]),
        ("repair Sasha ", ["lamp"]),
        ("damage Sasha ", ["hp"]),
    ],
)
def test_two_d6(rooftops, typed, offered):
    assert tab_on(rooftops)(typed) == offered


def test_verbs_and_the_bar_follow_the_round(duel):
    def now():
        steps = {"hand", "play", "pass", "withdraw", "reveal", "ruling", "resolve", "abort"}
        return steps & set(tab_on(duel)("")), bar_text(duel.view().moment(), None).split(" | ")[1]

    assert now() == ({"play", "pass"}, "waiting for Mira, Brute")
    duel.run("play Mira dodge AGI 2 \n play Brute block STR 1")
    assert now() == ({"withdraw", "reveal"}, "next: reveal")
    assert tab_on(duel)("withdraw ") == ["Mira", "Brute"]
    duel.run("reveal")
    assert now() == ({"ruling", "resolve"}, "next: any rulings, then resolve")
    assert tab_on(duel)("ruling Mira ") == ["dodge"]
    duel.run("resolve \n end hand \n sequence Mira Brute \n play Mira move AGI 1")
    assert now() == ({"play", "abort", "reveal"}, "next: queue more Actions, or reveal")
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


def test_every_start_of_every_example_can_be_completed(wall, rooftops):
    # These go on with a new name, a free text or nothing, or have nothing to act on here.
    silent = {
        *("session", "scene", "note", "group", "dispute", "actor", "card", "end", "reveal"),
        *("resolve", "withdraw", "abort", "demo", "new", "retitle", "search", "shell", "serve"),
    }
    for game, rules in zip((wall, rooftops), all_games(), strict=True):
        tab = tab_on(game)
        assert [name for name in {*rules.verbs, *COMMANDS} - silent if not tab(f"{name} ")] == []
        lines = [verb.example for verb in rules.verbs.values()] + [f"{c} " for c in COMMANDS]
        for line in lines:
            for end in range(len(line) + 1):
                assert all(offer.strip() for offer in tab(line[:end]))
