"""Any line gives an entry or a clear refusal, and an entry's own line gives it again."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import LedgerError
from ledger.notation.files import SourceLines, decode
from ledger.notation.lexer import Word, line_from_arguments, quote, split
from ledger.script import Script
from tests.fuzz.fuzzing import AWKWARD, KEYWORDS, SOAK, SYSTEMS, check_clear, fuzz, try_line, words
from tests.support.memory import Memory
from tests.support.random_play import SETUP, RandomPlayer

pytestmark = pytest.mark.long


EDITS = ("insert", "replace", "quoted", "glue", "delete", "repeat", "swap", "upper", "shorten")
edits = st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 15), words), max_size=3)

# Every place where a line can hold a name, with that name as @.
USES = {
    "no-dice": {
        "an Actor": "actor @ STR 5 AGI 5; item @ axe; set @ FIT 2; try Mira throw at @; "
        "group Band @,Mira; hand @ Mira; play @ move AGI 1; play Mira move AGI 1 helping @; "
        "withdraw @; pass @; reveal; ruling Mira move void; end hand; give @ axe to Mira; retire @",
        "a group": "actor @ x2 STR 2; hand @; pass @",
        "a player": "actor Osric player @ STR 1; set Brute player @",
        "an item": "item Mira @ strike +1; activate Mira @; drop Mira @; activate Mira @ hidden; "
        "try Mira climb with @ difficulty 1; break Mira @; give Mira @ to Brute; lose Brute @",
        "a card": "card @ relevant AGI maintainable guards @; item Mira axe @ +1; "
        "try Mira @ difficulty 1; activate Mira @ AGI 1; drop Mira @; hand Mira Brute; "
        "play Mira sneak AGI 1 at Brute and @ AGI 1; pass all; reveal; ruling Mira @ void; resolve",
    },
    "2d6": {
        "an Actor": "actor @ melee +1 hp 30; check @ melee; attack @ vs Mira; oppose Mira vs @; "
        "allow @ yes; damage @ hp 1; combat @ vs Mira roll 12 2; act @ move; cast @ feel time; "
        "mishap @ ouch; leave @; join @; damage @ 99; fate @ spared; end combat; treat @",
        "a character": "character @ shape 7 agility 7 mind 7 soul 9; advance @ lore",
        "a modifier": "actor Osric @ +1; set Guard @ -1; check Guard1 @; "
        "check Guard1 melee,@ hard; oppose Guard1 @ vs Osric @",
        "an item": "item Mira @ armor 1; check Mira with @; check Mira with sword,@ roll 7",
    },
}
PLACES = [(system, kind) for system, kinds in USES.items() for kind in kinds]


@cache
def set_up(system):
    return Memory(system, SETUP[system])


@cache
def tables(system):
    """Moments of one random game: in and out of Hands, face down and face up."""
    game, player, found = set_up(system).copy(), RandomPlayer(7), []
    for _ in range(250):
        if try_line(game, player.line(game.campaign)):
            found.append(game.copy())
    return found


def edited(line, changes):
    pieces = re.findall(r'"(?:[^"\\]|\\.)*"\S*|\S+', line)
    for edit, place, word in changes:
        at = place % len(pieces) if pieces else 0
        old, after = "".join(pieces[at : at + 1]), pieces[at + 1 : at + 2]
        pieces[at : at + 2] = {
            "insert": [old, word, *after],
            "replace": [word, *after],
            "quoted": [quote(word), *after],
            "glue": [old + word, *after],
            "delete": after,
            "repeat": [old, *after, old, *after],
            "swap": [*after, old],
            "upper": [old.upper(), *after],
            "shorten": [old.strip('"')[:3], *after],
        }[edit]
    return " ".join(pieces)


@pytest.mark.parametrize("system", SYSTEMS)
def test_lines_that_are_nearly_right(system):
    recorded = []

    @fuzz(320)
    @given(st.integers(0, 10**6), edits, st.booleans())
    def check(seed, changes, from_file):
        moments, player = tables(system), RandomPlayer(seed)
        game = moments[seed % len(moments)]
        for _ in range(3):
            line = edited(player.line(game.campaign), changes)
            for author in ("gm", "Ana"):
                if try_line(game.copy(), line, author, from_file and author == "gm"):
                    recorded.append(author)

    check()
    assert recorded.count("gm") > 50
    assert recorded.count("Ana") > 3


def check_name(system, kind, name):
    """A name that is accepted can be used wherever its kind can."""
    game = set_up(system).copy()
    first, *others = (use.replace("@", quote(name)) for use in USES[system][kind].split("; "))
    if try_line(game, first):
        for line in others:
            game.decide(line)
            assert try_line(game, line)


@pytest.mark.parametrize(("system", "kind"), PLACES)
def test_any_name(system, kind):
    assert try_line(set_up(system).copy(), USES[system][kind].split("; ")[0].replace("@", "Plain"))

    @fuzz(40)
    @given(st.lists(words, min_size=1, max_size=2).map("".join))
    def check(name):
        check_name(system, kind, name)

    check()
    for name in [*KEYWORDS, *AWKWARD] if SOAK else ():
        check_name(system, kind, name)


@fuzz(200)
@given(st.lists(words, max_size=6).map("".join))
def test_a_quoted_text_reads_back_as_itself(text):
    try:
        assert split(quote(text)) == [Word(text, True)]
        assert len(split(line_from_arguments(["note", text, "secret"]))) == 3
    except LedgerError as error:
        check_clear(error)
        assert re.search(r"[\x00\ud800\\]", text)


@fuzz(200)
@given(
    st.lists(words | st.just(" "), max_size=12).map("".join),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"]),
    st.binary(max_size=4),
)
def test_any_file(text, encoding, stray):
    data = text.encode(encoding, "replace") + stray
    try:
        script = Script.of(SourceLines(decode(data, "f"), "f"))
    except LedgerError as error:
        check_clear(error)
    else:
        assert script.title or all(line for line, _ in script.lines)
