"""The archive that one viewer may have."""

from collections.abc import Iterator

from projections.progress import Progress
from projections.view import View


def archive_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    return view.archive(session, progress)
