"""All that the read side needs of a game, as one value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.table import T
from ledger.notation.lexer import Word
from projections.disputes.amendments import Aftermath, Amendments, PastEntry
from projections.disputes.comparison import Comparison
from projections.exports.chronicle.chronicler import Chronicler
from projections.narration.narrator import Narrator
from projections.narration.sums import Sum
from projections.queries.presenter import Presenter
from projections.queries.results import Results


@dataclass(frozen=True)
class ReadSide(Generic[T, A]):
    presenter: Presenter[T, A]
    narrator: Narrator
    sums_of: Callable[[Event], list[Sum]]  # as far as the event's viewer may see them
    results: Results[T]
    new_chronicler: Callable[[], Chronicler[T, A]]
    # Each takes the entries to decide again, and the imagined lines.
    what_if: Callable[[Sequence[PastEntry[T]], list[list[Word]], str], Comparison]  # for a viewer
    amendments: Callable[[Sequence[PastEntry[T]], list[list[Word]], Aftermath[T]], Amendments]


AnyReadSide = ReadSide[Any, Any]
