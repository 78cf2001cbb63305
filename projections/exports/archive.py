"""The archive that one viewer may have."""

from collections.abc import Iterator

from ledger.archive.records import FORMAT, VERSION, Header
from ledger.archive.writer import archive_lines
from projections.exports.scope import last_entry
from projections.runner import Progress
from projections.view import View


def archive_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    return archive_for(view.viewer, view, session, progress)


def archive_for(viewer: str, view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """A chain is checked from its beginning, so a session comes with all that went before it."""
    listing = view.listing
    header = Header(FORMAT, VERSION, view.id, listing.title, listing.system, viewer, session)
    last = view.history.version_after(view.id, last_entry(view, session))
    for done, line in enumerate(archive_lines(header, view.history.rows(view.id, 0, last))):
        progress(min(done, last), last)
        yield line
