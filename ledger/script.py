"""A file of lines, split into words, with its `campaign` line read."""

import re
from collections.abc import Iterable, Iterator

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError
from ledger.games import SYSTEMS
from ledger.notation.files import SourceLine, SourceLines
from ledger.notation.lexer import Word, split
from ledger.notation.words import Words
from ledger.store.catalog import checked_title

PlacedWords = tuple[list[Word], str | None]
# The comment that states a version of the rules. An export's heading alone means version 2.
_RULES = re.compile(r"# Rules: ([1-9][0-9]{0,3})|# A Campaign Ledger record\b.*")


class Script(Value):
    """Lines to record together, each as its words and its place in the file."""

    lines: tuple[PlacedWords, ...]
    title: str | None = None  # of the campaign that the script creates
    system: str = ""
    title_place: str | None = None
    # Why a file's line could not be split, by its place. Its words are then only a rough guess.
    unsplit: dict[str | None, LedgerError] = {}

    @staticmethod
    def of(source: Iterable[SourceLine]) -> "Script":
        """Split every line. One that cannot be is refused now, or in a file with its others."""
        unsplit: dict[str | None, LedgerError] = {}
        lines = tuple(_split(source, unsplit))
        if not lines:
            raise MalformedError("There is nothing to record: no line holds a verb.")
        words, place = lines[0]
        if place in unsplit and words[0].text.lower() == "campaign":
            raise unsplit[place]
        if words[0].quoted or words[0].text.lower() != "campaign":
            return Script(lines, unsplit=unsplit)
        try:
            title, system = _read_campaign(words)
        except LedgerError as error:
            raise error.at(place) from None
        return Script(lines[1:], title, system, place, unsplit)


def _split(
    source: Iterable[SourceLine], unsplit: dict[str | None, LedgerError]
) -> Iterator[PlacedWords]:
    rules = None
    for line in source:
        try:
            words = split(line.text, newest=line.newest, rules=rules)
        except LedgerError as error:
            if not isinstance(source, SourceLines):
                raise error.at(line.place) from None
            unsplit[line.place] = error.at(line.place)
            words = [Word(text) for text in line.text[: limits.LINE_BYTES].split()]
        if words:
            yield words, line.place
        elif isinstance(source, SourceLines) and (stated := _RULES.fullmatch(line.text.strip())):
            rules = int(stated[1] or 2)


def _read_campaign(words: list[Word]) -> tuple[str, str]:
    line = Words(words, usage=f"campaign NAME {'|'.join(SYSTEMS)}", keywords=(), from_file=True)
    title, system = checked_title(line.take("the campaign's name").text), line.keyword(*SYSTEMS)
    line.finish()
    return title, system
