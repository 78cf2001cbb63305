"""All that the read side needs of a game, as one value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.table import T
from projections.disputes.comparison import Comparison
from projections.disputes.versions import Lines, PastEntry, Recovery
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
    # Given the entries to decide again, the imagined lines and the viewer.
    what_if: Callable[[Sequence[PastEntry[T]], Lines, str], Comparison]
    recovery: Callable[[Event, T], Recovery | None]  # given the table before the event's entry


AnyReadSide = ReadSide[Any, Any]
