"""The corrected story of a campaign or one session, as one viewer may see it.

Markdown and HTML both print these blocks.
"""

from collections.abc import Iterator

from ledger.core.events.sessions import SceneSet, SessionStarted
from ledger.core.secrets import ALL, GM, PUBLIC
from projections.exports.chronicle.blocks import Block
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.teller import CAST, CHARTS, Teller, is_other_session, placed
from projections.narration.narrative import Heading
from projections.progress import Progress
from projections.view import View
from projections.visibility import LogFilter

_PROGRESS_EVERY = 200  # entries
_AUDIENCES = {
    PUBLIC: "It holds only what lay face up on the table.",
    GM: "It holds the GM's secrets, so keep it from the players.",
    ALL: "It holds everyone's secrets and face-down cards.",
}


class Chronicle:
    """Making one refuses an unknown session, so nothing has been written by then."""

    def __init__(self, view: View, session: int | None) -> None:
        self.view, self.session, self.span = view, session, Span(view, session)
        self.chronicler = view.read_side.new_chronicler()
        self.title = view.listing.title
        extent = "The chronicle" if session is None else f"Session {session}"
        self.subtitle = f"{extent} of a {self.chronicler.GAME} campaign"
        own = "It holds what was public, and this player's own secrets."
        self.audience = _AUDIENCES.get(view.viewer, own)

    def contents(self) -> Iterator[Heading]:
        """Sessions, scenes and Hands, from the index, so that they can be printed first."""
        topics = [SessionStarted.TOPIC, SceneSet.TOPIC, *self.chronicler.HAND_TOPICS]
        sessions = 0
        for entry in self.span.standing(LogFilter(types=topics), self.span.last):
            for event in entry.events:
                if event.TOPIC in topics and not is_other_session(event, self.session):
                    sessions += isinstance(event, SessionStarted)
                    told = self.chronicler.narrator.narrative(event)
                    headings = (each for each in told if isinstance(each, Heading))
                    yield from (placed(heading, entry) for heading in headings)
        yield from [CHARTS, CAST] if sessions > 1 else [CAST]

    def blocks(self, progress: Progress, *, illustrated: bool) -> Iterator[Block]:
        """Only an illustrated chronicle has charts, and a board for every Round."""
        span, teller = self.span, Teller(self.span, self.chronicler, illustrated=illustrated)
        total = span.last - span.first + 1
        steps = self.view.steps(span.first, span.last)
        for done, step in enumerate(steps, 1):
            if span.stands(step.entry):
                teller.follow(step)
                yield from teller.layout.take()
            if done % _PROGRESS_EVERY == 0 or done == total:
                progress(done, total)
        teller.finish()
        yield from teller.layout.take()
