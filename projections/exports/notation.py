"""A campaign in the notation: every entry's line, with `expect` lines that check the results.

Running the file and exporting again gives the same text. So it holds nothing that a second run
would change: no time, id or hash, and not who sent a line.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.entry import Entry
from ledger.core.event import actors_named
from ledger.core.events.sessions import NoteAdded, RoundBegan, SceneSet, SessionStarted
from ledger.core.rules.concealed_names import OpenText, check_reasons
from ledger.core.secrets import ALL, GM
from ledger.core.table import AnyTable
from ledger.errors import LedgerError
from ledger.games import game_of
from ledger.intents import read_line
from ledger.notation.as_player import OWN_SHEET_VERBS
from ledger.notation.lexer import Word, quote, split
from ledger.notation.reader import Reader, Selection
from ledger.notation.words import Words
from ledger.text import key_of
from projections.disputes.versions import after_lines
from projections.progress import Progress
from projections.queries.results import Expectation, QuoteName
from projections.view import View
from projections.visibility import SeenStep


class _PlayersLine(Reader[Actor]):
    """Reads a player's line again, and names a group's members where the GM would mean more."""

    def __init__(self, step: SeenStep, words: list[Word]) -> None:
        table, keywords = step.before.table, game_of(step.system).keywords
        author, rules = step.entry.author.open(), step.entry.rules
        super().__init__(
            words, table, author=author, usage="", keywords=keywords, from_file=True, rules=rules
        )
        self._step = step
        self.differs = False

    def who(self, what: str = "an Actor or a group", *, spaces: bool = False) -> Selection[Actor]:
        who = super().who(what, spaces=spaces)
        words = split(f"{self.verb} {self.said[-1]}")
        as_gm = Reader[Actor](
            words, self.table, author=GM, usage="", keywords=(), from_file=True
        ).who()
        if as_gm.actors != who.actors:
            # Members who were left aside would be refused, if they were named one by one.
            took_part = {ref.id for ref in actors_named(self._step.entry.events)}
            self.said.pop()
            self.say_list(actor.name for actor in who.actors if actor.id in took_part)
            self.differs = True
        return who


def _without_unmet_subject(step: SeenStep, line: str) -> str:
    """Remove a note's `about` if, to the GM, it names an Actor whom the player has not met."""
    event, table = step.entry.events[0], step.before.table
    about = event.note.value.about if isinstance(event, NoteAdded) and event.note.value else None
    if (
        about
        and not about.actors
        and (table.named(about.name) or key_of(about.name) in table.groups)
    ):
        return "".join(line.rsplit(f" about {quote(about.name)}", 1))
    return line


def _with_open(step: SeenStep, line: str) -> str:
    """Add `open` to a player's note or speech, if from the GM the same line would be held back."""
    entry, table = step.entry, step.before.table
    if entry.rules < 3 or entry.author.value == GM or not line.startswith(("note ", "say ")):
        return line
    game = game_of(step.system)
    intent, _ = read_line(game, table, split(line), from_file=True, rules=entry.rules)
    needs_open = isinstance(intent, OpenText) and not intent.openly and intent.needs_open(table)
    return f"{line} open" if needs_open else line


def _as_the_gm_would_send(step: SeenStep, line: str) -> str:
    """Return a line that does, from the GM, what a player's did."""
    line = _without_unmet_subject(step, line) if step.entry.author.value != GM else line
    if step.entry.author.value != GM and step.before.table.groups:
        with suppress(LedgerError, LookupError):  # a line of other rules stays as it is
            words = split(line)
            reader = _PlayersLine(step, words)
            game_of(step.system).verbs[words[0].text].read(reader)
            return " ".join(reader.said) if reader.differs else line
    return line


