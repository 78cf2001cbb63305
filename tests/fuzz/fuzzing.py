"""What the fuzzers share: their settings, awkward words, and a campaign with no database."""

import os
import sys
from uuid import UUID

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from ledger import LedgerError, NoDatabaseError
from ledger.campaign import Campaign
from ledger.core.events.corrections import EntriesStruck
from ledger.games import all_games
from ledger.notation.lexer import split
from ledger.store.mappers import EventMapper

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


class Memory:
    """A campaign that is decided, sealed and applied as a stored one is, at a tenth of the cost."""

    def __init__(self, system, lines=""):
        self.states, self.firsts = [Campaign(UUID(int=1))], [None]
        self._add(Campaign.create("Fuzz", system))
        for line in filter(str.strip, lines.splitlines()):
            self.record(line, from_file=True)

    def copy(self):
        other = object.__new__(Memory)
        other.states, other.firsts = self.states.copy(), self.firsts.copy()
        return other

    @property
    def campaign(self):
        return self.states[-1]

    def standing_after(self, entry):
        return self.states[entry].table.entry

    def is_struck(self, entry, *, before):
        undos = (e for e in self.firsts[entry + 1 : before] if isinstance(e, EntriesStruck))
        return self.firsts[entry].STRIKABLE and any(undo.to < entry for undo in undos)

    def round_began(self, address, *, before):
        return next((c.entry for c in self.states[:before] if c.table.address == address), None)

    def table_after(self, entry):
        return self.states[entry].table

    def decide(self, line, **options):
        dice = iter([3, 5, 2, 2] * 50)
        return self.campaign.decide(split(line), past=self, throw_die=dice.__next__, **options)

    def _add(self, decision):
        now = self.campaign
        entry = decision.as_entry(now.entry + 1, "2024-05-17T19:30:00.000000+00:00")
        for event in entry.in_campaign(now.id, now.version):
            EventMapper(lambda _: now.game).to_stored_event(event)
        self.states.append(now.apply(entry, self.table_after))
        self.firsts.append(decision.events[0])

    def record(self, line, **options):
        if (decision := self.decide(line, **options)).events:
            self._add(decision)
        return decision

    def try_line(self, line, author="gm", from_file=False):
        """Whether it was recorded. If so, its canonical form must mean exactly the same."""
        try:
            if not split(line):
                return False
            decision = self.decide(line, author=author, from_file=from_file)
        except LedgerError as error:
            check_clear(error)
            return False
        if decision.events:
            assert self.decide(decision.line.value, author=author, from_file=True) == decision
            self._add(decision)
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
