"""Finding words in notes, descriptions, names and cards."""

from collections.abc import Iterator

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError, TypingHint
from ledger.notation.lexer import check_storable
from ledger.similarity import folded
from projections.log.index_terms import texts_of
from projections.narration.lines import Json
from projections.progress import Progress, no_progress
from projections.queries.log import entry_data
from projections.view import View
from projections.visibility import LogEntry, LogFilter


class SearchHit(Value):
    logged: LogEntry
    matches: tuple[str, ...]  # the texts and names that hold the whole phrase, or else a word


def found_data(found: SearchHit) -> Json:
    return entry_data(found.logged) | {"matches": list(found.matches)}


def search(
    view: View,
    text: str,
    *,
    session: int | None = None,
    struck: bool = False,
    progress: Progress = no_progress,
) -> Iterator[SearchHit]:
    """Return the entries whose texts and names hold every word of the text."""
    limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
    if not (wanted := folded(check_storable(text))):
        raise MalformedError(
            "There is nothing to search for.", TypingHint("Write: ledger search TEXT")
        )
    view.extent(session)  # refuses an unknown one
    return _found(view, wanted, LogFilter(session, struck=struck, words=wanted.split()), progress)


def _found(view: View, phrase: str, among: LogFilter, progress: Progress) -> Iterator[SearchHit]:
    latest = view.latest_entry()
    for logged in view.log(among):
        texts = {text: folded(text) for text in texts_of(logged.entry.events)}
        if all(any(word in each for each in texts.values()) for word in among.words):
            whole = [text for text in texts if phrase in texts[text]]
            parts = (text for text in texts if any(word in texts[text] for word in among.words))
            yield SearchHit(logged, tuple(whole or parts))
        progress(logged.entry.number, latest)
