"""When a backup is due."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from commands.backups.files import backup_at, backups_in, first_folder, folders
from projections.view import View

INTERVAL = timedelta(minutes=10)
_AHEAD = timedelta(seconds=5)  # a backup takes a later second if its own is taken


def is_due(campaign: UUID, within: timedelta = timedelta()) -> bool:
    """Return whether the home's last backup is ten minutes old, or there is none.

    Every command that records asks this, so it reads only the files' names. A backup that is dated
    in the future does not count.
    """
    now = datetime.now(UTC)
    backups = filter(None, map(backup_at, first_folder().glob(f"*-{campaign}.jsonl")))
    ages = (now - backup.made for backup in backups if backup.made)
    return not any(-_AHEAD <= age < INTERVAL - within for age in ages)


def has_changed(view: View) -> bool:
    """Return whether a folder that is within reach has no backup of the campaign as it stands."""
    reachable = (each for each in folders() if each == first_folder() or each.is_dir())
    return not all(
        any(backup.is_current(view) for backup in backups_in(folder, view.id))
        for folder in reachable
    )


def entries_in_no_backup(view: View) -> int:
    backups = (each for folder in folders() for each in backups_in(folder, view.id))
    saved = max((each.entries for each in backups if each.is_prefix_of(view)), default=0)
    return view.latest_entry() - saved
