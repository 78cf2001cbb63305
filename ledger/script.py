"""A file of lines, split into words, with its `campaign` line read."""

from collections.abc import Iterable

from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError
from ledger.games import SYSTEMS
from ledger.notation.files import SourceLine
from ledger.notation.lexer import Word, split
from ledger.notation.words import Words
from ledger.store.catalog import checked_title


class Script(Value):
    lines: tuple[tuple[list[Word], str | None], ...]  # each line's words, and its place
    title: str | None = None  # of the campaign that the script creates
    system: str = ""
    title_place: str | None = None

    @staticmethod
    def of(source: Iterable[SourceLine]) -> "Script":
        lines: list[tuple[list[Word], str | None]] = []
        title, system, title_place = None, "", None
        for line in source:
            try:
                if not (words := split(line.text)):
                    continue
                if not (lines or title or words[0].quoted) and words[0].text.lower() == "campaign":
                    (title, system), title_place = _read_campaign(words), line.place
                else:
                    lines.append((words, line.place))
            except LedgerError as error:
                raise error.at(line.place) from None
        if not (lines or title):
            raise MalformedError("There is nothing to record: no line holds a verb.")
        return Script(tuple(lines), title, system, title_place)


def _read_campaign(words: list[Word]) -> tuple[str, str]:
    line = Words(words, usage=f"campaign NAME {'|'.join(SYSTEMS)}", keywords=(), from_file=True)
    title, system = checked_title(line.take("the campaign's name").text), line.keyword(*SYSTEMS)
    line.finish()
    return title, system
