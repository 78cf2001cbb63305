"""Finding a text in notes, names and cards."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError
from ledger.notation.lexer import check_storable
from ledger.text import key_of
from projections.exports.scope import check_session
from projections.log_query import logged_where
from projections.reports.log import Logged
from projections.runner import Progress, no_progress
from projections.text.fields import event_data
from projections.view import View

# The fields of events that hold what people wrote or named.
_FIELDS = frozenset(
    {"text", "title", "reason", "purpose", "name", "player", "group", "card", "item"}
    | {"guards", "hinders", "countered_by"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PAGE = 1_000
# Only a sieve: it reads sealed parts too, and leaves all that is not ASCII to Python.
# OFFSET 0 has each state turned into text once, and not once for each test.
_CANDIDATES = """
    SELECT DISTINCT entry FROM (
        SELECT entry, state::text AS body FROM events
        WHERE campaign_id = %s AND entry BETWEEN %s AND %s OFFSET 0
    ) AS event
    WHERE octet_length(body) > length(body) OR strpos(lower(body COLLATE "C"), %s) > 0
"""


class Found(Value):
    logged: Logged
    matches: tuple[str, ...]  # the texts and names that hold it


def _folded(text: str) -> str:
    """Without regard to letter case, accents, spacing or the shape of an apostrophe."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _ACCENTS.sub("", unicodedata.normalize("NFD", key_of(text)))


def _texts(value: Any, field: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            if name != "setup":  # the common cards, which would match in every campaign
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
    check_session(view, session)
    where = "entry = ANY(%s::bigint[])" + ("" if struck else " AND struck_by IS NULL")
    where += "" if session is None else f" AND session = {session:d}"
    return _found(view, wanted, f"{where} ORDER BY entry", progress)


def _found(view: View, wanted: str, where: str, progress: Progress) -> Iterator[Found]:
    # Letters and digits are sure to stand unescaped in JSON.
    word = max(re.findall("[a-z0-9]+", wanted), key=len, default="") if wanted.isascii() else wanted
    latest = view.latest_entry()
    for first in range(1, latest + 1, _PAGE):
        page = (first, min(first + _PAGE - 1, latest))
        with view.reading():
            numbers = [entry for (entry,) in view.db.rows(_CANDIDATES, view.id, *page, word)]
            candidates = logged_where(view, where, numbers) if numbers else []
        for logged in candidates:
            texts = dict.fromkeys(_texts([event_data(event) for event in logged.entry.events]))
            if matches := tuple(text for text in texts if wanted in _folded(text)):
                yield Found(logged, matches)
        progress(page[1], latest)
