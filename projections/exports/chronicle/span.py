"""Which entries a chronicle tells."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.entry import Entry
from projections.view import View
from projections.visibility import LogFilter


class Span:
    """Fixed when it is made, so that entries recorded during an export cannot change it."""

    def __init__(self, view: View, session: int | None) -> None:
        self.view, self.session = view, session
        with view.reading() as self.latest:
            self.receipt, self._undos = view.receipt(), view.timeline.undos()
            self.first, _, self.last = view.extent(session)

    def was_undone(self, number: int) -> bool:
        return self._undos.striking(number) is not None

    def stands(self, entry: Entry) -> bool:
        return not (entry.is_strikable and self.was_undone(entry.number))

    def standing(self, wanted: LogFilter, last: int) -> Iterator[Entry]:
        """From the span's first entry on."""
        found = self.view.log(replace(wanted, struck=True, after=self.first - 1, upto=last))
        return (logged.entry for logged in found if self.stands(logged.entry))
