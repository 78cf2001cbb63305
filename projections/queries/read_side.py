"""All that the read side needs of a game, as one value."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.table import T
from projections.narration.narrator import Narrator
from projections.narration.sums import Sum
from projections.queries.presenter import Presenter
from projections.queries.results import Results

if TYPE_CHECKING:
    from projections.exports.chronicle.chronicler import Chronicler
    from projections.exports.recap.recapper import Recapper


@dataclass(frozen=True)
class ReadSide(Generic[T, A]):
    presenter: Presenter[T, A]
    narrator: Narrator
    sums_of: Callable[[Event], list[Sum]]  # as far as the event's viewer may see them
    results: Results[T]
    new_chronicler: Callable[[], "Chronicler[T, A]"]
    new_recapper: Callable[[], "Recapper[T, A]"]


AnyReadSide = ReadSide[Any, Any]
