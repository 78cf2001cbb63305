"""What the fuzzers share: their settings, awkward words, and what makes a refusal clear."""

import os
import sys

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ledger import LedgerError, NoDatabaseError
from ledger.games import all_games
from ledger.notation.lexer import split

SOAK = os.environ.get("LEDGER_TEST_SOAK") == "1"
SYSTEMS = [game.system for game in all_games()]
KEYWORDS = sorted(
    {word for game in all_games() for word in (*game.keywords, *game.verbs)}
    | {
        word.strip("[]()|")
        for g in all_games()
        for v in g.verbs.values()
        for word in v.usage.split()
    }
)
AWKWARD = [
    *(
        "0",
        "1",
        "007",
        "+2",
        "-1",
        "\u22122",
        "1000",
        "1001",
        "9" * 30,
        "\u0663",
        "\u00b2",
        "1.1.1",
    ),
    *("x2", "X3", "\u00d72", "x0", "agi3", "3AGI", "Strength", "4+5", "?", "?4+5", "body", "over"),
    *(",", "a,b", "#", "#x", "a#b", '"', "\\", "\\n", "\\u0000", "\\ud800", "'", "--json", "|"),
    *("\u201c", "\u201d", "\u201e", "a\u201db", "\u2019", "\u200b", "a\u200bb", "\ufeff", "\u00a0"),
    *("\u0130", "\u00df", "\u212a", "\u017ftr", "e\u0308", "\u0308", "\U0001f409", "\u202e"),
    *("\x1b[2J", "\x00", "\x1a", "\x85", "\u2028", "\n", "\r", "\t", "\ud800", "n" * 81),
]
words = st.sampled_from(AWKWARD) | st.sampled_from(KEYWORDS) | st.text(max_size=4)


def fuzz(examples):
    """The same few examples in every short run; many more, and new ones, in a soak."""
    return settings(
        max_examples=examples * (40 if SOAK else 1),
        derandomize=not SOAK,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def check_clear(error):
    """A sentence of a size to read, and nothing of Python's."""
    assert not isinstance(error, NoDatabaseError), error
    assert len(error.message.split()) >= 3, error
    assert len(error.message) < 2_000, error.message[:200]
    assert not any(sign in error.message for sign in ("object at 0x", "Traceback", "Error("))


def try_line(game, line, author="gm", from_file=False):
    """Whether it was recorded. If so, its canonical form must mean exactly the same."""
    try:
        if not split(line):
            return False
        decision = game.decide(line, author=author, from_file=from_file)
    except LedgerError as error:
        check_clear(error)
        return False
    if decision.events:
        again = game.decide(decision.line.value, author=author, from_file=True)
        assert replace(again, remarks=()) == replace(decision, remarks=())
        game.add(decision)
    return bool(decision.events)


def work_of(job):
    """The calls that it makes, Python's and C's: a measure of time that no load can disturb."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        job()
    except LedgerError as error:
        check_clear(error)
    finally:
        sys.setprofile(None)
    return calls
