"""The entries that statistics and spreadsheets are made from."""

from collections.abc import Iterator, Sequence

from projections.progress import Progress
from projections.seen import LogFilter, Logged
from projections.view import View


def entries_with(
    view: View, topics: Sequence[str], session: int | None, progress: Progress
) -> Iterator[Logged]:
    """Those that stand and hold one of these types of event. A session counts only its play."""
    last = view.extent(session).end
    for logged in view.log(LogFilter(session, types=topics, upto=last, during_session=True)):
        progress(logged.entry.number, last)
        yield logged
