"""Finding a text in notes, names and cards."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec.structs import replace

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError
from ledger.notation.lexer import check_storable
from ledger.text import key_of
from projections.progress import Progress, no_progress
from projections.seen import LogFilter, Logged
from projections.text.fields import event_data
from projections.view import View

# The fields of events that hold what people wrote or named.
_FIELDS = frozenset(
    {"text", "title", "reason", "purpose", "name", "player", "group", "card", "item"}
    | {"guards", "hinders", "countered_by"}
)
# The common cards would match in every campaign, and postings only repeat names.
_PASSED_OVER = ("setup", "postings")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PAGE = 1_000


class Found(Value):
    logged: Logged
    matches: tuple[str, ...]  # the texts and names that hold it


def _folded(text: str) -> str:
    """Without regard to letter case, accents, spacing or the shape of an apostrophe."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _ACCENTS.sub("", unicodedata.normalize("NFD", key_of(text)))


def _texts(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            if name not in _PASSED_OVER:
                yield from _texts(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _texts(member, field)
    elif isinstance(value, str) and field in _FIELDS:
        yield value


def search(
    view: View,
    text: str,
    *,
    session: int | None = None,
    struck: bool = False,
    progress: Progress = no_progress,
) -> Iterator[Found]:
    limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
    if not (wanted := _folded(check_storable(text))):
        raise MalformedError("There is nothing to search for. Write: ledger search TEXT")
    view.extent(session)  # refuses an unknown one
    return _found(view, wanted, LogFilter(session, struck=struck), progress)


def _found(view: View, wanted: str, among: LogFilter, progress: Progress) -> Iterator[Found]:
    # Letters and digits are sure to stand unescaped in JSON.
    word = max(re.findall("[a-z0-9]+", wanted), key=len, default="") if wanted.isascii() else wanted
    latest = view.latest_entry()
    for after in range(0, latest, _PAGE):
        upto = min(after + _PAGE, latest)
        for logged in view.perhaps_holding(word, replace(among, after=after, upto=upto)):
            texts = dict.fromkeys(_texts([event_data(event) for event in logged.entry.events]))
            if matches := tuple(text for text in texts if wanted in _folded(text)):
                yield Found(logged, matches)
        progress(upto, latest)