def _goes_otherwise_for_the_gm(step: SeenStep, line: str) -> bool:
    """Return whether the GM's line would be refused, or would pay into a secret counter."""
    game, rules = game_of(step.system), step.entry.rules
    try:
        draft, _ = after_lines(game, step.before.table, [split(line)], rules)
        check_reasons(draft)
    except LedgerError:
        return True
    named = actors_named(step.entry.events)
    gms, played = (table.present(named) for table in (draft.table, step.after.table))
    return [actor.counters for actor in gms] != [actor.counters for actor in played]


def _line_for_a_file(step: SeenStep, line: str) -> str:
    """Return the GM's form of the line or, if a secret would change its outcome, an `as` line."""
    gms, author = _with_open(step, _as_the_gm_would_send(step, line)), step.entry.author.open()
    if (
        author != GM
        and line.split()[0] in OWN_SHEET_VERBS
        and _goes_otherwise_for_the_gm(step, gms)
    ):
        return f"as {quote(author)} {quote(line)}"
    return gms


def _expect_lines(expectations: Iterable[Expectation]) -> Iterator[str]:
    for each in expectations:
        if each.number is None:
            yield f"expect {each.subject}\n"
        elif abs(each.number) <= limits.NUMBER:  # a sum can pass what a line may say
            yield f"expect {each.subject} {each.number}\n"


def _expected_in_any_game(table: AnyTable, spell: QuoteName) -> Iterator[str]:
    for actor in table.actors.values():
        # A player's payment can take a counter that they cannot see past what a line may say.
        for counter in (each for each in actor.counters if each.balance <= limits.COUNT):
            yield f"expect {spell(actor.name)} counter {quote(counter.name)} {counter.balance}\n"
        for condition in actor.conditions:
            yield f"expect {spell(actor.name)} condition {quote(condition.name)}\n"
    for clock in table.clocks:
        yield f"expect clock {quote(clock.name)} {clock.balance}\n"


def _header(view: View, session: int | None) -> Iterator[str]:
    extent = "" if session is None else f", from its beginning to the end of session {session}"
    yield f"# A Campaign Ledger record{extent}.\n# Viewer: {view.viewer}\n"
    if view.viewer == ALL:
        yield "# It holds every secret. To record it as a new campaign: ledger run FILE\n"
    else:
        yield "# Sealed entries are left out, so it is for reading, and may not run.\n"
    yield f"campaign {quote(view.listing.title)} {view.listing.system}\n"


def _entry_comment(entry: Entry) -> str:
    """Return a comment with the number of an entry that begins a session or a scene."""
    opens = any(isinstance(event, SessionStarted | SceneSet) for event in entry.events)
    return f"\n# entry {entry.number}\n" if opens else ""


def notation_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Yield every entry's line, struck ones and undos too, so that each keeps its number."""
    last, results = view.extent(session).end, view.read_side.results
    keywords = game_of(view.listing.system).keywords | results.EXPECT_WORDS
    spell = lru_cache(4096)(Words([Word("")], usage="", keywords=keywords, from_file=True).spelled)
    yield from _header(view, session)
    stated, latest = None, game_of(view.listing.system).rules_version
    for step in view.steps(2, last):
        entry = step.entry
        if entry.rules != stated:
            stated = entry.rules
            yield f"# Rules: {stated}\n"
        if (line := entry.line.value) is None:
            line = f"# entry {entry.number} is sealed"
        elif view.viewer in (ALL, GM):
            line = _line_for_a_file(step, line)
        yield f"{_entry_comment(entry)}{line}\n"
        yield from _expect_lines(results.expected_of(entry.events, spell))
        for event in entry.events:
            if isinstance(event, RoundBegan):
                yield f"\n# {event.address}, from entry {entry.number + 1}\n"
        progress(entry.number, last)
    if stated != latest:  # for any lines that are added to the file
        yield f"# Rules: {latest}\n"
    if view.viewer == ALL:
        yield f"\n# The table after entry {last}\n"
        table = view.table_view(last).table
        yield from _expect_lines(results.expected_on(table, spell))
        yield from _expected_in_any_game(table, spell)
