"""Which entries a chronicle tells, and which of those still stand."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ledger.core.events.sessions import SessionEnded, SessionStarted
from ledger.errors import RefusedError
from ledger.store.entries import Entry
from projections.log_query import logged_where
from projections.view import View

_PAGE = 500


class Span:
    """Fixed when it is made, so that entries recorded during an export cannot change it."""

    def __init__(self, view: View, session: int | None) -> None:
        self.view, self.session = view, session
        with view.reading():
            _, self.latest, head = view.history.head(view.id)
            undos = view.history.undos(view.id)
        self.receipt = f"{self.latest}:{head}"
        self._undone: list[tuple[int, int]] = []  # exclusive at both ends, and in order
        for entry, to in undos:
            while self._undone and self._undone[-1][0] >= to:
                self._undone.pop()
            self._undone.append((to, entry))
        self.first, self.last = (1, self.latest) if session is None else self._bounds(session)

    def was_undone(self, number: int) -> bool:
        place = bisect_right(self._undone, (number, 0))
        return place > 0 and number < self._undone[place - 1][1]

    def stands(self, entry: Entry) -> bool:
        return not (entry.events[0].STRIKABLE and self.was_undone(entry.number))

    def standing(self, where: str, *values: Any, first: int, last: int) -> Iterator[Entry]:
        """The filtered entries that meet a condition on the session log."""
        sql = f"({where}) AND entry >= %s AND entry <= %s ORDER BY entry LIMIT {_PAGE}"
        while True:
            with self.view.reading():
                page = [each.entry for each in logged_where(self.view, sql, *values, first, last)]
            yield from filter(self.stands, page)
            if len(page) < _PAGE:
                return
            first = page[-1].number + 1

    def _bounds(self, session: int) -> tuple[int, int]:
        first, played, topics = None, 0, [SessionStarted.TOPIC, SessionEnded.TOPIC]
        for entry in self.standing("topics && %s::text[]", topics, first=1, last=self.latest):
            for event in entry.events:
                if isinstance(event, SessionStarted):
                    played = event.session
                    first = entry.number if played == session else first
                elif isinstance(event, SessionEnded) and first is not None:
                    return first, entry.number
        if first is not None:
            return first, self.latest
        known = f"the latest is {played}" if played else "none has been played yet"
        raise RefusedError(
            f"There is no session {session}: {known}. Leave out --session for the whole campaign."
        )
