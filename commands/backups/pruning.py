"""Deleting the files that a new, sound backup makes needless."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

from commands.backups.files import Backup, files_in, first_folder
from commands.backups.schedule import INTERVAL
from projections.view import View

KEPT = 5  # sessions


def prune(latest: Backup, view: View, sessions_ended: int) -> None:
    """Keep the latest backup, the last sessions', and any file that the latest does not hold."""
    files = [each for each in files_in(latest.path.parent) if each.campaign in (view.id, None)]
    held = [each for each in files if _is_held(each, latest, view)]
    # A session's backup is the shortest that has its end.
    earlier = [each for each in held if each.entries < latest.entries and not each.is_hidden]
    backups = [*sorted(earlier, key=lambda each: each.entries), latest]
    kept = set()
    for session in range(1, sessions_ended + 1)[-KEPT:]:
        if extent := view.timeline.session(session, latest.entries):
            kept.add(next(each for each in backups if each.entries >= extent.end))
    for needless in set(held) - kept:
        with suppress(OSError):  # the next backup tries again
            needless.path.unlink()


def _is_held(file: Backup, latest: Backup, view: View) -> bool:
    """Return whether the latest backup has every entry of the file.

    A backup that is cut short never is: it may be another home's, and still on its way.
    """
    if file.is_draft:
        with suppress(OSError):
            return _is_abandoned(file) and _begins_alike(file, latest)
        return False
    if file.entries > latest.entries or not file.is_prefix_of(view):
        return False
    if file.entries < latest.entries or file.is_hidden:
        return True
    # Of two sound equals only the older goes, or two homes could each delete the other's.
    is_older = (file.made, file.path) < (latest.made, latest.path)
    return file != latest and (is_older or file.damage() is not None)


def _is_abandoned(draft: Backup) -> bool:
    """Return whether nobody is writing it. Another home may be, in the second folder."""
    written = datetime.fromtimestamp(draft.path.stat().st_mtime, UTC)
    return draft.path.parent == first_folder() or datetime.now(UTC) - written > INTERVAL


def _begins_alike(draft: Backup, latest: Backup) -> bool:
    """Return whether the draft's events, of which the last may be cut short, are the latest's."""
    with draft.path.open("rb") as theirs, latest.path.open("rb") as ours:
        ours.readline()
        last_event = draft.closing.events + 1 if draft.closing else None
        return all(ours.readline().startswith(line) for line in islice(theirs, 1, last_event))
