"""Which entries a chronicle, a recap or a vault tells."""

from collections.abc import Iterator

from ledger.core.entry import Entry
from projections.disputes.amended import amended_versions
from projections.progress import Progress, no_progress
from projections.view import View
from projections.visibility import SeenStep

_PROGRESS_EVERY = 200  # entries


class Span:
    """A session's entries, or the whole campaign's. Those recorded later cannot change it."""

    def __init__(self, view: View, session: int | None) -> None:
        self.view, self.session = view, session
        with view.reading() as self.latest:
            self.receipt = view.receipt()
            self.first, _, self.last = view.extent(session)
            # The recap of session 1 also tells what came before it.
            self._undos = view.timeline.undos(0 if session == 1 else self.first - 1)
            self.amended = amended_versions(view, self.first - 1, self.last)

    def was_undone(self, number: int) -> bool:
        """Return whether an undo reached back over an entry that is in the span, or after it."""
        return self._undos.striking(number) is not None

    def tells(self, number: int) -> bool:
        """Return whether the entry is sure to be in the story, so that a link can lead to it."""
        is_gone = self.was_undone(number) or number in self._undos.cancelled
        return self.first <= number <= self.last and not is_gone

    def stands(self, entry: Entry) -> bool:
        """Return whether the entry is part of the corrected story. A redo and its undo are not."""
        if entry.is_strikable:
            return not self.was_undone(entry.number)
        return entry.number not in self._undos.cancelled

    def is_played(self, step: SeenStep) -> bool:
        """Return whether the entry stands, and is no undo, dispute or verdict."""
        return step.entry.is_strikable and self.stands(step.entry)

    def steps(self, progress: Progress = no_progress) -> Iterator[SeenStep]:
        """Replay each entry, struck or not."""
        total = self.last - self.first + 1
        for done, step in enumerate(self.view.steps(self.first, self.last), 1):
            yield step
            if done % _PROGRESS_EVERY == 0 or done == total:
                progress(done, total)
