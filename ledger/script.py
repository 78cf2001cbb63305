"""A file of lines, split into words, with its `campaign` line read."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError
from ledger.games import SYSTEMS
from ledger.notation.files import SourceLine, SourceLines
from ledger.notation.lexer import Word, split
from ledger.notation.words import Words
from ledger.store.catalog import checked_title

PlacedWords = tuple[list[Word], str | None]
_MOST_KEPT = 1_000  # lines. Their words take twenty times the room of their text
# The comment that states a version of the rules. An export's heading alone means version 2.
_RULES = re.compile(r"# Rules: ([1-9][0-9]{0,3})|# A Campaign Ledger record\b.*")


class _SplitAgain(Value):
    """The lines of a long script, which are split anew for each pass."""

    source: Iterable[SourceLine]
    first: int
    count: int

    def __iter__(self) -> Iterator[PlacedWords]:
        return islice(_split(self.source), self.first, None)

    def __len__(self) -> int:
        return self.count


class Script(Value):
    lines: tuple[PlacedWords, ...] | _SplitAgain
    title: str | None = None  # of the campaign that the script creates
    system: str = ""
    title_place: str | None = None

    @staticmethod
    def of(source: Iterable[SourceLine]) -> "Script":
        """Every line is split now, so that one that cannot be read is found before any work."""
        if isinstance(source, Iterator):
            source = tuple(source)
        kept: list[PlacedWords] = []
        count, title, system, title_place = 0, None, "", None
        for words, place in _split(source):
            is_first = not (count or title)
            if is_first and not words[0].quoted and words[0].text.lower() == "campaign":
                try:
                    (title, system), title_place = _read_campaign(words), place
                except LedgerError as error:
                    raise error.at(place) from None
            elif (count := count + 1) <= _MOST_KEPT:
                kept.append((words, place))
        if not (count or title):
            raise MalformedError("There is nothing to record: no line holds a verb.")
        first = 1 if title else 0
        lines = tuple(kept) if count == len(kept) else _SplitAgain(source, first, count)
        return Script(lines, title, system, title_place)


def _split(source: Iterable[SourceLine]) -> Iterator[PlacedWords]:
    rules = None
    for line in source:
        try:
            words = split(line.text, newest=line.newest, rules=rules)
        except LedgerError as error:
            raise error.at(line.place) from None
        if words:
            yield words, line.place
        elif isinstance(source, SourceLines) and (stated := _RULES.fullmatch(line.text.strip())):
            rules = int(stated[1] or 2)


def _read_campaign(words: list[Word]) -> tuple[str, str]:
    line = Words(words, usage=f"campaign NAME {'|'.join(SYSTEMS)}", keywords=(), from_file=True)
    title, system = checked_title(line.take("the campaign's name").text), line.keyword(*SYSTEMS)
    line.finish()
    return title, system
